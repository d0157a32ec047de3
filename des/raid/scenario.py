"""A raid file: the ships, and what happened to them at the table."""

from collections.abc import Iterator

from attrs import frozen

from des.core import limits
from des.core.clock import Moment
from des.core.errors import Problem
from des.core.forms import ListOf
from des.core.scenario import TURN, Names, Scenario, dice_key, past_the_end, played_key
from des.core.tables import Table, key
from des.raid.orders import PHASES, Order
from des.raid.ships import SIDE, Ship, ship_problems


@frozen(kw_only=True)
class Raid(Scenario):
    kind = "raid"

    dice: tuple[int, ...] = dice_key(1, 6)
    played: Moment | None = played_key(PHASES)
    turns: int | None = key(TURN, None, "The last turn. Default: play on until nothing more is due.")
    victor: str | None = key(SIDE, None, "The clear victor, if the game master names one.")
    ships: tuple[Ship, ...] = key(ListOf(Table(Ship), limits.SHIPS), (), "Both sides' ships.", name="ship")
    orders: tuple[Order, ...] = key(
        ListOf(Table(Order), limits.ORDERS), (), "What happened at the table.", name="order"
    )

    @property
    def end(self) -> Moment | None:
        return Moment(self.turns, PHASES) if self.turns else None

    def _problems(self) -> Iterator[Problem]:
        yield from ship_problems(self.ships)
        names = Names("ship", self.ships)
        for n, order in enumerate(self.orders):
            yield from order.problems(names, ("order", n))
            yield from past_the_end(order.turn, self.turns, ("order", n, "turn"))
        yield from past_the_end(self.played.turn if self.played else 1, self.turns, ("played",))
