"""Game time on SimPy, and the order in which things happen at one time.

SimPy runs simultaneous events in the order that they were scheduled, so ships left to themselves would
move in the order that they last slept. Here one process, the sequence of play, alone advances time. Each
actor waits for its tick, does its step and hands back, so only one runs at a time.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeVar

import simpy

T = TypeVar("T")
Process = Generator[simpy.Event, Any, T]


class Moment(NamedTuple):
    """A turn and an impulse of it (a step in a battle, a phase in a raid). Impulse 0 is the turn's start."""

    turn: int
    impulse: int


class Until(NamedTuple):
    """Where to halt play early. With no impulse, the turn is played out."""

    turn: int
    impulse: int | None = None


class Clock:
    """SimPy's time is the tick: the count of impulses played. `now` is the moment that events carry."""

    def __init__(self, impulses_per_turn: int) -> None:
        self.env = simpy.Environment()
        self.impulses_per_turn = impulses_per_turn
        self.tick = 0
        self.now = Moment(1, 0)

    def tick_of(self, turn: int, impulse: int) -> int:
        return (turn - 1) * self.impulses_per_turn + impulse

    def moment_of(self, tick: int) -> Moment:
        turns, impulses = divmod(tick - 1, self.impulses_per_turn)
        return Moment(turns + 1, impulses + 1)

    def last_tick(self, turns: int, until: Until | None) -> int:
        """The last tick to play, of a game of so many turns."""
        end = turns * self.impulses_per_turn
        if until is None:
            return end
        return min(end, self.tick_of(until.turn, until.impulse or self.impulses_per_turn))

    def start_turn(self) -> None:
        """Step into the next turn. Its start takes no time."""
        self.now = Moment(self.tick // self.impulses_per_turn + 1, 0)

    def advance(self, ticks: int = 1) -> simpy.Event:
        """For the sequence of play to yield. More than one tick is a stride."""
        self.tick += ticks
        self.now = self.moment_of(self.tick)
        return self.env.timeout(ticks)

    def run(self, sequence_of_play: Process[T]) -> T:
        outcome: T = self.env.run(self.env.process(sequence_of_play))  # type: ignore[assignment]
        return outcome


class Actor:
    """The SimPy process of one ship, or of anything else that acts in its turn."""

    def __init__(self, clock: Clock) -> None:
        self._env = clock.env
        self._tick = self._env.event()
        self.process = self._env.process(self._live(self._tick))

    def take(self, step: Process[Any]) -> simpy.Event:
        """Tick the actor to carry out a step. Yield this: it fires when the step is done."""
        tick, self._tick = self._tick, self._env.event()
        done = self._env.event()
        tick.succeed((step, done))
        return done

    def _live(self, tick: simpy.Event) -> Process[None]:
        while True:
            step, done = yield tick
            tick = self._tick
            done.succeed((yield from step))
