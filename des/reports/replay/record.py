"""What the page is told about a game of any kind.

A record has an outline, which needs no events, and rows, each of which comes from one event alone. So a
page that is fed while the game is played needs only the outline, and the rows of the new events.
"""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, Literal, NamedTuple

from attrs import evolve

from des.core.events import Event, Roll
from des.core.result import Result
from des.core.words import printable
from des.reports.course import course_of
from des.reports.course.parts import Chart, time_of
from des.reports.replay.rules import statements

Rows = dict[str, list[Any]]


class Highlight(NamedTuple):
    """How a roll stands out in the log, and which of its faces are the cause."""

    look: Literal["failed", "hit"]
    faces: Sequence[int]


def stage_of(kind: str) -> ModuleType:
    """Each kind has a module here with its `MARKUP`, `PART`, `SCRIPTS`, `outline` and `rows`."""
    return import_module(f"{__package__}.{kind}")


def record_of(result: Result) -> dict[str, Any]:
    return outline_of(result) | ending_of(result) | rows_of(result, result.events)


def outline_of(result: Result) -> dict[str, Any]:
    course = course_of(evolve(result, events=()), charted=False)
    time = {"part": result._impulse_word, "perTurn": course.per_turn, "end": course.end}
    own: dict[str, Any] = stage_of(result.scenario.kind).outline(result)
    return time | own


def ending_of(result: Result) -> dict[str, Any]:
    """What is told only of a whole game."""
    charts = [_chart(chart) for chart in course_of(result).charts]
    return {"verdict": printable(result.verdict), "charts": charts}


def rows_of(result: Result, events: Sequence[Event]) -> Rows:
    """The rows of some of a game's events."""
    rows: Rows = stage_of(result.scenario.kind).rows(evolve(result, events=events))
    return rows


def common_rows(
    result: Result, events: Iterable[Event], highlight: Callable[[Roll], Highlight | None] = lambda _: None
) -> Rows:
    """The marks of a result, and a log that tells these events."""
    course, rules = course_of(result, charted=False), statements(result.scenario.kind)
    told = [event for event in events if not event.quiet]
    log = [
        (
            time_of(event.when, course.per_turn),
            printable(str(event)),
            event.rule,
            sign.label if (sign := course.sign_of(event)) else None,
            *([_roll(event, highlight(event))] if isinstance(event, Roll) else []),
        )
        for event in told
    ]
    # Only the signs and the rules in use: a spare one could tell one side of a raid about a secret rule.
    return {
        "signs": [sign._asdict() for sign in dict.fromkeys(mark.sign for mark in course.marks)],
        "rules": [(rule, rules[rule]) for rule in dict.fromkeys(event.rule for event in told)],
        "marks": [(mark.time, mark.sign.label, printable(mark.ship)) for mark in course.marks],
        "log": log,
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
