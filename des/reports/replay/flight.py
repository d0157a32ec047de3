"""What the page needs to draw a flight. Ships go by their numbers, and hexes are axial."""

from collections.abc import Mapping
from typing import Any

from attrs import asdict

from des.core.events import Roll
from des.core.words import printable
from des.flight.events import (
    BreakdownRoll,
    Contact,
    Corrected,
    Leg,
    Linked,
    Shot,
    Status,
    TumbleRoll,
    Unlinked,
    Wreck,
)
from des.flight.forms import rating_text
from des.flight.geometry.hexes import FACINGS, axial, offset
from des.flight.geometry.warp import IMPULSES, warp_text
from des.flight.result import FlightResult
from des.reports.course.flight import Gap, gap_of, gaps_of, journeys_of, told_events
from des.reports.course.names import short_names
from des.reports.course.parts import time_of
from des.reports.replay.record import Highlight, Rows, common_rows
from des.reports.tracks import tick_of

MARKUP = "map.html"
PART = FlightResult._impulse_word
SCRIPTS = (
    *("camera.js", "spread.js", "labels.js", "map.js", "roster.js"),
    *("hexes.js", "tracks.js", "goals.js", "flight.js"),
)

# The keys of a ship's status that the page shows as they are.
_SHOWN = (
    *("facing", "speed", "allocated_speed", "pseudo_speed", "in_warp", "shields"),
    *("destroyed", "tumbling", "recovering", "strained", "cloaked"),
)


def outline(result: FlightResult) -> dict[str, Any]:
    numbers, labels, chase = _numbers(result), short_names(result.ships), result.chase
    ships = [
        {
            "name": printable(entry.name),
            "label": printable(labels[entry.name]),
            "base": entry.starbase,
            "start": axial(entry.at),
            # No status is logged until play begins.
            "atFirst": None if result.impulse else _facts(asdict(result.ships[entry.name])),
        }
        for entry in result.scenario.ships
    ]

    def numbered(gap: Gap) -> list[Any]:
        return [numbers[each] if isinstance(each, str) else each for each in gap]

    gap, goals = gap_of(result), zip(journeys_of(result), result.scenario.arrivals, strict=True)
    return {
        "ships": ships,
        "terrain": [(*axial(disc.at), disc.radius, disc.effect) for disc in result.scenario.terrain],
        "goals": [(*numbered(journey), arrive.within) for journey, arrive in goals],
        # The range to one hex of a border means nothing.
        "gap": numbered(gap)[:2] if gap and gap.border is None else None,
        "gaps": [numbered(each) for each in gaps_of(result)],
        "isChase": chase is not None,
        "missedBy": chase.closest if chase and not chase.caught_at else None,
    }


def rows(result: FlightResult) -> Rows:
    numbers = _numbers(result)
    own: Rows = {"legs": [], "links": [], "meetings": [], "facts": [], "wrecks": [], "shifts": []}
    for event in result.events:
        time, tick = time_of(event.when, IMPULSES), tick_of(event.when)
        match event:
            case Leg():
                party = [numbers[name] for name in (event.ship, *event.carries)]
                course = FACINGS.index(event.heading), event.hexes, event.speed or 0, event.jump
                own["legs"].append((tick - 1, tick_of(event.until), party, *course))
            case Linked() | Unlinked():
                is_made = isinstance(event, Linked)
                own["links"].append((time, numbers[event.holder], numbers[event.held], is_made))
            case Contact() | Shot():
                is_shot = isinstance(event, Shot)
                own["meetings"].append((tick, numbers[event.ship], numbers[event.target], is_shot))
            case Status():
                own["facts"].append((time, numbers[event.ship], _facts(event.changes)))
            case Corrected() if event.at != event.was_at:
                own["shifts"].append(
                    (tick, numbers[event.ship], offset(axial(event.was_at), axial(event.at)))
                )
            case Wreck():
                own["wrecks"].append((tick, numbers[event.ship], axial(event.at)))
    return common_rows(result, told_events(result), _highlight) | own


def _numbers(result: FlightResult) -> dict[str, int]:
    return {name: n for n, name in enumerate(result.ships)}


def _highlight(roll: Roll) -> Highlight | None:
    if isinstance(roll, BreakdownRoll | TumbleRoll) and roll.failed:
        return Highlight("failed", roll.faces)
    return Highlight("hit", roll.faces) if isinstance(roll, Shot) and roll.damage else None


def _facts(status: Mapping[str, Any]) -> dict[str, Any]:
    facts = {key: status[key] for key in _SHOWN if key in status}
    if "speed" in status:
        facts["warp"] = warp_text(status["speed"])
    if "breakdown" in status:
        facts["rating"] = rating_text(status["breakdown"]) if status["breakdown"] else ""
    return facts
