"""How far a ship will have gone by any tick, in closed form. Bounds and pilots both reckon with this.

Turns are counted from 0 here, so that turn `n` holds the ticks after `n * IMPULSES`.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from des.flight.pace import pace_limit
from des.flight.scenario import Drive, Rules
from des.flight.ship import pseudo
from des.flight.speed import Engines
from des.flight.warp import IMPULSES, hexes_between

FOREVER = 10**24
WHOLE = Fraction(1)


class Stretch(NamedTuple):
    """From this turn until the next stretch, the speed starts here and changes by `step` each turn."""

    turn: int
    speed: int
    step: int = 0


Stretches = tuple[Stretch, ...]


class Pacing(NamedTuple):
    """A paced drive, moving its hexes as early in each turn as it may, or else as late."""

    early: bool
    drive: Drive
    allocated: int
    rules: Rules
    first_turn: int

    def limit(self, turn: int, speed: int) -> int:
        """The most hexes in one impulse, or 0 if the ship must move linearly."""
        if turn < self.first_turn or speed <= self.allocated:
            return 0
        most = pace_limit(self.drive, speed, self.rules)
        return most if most * IMPULSES >= speed else 0


class Run(NamedTuple):
    """A ship's hexes after the tick `now`, at speeds that are never negative."""

    now: int
    stretches: Stretches
    share: Fraction = WHOLE
    # Its own hexes so far in the present turn.
    done: int = 0
    # Turns for which a pace is already laid down.
    paces: tuple[tuple[int, tuple[int, ...]], ...] = ()
    pacing: Pacing | None = None
    # Hexes that it displaces ahead in the first impulse of each turn.
    hop: int = 0

    def speed(self, turn: int) -> int:
        for stretch in reversed(self.stretches):
            if stretch.turn <= turn:
                break
        return stretch.speed + stretch.step * (turn - stretch.turn)

    def rate(self, turn: int) -> int:
        return self.speed(turn) if self.share is WHOLE else pseudo(self.speed(turn), self.share)

    def at(self, tick: int) -> int:
        """The hexes gone by the end of a tick."""
        if tick <= self.now:
            return 0
        present, turn = self.now // IMPULSES, (tick - 1) // IMPULSES
        hexes = self._within(turn, tick - turn * IMPULSES)
        if turn > present:
            hexes += self._within(present, IMPULSES) + self._whole_turns(present + 1, turn)
        return hexes + self.hop * (turn - (self.now - 1) // IMPULSES)

    def is_linear(self, turn: int) -> bool:
        paced = self.pacing and self.pacing.limit(turn, self.speed(turn))
        return not paced and all(turn != paced_turn for paced_turn, _ in self.paces)

    def first_past(self, hexes: int, last: int) -> int | None:
        """The tick, up to `last`, in which it goes beyond so many hexes."""
        return first_true(lambda tick: self.at(tick) > hexes, self.now + 1, last)

    def then(self, stretches: Stretches) -> "Run":
        """The same run, but at these speeds from their first turn on."""
        kept = tuple(stretch for stretch in self.stretches if stretch.turn < stretches[0].turn)
        return self._replace(stretches=kept + stretches)

    def settled(self) -> int:
        """A turn from which every turn is the same."""
        paced = (turn + 1 for turn, _ in self.paces)
        return max(self.stretches[-1].turn, self.now // IMPULSES + 1, *paced)

    def _within(self, turn: int, impulse: int) -> int:
        """The hexes of one turn up to an impulse; in the present turn, only those still to come."""
        since = max(self.now - turn * IMPULSES, 0)
        if self.pacing and (most := self.pacing.limit(turn, speed := self.speed(turn))):
            left = speed - (self.done if since else 0)
            if self.pacing.early:
                return min(left, (impulse - since) * most)
            return max(left - (IMPULSES - impulse) * most, 0)
        for paced_turn, pace in self.paces:
            if paced_turn == turn:
                return sum(pace[since:impulse])
        return hexes_between(self.rate(turn), since, impulse)

    def _whole_turns(self, first: int, end: int) -> int:
        hexes = 0
        for turn, speed, step in reversed(self.stretches):
            start = max(turn, first)
            if start < end:
                hexes += _sum_of_rates(end - start, speed + step * (start - turn), step, self.share)
                end = start
        return hexes


STILL = Run(0, (Stretch(0, 0),))


def ramp(engines: Engines, turn: int, speed: int, goal: int) -> Stretches:
    """The speeds from this turn on, of a ship that made `speed` in the turn before and makes for a goal."""
    return tuple(_ramp(engines, turn, speed, goal))


def _ramp(engines: Engines, turn: int, speed: int, goal: int) -> Iterator[Stretch]:
    while (new := engines.next_speed(speed, goal)) not in (goal, speed):
        if engines.is_gradual(speed):
            yield Stretch(turn, new)
            turn, speed = turn + 1, new
        else:
            step = new - speed
            turns = (abs(goal - speed) - 1) // abs(step)
            yield Stretch(turn, new, step)
            turn, speed = turn + turns, speed + step * turns
    yield Stretch(turn, new)


def _sum_of_rates(turns: int, speed: int, step: int, share: Fraction) -> int:
    if share is WHOLE:
        return turns * speed + step * turns * (turns - 1) // 2
    return _floor_sum(turns, speed * share.numerator, step * share.numerator, share.denominator)


def _floor_sum(count: int, first: int, step: int, divisor: int) -> int:
    """The sum of (first + step * n) // divisor for n below `count`, by Euclid's algorithm."""
    total = 0
    while count:
        (whole_first, first), (whole_step, step) = divmod(first, divisor), divmod(step, divisor)
        total += count * whole_first + whole_step * count * (count - 1) // 2
        count, first = divmod(first + step * count, divisor)
        step, divisor = divisor, step
    return total


def first_true(test: Callable[[int], bool], low: int, high: int) -> int | None:
    """The first number from `low` to `high` that passes a test which, once passed, stays passed."""
    failed, leap = low - 1, 1
    while failed < high and not test(passed := min(failed + leap, high)):
        failed, leap = passed, leap * 4
    if failed >= high:
        return None
    while passed - failed > 1:
        middle = (failed + passed) // 2
        failed, passed = (failed, middle) if test(middle) else (middle, passed)
    return passed
