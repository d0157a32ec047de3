"""A game as JSON Lines: a header that is enough to play it again, then its events."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from des.core.clock import Until
from des.core.result import Result
from des.core.scenario import FORMAT
from des.files.output import replacing


def header(result: Result, *, until: Until | None = None, every_impulse: bool = False) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "log": "warpchase",
        "kind": result.scenario.kind,
        "seed": result.seed,
        "dice": list(result.rolls),
        "until": list(until) if until else None,
        "every_impulse": every_impulse,
        "scenario": result.scenario.to_dict(),
    }


def secret_header(result: Result, side: str) -> dict[str, Any]:
    """One side's log holds no scenario and no dice, so it cannot be played again."""
    return {"format": FORMAT, "log": "warpchase", "kind": result.scenario.kind, "side": side}


def write_log(path: Path, head: dict[str, Any], result: Result) -> None:
    with replacing(path) as file:
        file.writelines(f"{json.dumps(line)}\n".encode() for line in _lines(head, result))


def _lines(head: dict[str, Any], result: Result) -> Iterator[dict[str, Any]]:
    yield head
    for event in result.events:
        yield event.to_dict()
