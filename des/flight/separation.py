"""The range between two ships, or a ship and a hex, while nothing but straight movement happens.

Range is not monotone: at 217 against 216 it dips and recovers within a turn. So a stretch of time is
ruled out only by a bound, and what the bound leaves is tested impulse by impulse.
"""

from collections.abc import Iterable
from typing import NamedTuple

from des.flight.hexes import STEPS, Hex, length, offset
from des.flight.ship import ShipState
from des.flight.warp import IMPULSES, hexes_between

_FEW_TICKS = 4

# A step and the speed at which it is taken.
Drift = tuple[int, int, int]


class Separation(NamedTuple):
    # The offset as it would have been at tick 0, had these drifts always run.
    origin: Hex
    drifts: tuple[Drift, ...]

    @classmethod
    def through(cls, vector: Hex, tick: int, drifts: Iterable[Drift]) -> "Separation":
        """The one that is this vector at this tick."""
        drifts = tuple(drifts)
        return cls(offset(cls((0, 0), drifts).at(tick), vector), drifts)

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
        start, end = self.at(first), self.at(last)
        # Each drift strays less than a hex from the straight line between the two ends.
        return (length(start) + length(end) - length(offset(start, end))) // 2 - len(self.drifts)

    def first_within(self, within: int, first: int, last: int) -> int | None:
        last = self._one_period(first, last)
        if last - first < _FEW_TICKS:
            return next((tick for tick in range(first, last + 1) if length(self.at(tick)) <= within), None)
        if self.floor(first, last) > within:
            return None
        middle = (first + last) // 2
        return self.first_within(within, first, middle) or self.first_within(within, middle + 1, last)

    def least(self, first: int, last: int, best: int) -> int:
        """The least range from `first` to `last`, or `best` if that is less."""
        last = self._one_period(first, last)
        if last - first < _FEW_TICKS:
            return min(best, *(length(self.at(tick)) for tick in range(first, last + 1)))
        if self.floor(first, last) >= best:
            return best
        middle = (first + last) // 2
        best = min(best, length(self.at(first)), length(self.at(last)))
        return self.least(middle + 1, last, self.least(first, middle, best))

    def _one_period(self, first: int, last: int) -> int:
        """If a whole turn changes nothing, every turn is like the first."""
        if not self.drifts:
            return first
        if last - first > IMPULSES and self.at(IMPULSES) == self.origin:
            return first + IMPULSES
        return last


def drifts_of(group: Iterable[ShipState], sign: int = 1) -> list[Drift]:
    """What these ships add to the movement of their group. A ship that has run its pace is still."""
    drifts = []
    for member in group:
        turn, heading = member.this_turn, member.heading
        if heading is not None and turn.pace is None and not turn.rationed and (rate := member.rate):
            q, r = STEPS[heading]
            drifts.append((sign * q, sign * r, rate))
    return drifts


def separation(ship: ShipState, other: ShipState | Hex, tick: int) -> Separation:
    """How the other will lie from the ship, after this tick."""
    drifts = drifts_of(ship.group or (ship,), -1)
    for q, r, speed in drifts_of(other.group or (other,)) if isinstance(other, ShipState) else ():
        if (-q, -r, speed) in drifts:
            drifts.remove((-q, -r, speed))
        else:
            drifts.append((q, r, speed))
    now = offset(ship.at, other.at if isinstance(other, ShipState) else other)
    return Separation.through(now, tick, drifts)
