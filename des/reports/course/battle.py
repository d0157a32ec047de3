"""The course of a battle: how near the sides are, and the power that each has in action."""

from itertools import groupby, product

from des.battle.events import Arrived, Damaged, Moved, OutOfAction
from des.battle.orders import STEPS
from des.battle.result import BattleResult
from des.battle.space import Point as Place
from des.battle.space import inches, squared
from des.core.events import Event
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

SIGNS = {
    "arrive": Sign("Reserve arrives", "square", "link"),
    "sortie": Sign("Craft launch or return", "right", "link"),
    "damage": Sign("Damage", "up", "warn"),
    "withdraw": Sign("Withdrawal", "down", "plain"),
    "status": Sign("Out of action", "cross", "bad"),
    "refused": REFUSED,
}


def _sign_of(event: Event) -> Sign | None:
    # The fleets that are set up before play are no reserve.
    return SIGNS.get(event.name) if event.impulse else None


def course(result: BattleResult, *, charted: bool = True) -> Course:
    end = (result.turn - 1) * STEPS + result.step
    marks = list(marks_of(result.events, _sign_of, STEPS))
    return Course(STEPS, end, marks, _sign_of, _charts(result) if charted else ())


def _charts(result: BattleResult) -> list[Chart]:
    need_events(result)
    # Each side's active ships.
    places: dict[str, dict[str, Place]] = {side: {} for side in result.sides}
    power: dict[str, int] = {}
    gaps: list[Point] = []
    totals: dict[str, list[Point]] = {side: [] for side in result.sides}
    changes = (event for event in result.events if isinstance(event, Arrived | Moved | Damaged | OutOfAction))
    for when, events in groupby(changes, lambda event: event.when):
        for event in events:
            fleet = places[result.ships[event.ship].side]
            if isinstance(event, Arrived | Moved):
                fleet[event.ship] = event.at
            if isinstance(event, Arrived | Damaged):
                power[event.ship] = event.power
            if isinstance(event, OutOfAction):
                del fleet[event.ship]
        time = time_of(when, STEPS)
        for side, fleet in places.items():
            add_step(totals[side], time, sum(power[ship] for ship in fleet))
        pairs = product(*(set(fleet.values()) for fleet in places.values()))
        if nearest := min(pairs, key=lambda pair: squared(*pair), default=None):
            add_step(gaps, time, inches(*nearest))
    charts = [
        Chart("Gap", "inches", True, [Curve("Nearest enemies", None, gaps)]),
        Chart("Power", "PU in action", True, [Curve(side, n, totals[side]) for n, side in enumerate(totals)]),
    ]
    return [chart for chart in charts if chart.curves[0].points]
