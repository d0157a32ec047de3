"""The speeds, paces and paths that are open to a pilot's ship."""

from typing import NamedTuple

from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.trajectory import Pacing
from des.flight.geometry.warp import Share, turn_of
from des.flight.pilots.planning.lookout import Lookout, lookout_of
from des.flight.rules.pace import pace_share
from des.flight.rules.speed import Engines, engines_of, rolls_to_enter_warp
from des.flight.state import ShipState
from des.flight.tables import Rules, is_immobile


class Options(NamedTuple):
    engines: Engines
    # The goals of speed that it may choose between. With a standing order, both are that.
    slowest: int
    fastest: int
    share: Share
    turn_class: str
    pacing: Pacing | None
    lookout: Lookout
    # Hexes that it displaces ahead in each turn.
    hop: int = 0

    @property
    def has_solids(self) -> bool:
        return bool(self.lookout.solids.discs)


def options_of(ship: ShipState, now: int, rules: Rules, solids: TerrainMap, *, may_pace: bool) -> Options:
    entry, pacing = ship.entry, None
    if entry.drive != "warp" and not ship.group:
        first_turn = turn_of(now + 1) + (not may_pace or ship.this_turn.pace_was_cut)
        pacing = Pacing(True, pace_share(entry, rules), ship.allocated, first_turn)
    engines = engines_of(entry, ship.allocated, rules)
    return Options(
        engines, *_goals_open_to(ship), ship.share, entry.turn_mode, pacing, lookout_of(ship, solids, now)
    )


def _goals_open_to(ship: ShipState) -> tuple[int, int]:
    if is_immobile(ship.entry) or ship.anchored:
        return 0, 0
    if ship.standing_order is not None:
        return abs(ship.standing_order), abs(ship.standing_order)
    # At the worst rating a strained ship cannot go into warp without breaking down.
    is_doomed = ship.rating == 1 and not ship.in_warp and rolls_to_enter_warp(ship.entry, ship.strained)
    return 0, ship.allocated if is_doomed else ship.top
