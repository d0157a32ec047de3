"""A game as JSON Lines: a header that is enough to play it again, then its events."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, frozen

from des.core import limits
from des.core.clock import Until
from des.core.errors import ScenarioError
from des.core.forms import Flag, Form, InvalidValue, Text, Whole, Word
from des.core.result import Result
from des.core.scenario import FORMAT, SEED, VERSION, Scenario, dice_list
from des.core.tables import REQUIRED, key
from des.files.document import Document
from des.files.kinds import KINDS
from des.files.load import build
from des.files.output import writing
from des.files.reports import CAMPAIGN_LOG, LOG, Report
from des.files.stored import format_problem, read_stored
from des.files.syntax import is_json, parse
from des.files.text import opened, refuse

MARK = "warpchase"
_MARKED = re.compile(rf'"log"\s*:\s*"{MARK}"')
_SNIFFED_BYTES = 1_000


def header(result: Result, *, until: Until | None = None, every_impulse: bool = False) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "log": MARK,
        "version": VERSION,
        "kind": result.scenario.kind,
        "seed": result.seed,
        # More dice than a list may hold can only have come from the seed, which will give them again.
        "dice": list(result.rolls) if len(result.rolls) <= limits.DICE else None,
        "until": list(until) if until else None,
        "every_impulse": every_impulse,
        "scenario": result.scenario.to_dict(),
    }


def secret_header(result: Result, side: str) -> dict[str, Any]:
    """One side's log holds no scenario and no dice, so it cannot be played again."""
    return {"format": FORMAT, "log": MARK, "version": VERSION, "kind": result.scenario.kind, "side": side}


def write_log(path: Path, head: dict[str, Any], result: Result) -> None:
    report = CAMPAIGN_LOG if re.fullmatch(r"battle_[0-9]+\.jsonl", path.name) else LOG
    write_lines(path, report, [head], (event.to_dict() for event in result.events))


def write_lines(path: Path, report: Report, *runs: Iterable[dict[str, Any]]) -> None:
    with writing(path, report) as file:
        file.writelines(f"{json.dumps(line)}\n".encode() for run in runs for line in run)


class Line(NamedTuple):
    number: int
    text: str

    def table(self) -> dict[str, Any] | None:
        """What the line holds, or None if it is damaged."""
        try:
            value = json.loads(self.text, parse_float=_number)
        except (ValueError, RecursionError):
            return None
        return value if isinstance(value, dict) else None


def _number(text: str) -> int | float:
    """A tool that rewrites JSON may turn 3 into 3.0, which is the same number."""
    return int(number) if (number := float(text)).is_integer() else number


def read_lines(path: Path) -> Iterator[Line]:
    """The lines that are not blank, one at a time, however an editor saved them."""
    too_big = f"the file is past the limit of {limits.LOG_BYTES:,} bytes"
    with opened(path) as file:
        if path.stat().st_size > limits.LOG_BYTES:
            refuse(path, too_big, "Record a shorter game.")
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
        number = size = 0
        while line := text.readline(limits.LOG_LINE_CHARACTERS + 1):
            number, size = number + 1, size + len(line)
            if size > limits.LOG_BYTES:
                refuse(path, too_big, "Record a shorter game.")
            if len(line) > limits.LOG_LINE_CHARACTERS:
                message = f"the line is past the limit of {limits.LOG_LINE_CHARACTERS:,} characters"
                refuse(path, message, "Give each event a line of its own.", number)
            if line := line.lstrip("\ufeff").strip():
                yield Line(number, line)


def check_format(head: dict[str, Any], path: Path, line: int) -> None:
    if problem := format_problem(head.get("format")):
        raise ScenarioError([evolve(problem, file=str(path), line=line)])


def is_log(path: Path) -> bool:
    """By its name, or else by how it starts. A pipe is not looked into, since that would use it up."""
    if path.suffix.lower() == ".jsonl":
        return True
    if not os.path.isfile(path):
        return False
    with opened(path) as file:
        start = file.read(_SNIFFED_BYTES)
    text = start.decode(json.detect_encoding(start), errors="replace").lstrip("\ufeff")
    return is_json(text) and bool(_MARKED.search(text))


class _Halt(Form[Until | None]):
    _part = Whole(1, 10**9)

    def parse(self, raw: Any) -> Until:
        if not isinstance(raw, list) or len(raw) != 2:
            raise InvalidValue("this is not a time", "Write [turn, impulse], or null.")
        return Until(self._part.parse(raw[0]), None if raw[1] is None else self._part.parse(raw[1]))


@frozen(kw_only=True)
class Conditions:
    """What a header says of how its scenario was played."""

    log: str = key(Word(MARK), REQUIRED, "Marks the file as a log.")
    version: str | None = key(Text(), None, "The release that wrote it. Version 0.1.0 did not say.")
    kind: str = key(Word(*KINDS), REQUIRED, "The scenario's kind.")
    seed: int | None = key(SEED, None, "The seed of the random dice.")
    dice: tuple[int, ...] | None = key(dice_list(), None, "Every die rolled.")
    until: Until | None = key(_Halt(), None, "Where play was halted.")
    every_impulse: bool = key(Flag(), False, "Whether each move is an event.")


def read_header(path: Path, line: Line | None) -> tuple[Scenario, Conditions]:
    """The game that a log's first line describes. Raises `ScenarioError`."""
    fix = "Name a file that `des run --log` wrote."
    if line is None or not is_json(line.text):
        refuse(path, "this is not a log: it has no header", fix, 1)
    try:
        head = parse(line.text, str(path))
        if head.get("log") != MARK:
            refuse(path, "this is not a log: it has no header", fix)
        check_format(head, path, line.number)
        if "side" in head:
            refuse(path, "one side's log holds no scenario or dice", "Name a log written without --side.")
        if not isinstance(scenario := head.pop("scenario", None), dict):
            refuse(path, "the header holds no scenario", fix)
        if "catch" in scenario:
            # A log now states a chase's length. One that does not is from when that was 20 turns.
            scenario.setdefault("turns", 20)
        conditions = read_stored(Document(head, path), Conditions)
        return build(Document(scenario, path)), conditions
    except ScenarioError as error:
        raise ScenarioError(evolve(each, line=line.number) for each in error.problems) from None
