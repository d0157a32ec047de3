"""Regression checks: does each scenario still go as its `[expect]` and its transcript say?"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from typing import Any, Literal

from attrs import define, field

from des.analysis.checks import transcript
from des.analysis.checks.expect import is_odds, odds_differences, result_differences
from des.analysis.checks.folders import is_stray_transcript, listed_files, no_scenarios
from des.analysis.checks.logs import logged_events
from des.core import limits
from des.core.dice import TypedDice
from des.core.errors import InputError, Problem, ScenarioError
from des.core.log import Log
from des.core.result import Result
from des.core.scenario import VERSION, Scenario
from des.core.tables import with_keys
from des.core.words import fold_key, listed
from des.files.document import Document, Setting
from des.files.load import build_with_what_applies, unused_settings
from des.files.logs import is_log
from des.files.text import refuse
from des.flight.scenario import DEFAULT_TURNS, Flight
from des.game import dice_for, start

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
    # The change since the transcript's version that wholly accounts for that, if there is one.
    outdated: str | None = None
    # How the transcript says that the game ended, and how it ends now, if those differ.
    endings: tuple[dict[str, Any], dict[str, Any]] | None = None
    # The edits that were left out, each with its reason. None if the file never got that far.
    left_out: list[Problem] | None = None


def check_paths(
    paths: Iterable[Path], settings: Sequence[Setting] = (), *, update: bool = False
) -> Iterator[Verdict]:
    """A verdict for each file, and an error for each path with no scenario and each edit that fits none."""
    left_out: list[list[Problem]] = []
    for file, kind in listed_files(paths):
        if kind == "scenario":
            verdict = check_file(file, settings, update=update)
            if verdict.left_out is not None:
                left_out.append(verdict.left_out)
            yield verdict
        elif kind == "data":
            yield Verdict(str(file), "skipped", done=["not a scenario"])
        else:
            yield Verdict(str(file), "error", [no_scenarios(file)])
    yield from (Verdict(str(each.file), "error", [each]) for each in unused_settings(settings, left_out))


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
    verdict.problems += sorted(document.place(problems), key=lambda problem: not _is_about_ending(problem))
    if result and (kept or update):
        _compare_transcript(scenario, result, golden, verdict, update=update and not problems)
    elif update and not problems:
        verdict.done.append("no transcript, since it has no seed")


def _is_about_ending(problem: Problem) -> bool:
    return len(problem.path) == 2 and fold_key(str(problem.path[1])) in transcript.ENDING


def _compare_transcript(
    scenario: Scenario, result: Result, golden: Path, verdict: Verdict, *, update: bool
) -> None:
    kept = os.path.lexists(golden)
    difference = transcript.difference(golden, result) if kept else None
    if update and (difference or not kept or transcript.version_of(golden) != VERSION):
        transcript.write(golden, result)
        verdict.done.append("transcript rewritten" if kept else "transcript written")
    elif difference:
        verdict.problems.append(difference)
        verdict.drifted, verdict.endings = True, transcript.changed_ending(golden, result)
        verdict.outdated = _outdated(scenario, golden)
    elif kept:
        verdict.done.append("transcript")


def _outdated(scenario: Scenario, golden: Path) -> str | None:
    """A cause is named only if the game, played as that version would have, is the one on record."""
    if not isinstance(scenario, Flight) or (version := transcript.version_of(golden)) == VERSION:
        return None
    short = with_keys(scenario, turns=DEFAULT_TURNS)
    lengths = [scenario, *[short] * (scenario.is_open_ended and version == transcript.FIRST_VERSION)]
    for as_logged, flight in product((False, True), lengths):
        causes = ["a pilot flew otherwise"] * as_logged
        causes += [f"a chase with no `turns` lasted {DEFAULT_TURNS}"] * (flight is short)
        # A line that is damaged raises one of these, as the pilots' orders are read from it.
        with suppress(InputError, LookupError, TypeError):
            result = causes and _play(flight, record=True, events=logged_events(golden) if as_logged else ())
            if result and not transcript.difference(golden, result):
                return f"The transcript is from version {version}, in which {listed(causes)}."
    return None


def _play(scenario: Scenario, *, record: bool, events: Sequence[dict[str, Any]] = ()) -> Result | None:
    """The one game that the file describes, or None if it leaves a die to chance.

    With `events`, its pilots fly as those show.
    """
    dice = TypedDice(scenario.dice) if scenario.seed is None else dice_for(scenario)
    game = start(scenario, dice, Log(record=record))
    if events:
        game.engine.play_as_logged(events)
    result = None if game.awaited else game.run()
    return None if game.awaited else result
