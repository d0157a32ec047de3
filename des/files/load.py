"""From a file to a checked scenario, or to every problem with it."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from des.core.errors import Problem, ScenarioError
from des.core.forms import Whole, Word
from des.core.scenario import FORMAT, Scenario
from des.core.tables import Table, without_echoes
from des.files.document import Document, spelling
from des.files.kinds import DEFAULT_KIND, KINDS
from des.files.settings import Setting, apply


def load(path: str | PathLike[str]) -> Scenario:
    """Read a TOML or JSON scenario. Raises `ScenarioError`, which lists every problem at once."""
    return build(Document.read(Path(path)))


def build(document: Document, settings: Sequence[Setting] = ()) -> Scenario:
    """Check a document, with these edits. The document itself is left as it was."""
    document = document.copy()
    problems: list[Problem] = []
    kind = KINDS[_take_header(document, problems)]()
    # An edit may choose what is included, or may be to a ship that only an included file holds.
    waiting = [setting for setting in settings if apply(document, kind.scenario, setting)]
    problems += kind.include(document)
    problems += filter(None, [apply(document, kind.scenario, setting) for setting in waiting])
    misfits: list[Problem] = []
    try:
        scenario = Table(kind.scenario).read(document.data, (), misfits)
    except ScenarioError as error:
        misfits += list(without_echoes(error.problems, misfits))
    if problems or misfits:
        raise ScenarioError(document.place([*problems, *without_echoes(misfits, problems)]))
    return scenario


def _take_header(document: Document, problems: list[Problem]) -> str:
    """Remove `format` and `kind`, and give the kind. If either is strange, no other key means anything."""
    data = document.data
    version = Whole(1, 10**9).read(
        data.pop(spelling(data, "format") or "format", FORMAT), ("format",), problems
    )
    if version > FORMAT:
        message = f"format {version} is newer than format {FORMAT}, which this warpchase reads"
        raise ScenarioError(document.place([Problem(("format",), message, "Upgrade warpchase.")]))
    unknown: list[Problem] = []
    kind: str = Word(*KINDS).read(
        data.pop(spelling(data, "kind") or "kind", DEFAULT_KIND), ("kind",), unknown
    )
    if unknown:
        raise ScenarioError(document.place(problems + unknown))
    return kind
