"""Game time on SimPy. Time is the count of impulses played, and the sequence of play is the priority.

A *tick* numbers an impulse from the start of the game: with 32 to a turn, turn 2 begins with tick 33.
Tick n is played when SimPy's time is n - 1, so `env.run(until=n)` plays exactly n impulses.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import cycle
from math import ceil
from typing import Any, NamedTuple, TypeVar

import simpy
from simpy.events import NORMAL, EventPriority

T = TypeVar("T")
Process = Generator[simpy.Event, Any, None]
# A place in the sequence of play: a tick, and a priority within it. The lower priority goes first.
Slot = tuple[int, int]

# Below this are SimPy's own priorities, so a new process, an interrupt or a granted beam settles first.
FIRST = NORMAL + 1
LAST = 1 << 100
NEVER: Slot = (10**30, FIRST)
# Twenty waits of 0.1 come to a little over 2. A user's time that is no further past a whole one counts as it.
_ROUNDING = 2**-20


class Moment(NamedTuple):
    """A turn and an impulse of it (a step in a battle, a phase in a raid). Impulse 0 is the turn's start."""

    turn: int
    impulse: int

    def __str__(self) -> str:
        return f"{self.turn}.{self.impulse}"

    def tick(self, per_turn: int) -> int:
        return (self.turn - 1) * per_turn + self.impulse

    @classmethod
    def of_tick(cls, tick: int, per_turn: int) -> "Moment":
        turns, impulses = divmod(tick - 1, per_turn)
        return cls(turns + 1, impulses + 1)


class Until(NamedTuple):
    """Where to halt play early. With no impulse, the turn is played out."""

    turn: int
    impulse: int | None = None

    @property
    def time(self) -> str:
        return f"{self.turn}.{self.impulse}" if self.impulse else f"{self.turn}"


class Tick(simpy.Event):
    """Like a `Timeout`, but it fires at a slot. One for `NEVER` waits to be interrupted."""

    # Like a timeout, it is born triggered.
    _ok, _value = True, None
    is_cancelled = False

    def __init__(self, clock: "Clock", slot: Slot) -> None:
        self.env, self.slot, self._clock = clock.env, slot, clock
        self._waiting = self.callbacks = [self._arrive]
        if slot is NEVER:
            return
        if clock.is_shared:
            self._schedule_when_due()
        else:
            clock.env.schedule(self, slot[1], slot[0] - 1 - clock.env.now)  # type: ignore[arg-type]

    def _schedule_when_due(self, _: object = None) -> None:
        """SimPy cannot take an event back, so a far one would keep a user's model running after the game."""
        clock = self._clock
        if self.slot[0] <= clock.begun:
            self.env.schedule(self, EventPriority(self.slot[1]))
        elif not self.is_cancelled and clock.end is None:
            clock.next_impulse().callbacks.append(self._schedule_when_due)

    def _arrive(self, _: object) -> None:
        clock = self._clock
        if clock.end is not None:
            # The game is over. With its callbacks dropped, no process resumes.
            self._waiting.clear()
            return
        clock.slot = self.slot


class _After(simpy.Event):
    """It fires at the present time, once no event with this priority or an earlier one is left there."""

    _ok, _value = True, None

    def __init__(self, env: simpy.Environment, priority: int) -> None:
        super().__init__(env)
        env.schedule(self, EventPriority(priority + 1))


class Clock:
    """One game's time, in an environment of its own or in a user's.

    What happens in a tick below the priority `impulse_begins` is dated to the moment before that impulse.
    """

    def __init__(
        self, per_turn: int, played: int = 0, env: simpy.Environment | None = None, impulse_begins: int = 0
    ) -> None:
        self.per_turn, self._impulse_begins = per_turn, impulse_begins
        self.is_shared = env is not None
        self.env = env or simpy.Environment(played)
        self._rounding = _ROUNDING if self.is_shared else 0
        # SimPy's time when the game began.
        self.origin = ceil(self.env.now - self._rounding) - played
        # In a user's environment: the latest impulse to have begun, and events for its end and for the next.
        self.begun, self.impulse_played = played, self.env.event()
        self._next_impulse: simpy.Process | None = None
        # The latest slot to have come.
        self.slot: Slot = (played, LAST)
        # The last tick of the game, once it has been played.
        self.end: int | None = None
        self.has_failed = False

    @property
    def played(self) -> int:
        """How many impulses have been played in full."""
        return ceil(self.env.now - self._rounding) - self.origin if self.end is None else self.end

    @property
    def is_mid_impulse(self) -> bool:
        return self.slot[0] > self.played

    @property
    def tick(self) -> int:
        """The latest impulse to have begun."""
        tick, priority = self.slot
        return tick - (priority < self._impulse_begins)

    @property
    def turn(self) -> int:
        return (self.slot[0] - 1) // self.per_turn + 1 or 1

    @property
    def now(self) -> Moment:
        """The moment that an event happening now is dated to."""
        turn = self.turn
        return Moment(turn, self.tick - (turn - 1) * self.per_turn)

    def soonest(self, priority: int) -> Slot:
        """The next slot with this priority, in any impulse."""
        tick, reached = self.slot
        return tick + (priority <= reached), priority

    def next_at(self, impulse: int, priority: int) -> Slot:
        """The next slot with this priority, in this impulse of a turn."""
        tick, reached = self.slot
        tick += priority <= reached
        return tick + (impulse - tick) % self.per_turn, priority

    def every_turn(self, steps: Sequence[tuple[int, int, T]]) -> Iterator[tuple[Tick, T]]:
        """From now on, a tick for each of a turn's steps, which are listed as (impulse, priority, step)."""
        first = min(range(len(steps)), key=lambda n: self.next_at(*steps[n][:2]))
        for impulse, priority, step in cycle([*steps[first:], *steps[:first]]):
            yield Tick(self, self.next_at(impulse, priority)), step

    def next_impulse(self) -> simpy.Process:
        """In a user's environment, an event for the moment at which the next impulse begins."""
        if not self._next_impulse:
            self._next_impulse = self.env.process(self._begin_impulse(max(self.begun, self.played) + 1))
        return self._next_impulse

    def _begin_impulse(self, tick: int) -> Process:
        env, time = self.env, self.origin + tick - 1
        yield env.timeout(max(time - env.now, 0))
        # The user's processes go first: those that are due now, and those that rounding has made late.
        yield _After(env, LAST)
        if self.end is None and env.peek() <= time + _ROUNDING:
            yield env.timeout(time + _ROUNDING - env.now)
        self._next_impulse = None
        if self.end is None:
            # The impulse takes its one unit of time, even if it is the last thing to happen.
            self.begun = tick
            env.timeout(time + 1 - env.now).callbacks.append(self._end_impulse)

    def _end_impulse(self, _: object) -> None:
        self.impulse_played.succeed()
        self.impulse_played = self.env.event()

    def start(self, process: Process) -> simpy.Process:
        started = self.env.process(process)
        started.callbacks.append(self._raise_failure)
        return started

    def _raise_failure(self, process: simpy.Event) -> None:
        """Left to itself, SimPy raises a copy of the exception, which not every class of exception allows."""
        if not process.ok:
            self.has_failed = True
            self.stop()
            raise process.value  # type: ignore[misc]

    def wake(self, process: simpy.Process) -> None:
        """Interrupt a process that is asleep on a tick. Any other will work out its next step anyway."""
        tick = process.target
        if isinstance(tick, Tick) and tick.callbacks is not None and not tick.is_cancelled:
            tick.is_cancelled = True
            process.interrupt()

    def interrupt(self, process: simpy.Process) -> None:
        """The same, whatever it sleeps on."""
        if isinstance(process.target, Tick):
            self.wake(process)
        else:
            process.interrupt()

    def stop(self) -> None:
        """End the game with this impulse. No process is resumed again."""
        self.end = self.slot[0]

    def run_through(self, tick: int) -> None:
        """Run the environment until this tick has been played, or the game has ended."""
        env, time = self.env, self.origin + tick
        while self.end is None and env.peek() < time:
            env.step()
        if self.is_shared or self.end is None:
            env.run(until=self.origin + (self.end or tick))
        if self.impulse_played.callbacks:
            # SimPy stops short of what is due at that very time, but a process that waits for it must hear.
            env.run(until=_After(env, NORMAL))
        self.pause()

    def pause(self) -> None:
        """Stand at the end of the last impulse played, even if no process woke in it."""
        self.slot = (self.played, LAST)
