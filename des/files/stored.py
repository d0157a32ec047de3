"""What every stored file goes through: the check of its format, and of its tables."""

from typing import Any, TypeVar

from des.core.errors import Problem, ScenarioError
from des.core.forms import Whole
from des.core.scenario import FORMAT
from des.core.tables import Table, without_echoes
from des.files.document import Document, take

T = TypeVar("T")


def read_stored(document: Document, table: type[T]) -> T:
    """A file that is not a scenario: classes, fleets or a saved campaign. It raises with every problem."""
    data, problems = dict(document.data), list[Problem]()
    if problem := format_problem(take(data, "format", FORMAT)):
        raise ScenarioError(document.place([problem]))
    value = read_table(table, data, problems)
    if value is None or problems:
        raise ScenarioError(document.place(problems))
    return value


def format_problem(raw: Any, newest: int = FORMAT) -> Problem | None:
    """What is wrong with a stored file's `format`. If anything is, no other key means anything."""
    problems: list[Problem] = []
    if (version := Whole(1, 10**9).read(raw, ("format",), problems)) > newest:
        message = f"format {version} is newer than format {newest}, which this warpchase reads"
        return Problem(("format",), message, "Upgrade warpchase.")
    return next(iter(problems), None)


def read_table(table: type[T], data: dict[str, Any], problems: list[Problem]) -> T | None:
    """The data as the class, or None if it cannot be built. All that is wrong goes into `problems`."""
    try:
        return Table(table).read(data, (), problems)
    except ScenarioError as error:
        problems += list(without_echoes(error.problems, problems))
        return None
