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
    from des.flight.scenario import Arrive, Catch, Flight, Link, Order, Rules, Ship, Terrain, Weapon
    from des.play import run

__all__ = [
    "Arrive",
    "Catch",
    "Event",
    "Flight",
    "InputError",
    "Link",
    "Odds",
    "Order",
    "Result",
    "Rules",
    "Scenario",
    "ScenarioError",
    "Ship",
    "Terrain",
    "Weapon",
    "load",
    "odds",
    "run",
]

# Imported on first use, so that each command loads only what it needs.
_HOMES = {
    "des.analysis.odds": ("Odds", "odds"),
    "des.core.errors": ("InputError", "ScenarioError"),
    "des.core.events": ("Event",),
    "des.core.result": ("Result",),
    "des.core.scenario": ("Scenario",),
    "des.files.load": ("load",),
    "des.flight.scenario": (
        "Arrive",
        "Catch",
        "Flight",
        "Link",
        "Order",
        "Rules",
        "Ship",
        "Terrain",
        "Weapon",
    ),
    "des.play": ("run",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(module), name))
    raise AttributeError(f"module 'des' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
