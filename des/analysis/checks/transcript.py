"""Golden transcripts: the facts of a game, kept beside its scenario to show any later drift.

A transcript is JSON Lines: a header, each event without its wording, and then the result.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from des.analysis.checks.expect import brief, contrast
from des.analysis.odds.tally import time_of_outcome
from des.core import limits
from des.core.errors import KeyPath, Problem
from des.core.result import Result
from des.core.scenario import FORMAT, VERSION
from des.files.logs import MARK, Line, check_format, read_lines, write_lines
from des.files.reports import TRANSCRIPT

SUFFIX = ".transcript"
WORDING = "why"
# The keys of a result that say how the game ended, and when.
ENDING = ("outcome", "winner", "turn", "impulse", "step", "phase")
# A release that recorded no version gave a flight's result none of these.
_NEWER_KEYS = ("winner", "arrival", "caught")
# It is the version of a file that states none.
FIRST_VERSION = "0.1.0"
_VERSION = re.compile(r"[0-9][0-9a-z.+]{0,30}")


def transcript_of(scenario: Path) -> Path:
    """The whole name is kept, so that `a.toml` and `a.json` do not share one."""
    return scenario.with_name(scenario.name + SUFFIX)


def write(path: Path, result: Result) -> None:
    write_lines(
        path, TRANSCRIPT, [{"format": FORMAT, "transcript": MARK, "version": VERSION}], _record(result)
    )


def difference(path: Path, result: Result) -> Problem | None:
    """The first way in which the game is not the one on record. A newer format raises `ScenarioError`."""
    lines = read_lines(path)
    first = next(lines, Line(1, ""))
    head = first.table() or {}
    if type(head.get("format")) is int:
        check_format(head, path, first.number)
    is_version = _VERSION.fullmatch(str(head.get("version", FIRST_VERSION)))
    if not is_version or _drift({"format": FORMAT, "transcript": MARK}, _without(head, "version"), ()):
        return Problem((), "the header is damaged or missing", "", str(path), first.number)
    return first_difference(path, lines, _record(result), first.number, is_old="version" not in head)


def version_of(path: Path) -> str:
    return str((next(read_lines(path), Line(1, "")).table() or {}).get("version", FIRST_VERSION))


def changed_ending(path: Path, result: Result) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """How the game on record ended and how this one did, if the record says and the two differ."""
    kept, catch = None, None
    for line in read_lines(path):
        event = line.table() or {}
        kept, catch = event.get("result"), event if event.get("event") == "caught" else catch
    if not isinstance(kept, dict) or not {"outcome", "turn"} <= kept.keys():
        return None
    if catch and kept["outcome"] == "caught":
        # The first version's result does not date a catch after which play went on.
        kept |= {key: catch.get(key) for key in ("turn", "impulse")}
    played = result.to_dict() | dict(
        zip(("turn", result._impulse_word), time_of_outcome(result), strict=True)
    )
    was, now = (
        {key: each[key] for key in ENDING if key in kept and key in played} for each in (kept, played)
    )
    return None if was == now else (was, now)


def _record(result: Result) -> Iterator[dict[str, Any]]:
    yield from (facts(event.to_dict()) for event in result.events)
    # The seed is where the dice came from, and each die is in its event already.
    yield facts({"result": _without(result.to_dict(), "format", "seed", "rolls")})


def facts(event: dict[str, Any]) -> dict[str, Any]:
    """Without the wording, or the bound on a chase: a later release may prove more, or claim less."""
    chase = event["result"].get("chase") if isinstance(event.get("result"), dict) else None
    if isinstance(chase, dict):
        # Which chaser caught follows from the places, and the first release did not say.
        played = _without(chase, "never", "earliest", "chaser")
        event = {**event, "result": {**event["result"], "chase": played}}
    return _without(event, WORDING)


def _old_facts(event: dict[str, Any]) -> dict[str, Any]:
    """Those of its facts that a release which recorded no version knew, and had right."""
    if event.get("event") == "link" and event.get("impulse") == 0:
        # It told a pseudo-speed before the group's other links were made. The status events have it right.
        return _without(event, "pseudo_speeds")
    if isinstance(result := event.get("result"), dict) and result.get("kind") == "flight":
        chase = (
            {"chase": _without(each, *_NEWER_KEYS)} if isinstance(each := result.get("chase"), dict) else {}
        )
        return {**event, "result": _without(result, *_NEWER_KEYS) | chase}
    return event


def _without(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in keys}


def first_difference(
    path: Path, lines: Iterable[Line], played: Iterable[dict[str, Any]], last: int, *, is_old: bool = False
) -> Problem | None:
    """Compare a file's lines after line `last` with the events as played, in all but their wording.

    The file `is_old` if its header has no version.
    """
    for line, event in zip_longest(lines, played):
        if line is None:
            message = f"the record ends here, but the game goes on with {_called(event)}"
            return Problem((), message, "", str(path), last)
        last = line.number
        same_text = event is not None and line.text == json.dumps(event)
        if not same_text and (mismatch := _mismatch(line.table(), event, is_old)):
            return Problem((), mismatch, "", str(path), last)
    return None


def _mismatch(kept: dict[str, Any] | None, event: dict[str, Any] | None, is_old: bool) -> str | None:
    if kept is None:
        return "the line is damaged or cut off"
    if event is None:
        return f"expected {_called(kept)}, but the game is over"
    kept, event = facts(kept), json.loads(json.dumps(facts(event)))
    if is_old:
        kept, event = _old_facts(kept), _old_facts(event)
    if not (drift := _drift(kept, event, ())):
        return None
    if kept.get("event") != event.get("event"):
        return f"expected {brief(kept)}, found {brief(event)}"
    return f"in {_called(event)}, {drift}"


def _called(event: dict[str, Any]) -> str:
    if not isinstance(event.get("event"), str):
        return "the result" if "result" in event else brief(event)
    ship = f" of {brief(event['ship'])}" if "ship" in event else ""
    return (
        f"the {brief(event['event'])} event{ship} at {brief(event.get('turn'))}.{brief(event.get('impulse'))}"
    )


def _drift(kept: Any, found: Any, path: KeyPath) -> str | None:
    """The first fact that differs. This is exact, where `[expect]` forgives letter case."""
    if isinstance(kept, dict) and isinstance(found, dict) and len(path) < limits.NESTING:
        for key in kept | found:
            name = ".".join(map(str, (*path, key)))[: limits.TEXT_CHARACTERS]
            if key not in found:
                return f"{name}: expected {brief(kept[key])}, found nothing"
            if key not in kept:
                return f"{name}: expected nothing, found {brief(found[key])}"
            if drift := _drift(kept[key], found[key], (*path, key)):
                return drift
        return None
    if json.dumps(kept, sort_keys=True) == json.dumps(found, sort_keys=True):
        return None
    return f"{'.'.join(map(str, path))}: {contrast(kept, found)}"
