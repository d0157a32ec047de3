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
from des.reports.course.names import short_names
from des.reports.course.parts import time_of
from des.reports.replay.record import Highlight, History, record_of
from des.reports.text import printable

MARKUP = "map.html"
SCRIPTS = ("camera", "spread", "labels", "map", "roster", "battle")


def record(result: BattleResult) -> dict[str, Any]:
    numbers = {name: n for n, name in enumerate(result.ships)}
    sides = list(result.sides)
    histories = {name: History() for name in result.ships}
    shots, losses = [], []
    for event in result.events:
        time = time_of(event.when, STEPS)
        if facts := _facts(event):
            histories[event.to_dict()["ship"]].note(time, **facts)
        if isinstance(event, Fired):
            shots.append((time, numbers[event.ship], numbers[event.target], event.start, event.hits))
        elif isinstance(event, Damaged):
            losses.append((time, numbers[event.ship], event.damage))
    labels = short_names(result.ships)
    ships = [
        {
            "name": printable(name),
            "label": printable(labels[name]),
            "side": sides.index(ship.side),
            "full": ship.full_power,
            "facts": histories[name].facts,
        }
        for name, ship in result.ships.items()
    ]
    return {
        **record_of(result, result.events, _highlight),
        "sides": [printable(side) for side in sides],
        "ships": ships,
        "shots": shots,
        "losses": losses,
    }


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
