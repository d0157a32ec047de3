"""The first tick at which runs meet some conditions.

One run's lead over another is not monotone, so turns are skipped only where a bound rules them out, and
the impulses of the rest are tested.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from des.flight.hexes import RIGHT, STEPS, Hex, components
from des.flight.runs import WHOLE, Run, first_true
from des.flight.warp import IMPULSES

# Counts, not seconds, so that every machine gives the same answer.
_STEPS_OF_A_RACE = 2000
_ROUNDS = 100


class Condition(NamedTuple):
    """The hexes of the gaining runs, less those of the losing ones, come to at least `need`."""

    gaining: tuple[Run, ...]
    losing: tuple[Run, ...]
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


def at_least(run: Run | None, line: Line, target: Run) -> Condition:
    """The run's hexes (0 with no run) are at least the line, which follows the target."""
    gaining = ((run,) if run else ()) + ((target,) if line.slope < 0 else ())
    return Condition(gaining, (target,) if line.slope > 0 else (), line.start)


def at_most(run: Run, line: Line, target: Run) -> Condition:
    """The run's hexes are at most the line, which follows the target."""
    losing = (run, target) if line.slope < 0 else (run,)
    return Condition((target,) if line.slope > 0 else (), losing, -line.start)


def in_reach(chaser: Run, vector: Hex, drift: int, target: Run, within: int) -> list[Condition]:
    """The chaser has gone far enough, if it could turn as it liked, to be within range of the target."""
    # A range is the greatest of six lines, and of those with one slope only the highest matters.
    lines = sorted(side for line in lines_of(vector, drift, 0) for side in (line, line.minus()))
    highest = {line.slope: line for line in lines}
    return [at_least(chaser, line.plus(-within), target) for line in highest.values()]


def first_tick(conditions: Sequence[Condition], first: int, last: int) -> int | None:
    """A tick before which the conditions never all hold, or None if they do not by `last`.

    It is the first at which they do hold, unless the search ran out of steps.
    """
    for _ in range(_ROUNDS):
        began = first
        for condition in conditions:
            if (found := _first_met(condition, first, last)) is None:
                return None
            first = found
        if first == began:
            break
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
    return _race(condition, first, last)


def _race(race: Condition, first: int, last: int) -> int | None:
    (back,), (front,) = race.gaining, race.losing
    settled = max(back.settled(), front.settled(), (first - 1) // IMPULSES + 1)
    turns = 1
    for _ in range(_STEPS_OF_A_RACE):
        if first > last:
            return None
        turn = (first - 1) // IMPULSES
        is_out_of_reach = race.shortfall(first - 1) > _most_gain(back, front, turn, turns)
        if not is_out_of_reach and turns > 1:
            turns = max(turns // 4, 1)
            continue
        if not is_out_of_reach and (tick := _within_turn(race, first, min((turn + 1) * IMPULSES, last))):
            return tick
        if turn >= settled and back.rate(turn) + back.hop <= front.rate(turn):
            return None
        first = (turn + turns) * IMPULSES + 1
        turns = turns * 4 if is_out_of_reach else 1
    return first if first <= last else None


def _most_gain(back: Run, front: Run, turn: int, turns: int) -> int:
    """The most that `back` can gain on `front` by any tick of so many turns."""
    corners = {turn, turn + turns - 1}
    corners.update(corner for corner in _corners(back, front) if turn < corner < turn + turns)
    gain = max(back.rate(corner) - front.rate(corner) for corner in corners) + back.hop
    if (back.share is not WHOLE or front.share is not WHOLE) and turn < max(back.settled(), front.settled()):
        # Between corners, pseudo-speeds round a hex either way.
        gain += 1
    most = turns * max(gain, 0) + back.hop
    if back.pacing or front.pacing or any(paced >= turn for paced, _ in back.paces + front.paces):
        return most + max(back.rate(corner) for corner in corners)
    # Part-way through a turn, the impulse chart can put either a hex out.
    return most + (gain != 0 or len(corners) > 2 or back.rate(turn) != front.rate(turn))


def _corners(*runs: Run) -> Iterator[int]:
    for run in runs:
        for stretch in run.stretches:
            yield from (stretch.turn - 1, stretch.turn)


def _within_turn(race: Condition, tick: int, last: int) -> int | None:
    (back,), (front,) = race.gaining, race.losing
    turn = (tick - 1) // IMPULSES
    is_linear = back.is_linear(turn) and front.is_linear(turn)
    gain = max(back.rate(turn) - front.rate(turn), 1)
    while tick <= last:
        if (short := race.shortfall(tick)) <= 0:
            return tick
        tick += max((short - 2) * IMPULSES // gain, 1) if is_linear else 1
    return None
