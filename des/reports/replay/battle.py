"""What the page needs to draw a battle. Ships and sides go by their numbers."""

from typing import Any

from des.battle.events import (
    Allocated,
    Arrived,
    CraftCounted,
    Damaged,
    Fired,
    Moved,
    OutOfAction,
    SpecialDamage,
    Throws,
    Withdrawing,
)
from des.battle.orders import STEPS
from des.battle.result import BattleResult
from des.core.events import Event, Roll
from des.core.words import printable
from des.reports.course.names import short_names
from des.reports.course.parts import time_of
from des.reports.replay.record import Highlight, Rows, common_rows

MARKUP = "map.html"
PART = BattleResult._impulse_word
SCRIPTS = ("camera.js", "spread.js", "labels.js", "map.js", "roster.js", "battle.js")


def outline(result: BattleResult) -> dict[str, Any]:
    sides, labels = list(result.sides), short_names(result.ships)
    ships = [
        {
            "name": printable(name),
            "label": printable(labels[name]),
            "side": sides.index(ship.side),
            "full": ship.full_power,
        }
        for name, ship in result.ships.items()
    ]
    return {"sides": [printable(side) for side in sides], "ships": ships}


def rows(result: BattleResult) -> Rows:
    numbers = {name: n for n, name in enumerate(result.ships)}
    own: Rows = {"facts": [], "shots": [], "losses": []}
    for event in result.events:
        time = time_of(event.when, STEPS)
        # A reserve is not in the result while the step that brings it still waits for a die.
        if (ship := numbers.get(getattr(event, "ship", ""))) is None:
            continue
        if facts := _facts(event):
            own["facts"].append((time, ship, facts))
        if isinstance(event, Fired):
            own["shots"].append((time, ship, numbers[event.target], event.start, event.hits))
        elif isinstance(event, Damaged):
            own["losses"].append((time, ship, event.damage))
    return common_rows(result, result.events, _highlight) | own


def _highlight(roll: Roll) -> Highlight | None:
    if isinstance(roll, Throws) and roll.hits:
        # The event says how many hit, and those are its lowest throws.
        return Highlight("hit", sorted(roll.faces)[: roll.hits])
    return Highlight("hit", roll.faces) if isinstance(roll, SpecialDamage) and roll.effect != "none" else None


def _facts(event: Event) -> dict[str, Any]:
    """What an event changes about its ship."""
    match event:
        case Arrived():
            craft = event.fighters, event.bombers
            return {"status": "active", "at": event.at, "power": event.power, "craft": craft}
        case Allocated():
            return {"factors": (event.speed, event.offence, event.defence)}
        case Withdrawing():
            return {"withdrawing": event.withdrawing}
        case Moved():
            return {"at": event.at}
        case Damaged():
            return {"power": event.power}
        case OutOfAction():
            return {"status": event.status}
        case CraftCounted():
            squadrons = [(*each["at"], each["fighters"] + each["bombers"]) for each in event.squadrons]
            return {"craft": (event.fighters, event.bombers), "squadrons": squadrons}
    return {}
