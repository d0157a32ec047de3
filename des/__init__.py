"""warpchase: a referee for tabletop starship games.

The names in `__all__` are the public interface. Every module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from des.analysis.odds.odds import Odds, odds
    from des.analysis.questions.advice import advise
    from des.analysis.questions.chase import chase
    from des.analysis.questions.compare import compare
    from des.analysis.questions.find import find
    from des.analysis.questions.sweep import sweep
    from des.analysis.questions.tow import tow
    from des.analysis.questions.track import track
    from des.battle.orders import Order as BattleOrder
    from des.battle.scenario import Battle
    from des.battle.ships import Design, Side
    from des.battle.ships import Ship as BattleShip
    from des.core.errors import InputError, ScenarioError
    from des.core.events import Event
    from des.core.result import Result
    from des.core.scenario import Scenario
    from des.files.load import edit, load
    from des.files.save import save
    from des.flight.scenario import Flight
    from des.flight.tables import Arrive, Catch, Link, Order, Rules, Ship, Terrain, Weapon
    from des.game import Game, run
    from des.raid.orders import Order as RaidOrder
    from des.raid.scenario import Raid
    from des.raid.ships import Ship as RaidShip

__all__ = ["Event", "Game", "InputError", "Odds", "Result", "Scenario", "ScenarioError"]
__all__ += ["Arrive", "Catch", "Flight", "Link", "Order", "Rules", "Ship", "Terrain", "Weapon"]
__all__ += ["Battle", "BattleOrder", "BattleShip", "Design", "Raid", "RaidOrder", "RaidShip", "Side"]
__all__ += ["edit", "load", "run", "save", "track"]
__all__ += ["advise", "chase", "compare", "find", "odds", "sweep", "tow"]

# Imported on first use, so that each command loads only what it needs.
_HOMES = {
    "des.analysis.questions.advice": ("advise",),
    "des.analysis.questions.chase": ("chase",),
    "des.analysis.questions.compare": ("compare",),
    "des.analysis.questions.find": ("find",),
    "des.analysis.odds.odds": ("Odds", "odds"),
    "des.analysis.questions.sweep": ("sweep",),
    "des.analysis.questions.tow": ("tow",),
    "des.analysis.questions.track": ("track",),
    "des.battle.orders": ("BattleOrder",),
    "des.battle.scenario": ("Battle",),
    "des.battle.ships": ("BattleShip", "Design", "Side"),
    "des.core.errors": ("InputError", "ScenarioError"),
    "des.core.events": ("Event",),
    "des.core.result": ("Result",),
    "des.core.scenario": ("Scenario",),
    "des.files.load": ("edit", "load"),
    "des.files.save": ("save",),
    "des.flight.scenario": ("Flight",),
    "des.flight.tables": ("Arrive", "Catch", "Link", "Order", "Rules", "Ship", "Terrain", "Weapon"),
    "des.game": ("Game", "run"),
    "des.raid.orders": ("RaidOrder",),
    "des.raid.scenario": ("Raid",),
    "des.raid.ships": ("RaidShip",),
}
# At home, each rule set calls its own simply a ship and an order.
_AT_HOME = {"BattleOrder": "Order", "BattleShip": "Ship", "RaidOrder": "Order", "RaidShip": "Ship"}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            import_module("des.core.notebook").Drawable._draw = _draw
            return globals().setdefault(name, getattr(import_module(module), _AT_HOME.get(name, name)))
    raise AttributeError(f"module 'des' has no attribute {name!r}")


def _draw(value: Any) -> str | None:
    from des.reports.plots import notebook_svg

    return notebook_svg(value)


def __dir__() -> list[str]:
    return __all__
