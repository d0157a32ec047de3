"""How far a ship will have gone by any tick, in closed form. Bounds and pilots both work with this."""

from collections.abc import Callable
from typing import NamedTuple

from des.flight.geometry.warp import IMPULSES, WHOLE, Share, hexes_between, pace_limit, pseudo, turn_of

# More turns than any ship needs to catch another.
FOREVER = 10**24


class Stretch(NamedTuple):
    """From this turn until the next stretch, the speed starts here and changes by `step` each turn."""

    turn: int
    speed: int
    step: int = 0


Stretches = tuple[Stretch, ...]


class Pacing(NamedTuple):
    """A paced drive, moving its hexes as early in each turn as it may, or else as late."""

    early: bool
    # The most of its speed that it may move in one impulse.
    share: Share
    allocated: int
    first_turn: int

    def limit(self, turn: int, speed: int) -> int:
        """The most hexes in one impulse, or 0 if the ship must move linearly."""
        if turn < self.first_turn or speed <= self.allocated:
            return 0
        most = pace_limit(speed, self.share)
        return most if most * IMPULSES >= speed else 0


class Trajectory(NamedTuple):
    """A ship's hexes after the tick `now`, at speeds that are never negative."""

    now: int
    stretches: Stretches
    share: Share = WHOLE
    # Its own hexes so far in the present turn.
    done: int = 0
    # Turns for which a pace is already laid down.
    paces: tuple[tuple[int, tuple[int, ...]], ...] = ()
    pacing: Pacing | None = None
    # Hexes that it displaces ahead in the first impulse of each turn.
    displacement: int = 0

    def speed(self, turn: int) -> int:
        for stretch in self.stretches[::-1]:
            if stretch[0] <= turn:
                break
        first, speed, step = stretch
        return speed + step * (turn - first)

    def rate(self, turn: int) -> int:
        return self.speed(turn) if self.share is WHOLE else pseudo(self.speed(turn), self.share)

    def at(self, tick: int) -> int:
        """The hexes gone by the end of a tick. Planning spends most of its time here, so little is called."""
        now, stretches, (part, whole), _, paces, pacing, displacement = self
        if tick <= now:
            return 0
        present, last = now // IMPULSES + 1, (tick - 1) // IMPULSES + 1
        # Every turn from the present to the one before the last in full, and the speeds of those two.
        hexes, end, last_speed = 0, last, None
        for turn, speed, step in stretches[::-1]:
            if turn <= last:
                start = turn if turn > present else present
                if last_speed is None:
                    last_speed = speed + step * (last - turn)
                speed, turns, end = speed + step * (start - turn), end - start, start
                if whole == 1 or not step or turns < 2:
                    hexes += turns * (speed * part // whole) + step * part * turns * (turns - 1) // 2
                else:
                    hexes += _floor_sum(turns, speed * part, step * part, whole)
                if turn <= present:
                    break
        assert last_speed is not None
        rate, last_rate = speed * part // whole, last_speed * part // whole
        since, impulse = now % IMPULSES, (tick - 1) % IMPULSES + 1
        if not (paces or pacing):
            hexes += impulse * last_rate // IMPULSES - since * rate // IMPULSES
        elif last == present:
            hexes = self._paced(last, since, impulse)
        else:
            hexes += self._paced(present, since, IMPULSES) - rate + self._paced(last, 0, impulse)
        return hexes + displacement * (last - turn_of(now)) if displacement else hexes

    def moves(self) -> bool:
        """False for a ship or a place that is at rest throughout."""
        _, stretches, _, _, paces, _, displacement = self
        return bool(len(stretches) > 1 or stretches[0].speed or stretches[0].step or paces or displacement)

    def is_linear(self, turn: int) -> bool:
        paced = self.pacing and self.pacing.limit(turn, self.speed(turn))
        return not paced and all(turn != paced_turn for paced_turn, _ in self.paces)

    def overrun(self, turn: int) -> int:
        """From this turn on, the most by which it can be ahead of what its speeds and its pace allow."""
        return 0

    def first_past(self, hexes: int, last: int) -> int | None:
        """The tick, up to `last`, in which it goes beyond so many hexes."""
        return first_true(lambda tick: self.at(tick) > hexes, self.now + 1, last)

    def then(self, stretches: Stretches) -> "Trajectory":
        """The same trajectory, but at these speeds from their first turn on."""
        now, kept, share, done, paces, pacing, displacement = self
        while kept and kept[-1][0] >= stretches[0][0]:
            kept = kept[:-1]
        return Trajectory(now, kept + stretches, share, done, paces, pacing, displacement)

    def paced(self, pacing: Pacing | None) -> "Trajectory":
        return self if pacing is self.pacing else self._replace(pacing=pacing)

    def settled(self) -> int:
        """A turn from which every turn is the same."""
        paced = (turn + 1 for turn, _ in self.paces)
        return max(self.stretches[-1].turn, turn_of(self.now + 1) + 1, *paced)

    def _paced(self, turn: int, since: int, impulse: int) -> int:
        """The hexes of a turn that may be paced, after one of its impulses and through another."""
        if self.pacing and (most := self.pacing.limit(turn, speed := self.speed(turn))):
            left = speed - (self.done if since else 0)
            if self.pacing.early:
                return min(left, (impulse - since) * most)
            return max(left - (IMPULSES - impulse) * most, 0)
        for paced_turn, pace in self.paces:
            if paced_turn == turn:
                return sum(pace[since:impulse])
        return hexes_between(self.rate(turn), since, impulse)


STILL = Trajectory(0, (Stretch(1, 0),))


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
    while failed < high and not test(passed := failed + leap if failed + leap < high else high):
        failed, leap = passed, leap * 4
    if failed >= high:
        return None
    while passed - failed > 1:
        middle = (failed + passed) // 2
        failed, passed = (failed, middle) if test(middle) else (middle, passed)
    return passed
