"""The start page's two questions. Each form's fields are flags of `des chase` or `des tow`, as text."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from des.analysis.questions import chase, tow
from des.analysis.workers.workers import unwatched
from des.core import limits
from des.core.dice import LowestDice
from des.core.errors import InputError
from des.core.forms import Flag
from des.core.log import Log
from des.core.words import shown
from des.files.problems import Problems, flag_name
from des.files.settings import parse_value
from des.flight.forms import RANGE
from des.flight.questions.chase import with_dodging
from des.flight.result import FlightResult
from des.flight.scenario import Flight
from des.game import play
from des.reports.caveats import ADD_DODGE
from des.reports.chase import chase_report, dodge_report
from des.reports.replay.record import record_of
from des.reports.tow import tow_report

# Players need more turns than the pilot that gave the answer.
_SPARE_TURNS = 20


class _Answer(NamedTuple):
    lines: Iterable[str]
    # The game to draw, which is the one that the first line tells of.
    result: Any


def answer(kind: str, texts: Mapping[str, Any]) -> dict[str, Any]:
    """The report, and the record of its game."""
    lines, result = _answer(kind, texts)
    lines = [line.replace(ADD_DODGE, 'tick "The target dodges"') for line in lines]
    return {"lines": lines, "record": record_of(result)}


def scenario_to_play(kind: str, texts: Mapping[str, Any]) -> Flight:
    result: FlightResult = _answer(kind, texts).result
    return evolve(result.scenario, turns=min(result.turn + _SPARE_TURNS, limits.TURNS))


def _answer(kind: str, texts: Mapping[str, Any]) -> _Answer:
    question, fields = QUESTIONS[kind]
    for name, text in texts.items():
        if name not in fields or not isinstance(text, str):
            raise InputError(f"values: {shown(name)} is not a field of the {kind}'s form, or is not text.")
    return question({name: parse_value(text, flag_name(name)) for name, text in texts.items()}, Problems())


def _chase(values: dict[str, Any], found: Problems) -> _Answer:
    dodge = found.checked("--dodge", values.pop("dodge", False), Flag())
    border = found.checked("--border", values.pop("border"), RANGE) if "border" in values else None
    ready = chase.set_up(chase.from_values(values, (), found), "the chase", border, dodge=dodge)
    straight = chase.play(ready, record=True, progress=unwatched)
    if dodge:
        dodged = chase.play(with_dodging(ready), straight.seed, record=True, progress=unwatched)
        return _Answer(dodge_report(straight, dodged, chase.best_play(dodged, unwatched)), dodged)
    if hunted := chase.second_try(straight, unwatched):
        hunted = chase.play(hunted.scenario, hunted.seed, record=True, progress=unwatched)
    return _Answer(chase_report(straight, hunted), hunted or straight)


def _tow(values: dict[str, Any], found: Problems) -> _Answer:
    answered = tow.answer_tow(values, (), found)
    # The time that the report gives is for a tow in which every roll passes.
    return _Answer(tow_report(answered), play(answered.scenario, LowestDice(), Log()))


QUESTIONS: dict[str, tuple[Callable[[dict[str, Any], Problems], _Answer], tuple[str, ...]]] = {
    "chase": (_chase, (*chase.FLAGS, "dodge", "border")),
    "tow": (_tow, tuple(tow.FLAGS)),
}
