"""The course of a raid: what happened to each ship. One side's view holds only that side's events."""

from des.core.events import Event
from des.raid.events import Chased
from des.raid.orders import PHASES
from des.raid.result import RaidResult
from des.reports.course.parts import Course, Lane, Mark, Sign, marks_of, time_of

SIGNS = {
    "locked_on": Sign("Lock-on", "circle", "plain"),
    "boarded": Sign("Boarded", "up", "link"),
    "sighted": Sign("Boarders seen", "down", "link"),
    "beamed_off": Sign("Beamed off", "down", "plain"),
    "casualties": Sign("Boarders lost", "plus", "plain"),
    "trapped": Sign("Boarders trapped", "left", "plain"),
    "captured": Sign("Captured", "square", "link"),
    "armed": Sign("Charge armed", "diamond", "warn"),
    "abandoned": Sign("No charge armed", "up", "plain"),
    "found": Sign("Charge found", "circle", "warn"),
    "disarmed": Sign("Charge disarmed", "square", "plain"),
    "reset": Sign("Charge reset", "left", "warn"),
    "unfinished": Sign("Work unfinished", "cross", "plain"),
    "blown": Sign("Charge blows", "star", "bad"),
    "silence": Sign("No blast", "star", "plain"),
    "damaged": Sign("Damaged", "plus", "warn"),
    "destroyed": Sign("Destroyed", "cross", "bad"),
    "warped_out": Sign("Warps out", "right", "plain"),
    "chased": Sign("Chased", "right", "link"),
    "overtaken": Sign("Overtaken", "diamond", "plain"),
}


def _sign_of(event: Event) -> Sign | None:
    return SIGNS.get(event.name)


def course(result: RaidResult, *, charted: bool = True) -> Course:
    marks = [mark for mark in marks_of(result.events, _sign_of, PHASES) if mark.ship]
    for event in result.events:
        if isinstance(event, Chased):
            marks += [Mark(time_of(event.when, PHASES), SIGNS["chased"], ship) for ship in event.targets]
    marks.sort(key=lambda mark: mark.time)
    ships = result.to_dict()["ships"]
    lanes = [Lane(name, ships[name]["side"]) for name in dict.fromkeys(mark.ship for mark in marks)]
    lanes.sort(key=lambda lane: lane.side)
    return Course(PHASES, (result.turn - 1) * PHASES + result.phase, marks, _sign_of, lanes=lanes)
