"""Reading several values that may each be bad, so as to tell all their problems at once."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from des.core.errors import Problem, ScenarioError
from des.core.forms import Form
from des.core.scenario import Scenario
from des.files.document import Document, Setting
from des.files.load import build

T = TypeVar("T")


class Problems:
    """A bad value reads as its form's stand-in. Call `check` before acting on what was read."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def document(self, file: Path) -> Document:
        """If the file cannot be read, that is told along with the bad values."""
        if (document := self.attempt(lambda: Document.read(file))) is None:
            raise ScenarioError(self.problems)
        return document

    def scenario(self, document: Document, settings: Sequence[Setting]) -> Scenario:
        """The checked scenario. This raises if it, or any value read so far, is bad."""
        scenario = self.attempt(lambda: build(document, settings))
        self.check()
        assert scenario is not None
        return scenario

    def attempt(self, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except ScenarioError as error:
            self.problems += error.problems
            return None

    def add(self, flag: str | None, message: str, fix: str) -> None:
        self.problems.append(Problem((), message, fix, flag))

    def check(self) -> None:
        if self.problems:
            raise ScenarioError(self.problems)

    def checked(self, flag: str, raw: Any, form: Form[T]) -> T:
        found: list[Problem] = []
        value: T = form.stand_in
        try:
            value = form.read(raw, (), found)
        except ScenarioError as error:
            found = list(error.problems)
        if all(problem.file != flag for problem in self.problems):
            self.problems += [Problem((), problem.message, problem.fix, flag) for problem in found]
        return value


def flag_name(name: str) -> str:
    return "--" + name.replace("_", "-")
