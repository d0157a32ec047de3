"""What the rules of every rule set work with: the time, the dice, the log and the orders."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from des.core.clock import Clock, Moment
from des.core.dice import Dice
from des.core.events import Event, Refused
from des.core.log import Log
from des.core.orders import OrderBook

P = ParamSpec("P")


class BaseState:
    def __init__(self, clock: Clock, dice: Dice, log: Log) -> None:
        self.clock, self.dice, self.log = clock, dice, log
        self.orders = OrderBook()
        self.refused = 0
        # Whether a moving ship wakes in every impulse, and logs each move. The game is the same either way.
        self.every_impulse = False

    @property
    def now(self) -> Moment:
        return self.clock.now

    def record(self, event: Event) -> None:
        self.refused += type(event) is Refused
        self.log.add(self.clock.slot, event)

    def tell(self, event: Callable[Concatenate[Moment, P], Event], *facts: P.args, **more: P.kwargs) -> None:
        """Record an event that only the log needs. It is not even built unless the game is recorded."""
        if self.log.record:
            self.record(event(self.now, *facts, **more))
