"""What `Game` needs from a rule set: processes that can be started afresh at the end of any impulse."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, ClassVar, NamedTuple, Self

import simpy

from des.core.clock import Slot
from des.core.dice import Dice, LowestDice
from des.core.events import Refused
from des.core.log import Log
from des.core.orders import Filed, LegalOrders, OrderBook
from des.core.play import Play
from des.core.result import Result
from des.core.state import BaseState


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
        self.state.orders = (
            OrderBook(map(self._filed, scenario.orders, count())) if orders is None else orders
        )
        self.state.refused = snapshot.refused if snapshot else 0

    @property
    def orders(self) -> OrderBook:
        return self.state.orders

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
        self.state.orders = self.orders.plus(self._filed(order, len(self.orders)))
        self._notice(order)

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
