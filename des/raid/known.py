"""A raid as one side knows it at one time. It holds that side's books and nothing else, so it cannot play."""

from collections.abc import Hashable, Sequence
from typing import Any

import simpy

from des.core.clock import NEVER, Clock, Moment, Slot
from des.core.dice import Dice
from des.core.engine import Engine, Snapshot
from des.core.events import Refused
from des.core.log import Log
from des.core.orders import LegalOrders
from des.core.state import BaseState
from des.core.tables import unchecked, with_keys
from des.raid.books import Books
from des.raid.orders import PHASES, Order
from des.raid.result import RaidResult, last_moment
from des.raid.scenario import Raid
from des.raid.ships import SIDES
from des.raid.state import Priority


class KnownRaid(Engine):
    impulses_per_turn = PHASES
    order_type = Order
    has_secret_events = True

    @staticmethod
    def scenario_of(books: Books, orders: Sequence[Order]) -> Raid:
        own = tuple(ship.listed for ship in books.ships.values() if ship.listed)
        raid = Raid(title=f"The raid as the {books.side} side knows it")
        return with_keys(raid, ships=unchecked(own), orders=unchecked(tuple(orders)))

    def _start(self, dice: Dice, log: Log, snapshot: Snapshot | None, env: simpy.Environment | None) -> None:
        assert snapshot
        self._snapshot, self.state = snapshot, BaseState(Clock(PHASES, snapshot.played), dice, log)
        side, saved, self.state.clock.end = snapshot.position
        self.books = Books((), side)
        self.books.restore(saved, snapshot.tallies)

    def _save(self) -> tuple[Hashable, Any]:
        return self._snapshot.position, self._snapshot.tallies

    @property
    def last_tick(self) -> int:
        """When the raid will run out is a secret."""
        return NEVER[0]

    @property
    def sides(self) -> Sequence[str]:
        return SIDES

    def giver(self, order: Order) -> str | None:
        return order.side

    def time_of(self, order: Order) -> Moment:
        return order.when

    def queue_and_slot(self, order: Order, number: int) -> tuple[Hashable, Slot]:
        return None, (order.when.tick(PHASES), Priority.ORDERS)

    def legal_orders(self, name: str) -> LegalOrders:
        """What is really legal depends on what the side does not know."""
        return LegalOrders()

    def result(self, scenario: Raid, *, halted: bool) -> RaidResult:
        events, halt = tuple(self.books.events.since(0)), self.state.now if halted else None
        turn, phase = halt or last_moment(self.books)
        return RaidResult(
            scenario=with_keys(scenario, orders=()),
            outcome="unknown",
            turn=turn,
            phase=phase,
            seed=None,
            rolls=(),
            refused=sum(isinstance(event, Refused) for event in events),
            events=events,
            score=None,
            books=self.books,
            halt=halt,
        )
