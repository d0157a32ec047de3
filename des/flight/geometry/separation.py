"""The range between two ships, or a ship and a hex, while nothing but straight movement happens.

Range is not monotone: at 217 against 216 it dips and recovers within a turn. So a stretch of time is
ruled out only by a bound, and the rest is tested impulse by impulse.
"""

from collections.abc import Sequence
from typing import NamedTuple

from des.flight.geometry.hexes import Hex, beyond, length
from des.flight.geometry.warp import IMPULSES, hexes_between

_FEW_TICKS = 4
_SEPARATIONS_KEPT = 128

# One ship's steady movement: the step of its heading, as q and r, and its speed.
Drift = tuple[int, int, int]


class Separation(NamedTuple):
    # The offset as it would have been at tick 0, had these drifts always run.
    origin: Hex
    drifts: tuple[Drift, ...]
    # The sum of the drifts over a whole turn.
    velocity: Hex

    @classmethod
    def through(cls, vector: Hex, tick: int, drifts: Sequence[Drift]) -> "Separation":
        """The one that is this vector at this tick."""
        (q, r), turn_q, turn_r = vector, 0, 0
        for step_q, step_r, speed in drifts:
            hexes = tick * speed // IMPULSES
            q, r = q - step_q * hexes, r - step_r * hexes
            turn_q, turn_r = turn_q + step_q * speed, turn_r + step_r * speed
        return cls((q, r), tuple(drifts), (turn_q, turn_r))

    def hexes(self, since: int, until: int) -> int:
        """All the hexes of all its drifts, whichever way they go."""
        return sum(hexes_between(speed, since, until) for _, _, speed in self.drifts)

    def at(self, tick: int) -> Hex:
        q, r = self.origin
        for step_q, step_r, speed in self.drifts:
            hexes = tick * speed // IMPULSES
            q, r = q + step_q * hexes, r + step_r * hexes
        return q, r

    def floor(self, first: int, last: int) -> int:
        """A range that no tick from `first` to `last` is under."""
        (q, r), drifts, (turn_q, turn_r) = self
        if not drifts:
            return length((q, r))
        # The drifts add up to a straight line. Its ends are in 32nds of a hex, so that nothing is rounded.
        q, r, end_q, end_r = (
            q * IMPULSES + turn_q * first,
            r * IMPULSES + turn_r * first,
            q * IMPULSES + turn_q * last,
            r * IMPULSES + turn_r * last,
        )
        spare = length((q, r)) + length((end_q, end_r)) - length((end_q - q, end_r - r))
        # Each drift strays less than a hex from that line.
        return spare // (2 * IMPULSES) - len(drifts)

    def first_within(self, within: int, first: int, last: int) -> int | None:
        if last < first or self.floor(first, last) > within:
            return None
        last = self._one_period(first, last)
        if last - first < _FEW_TICKS:
            return next((tick for tick in range(first, last + 1) if length(self.at(tick)) <= within), None)
        middle = (first + last) // 2
        return self.first_within(within, first, middle) or self.first_within(within, middle + 1, last)

    def first_beyond(self, heading: int, first: int, last: int) -> int | None:
        """The first tick at which the ship is level with the other, along a heading, or past it."""
        if last < first:
            return None
        last = self._one_period(first, last)
        ahead = min(beyond(self.at(first), heading), beyond(self.at(last), heading))
        # Each drift strays less than a hex from the straight line between the two ends.
        if ahead > (2 * len(self.drifts) if first < last else 0):
            return None
        middle = (first + last) // 2
        if first == last:
            return first
        return self.first_beyond(heading, first, middle) or self.first_beyond(heading, middle + 1, last)

    def least(self, first: int, last: int, best: int) -> int:
        """The least range from `first` to `last`, or `best` if that is less."""
        if last < first or self.floor(first, last) >= best:
            return best
        last = self._one_period(first, last)
        if last - first < _FEW_TICKS:
            return min(best, *(length(self.at(tick)) for tick in range(first, last + 1)))
        middle = (first + last) // 2
        best = min(best, length(self.at(first)), length(self.at(last)))
        return self.least(middle + 1, last, self.least(first, middle, best))

    def _one_period(self, first: int, last: int) -> int:
        """If a whole turn changes nothing, every turn is like the first."""
        if not self.drifts:
            return first
        if last - first > IMPULSES and self.velocity == (0, 0):
            return first + IMPULSES
        return last


class Closest:
    """The least range at the end of any tick, over one separation after another."""

    def __init__(self, least: int | None = None) -> None:
        self._least = least
        # Each with its first tick. They are searched from the latest back, which is usually the nearest.
        self._unsearched: list[tuple[Separation, int]] = []

    def follow(self, separation: Separation, first: int) -> None:
        """This separation holds from a tick until the next one takes over."""
        if self._unsearched and self._unsearched[-1][0] == separation:
            return
        if len(self._unsearched) >= _SEPARATIONS_KEPT:
            self.through(first - 1)
        self._unsearched.append((separation, first))

    def through(self, last: int) -> int | None:
        """The least range up to a tick, or None if no tick has been followed."""
        if self._unsearched:
            latest = self._unsearched[-1][0], last
            least = length(latest[0].at(last))
            least = least if self._least is None else min(least, self._least)
            # With the last tick left out, a steady approach is settled by one bound.
            last -= 1
            for separation, first in reversed(self._unsearched):
                least = separation.least(first, last, least)
                last = first - 1
            self._least, self._unsearched = least, [latest]
        return self._least
