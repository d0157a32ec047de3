"""The table of the kinds of scenario. Nothing else branches on kind.

Each entry imports its rule set only when asked, so that a chase does not pay for the others.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from des.core.engine import Engine
from des.core.errors import Problem
from des.core.scenario import Scenario
from des.files.document import Document


class Kind(NamedTuple):
    scenario: type[Scenario]
    engine: type[Engine]
    outcomes: tuple[str, ...]
    # Copies into the document what it takes from other files, and returns what is wrong with those.
    include: Callable[[Document], list[Problem]]
    # Adds to the scenario's JSON Schema the keys that `include` takes out of the document.
    describe_includes: Callable[[dict[str, Any]], None]
    # Whether more than one side could win with the same outcome.
    outcome_hides_winner: Callable[[Any], bool] = lambda scenario: False


@cache
def _flight() -> Kind:
    from des.files.classes import describe_includes, include
    from des.flight.engine import FlightEngine
    from des.flight.scenario import Flight

    outcomes = ("caught", "escaped", "arrived", "lost", "ended")
    return Kind(
        Flight, FlightEngine, outcomes, include, describe_includes, lambda flight: len(flight.arrivals) > 1
    )


@cache
def _battle() -> Kind:
    from des.battle.engine import BattleEngine
    from des.battle.scenario import Battle
    from des.files.fleets import describe_includes, include

    return Kind(
        Battle, BattleEngine, ("won", "drawn", "ended"), include, describe_includes, lambda battle: True
    )


@cache
def _raid() -> Kind:
    from des.files.roster import describe_includes, include
    from des.raid.engine import RaidEngine
    from des.raid.scenario import Raid
    from des.raid.ships import SIDES
    from des.raid.victory import LADDER

    outcomes = (*LADDER, *(f"Clear {side} Victory" for side in SIDES))
    return Kind(Raid, RaidEngine, outcomes, include, describe_includes)


KINDS: dict[str, Callable[[], Kind]] = {"flight": _flight, "battle": _battle, "raid": _raid}
DEFAULT_KIND = "flight"
