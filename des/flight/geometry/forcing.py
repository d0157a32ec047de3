"""The starts from which a chaser can force a catch within a few turns, if the target's speeds are known.

A start is the chaser's hex as the target sees it, with the hexsides between their headings.

A turn is worked backward from its last impulse. The chaser needs one move that wins, which is a union of
sets, and must have an answer to every move of the target, which is an intersection. A chaser that strays
out of a window round the target counts as having lost. So a start may be missed, but each one is a proof.
"""

from functools import cache, lru_cache, reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from des.core.progress import tracked
from des.flight.geometry.hexes import LEFT, RIGHT, Hex, components, hexsides_between, turned
from des.flight.geometry.warp import IMPULSES, chart
from des.flight.geometry.window import Window, back

# How far past the range of a catch the window reaches, at least and at most. The work grows with its square.
_WINDOW = 128
_WIDEST = 176
# The chaser's heading is from 0 to 3 hexsides to the right of the target's. The others are mirror images.
_HEADINGS = range(4)
# The sets of one matchup come to a few tens of MB at the most.
MATCHUPS_KEPT = 4

# For each of `_HEADINGS`, a set of hexes.
_Starts = tuple[int, ...]
# The sets from which the chaser wins, by its heading, whether it has its hexside, and the target's turn.
_Wins = dict[tuple[int, bool, int], int]


class Matchup(NamedTuple):
    """All that decides a chase in warp, other than where the ships are."""

    # The speed that the target holds, or is speeding up to.
    target_speed: int
    # The speeds that the chaser may have, and the most by which it may change from one turn to the next.
    speeds: range
    change: int
    within: int
    # Whether the chaser's drive always moves first, and whether it moves first when all else is equal.
    has_better_drive: bool
    wins_ties: bool
    # Each ship has one hexside a turn, or else neither has any.
    may_turn: bool = True

    @property
    def radius(self) -> int:
        """No start farther off than this is known to be forced."""
        # A target too slow to sidestep out of range can be forced from over a turn's closing away.
        is_slow = self.target_speed <= self.within * IMPULSES
        closing = self.speeds.stop - self.target_speed
        return self.within + max(_WINDOW, min(closing * 9 // 8, _WIDEST) * is_slow)

    def speeds_after(self, speeds: range) -> range:
        """Those that the chaser can reach in a turn from any of these."""
        first, stop = speeds.start - self.change, speeds.stop + self.change
        return range(max(first, self.speeds.start), min(stop, self.speeds.stop))

    def chaser_is_first(self, speed: int, target_speed: int, hexes: int, target_hexes: int) -> bool:
        """W10, for an impulse in which the two move so many hexes."""
        is_ahead = (hexes, speed, self.wins_ties) > (target_hexes, target_speed, False)
        return self.has_better_drive or is_ahead


class Line(NamedTuple):
    """A row of starts: so many gaps from the target to the chaser, each a step from the one before."""

    gap: Hex
    step: Hex
    length: int
    heading: int
    target_heading: int


class Sequel(NamedTuple):
    """So many turns that follow one in which the chaser had this speed."""

    matchup: Matchup
    speed: int
    turns: int
    # The target's speed in the first of them. From then on it has the matchup's.
    target_speed: int

    def forced(self, line: Line, turns: int) -> int:
        """Bit n is whether a catch is forced within so many turns from the nth start of a line."""
        hexsides = hexsides_between(line.target_heading, line.heading)
        side, window = LEFT if hexsides < 0 else RIGHT, _solver(self.matchup).window
        start = components(line.gap, line.target_heading, side)
        step = components(line.step, line.target_heading, side)
        if not (part := window.clip(start, step, line.length)):
            return 0
        digits = _digits(self.matchup, self.speed, self.target_speed, turns, abs(hexsides))
        return window.line(digits, start, step, part)


@lru_cache(400)
def _digits(matchup: Matchup, speed: int, target_speed: int, turns: int, heading: int) -> str:
    solver = _solver(matchup)
    return solver.window.digits(solver.at_any_speed(speed, target_speed, turns)[heading])


class _Solver:
    """One matchup's starts, by the first turn's speeds and the turns allowed. Each is solved when needed."""

    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        self.window = Window(matchup.radius, (matchup.speeds.stop + matchup.target_speed) // IMPULSES + 2)
        self._caught = self.window.disc(matchup.within)
        sides, steps = (LEFT, RIGHT) if matchup.may_turn else (), self.window.steps
        self._cases = [
            *product(_HEADINGS, [True], (0, *sides)),
            *product(range(6) if sides else (), [False], (0, *sides)),
        ]
        # Each turn that a ship could make: from which case, to which, and what a hex of waiting adds.
        self._chasers_turns = [
            ((heading, True, side), (new, False, side), steps[heading] - steps[new])
            for heading, side in product(_HEADINGS, (0, *sides))
            for new in (turned(heading, own_side) for own_side in sides)
        ]
        self._targets_turns = [
            ((heading, may_turn, 0), (heading, may_turn, side), steps[side] - steps[0])
            for heading, may_turn, side in self._cases
            if side
        ]
        self._at_speed: dict[tuple[int, int, int], _Starts] = {}

    def at_any_speed(self, speed: int, target_speed: int, turns: int) -> _Starts:
        """The starts that are won in time by some speed that the chaser can reach from this one."""
        speeds = self._matchup.speeds_after(range(speed, speed + 1)) if turns else range(0)
        for key in tracked(self._unsolved(speeds, target_speed, turns), "Solving the chase"):
            self._at_speed[key] = self._solve(*key)
        each = ([0] * len(_HEADINGS), *(self._at_speed[new, target_speed, turns] for new in speeds))
        return tuple(reduce(or_, filter(None, sets), 0) for sets in zip(*each, strict=True))

    def _unsolved(self, speeds: range, target_speed: int, turns: int) -> list[tuple[int, int, int]]:
        """What these speeds still need, with the last turn first."""
        keys, matchup = ((speed, target_speed, turns) for speed in speeds if turns), self._matchup
        own = [key for key in keys if key not in self._at_speed]
        return own and self._unsolved(matchup.speeds_after(speeds), matchup.target_speed, turns - 1) + own

    def _solve(self, speed: int, target_speed: int, turns: int) -> _Starts:
        """The starts that win within so many turns, when the first of them is flown at these speeds."""
        matchup, inside, steps = self._matchup, self.window.inside, self.window.steps
        ends = self.at_any_speed(speed, matchup.target_speed, turns - 1)
        sooner = self._at_speed.get((speed, target_speed, turns - 1))
        if sooner and ends == self.at_any_speed(speed, matchup.target_speed, turns - 2):
            return sooner
        wins = self._as_turn_ends(ends)
        for hexes, target_hexes in zip(chart(speed)[::-1], chart(target_speed)[::-1], strict=True):
            wins = {
                (heading, may_turn, side): back(
                    gaps & inside | self._caught, hexes * steps[heading] - target_hexes * steps[side]
                )
                for (heading, may_turn, side), gaps in wins.items()
            }
            # Going backward, the ship that moves second is the first to choose.
            if matchup.chaser_is_first(speed, target_speed, hexes, target_hexes):
                self._let_target_turn(wins, target_hexes)
                self._let_chaser_turn(wins, hexes)
            else:
                self._let_chaser_turn(wins, hexes)
                self._let_target_turn(wins, target_hexes)
        return tuple(wins[heading, True, 0] & inside for heading in _HEADINGS)

    def _as_turn_ends(self, starts: _Starts) -> _Wins:
        """The next turn's starts, as they lie in this one once each ship has turned or not."""
        runs, ends = [self.window.runs(each) for each in starts], {}
        for heading, side in {(heading, side) for heading, _, side in self._cases}:
            hexsides = hexsides_between(side, heading)
            own, mirror = runs[abs(hexsides)], LEFT if hexsides < 0 else RIGHT
            ends[heading, side] = self.window.laid_out(own, side, mirror) if own else 0
        return {(heading, may_turn, side): ends[heading, side] for heading, may_turn, side in self._cases}

    def _let_chaser_turn(self, wins: _Wins, hexes: int) -> None:
        """It also wins if it does so by turning after any hex of its move."""
        doublings = _doublings(hexes)
        for case, then, wait in self._chasers_turns:
            gaps = wins[then]
            for hexes_waited in doublings:
                gaps |= gaps >> hexes_waited * wait if wait > 0 else gaps << -hexes_waited * wait
            wins[case] |= gaps

    def _let_target_turn(self, wins: _Wins, hexes: int) -> None:
        """The chaser wins only if it also does so when the target turns after any hex of its move."""
        # Turns at once often leave nothing, and are the quickest to try.
        for doublings in ((), _doublings(hexes)):
            for case, then, wait in self._targets_turns:
                if wins[case]:
                    gaps = wins[then]
                    for hexes_waited in doublings:
                        gaps &= back(gaps, hexes_waited * wait)
                    wins[case] &= gaps


_solver = lru_cache(MATCHUPS_KEPT)(_Solver)


@cache
def _doublings(hexes: int) -> tuple[int, ...]:
    """The fewest numbers of which some add up to each number from 0 to this one."""
    return (*_doublings(hexes // 2), hexes - hexes // 2) if hexes else ()
