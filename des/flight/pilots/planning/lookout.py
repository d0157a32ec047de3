"""Whether a planned path keeps clear of solid terrain."""

from typing import NamedTuple

from des.flight.geometry.hexes import Hex, ahead, distance, length, offset, turned
from des.flight.geometry.separation import Separation
from des.flight.geometry.terrain import Disc, TerrainMap
from des.flight.geometry.trajectory import Trajectory
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.pilots.planning.plan import HORIZON
from des.flight.rules.coasting import drifts_of
from des.flight.rules.movement import is_jump
from des.flight.state import ShipState
from des.flight.tables import Rules


class Path(NamedTuple):
    """A ship's own movement until a tick: `straight` hexes along its heading, and the rest to one side."""

    run: Trajectory
    until: int
    start: Hex
    heading: int
    straight: int
    side: int

    def at(self, tick: int) -> Hex:
        return self.after(self.run.at(tick))

    def after(self, hexes: int) -> Hex:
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

    def obstacle(self, path: Path) -> Disc | None:
        """The first disc in the way. With a drift, it is put where the ship's own movement would meet it."""
        if not self.solids.discs:
            return None
        run, straight = path.run, path.straight
        if self.drift:
            return _while_drifting(path, self.drift, self.solids.discs)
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


class _Fix(NamedTuple):
    """Where a ship that is carried along will be at a tick, and the hexes that it will have covered."""

    tick: int
    at: Hex
    hexes: int


def _while_drifting(path: Path, drift: Separation, discs: list[Disc]) -> Disc | None:
    """The path is no straight line, so halve the time until each disc is out of reach, or within one move."""

    def fix(tick: int) -> _Fix:
        (q, r), flown = drift.at(tick), path.run.at(tick)
        own_q, own_r = path.after(flown)
        return _Fix(tick, (own_q + q, own_r + r), flown + drift.hexes(path.run.now, tick))

    def first_met(start: _Fix, end: _Fix, discs: list[Disc]) -> Disc | None:
        hexes = end.hexes - start.hexes
        near = [
            disc
            for disc in discs
            if distance(start.at, disc.centre) + distance(end.at, disc.centre) - hexes <= 2 * disc.radius
        ]
        if not near or not hexes:
            return None
        if end.tick - start.tick == 1:
            # Widened, since a course round it will pass at another time, and so after another drift.
            margin = hexes + length(offset(drift.at(0), drift.at(IMPULSES // 2)))
            centre = offset(drift.at(start.tick), near[0].centre)
            return near[0]._replace(centre=centre, radius=near[0].radius + margin)
        middle = fix((start.tick + end.tick) // 2)
        return first_met(start, middle, near) or first_met(middle, end, near)

    return first_met(fix(path.run.now), fix(path.until), discs)


def lookout_of(ship: ShipState, solids: TerrainMap, now: int, rules: Rules) -> Lookout:
    if not ship.group or not solids.discs:
        return Lookout(solids, rules)
    shifts = {offset(ship.at, member.at) for member in ship.group}
    discs = (
        disc._replace(centre=offset(shift, disc.centre)) for shift in sorted(shifts) for disc in solids.discs
    )
    drifts = drifts_of(member for member in ship.group if member is not ship)
    return Lookout(TerrainMap(discs), rules, Separation.through((0, 0), now, drifts) if drifts else None)
