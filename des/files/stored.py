"""Reading a stored file that is not a scenario: a fleets file, or a saved campaign."""

from typing import TypeVar

from des.core.errors import Problem, ScenarioError
from des.core.forms import Whole
from des.core.scenario import FORMAT
from des.core.tables import Table, without_echoes
from des.files.document import Document, spelling

T = TypeVar("T")


def read_stored(document: Document, table: type[T]) -> T:
    """Check the document's format and read it into the class, or raise with every problem."""
    data, problems = dict(document.data), list[Problem]()
    raw = data.pop(spelling(data, "format") or "format", FORMAT)
    if (version := Whole(1, 10**9).read(raw, ("format",), problems)) > FORMAT:
        message = f"format {version} is newer than format {FORMAT}, which this warpchase reads"
        raise ScenarioError(document.place([Problem(("format",), message, "Upgrade warpchase.")]))
    try:
        value = Table(table).read(data, (), problems)
    except ScenarioError as error:
        problems += list(without_echoes(error.problems, problems))
    if problems:
        raise ScenarioError(document.place(problems))
    return value
