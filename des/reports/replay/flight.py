"""What the page needs to draw a flight. Ships go by their numbers, and hexes are axial."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from des.core.events import Event, Roll
from des.flight.events import BreakdownRoll, Contact, Leg, Linked, Shot, Status, TumbleRoll, Unlinked
from des.flight.forms import rating_text
from des.flight.geometry.hexes import FACINGS, axial
from des.flight.geometry.warp import IMPULSES, warp_text
from des.flight.result import FlightResult
from des.reports.course.flight import Gap, gap_of, gaps_of, journey_of, told_events
from des.reports.course.names import short_names
from des.reports.course.parts import need_events, time_of
from des.reports.replay.record import Highlight, History, record_of
from des.reports.text import printable
from des.reports.tracks import tick_of, tracks_of

MARKUP = "map.html"
SCRIPTS = ("camera", "spread", "labels", "map", "roster", "hexes", "tracks", "flight")

_STATES = ("destroyed", "tumbling", "recovering", "strained", "cloaked")


def record(result: FlightResult) -> dict[str, Any]:
    need_events(result)
    numbers = {name: n for n, name in enumerate(result.ships)}
    tracks, histories = tracks_of(result.events), _histories(result)
    labels = short_names(result.ships)
    ships = [
        {
            "name": printable(entry.name),
            "label": printable(labels[entry.name]),
            "base": entry.starbase,
            "start": tracks[entry.name].start,
            "wreck": tracks[entry.name].wreck,
            "facts": histories[entry.name].facts,
        }
        for entry in result.scenario.ships
    ]
    arrive, journey = result.scenario.arrive, journey_of(result)
    gaps = gaps_of(result)
    border = next((each for each in gaps if each.border is not None), None)
    # The range to one hex of a border means nothing.
    gap = None if border and not result.chase else gap_of(result)

    def numbered(gap: Gap) -> list[Any]:
        return [numbers[each] if isinstance(each, str) else each for each in gap]

    return {
        **record_of(result, told_events(result), _highlight),
        "ships": ships,
        **_legs(result.events, numbers),
        "links": _links(result.events, numbers),
        "meetings": [
            (tick_of(event.when), numbers[event.ship], numbers[event.target], isinstance(event, Shot))
            for event in result.events
            if isinstance(event, Contact | Shot)
        ],
        "terrain": [(*axial(disc.at), disc.radius, disc.effect) for disc in result.scenario.terrain],
        "haven": (numbered(journey)[1], arrive.within) if arrive and journey and not arrive.border else None,
        "border": border and numbered(border)[1:],
        "gap": gap and numbered(gap)[:2],
        "gaps": [numbered(each) for each in gaps],
        "goal": "catch" if result.chase else "arrive" if arrive and gap else None,
    }


def _highlight(roll: Roll) -> Highlight | None:
    if isinstance(roll, BreakdownRoll | TumbleRoll) and roll.failed:
        return Highlight("failed", roll.faces)
    return Highlight("hit", roll.faces) if isinstance(roll, Shot) and roll.damage else None


def _legs(events: Sequence[Event], numbers: Mapping[str, int]) -> dict[str, Any]:
    """Each leg is seven numbers. Its party is the ship that moves and then those that it carries."""
    parties: dict[tuple[int, ...], int] = {}
    legs: list[int] = []
    for leg in events:
        if isinstance(leg, Leg):
            party = parties.setdefault(
                tuple(numbers[name] for name in (leg.ship, *leg.carries)), len(parties)
            )
            since, heading = tick_of(leg.when) - 1, FACINGS.index(leg.heading)
            legs += (
                party,
                since,
                tick_of(leg.until) - since,
                heading,
                leg.hexes,
                leg.speed or 0,
                int(leg.jump),
            )
    return {"parties": list(parties), "legs": legs}


def _links(events: Sequence[Event], numbers: Mapping[str, int]) -> list[list[Any]]:
    """Holder, held, when it was made, and when it ended if it did."""
    links: list[list[Any]] = []
    standing: dict[tuple[str, str], list[Any]] = {}
    for event in events:
        if isinstance(event, Linked):
            links.append([numbers[event.holder], numbers[event.held], time_of(event.when, IMPULSES), None])
            standing[event.holder, event.held] = links[-1]
        elif isinstance(event, Unlinked):
            standing.pop((event.holder, event.held))[-1] = time_of(event.when, IMPULSES)
    return links


def _histories(result: FlightResult) -> dict[str, History]:
    histories = {name: History() for name in result.ships}
    statuses: dict[str, dict[str, Any]] = {name: {} for name in result.ships}
    for event in result.events:
        if isinstance(event, Status):
            status = statuses[event.ship]
            status.update(event.changes)
            histories[event.ship].note(time_of(event.when, IMPULSES), **dict(_facts(status)))
    return histories


def _facts(status: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key in ("facing", "speed", "shields"):
        yield key, status[key]
    yield "allocated", status["allocated_speed"]
    yield "pseudo", status["pseudo_speed"]
    yield "warp", warp_text(status["speed"]) if status["in_warp"] else ""
    yield "rating", rating_text(status["breakdown"]) if status["breakdown"] else ""
    yield "states", [state for state in _STATES if status[state]]
