"""Whether a planned path keeps clear of solid terrain."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from des.flight.geometry.hexes import STEPS, Hex, ahead, length, offset, turned
from des.flight.geometry.separation import Separation
from des.flight.geometry.terrain import Disc, TerrainMap
from des.flight.geometry.trajectory import Trajectory
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.pilots.planning.plan import HORIZON
from des.flight.rules.coasting import drifts_of
from des.flight.rules.movement import is_jump
from des.flight.state import ShipState
from des.flight.tables import Rules

# So many tests of a disc count as the work of trying one pose.
_TESTS_A_POSE = 40


class Path(NamedTuple):
    """A ship's own movement until a tick: `straight` hexes along its heading, and the rest to one side."""

    run: Trajectory
    until: int
    start: Hex
    heading: int
    straight: int
    side: int

    def at(self, tick: int) -> Hex:
        hexes = self.run.at(tick)
        corner = ahead(self.start, self.heading, min(hexes, self.straight))
        return ahead(corner, turned(self.heading, self.side), max(hexes - self.straight, 0))


class Lookout(NamedTuple):
    # What any member of the group would hit, moved to where this ship would then be.
    solids: TerrainMap
    rules: Rules
    # How far the other members will have carried it, if they move.
    drift: Separation | None = None

    def is_clear_ahead(self, at: Hex, heading: int) -> bool:
        return not self.solids.discs or not (self.drift or self.solids.spans(at, heading))

    def obstacle(self, path: Path, count_work: Callable[[int], None]) -> Disc | None:
        """The first disc in the way. With a drift, it is put where the ship's own movement would meet it."""
        if not self.solids.discs:
            return None
        run, straight = path.run, path.straight
        if self.drift:
            disc, tests = _while_drifting(path, self.drift, tuple(self.solids.discs))
            count_work(tests // _TESTS_A_POSE)
            return disc
        corner, rest = ahead(path.start, path.heading, straight), run.at(path.until) - straight
        before = self._on_leg(run, path.start, path.heading, 0, straight)
        return before or self._on_leg(run, corner, turned(path.heading, path.side), straight, rest)

    def _on_leg(self, run: Trajectory, start: Hex, heading: int, gone: int, hexes: int) -> Disc | None:
        """A straight part of a run, which begins when the run has `gone` so far."""
        for first, last, disc in self.solids.spans(start, heading):
            tick = run.first_past(gone + first - 1, HORIZON) if first <= hexes else None
            if tick is None:
                break
            turn, landing = turn_of(tick), run.at(tick)
            jumps = is_jump(
                run.rate(turn), landing - run.at(tick - 1), self.rules, paced=not run.is_linear(turn)
            )
            if not jumps or landing - gone <= min(last, hexes):
                return disc
        return None


# Where a ship that is carried along will be: the tick, the hex as q and r, and the hexes covered by then.
_Fix = tuple[int, int, int, int]


# A ship that is carried along tries the same few paths many times, whatever speed it makes for.
@lru_cache(maxsize=256)
def _while_drifting(path: Path, drift: Separation, discs: tuple[Disc, ...]) -> tuple[Disc | None, int]:
    """The path is no straight line, so halve the time until each disc is out of reach, or within one move.

    This also gives how many tests of a disc that took.
    """
    run, straight, tests = path.run, path.straight, 0
    (ahead_q, ahead_r), (aside_q, aside_r) = STEPS[path.heading], STEPS[turned(path.heading, path.side)]
    start_q, start_r = path.start[0] + drift.origin[0], path.start[1] + drift.origin[1]

    # A search among rocks spends nearly all its time in these two, so they spell out their geometry.
    def fix(tick: int) -> _Fix:
        hexes = run.at(tick)
        along, aside = (hexes, 0) if hexes < straight else (straight, hexes - straight)
        q, r = start_q + ahead_q * along + aside_q * aside, start_r + ahead_r * along + aside_r * aside
        for step_q, step_r, speed in drift.drifts:
            carried = tick * speed // IMPULSES
            q, r, hexes = q + step_q * carried, r + step_r * carried, hexes + carried
        return tick, q, r, hexes

    def first_met(start: _Fix, end: _Fix, discs: Sequence[Disc]) -> Disc | None:
        nonlocal tests
        tests += len(discs)
        (first, q, r, before), (last, end_q, end_r, after) = start, end
        if after == before:
            return None
        near, hexes = [], after - before
        for disc in discs:
            (x, y), radius, _, _ = disc
            twice_from_start = abs(x - q) + abs(y - r) + abs(x + y - q - r)
            twice_from_end = abs(x - end_q) + abs(y - end_r) + abs(x + y - end_q - end_r)
            if twice_from_start + twice_from_end <= 4 * radius + 2 * hexes:
                near.append(disc)
        if not near:
            return None
        if last - first == 1:
            # Widened, since a course round it will pass at another time, and so after another drift.
            margin = hexes + length(offset(drift.at(0), drift.at(IMPULSES // 2)))
            centre = offset(drift.at(first), near[0].centre)
            return near[0]._replace(centre=centre, radius=near[0].radius + margin)
        middle = fix((first + last) // 2)
        return first_met(start, middle, near) or first_met(middle, end, near)

    return first_met(fix(run.now), fix(path.until), discs), tests


def lookout_of(ship: ShipState, solids: TerrainMap, now: int, rules: Rules) -> Lookout:
    if not ship.group or not solids.discs:
        return Lookout(solids, rules)
    shifts = {offset(ship.at, member.at) for member in ship.group}
    discs = (
        disc._replace(centre=offset(shift, disc.centre)) for shift in sorted(shifts) for disc in solids.discs
    )
    drifts = drifts_of(member for member in ship.group if member is not ship)
    return Lookout(TerrainMap(discs), rules, Separation.through((0, 0), now, drifts) if drifts else None)
