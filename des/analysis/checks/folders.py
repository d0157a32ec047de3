"""Telling the scenarios in a folder from the files that lie beside them."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

from des.analysis.checks.transcript import SUFFIX, transcript_of
from des.core.errors import Problem, ScenarioError
from des.core.words import fold_key
from des.files.document import spelling, value_in
from des.files.syntax import is_json, parse_any
from des.files.text import read_text

_SCENARIO_SUFFIXES = (".toml", ".json")
_SCENARIO_KEYS = {"kind", "ship", "ships", "order", "orders", "roster", "classes", "catch", "arrive"}
# A file with no more than these is a scenario that was cut short.
_OPENING_KEYS = {"format", "title", "turns", "seed", "dice", "rules"}
# What we save as JSON shares keys with a scenario: a campaign, a log, a result, odds and a sweep.
_SAVED_KEYS = {"campaign", "log", "refused", "outcomes", "cells"}


def listed_files(paths: Iterable[Path]) -> Iterator[tuple[Path, Literal["scenario", "data", "empty"]]]:
    """Each file once, with what it is, and each path that has no scenarios. A named file is a scenario."""
    is_scenario: dict[str, bool] = {}
    for path in paths:
        walked, scenarios = os.path.isdir(path), 0
        for file in candidates(path) if walked else [path]:
            # A link to a scenario has a transcript and neighbours of its own, so only its folder is resolved.
            real = os.path.join(os.path.realpath(file.parent), file.name)
            if real not in is_scenario or not (is_scenario[real] or walked):
                is_scenario[real] = not (walked and is_data(file))
                yield file, "scenario" if is_scenario[real] else "data"
            scenarios += is_scenario[real]
        if not scenarios:
            yield path, "empty"


def no_scenarios(path: Path) -> Problem:
    fix = "Name a scenario, or a folder of .toml or .json ones."
    return Problem((), "there are no scenarios here", fix, str(path))


def candidates(folder: Path) -> Iterator[Path]:
    """Each file below that may be a scenario, each stray transcript, and each folder that is shut."""
    seen: set[str] = set()
    pending = [folder]
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        try:
            entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        except OSError:
            yield folder
            continue
        yield from filter(is_candidate, entries)
        pending += reversed([path for path in entries if os.path.isdir(path) and not _is_tooling(path)])


def _is_tooling(folder: Path) -> bool:
    return folder.name == "node_modules" or os.path.exists(folder / "pyvenv.cfg")


def is_candidate(path: Path) -> bool:
    if not os.path.exists(path):
        # A link that leads nowhere may be a scenario lost, or a folder of them.
        return path.suffix.lower() in ("", *_SCENARIO_SUFFIXES) or is_stray_transcript(path)
    return os.path.isfile(path) and (path.suffix.lower() in _SCENARIO_SUFFIXES or is_stray_transcript(path))


def is_stray_transcript(path: Path) -> bool:
    scenario = path.with_suffix("") if path.suffix == SUFFIX else None
    return bool(scenario and scenario.suffix.lower() in _SCENARIO_SUFFIXES and not os.path.lexists(scenario))


def is_data(path: Path) -> bool:
    """Whether a candidate is plainly something else. In any doubt it is a scenario, and fails aloud."""
    if path.name == "pyproject.toml":
        return True
    if is_stray_transcript(path) or os.path.lexists(transcript_of(path)):
        return False
    try:
        text = read_text(path)
        data = parse_any(text, str(path))
    except ScenarioError:
        return False
    if not isinstance(data, dict):
        return isinstance(data, list) and not any(map(_is_wrapped_scenario, data))
    keys = set(map(fold_key, data))
    if "expect" in keys or keys <= _OPENING_KEYS:
        return False
    if is_json(text) and keys & _SAVED_KEYS:
        return True
    misspelt = any(get_close_matches(word, keys, cutoff=0.75) for word in ("ship", "expect"))
    return not (keys & _SCENARIO_KEYS or misspelt)


def _is_wrapped_scenario(entry: Any) -> bool:
    """Rows of data may have a column "ship" too, but only a scenario has a list there, or a roster."""
    if isinstance(entry, list):
        return any(map(_is_wrapped_scenario, entry))
    if not isinstance(entry, dict) or _SAVED_KEYS & entry.keys():
        return False
    has_ships = isinstance(value_in(entry, "ship", "ships"), list)
    return has_ships or spelling(entry, "roster", "fleets", "expect") in entry
