"""What a course is made of: curves, and marks for the events that stand out.

Time is the count of impulses played. A later turn's start lies half-way between two impulses, so that
whatever is drawn at a whole time is what `--until` gives.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from des.core.clock import Moment
from des.core.errors import InputError
from des.core.events import Event
from des.core.result import Result

Shape = Literal["circle", "square", "diamond", "up", "down", "left", "right", "plus", "cross", "star"]
Point = tuple[float, int]


class Sign(NamedTuple):
    """How a sort of event is marked. A plain sign is hollow, and no two of a kind differ in colour alone."""

    label: str
    shape: Shape
    tone: Literal["plain", "link", "warn", "bad"]


REFUSED = Sign("Order refused", "square", "plain")
# Gives the sign of an event, if it has one.
SignOf = Callable[[Event], Sign | None]


class Mark(NamedTuple):
    time: float
    sign: Sign
    ship: str


class Curve(NamedTuple):
    """`hue` is the number of its ship or side, or None if it belongs to no one."""

    name: str
    hue: int | None
    points: Sequence[Point]


class Chart(NamedTuple):
    """In a `stepped` chart each value stands until the next."""

    title: str
    unit: str
    stepped: bool
    curves: Sequence[Curve]


class Lane(NamedTuple):
    ship: str
    side: str


class Course(NamedTuple):
    """A game with nothing to chart has `lanes` instead: a row of marks for each ship."""

    per_turn: int
    end: int
    marks: Sequence[Mark]
    sign_of: SignOf
    charts: Sequence[Chart] = ()
    lanes: Sequence[Lane] = ()


def time_of(moment: Moment, per_turn: int) -> float:
    tick = (moment.turn - 1) * per_turn + moment.impulse
    return tick + 0.5 if tick and not moment.impulse else tick


def marks_of(events: Iterable[Event], sign_of: SignOf, per_turn: int) -> Iterator[Mark]:
    for event in events:
        if sign := sign_of(event):
            ship = getattr(event, "ship", None) or getattr(event, "held", "")
            yield Mark(time_of(event.when, per_turn), sign, ship)


def add_step(points: list[Point], time: float, value: int) -> None:
    """Keep only the changes, and of those at one time the last."""
    if points and points[-1][0] == time:
        points.pop()
    if not points or points[-1][1] != value:
        points.append((time, value))


def need_events(result: Result) -> None:
    if not result.events:
        raise InputError("this game was not recorded, so there is nothing to draw. Leave out record=False.")
