"""warpchase: a referee for tabletop starship games.

The names in `__all__` are the public interface. Every module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from des.analysis.odds import Odds, odds
    from des.core.errors import InputError, ScenarioError
    from des.core.events import Event
    from des.core.result import Result
    from des.core.scenario import Scenario
    from des.files.load import load
    from des.files.save import save
    from des.flight.scenario import Flight
    from des.flight.tables import Arrive, Catch, Link, Order, Rules, Ship, Terrain, Weapon
    from des.game import Game, run

__all__ = ["Arrive", "Catch", "Event", "Flight", "Game", "InputError", "Link", "Odds", "Order", "Result"]
__all__ += ["Rules", "Scenario", "ScenarioError", "Ship", "Terrain", "Weapon", "load", "odds", "run", "save"]

# Imported on first use, so that each command loads only what it needs.
_HOMES = {
    "des.analysis.odds": ("Odds", "odds"),
    "des.core.errors": ("InputError", "ScenarioError"),
    "des.core.events": ("Event",),
    "des.core.result": ("Result",),
    "des.core.scenario": ("Scenario",),
    "des.files.load": ("load",),
    "des.files.save": ("save",),
    "des.flight.scenario": ("Flight",),
    "des.flight.tables": ("Arrive", "Catch", "Link", "Order", "Rules", "Ship", "Terrain", "Weapon"),
    "des.game": ("Game", "run"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            import_module("des.core.notebook").Drawable._draw = _draw
            return globals().setdefault(name, getattr(import_module(module), name))
    raise AttributeError(f"module 'des' has no attribute {name!r}")


def _draw(value: Any) -> str | None:
    from des.reports.plots import notebook_svg

    return notebook_svg(value)


def __dir__() -> list[str]:
    return __all__
