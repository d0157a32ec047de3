"""What a pilot means to do."""

from typing import NamedTuple

from des.core import limits
from des.flight.runs import FOREVER
from des.flight.scenario import Order
from des.flight.ship import ShipState
from des.flight.warp import IMPULSES

NEVER = FOREVER * IMPULSES
# No game lasts longer, so no pilot looks farther.
HORIZON = limits.TURNS * IMPULSES


class Step(NamedTuple):
    """An order of a plan: its tick, and the keys of its action. A pace runs from its tick."""

    tick: int
    action: dict[str, object]

    def order(self, ship: ShipState) -> Order:
        turn, impulse = divmod(self.tick - 1, IMPULSES)
        return Order(ship=ship.name, turn=turn + 1, impulse=impulse + 1, **self.action)  # type: ignore[arg-type]


class Plan(NamedTuple):
    """The pilot keeps to this until `wake`, or until its own ship or one that it `watches` surprises it."""

    # From the start of each of these turns, counted from 0, the speed to make for.
    goals: tuple[tuple[int, int], ...] = ()
    steps: tuple[Step, ...] = ()
    wake: int = NEVER
    watches: tuple[ShipState, ...] = ()
    # It counts on a contact with no rolls, and holds its beam back if there would be one.
    careful: bool = False
    # It looked for a course to its target and found none.
    has_no_course: bool = False
    # What other ships do can wait for the start of the next turn.
    is_leisurely: bool = False
