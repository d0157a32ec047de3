"""Regression checks: does each scenario still go as its `[expect]` and its transcript say?"""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from attrs import define, evolve, field

from des.analysis import transcript
from des.analysis.check_folders import candidates, is_data, is_stray_transcript
from des.analysis.expect import is_odds, odds_differences, result_differences
from des.core import limits
from des.core.dice import Dice, Die
from des.core.errors import InputError, Problem, ScenarioError
from des.core.log import Log
from des.core.result import Result
from des.core.scenario import Scenario
from des.files.document import Document, Setting
from des.files.load import build_with_what_applies
from des.files.logs import is_log
from des.files.text import refuse
from des.game import dice_for, play

# A file that "failed" was played or could be; one with an "error" was bad input.
Status = Literal["passed", "failed", "error", "skipped"]


@define
class Verdict:
    """What checking one file found."""

    name: str
    status: Status = "passed"
    problems: list[Problem] = field(factory=list)
    # What was compared or written, in a word or two each.
    done: list[str] = field(factory=list)
    # Whether the game is not the one that its transcript records.
    drifted: bool = False
    # The edits that were left out, each with its reason. None if the file never got that far.
    left_out: list[Problem] | None = None


def check_paths(
    paths: Iterable[Path], settings: Sequence[Setting] = (), *, update: bool = False
) -> Iterator[Verdict]:
    """A verdict for each file, and an error for each path with no scenario and each edit that fits none."""
    verdicts: dict[str, Verdict] = {}
    for path in paths:
        walked, scenarios = os.path.isdir(path), 0
        for file in candidates(path) if walked else [path]:
            # A link to a scenario has a transcript and neighbours of its own, so only its folder is resolved.
            real = os.path.join(os.path.realpath(file.parent), file.name)
            known = verdicts.get(real)
            if known is None or (known.status == "skipped" and not walked):
                skipped = Verdict(str(file), "skipped", done=["not a scenario"])
                known = skipped if walked and is_data(file) else check_file(file, settings, update=update)
                verdicts[real] = known
                yield known
            scenarios += known.status != "skipped"
        if not scenarios:
            fix = "Name a scenario, or a folder of .toml or .json ones."
            yield Verdict(str(path), "error", [Problem((), "there are no scenarios here", fix, str(path))])
    yield from _unused(settings, [each.left_out for each in verdicts.values() if each.left_out is not None])


def _unused(settings: Sequence[Setting], left_out: Sequence[Sequence[Problem]]) -> Iterator[Verdict]:
    for origin in dict.fromkeys(setting.origin for setting in settings):
        reasons = [reason for reasons in left_out for reason in reasons if reason.file == origin]
        if reasons and len(reasons) == len(left_out):
            # A reason that can guess what was meant is the one worth showing.
            reason = max(reasons, key=lambda reason: reason.fix.startswith("Did you mean"))
            message = f"this applies to no file: {reason.message}"
            yield Verdict(origin, "error", [evolve(reason, message=message)])


def check_file(path: Path, settings: Sequence[Setting] = (), *, update: bool = False) -> Verdict:
    """This never raises, so that one bad file cannot stop the others."""
    verdict = Verdict(str(path))
    try:
        if is_stray_transcript(path):
            fix = "Rename it after its scenario, or remove it."
            verdict.problems.append(Problem((), "this transcript has no scenario beside it", fix, str(path)))
        elif is_log(path):
            refuse(path, "this is a log, not a scenario", "Verify it with `des run`.")
        else:
            document = Document.read(path)
            scenario, verdict.left_out = build_with_what_applies(document, settings)
            _compare(scenario, document, transcript.transcript_of(path), verdict, update)
        verdict.status = "failed" if verdict.problems else "passed"
    except ScenarioError as error:
        verdict.status, verdict.problems = "error", [*verdict.problems, *error.problems]
    except InputError as error:
        verdict.status, verdict.problems = "error", [Problem((), str(error), "", str(path))]
    except Exception as error:
        problem = Problem((), f"warpchase itself failed: {error!r}", "Please report it.", str(path))
        verdict.status, verdict.problems = "error", [problem]
    return verdict


def _compare(scenario: Scenario, document: Document, golden: Path, verdict: Verdict, update: bool) -> None:
    expect = scenario.expect or {}
    values = {word: value for word, value in expect.items() if not is_odds(word)}
    kept = os.path.lexists(golden)
    problems = []
    if scenario.expect == {}:
        problems.append(Problem(("expect",), "the table is empty, so it compares nothing", "Name a key."))
    elif not (expect or kept or update):
        fix = "Add an [expect] table, or write a transcript with `des check --update`."
        problems.append(Problem((), "there is nothing to compare", fix))

    result = _play(scenario, record=kept or update) if values or kept or update else None
    if result is None and (values or kept or (update and not expect)):
        message = "the game rolls random dice and has no seed, so it may go differently each time"
        problems.append(Problem(("seed",), message, "Add seed = 1, or give every die in `dice`."))
    if result and values:
        problems += islice(result_differences(values, result.to_dict()), limits.PROBLEMS_SHOWN)
        verdict.done.append("result")
    for word in filter(is_odds, expect):
        problems += odds_differences(word, expect[word], scenario)
        verdict.done.append("odds")
    verdict.problems += document.place(problems)
    if result and (kept or update):
        _compare_transcript(result, golden, verdict, update=update and not problems)
    elif update and not problems:
        verdict.done.append("no transcript, since it has no seed")


def _compare_transcript(result: Result, golden: Path, verdict: Verdict, *, update: bool) -> None:
    kept = os.path.lexists(golden)
    difference = transcript.difference(golden, result) if kept else None
    if update and (difference or not kept):
        transcript.write(golden, result)
        verdict.done.append("transcript rewritten" if kept else "transcript written")
    elif difference:
        verdict.problems.append(difference)
        verdict.drifted = True
    elif kept:
        verdict.done.append("transcript")


class _OutOfDice(Exception):
    pass


class _TableDiceOnly(Dice):
    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        raise _OutOfDice


def _play(scenario: Scenario, *, record: bool) -> Result | None:
    """The one game that the file describes, or None if it leaves a die to chance."""
    seed, script = scenario.seed, scenario.dice
    try:
        return play(
            scenario, _TableDiceOnly(script) if seed is None else dice_for(scenario), Log(record=record)
        )
    except _OutOfDice:
        return None
