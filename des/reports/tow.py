"""The answer to a tow."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from des.core.result import Sheet
from des.core.scenario import FORMAT
from des.core.words import counted
from des.flight.forms import rating_text
from des.flight.questions.tow import Tow
from des.flight.tables import starting_speed
from des.reports.text import table


def tow_report(tow: Tow) -> Iterator[str]:
    haul, hexes = tow.haul, counted(tow.distance, "hex")
    if tow.hindrance is None:
        when = f"turn {haul.turn:,}, impulse {haul.impulse}"
        yield f"The tow takes {counted(haul.turn, 'turn')}: it covers {hexes} on {when}."
    else:
        yield f"The tow cannot be done: {tow.hindrance}."
    yield ""
    yield f"At contact: {tow.why}. [{tow.rule}]"
    for name, rating in tow.rollers.items():
        yield f"  {name} breaks down on {rating_text(rating or 0)}."
    if tow.rollers and tow.hindrance is None:
        yield "  The time above is for a link on which no ship breaks down."
    yield ""
    rows = [
        (
            ship.name,
            starting_speed(ship),
            str(ship.move_cost),
            tow.pseudo_speeds[ship.name],
            tow.pseudo_maximums[ship.name],
        )
        for ship in haul.scenario.ships
    ]
    yield from table(Sheet("", ("Ship", "Speed", "Move cost", "Pseudo-speed", "Pseudo-maximum"), rows))


def saved_note(tow: Tow, file: Path) -> Iterator[str]:
    if tow.rollers and tow.haul.scenario.links:
        yield ""
        yield f"{file} starts after the rolls at contact, with no ship broken down. Its odds leave them out."


def tow_json(tow: Tow) -> dict[str, Any]:
    arrived = tow.hindrance is None
    return {
        "format": FORMAT,
        "rule": tow.rule,
        "why": tow.why,
        "rollers": list(tow.rollers),
        "ships": {
            name: {"pseudo_speed": speed, "pseudo_max": tow.pseudo_maximums[name]}
            for name, speed in tow.pseudo_speeds.items()
        },
        "distance": tow.distance,
        "turns": tow.haul.turn if arrived else None,
        "impulse": tow.haul.impulse if arrived else None,
    }
