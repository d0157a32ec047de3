"""The course of a flight: the gap that matters, and each ship's speed."""

from collections.abc import Iterator
from typing import NamedTuple

from des.core.clock import Moment
from des.core.words import fold_name
from des.flight.events import Status
from des.flight.geometry.hexes import FACINGS, Hex, axial, distance, hexes_to_border, place_of
from des.flight.geometry.warp import IMPULSES
from des.flight.result import FlightResult
from des.flight.tables import chasers_of
from des.reports.course.parts import (
    REFUSED,
    Chart,
    Course,
    Curve,
    Point,
    Sign,
    add_step,
    marks_of,
    need_events,
    time_of,
)
from des.reports.tracks import tick_of, tracks_of

# More than a screen has pixels across. A shorter game has its gap drawn at every impulse.
GAP_SAMPLES = 2_000
SPEED_CURVES = 10

SIGNS = {
    "link": Sign("Tractor link", "diamond", "link"),
    "link_ended": Sign("Link ends", "down", "link"),
    "displace": Sign("Displacement", "right", "plain"),
    "fire": Sign("Fire", "plus", "warn"),
    "damage": Sign("Damage", "up", "warn"),
    "breakdown": Sign("Breakdown", "star", "bad"),
    "tumble": Sign("Tumble", "circle", "bad"),
    "destroyed": Sign("Destroyed", "cross", "bad"),
    "caught": Sign("Caught", "left", "link"),
    "refused": REFUSED,
}


class Gap(NamedTuple):
    """From a ship to another, or to a hex."""

    ship: str
    to: str | Hex


def gap_of(result: FlightResult) -> Gap | None:
    """The range that the goal is about, or with no goal that between the first two ships."""
    names = {fold_name(name): name for name in result.ships}
    if result.chase:
        return Gap(result.chase.chaser, result.chase.target)
    if goal := result.scenario.arrive:
        return Gap(
            names[fold_name(goal.ship)], axial(goal.at) if goal.at else names[fold_name(goal.to or "")]
        )
    return Gap(*list(result.ships)[:2]) if len(names) > 1 else None


def course(result: FlightResult) -> Course:
    need_events(result)
    end = tick_of(Moment(result.turn, result.impulse))
    gap = gap_of(result)
    curves = list(_gap_curves(result, gap, end)) if gap else []
    charts = [Chart("Gap", "hexes", False, curves)] if gap else []
    marks = list(marks_of(result.events, SIGNS, IMPULSES))
    return Course(IMPULSES, end, marks, SIGNS, [*charts, _speed_chart(result, gap)])


def _gap_curves(result: FlightResult, gap: Gap, end: int) -> Iterator[Curve]:
    """The gap, and beside it those of the rest of a pack, and the way to a border."""
    tracks, flight = tracks_of(result.events), result.scenario
    ticks = (*range(0, end, end // GAP_SAMPLES + 1), end)
    numbers = {fold_name(name): n for n, name in enumerate(result.ships)}
    names, arrive = list(result.ships), flight.arrive

    def at(which: str | Hex, tick: int) -> Hex:
        return tracks[names[numbers[fold_name(which)]]].at(tick) if isinstance(which, str) else which

    pack = (
        [names[numbers[fold_name(name)]] for name in chasers_of(flight.catch)] if flight.catch else [gap.ship]
    )
    for ship in pack[:SPEED_CURVES] if flight.catch or not (arrive and arrive.border) else ():
        name = f"{ship} to {gap.to if isinstance(gap.to, str) else place_of(gap.to)}"
        hue = numbers[fold_name(ship)] if len(pack) > 1 else None
        yield Curve(name, hue, [(tick, distance(at(ship, tick), at(gap.to, tick))) for tick in ticks])
    if arrive and arrive.border:
        place, facing = arrive.to or axial(arrive.at or (0, 0)), FACINGS.index(arrive.border)
        to_go = [(t, max(hexes_to_border(at(arrive.ship, t), at(place, t), facing), 0)) for t in ticks]
        number = numbers[fold_name(arrive.ship)]
        yield Curve(f"{names[number]} to the border", number, to_go)


def _speed_chart(result: FlightResult, gap: Gap | None) -> Chart:
    shown = sorted(result.ships, key=lambda name: name not in (gap or ()))[:SPEED_CURVES]
    speeds: dict[str, list[Point]] = {name: [] for name in shown}
    for event in result.events:
        if isinstance(event, Status) and event.ship in speeds and "speed" in event.changes:
            add_step(speeds[event.ship], time_of(event.when, IMPULSES), event.changes["speed"])
    curves = [Curve(name, n, speeds[name]) for n, name in enumerate(result.ships) if name in speeds]
    some = f" of {len(shown)} ships in {len(result.ships)}" if len(shown) < len(result.ships) else ""
    return Chart(f"Speed{some}", "hexes a turn", True, curves)
