"""What the page is told about a game of any kind: its time, its log, its marks and its charts."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from des.core.events import Event, Roll
from des.core.result import Result
from des.reports.course import course_of
from des.reports.course.names import short_names
from des.reports.course.parts import Chart, time_of
from des.reports.replay.rules import statements
from des.reports.text import printable


class History:
    """Facts about a ship that change with time. Each is a list of time, value, time, value and so on."""

    def __init__(self) -> None:
        self.facts: dict[str, list[Any]] = {}

    def note(self, time: float, **facts: Any) -> None:
        for fact, value in facts.items():
            changes = self.facts.setdefault(fact, [])
            if not changes or changes[-1] != value:
                changes += time, value


class Highlight(NamedTuple):
    """How a roll stands out in the log, and which of its faces are the cause."""

    look: Literal["failed", "hit"]
    faces: Sequence[int]


def record_of(
    result: Result, events: Iterable[Event], highlight: Callable[[Roll], Highlight | None] = lambda _: None
) -> dict[str, Any]:
    """The log tells these events, and then the verdict."""
    course = course_of(result)
    # Only the signs and the rules in use: a spare one could tell one side of a raid about a secret rule.
    signs = {sign: n for n, sign in enumerate(dict.fromkeys(mark.sign for mark in course.marks))}
    rules = statements(result.scenario.kind)
    told = [event for event in events if not event.quiet]
    log = [
        (
            time_of(event.when, course.per_turn),
            printable(str(event)),
            event.rule,
            signs.get(sign) if (sign := course.sign_of(event)) else None,
            *([_roll(event, highlight(event))] if isinstance(event, Roll) else []),
        )
        for event in told
    ]
    labels = short_names(lane.ship for lane in course.lanes)
    return {
        "part": result._impulse_word,
        "perTurn": course.per_turn,
        "end": course.end,
        "signs": [sign._asdict() for sign in signs],
        "marks": [(mark.time, signs[mark.sign], printable(mark.ship)) for mark in course.marks],
        "charts": [_chart(chart) for chart in course.charts],
        "lanes": [(printable(ship), printable(labels[ship]), side) for ship, side in course.lanes],
        "rules": {event.rule: rules[event.rule] for event in told},
        "log": [*log, (course.end, printable(result.verdict), "", None)],
    }


def _roll(roll: Roll, highlight: Highlight | None) -> dict[str, Any]:
    """Of many dice, only the faces that stand out are drawn. The line's text has them all."""
    look, faces = highlight or ("", roll.faces if len(roll.faces) == 1 else ())
    need = printable(roll.deciding_faces)
    return {"die": roll.die, "thrown": len(roll.faces), "need": need, "look": look, "faces": faces}


def _chart(chart: Chart) -> dict[str, Any]:
    curves = [
        {"name": printable(name), "hue": hue, "points": [number for point in points for number in point]}
        for name, hue, points in chart.curves
    ]
    return chart._asdict() | {"curves": curves}
