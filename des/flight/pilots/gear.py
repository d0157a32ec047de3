"""What a pilot has to work with."""

from fractions import Fraction
from typing import NamedTuple

from des.flight.game import Game
from des.flight.pilots.lookout import Lookout, lookout_of
from des.flight.runs import WHOLE, Pacing
from des.flight.scenario import is_immobile
from des.flight.ship import ShipState
from des.flight.speed import Engines, engines_of, rolls_to_enter_warp
from des.flight.terrain import Chart
from des.flight.warp import IMPULSES


class Gear(NamedTuple):
    engines: Engines
    # The goals of speed that it may choose between. With a standing order, both are that.
    slowest: int
    fastest: int
    share: Fraction
    turn_class: str
    pacing: Pacing | None
    lookout: Lookout
    # Hexes that it displaces ahead in each turn.
    hop: int = 0

    @property
    def has_solids(self) -> bool:
        return bool(self.lookout.solids.discs)


def gear_of(game: Game, ship: ShipState, solids: Chart, *, may_pace: bool) -> Gear:
    entry, now = ship.entry, game.clock.tick
    pacing = None
    if entry.drive != "warp" and not ship.group:
        first_turn = now // IMPULSES + (not may_pace or ship.this_turn.rationed)
        pacing = Pacing(True, entry.drive, ship.allocated, game.rules, first_turn)
    engines, share = engines_of(entry, ship.allocated, game.rules), ship.share if ship.group else WHOLE
    return Gear(engines, *_goals_open_to(ship), share, entry.turn_mode, pacing, lookout_of(ship, solids, now))


def _goals_open_to(ship: ShipState) -> tuple[int, int]:
    if is_immobile(ship.entry) or ship.anchored:
        return 0, 0
    if ship.standing_order is not None:
        return abs(ship.standing_order), abs(ship.standing_order)
    # At the worst rating a strained ship cannot go into warp without breaking down.
    is_doomed = ship.rating == 1 and not ship.in_warp and rolls_to_enter_warp(ship.entry, ship.strained)
    return 0, ship.allocated if is_doomed else ship.top
