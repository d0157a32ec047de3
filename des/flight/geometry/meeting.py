"""The first tick at which trajectories meet some conditions, such as one ship being in reach of another.

One ship's lead over another is not monotone, so turns are skipped only where a bound rules them out, and
the impulses of the rest are tested.
"""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from des.flight.geometry.hexes import RIGHT, STEPS, Hex, components
from des.flight.geometry.trajectory import Trajectory, first_true
from des.flight.geometry.warp import IMPULSES, WHOLE, turn_of

# Counts, not seconds, so that every machine gives the same answer.
_STEPS_OF_A_SEARCH = 2000
_ROUNDS = 100
_FIRST_LOOK_AHEAD = 1024


class Condition(NamedTuple):
    """The hexes of the gaining runs, less those of the losing ones, come to at least `need`."""

    gaining: tuple[Trajectory, ...]
    losing: tuple[Trajectory, ...]
    need: int

    def shortfall(self, tick: int) -> int:
        short = self.need
        for run in self.gaining:
            short -= run.at(tick)
        for run in self.losing:
            short += run.at(tick)
        return short


class Line(NamedTuple):
    """A number of hexes that changes by `slope` (-1, 0 or 1) for each hex that a run goes."""

    start: int
    slope: int

    def plus(self, hexes: int) -> "Line":
        return Line(self.start + hexes, self.slope)

    def minus(self) -> "Line":
        return Line(-self.start, -self.slope)

    def after(self, hexes: int) -> int:
        return self.start + self.slope * hexes


def lines_of(vector: Hex, drift: int, heading: int, side: int = RIGHT) -> tuple[Line, Line, Line]:
    """A vector whose end runs along `drift`: its parts along a heading and to one side, and their sum."""
    along, aside = components(vector, heading, side)
    slope_along, slope_aside = components(STEPS[drift], heading, side)
    return Line(along, slope_along), Line(aside, slope_aside), Line(along + aside, slope_along + slope_aside)


def at_least(run: Trajectory | None, line: Line, target: Trajectory) -> Condition:
    """The run's hexes (0 with no run) are at least the line, which follows the target."""
    slope = line.slope and line.slope * target.moves()
    gaining = ((run,) if run else ()) + ((target,) if slope < 0 else ())
    return Condition(gaining, (target,) if slope > 0 else (), line.start)


def at_most(run: Trajectory, line: Line, target: Trajectory) -> Condition:
    """The run's hexes are at most the line, which follows the target."""
    slope = line.slope and line.slope * target.moves()
    return Condition((target,) if slope > 0 else (), (run, target) if slope < 0 else (run,), -line.start)


def in_reach(chaser: Trajectory, vector: Hex, drift: int, target: Trajectory, within: int) -> list[Condition]:
    """The chaser has gone far enough, if it could turn as it liked, to be within range of the target."""
    # A range is the greatest of six lines, and of those with one slope only the highest matters.
    lines = sorted(side for line in lines_of(vector, drift, 0) for side in (line, line.minus()))
    highest = {line.slope: line for line in lines}
    return [at_least(chaser, line.plus(-within), target) for line in highest.values()]


def first_tick(conditions: Sequence[Condition], first: int, last: int) -> int | None:
    """A tick before which the conditions never all hold, or None if they do not by `last`.

    It is the first at which they do hold, unless the search ran out of steps.
    """
    still_to_hold = len(conditions)
    for condition in islice(cycle(conditions), _ROUNDS * len(conditions)):
        if (found := _first_met(condition, first, last)) is None:
            return None
        still_to_hold = still_to_hold - 1 if found == first else len(conditions)
        if not still_to_hold:
            break
        first = found
    return first


def _first_met(condition: Condition, first: int, last: int) -> int | None:
    if first > last:
        return None
    if condition.shortfall(first) <= 0:
        return first
    if not condition.gaining:
        return None
    if not condition.losing:
        return first_true(lambda tick: condition.shortfall(tick) <= 0, first, last)
    return _first_overtaking(condition, first, last)


def _first_overtaking(condition: Condition, first: int, last: int) -> int | None:
    (back,), (front,) = condition.gaining, condition.losing
    settled = max(back.settled(), front.settled(), turn_of(first) + 1)
    changes = sorted({stretch.turn - n for stretch in back.stretches + front.stretches for n in (0, 1)})
    turns = _FIRST_LOOK_AHEAD
    for _ in range(_STEPS_OF_A_SEARCH):
        if first > last:
            return None
        turn = turn_of(first)
        gain, slack = _most_gain(back, front, turn, turn + turns - 1, changes)
        to_spare = condition.shortfall(first - 1) - slack - 1
        safe_turns = min(to_spare // gain, turns) if gain else turns * (to_spare >= 0)
        if safe_turns <= 0 and (tick := _within_turn(condition, first, min(turn * IMPULSES, last))):
            return tick
        if turn >= settled and back.rate(turn) + back.displacement <= front.rate(turn):
            return None
        first = (turn + max(safe_turns, 1) - 1) * IMPULSES + 1
        # The nearer the look ahead, the less it overstates the gain.
        turns = max(4 * safe_turns, 1)
    return first if first <= last else None


def _most_gain(
    back: Trajectory, front: Trajectory, first: int, last: int, changes: list[int]
) -> tuple[int, int]:
    """The most that `back` gains on `front` in any one of some turns, and how far ahead of that it can get.

    Speeds change steadily between the turns in `changes`, so the most is at one of those or at an end.
    """
    turns = [first, *[turn for turn in changes if first < turn < last], last]
    gains = [back.rate(turn) - front.rate(turn) for turn in turns]
    gain = max(gains) + back.displacement
    if (back.share is not WHOLE or front.share is not WHOLE) and first < max(back.settled(), front.settled()):
        # Between those turns, pseudo-speeds round a hex either way.
        gain += 1
    slack = back.displacement + back.overrun(first)
    if back.pacing or front.pacing or any(paced >= first for paced, _ in back.paces + front.paces):
        return max(gain, 0), slack + max(map(back.rate, turns))
    # Part-way through a turn, the impulse chart can put either a hex out, unless their speeds are the same.
    return max(gain, 0), slack + (gain != 0 or any(gains))


def _within_turn(condition: Condition, tick: int, last: int) -> int | None:
    (back,), (front,) = condition.gaining, condition.losing
    turn = turn_of(tick)
    is_linear = back.is_linear(turn) and front.is_linear(turn)
    gain = max(back.rate(turn) - front.rate(turn), 1)
    farthest = back.at(last)
    while tick <= last and (needed := condition.need + front.at(tick)) <= farthest:
        if (short := needed - back.at(tick)) <= 0:
            return tick
        tick += max((short - 2) * IMPULSES // gain, 1) if is_linear else 1
    return None
