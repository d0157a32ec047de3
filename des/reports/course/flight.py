"""The course of a flight: the gap that matters, and each ship's speed."""

from collections.abc import Iterator
from typing import NamedTuple

from des.core.clock import Moment
from des.core.events import Event
from des.core.words import fold_name
from des.flight.events import Leg, Move, Status
from des.flight.geometry.hexes import FACINGS, Hex, axial, distance, hexes_to_border, place_of
from des.flight.geometry.warp import IMPULSES
from des.flight.result import FlightResult
from des.flight.story import Cruise, fold
from des.flight.tables import chasers_of
from des.reports.course.names import short_names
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
    "link": Sign("Link made", "diamond", "link"),
    "link_ended": Sign("Link ends", "down", "link"),
    "cruise": Sign("Jump", "right", "plain"),
    "fire": Sign("Fire", "plus", "warn"),
    "damage": Sign("Damage", "up", "warn"),
    "breakdown": Sign("Breakdown", "star", "bad"),
    "tumble": Sign("Tumble", "circle", "bad"),
    "destroyed": Sign("Destroyed", "cross", "bad"),
    "caught": Sign("Caught", "left", "link"),
    "pilot": Sign("New pilot", "circle", "plain"),
    "set": Sign("Corrected", "square", "warn"),
    "refused": REFUSED,
}


class Gap(NamedTuple):
    """From a ship to another, or to a hex, or to the border through either."""

    ship: str
    to: str | Hex
    # The heading in which the border is crossed.
    border: int | None = None


def gap_of(result: FlightResult) -> Gap | None:
    """The range that the goal is about, or with no goal that between the first two ships."""
    if result.chase:
        return Gap(result.chase.chaser, result.chase.target)
    names = list(result.ships)
    return journey_of(result) or (Gap(names[0], names[1]) if len(names) > 1 else None)


def journey_of(result: FlightResult) -> Gap | None:
    """That of the arrival that was met, or else of the first."""
    journeys = journeys_of(result)
    return journeys[(result.arrival or 1) - 1] if journeys else None


def journeys_of(result: FlightResult) -> list[Gap]:
    """The way to go to each arrival, in file order."""
    return [
        Gap(
            _spelt(goal.ship, result),
            axial(goal.at) if goal.at else _spelt(goal.to or "", result),
            FACINGS.index(goal.border) if goal.border else None,
        )
        for goal in result.scenario.arrivals
    ]


def gaps_of(result: FlightResult) -> list[Gap]:
    """Those that are charted: each chaser's, and the way to each arrival."""
    gap, flight = gap_of(result), result.scenario
    if not gap:
        return []
    pack = (
        [gap._replace(ship=_spelt(name, result)) for name in chasers_of(flight.catch)] if flight.catch else []
    )
    # The gap that matters comes first, so that no limit leaves it out.
    chases = sorted(pack, key=lambda each: each != gap)[:SPEED_CURVES]
    return list(dict.fromkeys([gap, *chases, *journeys_of(result)[:SPEED_CURVES]]))


def _spelt(name: str, result: FlightResult) -> str:
    flight = result.scenario
    return flight.ships[flight.indexes[fold_name(name)]].name


def told_events(result: FlightResult) -> Iterator[Event]:
    """The events without steady flight, which a picture shows best. A jump is told as the story tells it."""
    story = fold([event for event in result.events if not isinstance(event, Move)])
    jumps = {
        run.legs[0]: run.legs for run in story if isinstance(run, Cruise) and run.legs and run.legs[0].jump
    }
    for event in result.events:
        if not isinstance(event, Leg):
            yield event
        elif event in jumps:
            yield Cruise(event.when, event.rule, event.ship, (), jumps[event])


def _sign_of(event: Event) -> Sign | None:
    return SIGNS.get(event.name)


def course(result: FlightResult, *, charted: bool = True) -> Course:
    """With no charts, the result need hold only some of the game's events."""
    end = tick_of(Moment(result.turn, result.impulse))
    charts = list(_charts(result, end)) if charted else []
    marks = list(marks_of(told_events(result), _sign_of, IMPULSES))
    return Course(IMPULSES, end, marks, _sign_of, charts)


def _charts(result: FlightResult, end: int) -> Iterator[Chart]:
    need_events(result)
    if gaps := gaps_of(result):
        yield Chart("Gap", "hexes", False, list(_gap_curves(result, gaps, end)))
    yield _speed_chart(result, gap_of(result))


def _gap_curves(result: FlightResult, gaps: list[Gap], end: int) -> Iterator[Curve]:
    tracks, names = tracks_of(result.events), list(result.ships)
    short = short_names(names)
    ticks = (*range(0, end, end // GAP_SAMPLES + 1), end)

    def hexes(gap: Gap, tick: int) -> int:
        here, there = (
            tracks[gap.ship].at(tick),
            tracks[gap.to].at(tick) if isinstance(gap.to, str) else gap.to,
        )
        if gap.border is None:
            return distance(here, there)
        return max(hexes_to_border(here, there, gap.border), 0)

    for gap in gaps:
        place = short[gap.to] if isinstance(gap.to, str) else place_of(gap.to)
        border = (
            f"the border at {place}" if sum(each.border is not None for each in gaps) > 1 else "the border"
        )
        # Among several, each ship's last curve takes its colour.
        has_hue = len(gaps) > 1 and gap is [each for each in gaps if each.ship == gap.ship][-1]
        yield Curve(
            f"{short[gap.ship]} to {place if gap.border is None else border}",
            names.index(gap.ship) if has_hue else None,
            [(tick, hexes(gap, tick)) for tick in ticks],
        )


def _speed_chart(result: FlightResult, gap: Gap | None) -> Chart:
    shown = sorted(result.ships, key=lambda name: name not in (gap or ()))[:SPEED_CURVES]
    speeds: dict[str, list[Point]] = {name: [] for name in shown}
    for event in result.events:
        if isinstance(event, Status) and event.ship in speeds and "speed" in event.changes:
            add_step(speeds[event.ship], time_of(event.when, IMPULSES), event.changes["speed"])
    short = short_names(result.ships)
    curves = [Curve(short[name], n, speeds[name]) for n, name in enumerate(result.ships) if name in speeds]
    some = f" of {len(shown)} ships in {len(result.ships)}" if len(shown) < len(result.ships) else ""
    return Chart(f"Speed{some}", "hexes a turn", True, curves)
