"""What `Game` needs from a rule set: processes that can be started afresh at the end of any impulse."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, ClassVar, NamedTuple, Self

import simpy

from des.core.clock import Moment, Slot
from des.core.dice import Dice, LowestDice
from des.core.events import Refused
from des.core.log import Entry, Log
from des.core.orders import Filed, LegalOrders, OrderBook
from des.core.play import Play
from des.core.result import Result
from des.core.state import BaseState
from des.core.tables import unchecked, with_keys


class Snapshot(NamedTuple):
    """A game at the end of an impulse, as values that never change. It holds no history."""

    played: int
    # All that decides the future.
    position: Any
    # What only the reports read.
    tallies: Any
    refused: int


def _whole(position: Hashable) -> Hashable:
    return position


class Engine(ABC):
    """One game's state, with its processes on a clock. With no snapshot it starts from the scenario."""

    impulses_per_turn: ClassVar[int]
    order_type: ClassVar[type]
    play_type: ClassVar[type[Play]] = Play
    # Whether a side is told only some of what happens.
    has_secret_events: ClassVar[bool] = False
    state: BaseState

    def __init__(
        self,
        scenario: Any,
        dice: Dice,
        log: Log,
        orders: OrderBook | None = None,
        snapshot: Snapshot | None = None,
        env: simpy.Environment | None = None,
    ) -> None:
        self.scenario = scenario
        self.users_pilots: Mapping[str, Any] = {}
        self._start(dice, log, snapshot, env)
        self.state.orders = self.book_of(scenario.orders) if orders is None else orders
        self.state.refused = snapshot.refused if snapshot else 0

    @property
    def orders(self) -> OrderBook:
        return self.state.orders

    def entries_since(self, seen: int) -> list[Entry]:
        """The log but for its first so many events, with any that are under way as far as they have got."""
        return self.state.log.entries_since(seen)

    @property
    def is_set_up(self) -> bool:
        """False while a die is awaited that is rolled before play begins."""
        return True

    @classmethod
    def before_set_up(cls, scenario: Any) -> Snapshot:
        """The game as it stands until then. Only a kind that rolls as it is set up has one."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        return self.state.clock.end is not None or self.state.clock.played >= self.last_tick

    def play_to_end(self) -> None:
        while not self.is_over:
            self.state.clock.run_through(self.last_tick)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.state.clock.played, *self._save(), self.state.refused)

    @classmethod
    def merge_key(cls, scenario: Any) -> Callable[[Any], Hashable]:
        """Of a position, the part that any rule of this scenario could read."""
        return _whole

    def give(self, order: Any) -> None:
        """Take an order that has been checked, for a time still to come."""
        self.state.orders = self.orders.plus(self._filed(order, self.orders.next_number))
        self._notice(order)

    def cancel(self, numbers: Sequence[int]) -> None:
        """Withdraw some of the orders that are still to come, as of now."""
        book = {filed.number: filed for filed in self.orders}
        for n in numbers:
            book[n] = self._filed(with_keys(book[n].order, cancelled=self.state.now), n)
        self.state.orders = OrderBook(book.values())
        for n in numbers:
            self._notice(book[n].order)

    def book_of(self, orders: Iterable[Any]) -> OrderBook:
        return OrderBook(map(self._filed, orders, count()))

    def orders_to_come(self) -> list[Filed]:
        """Those that have yet to be carried out or refused, and have not been cancelled."""
        played, now = self.state.clock.played, self.state.now
        later = (filed for filed in self.orders if filed.slot[0] > played)
        return [filed for filed in later if not filed.order.cancelled or filed.order.cancelled > now]

    def known_to(self, side: str, *, with_masters_orders: bool = False) -> "Engine":
        """The game as a side may know it: all that has happened, and of what is to come, its own orders.

        It has neither the seed nor the dice still to be used, so it rolls as a trial does.
        """
        withdrawn = [each for each in self.orders if each.order.cancelled and self._was_withdrawn(each.order)]
        own = (side, None) if with_masters_orders else (side,)
        sealed = [each for each in (*self.orders_to_come(), *withdrawn) if self.giver(each.order) not in own]
        book = self.orders.without(sealed)
        hidden = {"seed": None, "dice": (), "drawn": 0, "played": None, "play": None, "expect": None}
        scenario = with_keys(self.scenario, orders=unchecked(book.orders()), **hidden)
        snapshot, dice = self.snapshot(), LowestDice()
        dice.rolls = self.state.dice.rolls.copy()
        return type(self)(scenario, dice, self.state.log.copy(), book, snapshot)

    def _was_withdrawn(self, order: Any) -> bool:
        """Whether it was cancelled before it could be carried out."""
        return bool(order.cancelled) and order.cancelled < self.time_of(order)

    def trial(self) -> Self:
        """A copy to look ahead with. It has dice of its own, which always show the lowest face."""
        return type(self)(self.scenario, LowestDice(), Log(), self.orders, self.snapshot())

    def _not_refused(self, orders: Iterable[Any], tick: int) -> tuple[Any, ...]:
        """Those of some orders that play would not refuse by this tick, each given alone."""

        def refusals(*given: Any) -> Counter[str]:
            trial = self.trial()
            for order in given:
                trial.give(order)
            trial.state.clock.run_through(tick)
            return Counter(event.order for event in trial.state.log.since(0) if isinstance(event, Refused))

        anyway = refusals()
        return tuple(order for order in orders if refusals(order)[order.action] <= anyway[order.action])

    def use_pilots(self, pilots: Mapping[str, Any]) -> None:  # noqa: B027
        """From now on, ask these functions for the orders of the ships that they are keyed by."""

    def play_as_logged(self, events: Sequence[Mapping[str, Any]]) -> str | None:
        """Before any play, prepare to follow an earlier release's log. Gives a note on what that takes."""
        return None

    def _filed(self, order: Any, number: int) -> Filed:
        queue, slot = self.queue_and_slot(order, number)
        return Filed(slot, number, queue, order)

    def _common_facts(self) -> dict[str, Any]:
        """The fields that every kind of result has alike."""
        state = self.state
        return {"seed": state.dice.seed, "rolls": tuple(state.dice.rolls.since(0)), "refused": state.refused}

    @property
    @abstractmethod
    def last_tick(self) -> int:
        """The game is over by this tick, as things stand."""

    @property
    @abstractmethod
    def sides(self) -> Sequence[str]:
        """Each has a seat at a shared table."""

    def sides_with_players(self) -> Sequence[str]:
        """Those that must say when they are ready, since no pilot or captain gives all their orders."""
        return self.sides

    @abstractmethod
    def giver(self, order: Any) -> str | None:
        """The side whose order this is, or None if only the game master may give it."""

    @abstractmethod
    def time_of(self, order: Any) -> Moment:
        """When an order is read."""

    @abstractmethod
    def queue_and_slot(self, order: Any, number: int) -> tuple[Hashable, Slot]:
        """The queue that an order waits in, such as its ship's, and when it is read."""

    @abstractmethod
    def legal_orders(self, name: str) -> LegalOrders:
        """What a ship could be ordered to do next."""

    @abstractmethod
    def result(self, scenario: Any, *, halted: bool) -> Result:
        """The game so far. `halted` says that play was told to stop here."""

    @abstractmethod
    def _start(self, dice: Dice, log: Log, snapshot: Snapshot | None, env: simpy.Environment | None) -> None:
        """Make the state, and start its processes."""

    @abstractmethod
    def _save(self) -> tuple[Hashable, Any]:
        """The position and the tallies."""

    def _notice(self, order: Any) -> None:  # noqa: B027
        """Wake any process that would sleep through a new order."""
