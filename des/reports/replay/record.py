"""What the page is told about a game of any kind: its time, its log, its marks and its charts."""

from collections.abc import Iterable, Iterator
from typing import Any

from des.core.events import Event, Roll
from des.core.result import Result
from des.reports.course import course_of
from des.reports.course.parts import Chart, time_of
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


def record_of(result: Result, events: Iterable[Event]) -> dict[str, Any]:
    """The log tells these events, and then the verdict."""
    course = course_of(result)
    # Only the signs in use: a spare one could tell one side of a raid about a secret rule.
    signs = {sign: n for n, sign in enumerate(dict.fromkeys(mark.sign for mark in course.marks))}
    named = {name: signs.get(sign) for name, sign in course.signs.items()}
    log = [
        (time_of(event.when, course.per_turn), *_entry(event, named.get(event.name)))
        for event in events
        if not event.quiet
    ]
    return {
        "part": result._impulse_word,
        "perTurn": course.per_turn,
        "end": course.end,
        "signs": [sign._asdict() for sign in signs],
        "marks": [(mark.time, signs[mark.sign], printable(mark.ship)) for mark in course.marks],
        "charts": [_chart(chart) for chart in course.charts],
        "lanes": [(printable(lane.ship), lane.side) for lane in course.lanes],
        "log": [*log, (course.end, printable(result.verdict), "", None)],
    }


def _entry(event: Event, sign: int | None) -> Iterator[Any]:
    yield from (printable(str(event)), event.rule, sign)
    if isinstance(event, Roll):
        yield from (event.die, event.faces, printable(event.deciding_faces))


def _chart(chart: Chart) -> dict[str, Any]:
    curves = [
        {"name": printable(name), "hue": hue, "points": [number for point in points for number in point]}
        for name, hue, points in chart.curves
    ]
    return chart._asdict() | {"curves": curves}
