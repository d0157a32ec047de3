"""What a pilot means to do."""

from typing import Any, NamedTuple

from des.core import limits
from des.core.clock import Moment
from des.flight.geometry.hexes import SIDES
from des.flight.geometry.trajectory import FOREVER
from des.flight.geometry.warp import IMPULSES
from des.flight.tables import TRACTOR_POWER, Order, Ship

# Later than any tick.
NO_TICK = FOREVER * IMPULSES
# No game lasts longer, so no pilot looks farther.
HORIZON = limits.TURNS * IMPULSES


class Step(NamedTuple):
    """An order of a plan: its tick, and its action with that key's value. A pace runs from its tick."""

    tick: int
    action: str
    value: object
    after: int | None = None

    def order(self, ship: Ship) -> Order:
        turn, impulse = Moment.of_tick(self.tick, IMPULSES)
        keys: dict[str, Any] = {self.action: self.value, "after": self.after}
        if self.action == "tractor" and ship.tractor_power != TRACTOR_POWER:
            keys["power"] = ship.tractor_power
        return Order(ship=ship.name, turn=turn, impulse=impulse, **keys)


class Plan(NamedTuple):
    """The pilot keeps to this until the tick `wake`, or until its ship or one that it `watches` changes."""

    # From the start of each of these turns, the speed to make for.
    goals: tuple[tuple[int, int | None], ...] = ()
    steps: tuple[Step, ...] = ()
    wake: int = NO_TICK
    # Ships, by their places in the file.
    watches: frozenset[int] = frozenset()
    # It counts on a contact with no rolls, and holds its beam back if there would be one.
    needs_safe_contact: bool = False
    # It is proved that no course would be sooner.
    is_soonest: bool = False
    # It looked for a course to its target and found none.
    has_no_course: bool = False
    # A change to a ship that it watches makes it plan again only as the next turn starts.
    replans_between_turns: bool = False

    @property
    def hexsides(self) -> int:
        """How far its steers turn the ship to the right, in all."""
        return sum(SIDES[str(step.value)] for step in self.steps if step.action == "steer")
