"""From a file to a checked scenario, or to every problem with it."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from attrs import evolve

from des.core.errors import Problem, ScenarioError
from des.core.forms import Word
from des.core.scenario import FORMAT, SAVED_GAME_FORMAT, Scenario, checked_scenario
from des.core.tables import with_keys, without_echoes
from des.files.document import Document, Setting, take
from des.files.kinds import DEFAULT_KIND, KINDS
from des.files.past import with_past_of
from des.files.settings import apply, settings_of
from des.files.stored import format_problem, read_table
from des.files.text import refuse


def load(path: str | PathLike[str] | Mapping[str, Any], *, set: Mapping[str, Any] | None = None) -> Scenario:
    """Read a TOML or JSON scenario, or a dict of its keys. `set` edits it first, as `--set` does.

    Raises `ScenarioError`, which lists every problem at once.
    """
    document = Document(dict(path)) if isinstance(path, Mapping) else Document.read(Path(path))
    return build(document, settings_of(set))


def edit(scenario: Scenario, set: Mapping[str, Any]) -> Scenario:
    """A copy with other values, given by the paths that `--set` takes: `{"ship.Hound.max_warp": 7}`."""
    return load(checked_scenario(scenario).to_dict(), set=set)


def build(document: Document, settings: Sequence[Setting] = (), *, keeps_past: bool = True) -> Scenario:
    """Check a document, with these edits. The document itself is left as it was.

    With `keeps_past`, edits that would change what a saved game has played are refused.
    """
    scenario = _checked(document, settings)
    if scenario.played and not scenario.played.impulse:
        return with_keys(scenario, played=None, play=None)
    if not (scenario.played and settings and keeps_past):
        return scenario
    try:
        saved = _checked(document, ())
    except ScenarioError:
        # The edits mend a file that could not be played without them.
        return scenario
    return with_past_of(saved, scenario, " ".join(dict.fromkeys(each.origin for each in settings)))


def _checked(document: Document, settings: Sequence[Setting]) -> Scenario:
    if document.text.isspace():
        refuse(str(document.file), "the file is empty", "`des examples` lists scenarios to start from.", 1)
    document = document.copy()
    kind = KINDS[_take_header(document)]()
    # An edit may choose what is included, or may be to a ship that only an included file holds.
    document.waiting = [setting for setting in settings if apply(document, kind.scenario, setting)]
    document.note_named_files()
    problems = kind.include(document)
    problems += filter(None, [apply(document, kind.scenario, setting) for setting in document.waiting])
    invalid: list[Problem] = []
    scenario = read_table(kind.scenario, document.data, invalid)
    if scenario is None or problems or invalid:
        raise ScenarioError(document.place([*problems, *without_echoes(invalid, problems)]))
    return scenario


def build_with_what_applies(
    document: Document, settings: Sequence[Setting]
) -> tuple[Scenario, list[Problem]]:
    """The scenario without those edits that name a ship or a key that it lacks, and why each was left out."""
    left_out: dict[str | None, Problem] = {}
    while True:
        tried = [setting for setting in settings if setting.origin not in left_out]
        try:
            return build(document, tried, keeps_past=False), [
                left_out[each.origin] for each in settings if each not in tried
            ]
        except ScenarioError as error:
            origins = {setting.origin for setting in tried}
            strays = [each for each in error.problems if each.about_key and each.file in origins]
            if not strays:
                raise
            left_out.update((each.file, each) for each in reversed(strays))


def unused_settings(settings: Sequence[Setting], left_out: Sequence[Sequence[Problem]]) -> list[Problem]:
    """The edits that were left out of every one of some files."""
    unused = []
    for origin in dict.fromkeys(setting.origin for setting in settings):
        reasons = [reason for reasons in left_out for reason in reasons if reason.file == origin]
        if reasons and len(reasons) == len(left_out):
            # A reason that can guess what was meant is the one worth showing.
            reason = max(reasons, key=lambda reason: reason.fix.startswith("Did you mean"))
            unused.append(evolve(reason, message=f"this applies to no file: {reason.message}"))
    return unused


def _take_header(document: Document) -> str:
    """Remove `format` and `kind`, and give the kind. If either is strange, no other key means anything."""
    data = document.data
    # Where a JSON file tells an editor to find the schema.
    data.pop("$schema", None)
    if "campaign" in data and "ship" not in data:
        fix = "Carry on with `des campaign --resume`."
        refuse(str(document.file), "this is a saved campaign, not a scenario", fix, 1)
    raw_format = take(data, "format", FORMAT)
    problems = list(filter(None, [format_problem(raw_format, SAVED_GAME_FORMAT)]))
    raw_kind = take(data, "kind", DEFAULT_KIND)
    kind: str = DEFAULT_KIND if problems else Word(*KINDS).read(raw_kind, ("kind",), problems)
    if problems:
        raise ScenarioError(document.place(problems))
    return kind
