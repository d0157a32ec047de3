"""The speeds, paces and paths that are open to a pilot's ship."""

from typing import NamedTuple

from attrs import define

from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.trajectory import Pacing
from des.flight.geometry.warp import Share, turn_of
from des.flight.pilots.planning.lookout import Lookout, lookout_of
from des.flight.rules.pace import pace_share
from des.flight.rules.speed import Engines, engines_of, is_at_high_warp, rolls_to_enter_warp
from des.flight.state import ShipState
from des.flight.tables import Rules, is_immobile


@define
class SearchBudget:
    """The poses that a pilot's searches have lately tried. The more, the sooner the next one gives up.

    A search that fails is always counted. Among solid terrain, where searches are dear, every one is.
    """

    spent: int = 0
    # Once so much is spent, searches are cut short.
    most: int = 1_600
    # The work on routes that does not yet add up to a pose.
    steps: int = 0
    # A route is good enough once no other could be sooner by more than so many impulses.
    slack: int = 2

    @property
    def limit(self) -> int:
        """How many poses a search may try."""
        return 1 if self.is_used_up else 400 if self.spent < self.most else 25

    @property
    def is_used_up(self) -> bool:
        return self.spent >= self.most + 100


class Options(NamedTuple):
    engines: Engines
    # The goals of speed that it may choose between. With a standing order, both are that.
    slowest: int
    fastest: int
    share: Share
    turn_class: str
    # How many it may turn in each turn in warp.
    hexsides: int
    pacing: Pacing | None
    lookout: Lookout
    budget: SearchBudget
    # Hexes that it displaces ahead in each turn.
    displacement: int = 0

    @property
    def has_solids(self) -> bool:
        return bool(self.lookout.solids.discs)

    def secured(self) -> "Options":
        """With no speed in warp, unless it is ordered to one."""
        return self._replace(fastest=max(min(self.fastest, self.engines.allocated), self.slowest))

    def count_work(self, units: int = 1) -> None:
        self.budget.spent += units * self.has_solids


def options_of(ship: ShipState, now: int, rules: Rules, solids: TerrainMap, *, may_pace: bool) -> Options:
    entry, pacing = ship.entry, None
    if entry.drive != "warp" and not ship.group:
        first_turn = turn_of(now + 1) + (not may_pace or ship.this_turn.pace_was_cut)
        pacing = Pacing(True, pace_share(entry, rules), ship.allocated, first_turn)
    engines = engines_of(entry, ship.allocated, rules)
    return Options(
        engines,
        *_goals_open_to(ship, rules),
        ship.share,
        entry.turn_mode,
        ship.warp_hexsides,
        pacing,
        lookout_of(ship, solids, now, rules),
        SearchBudget(),
    )


def _goals_open_to(ship: ShipState, rules: Rules) -> tuple[int, int]:
    if is_immobile(ship.entry) or ship.anchored:
        return 0, 0
    if ship.standing_order is not None:
        return abs(ship.standing_order), abs(ship.standing_order)
    return 0, safe_top(ship, rules)


def safe_top(ship: ShipState, rules: Rules) -> int:
    """At the worst rating a strained ship cannot go into high warp without breaking down."""
    is_doomed = (
        ship.rating == 1
        and not is_at_high_warp(ship, rules)
        and rolls_to_enter_warp(ship.entry, ship.strained)
    )
    return min(max(ship.allocated, rules.high_warp), ship.top) if is_doomed else ship.top
