"""Bad input, described so that the user can mend it. An illegal order is no error: play refuses it."""

from collections.abc import Iterable

from attrs import frozen

from des.core import limits

KeyPath = tuple[str | int, ...]


class InputError(Exception):
    """The user asked for something that cannot be done. The message says what to do instead."""


@frozen
class Problem:
    """One thing wrong with a scenario: where it is, what it is, and how to mend it."""

    path: KeyPath
    message: str
    fix: str = ""
    file: str | None = None
    line: int | None = None
    # Other values that the finding rests on. If one of those is itself bad, the finding is only an echo.
    rests_on: tuple[KeyPath, ...] = ()

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        key = ".".join(map(str, self.path))
        sentence = f"{self.message}. {self.fix}".rstrip()
        return ": ".join(part for part in (place, key, sentence) if part)


class ScenarioError(InputError):
    """A malformed scenario. `problems` holds everything that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        # SimPy and pickle both rebuild an exception from its args.
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        lines = [str(problem) for problem in self.problems[: limits.PROBLEMS_SHOWN]]
        if hidden := len(self.problems) - len(lines):
            lines.append(f"... and {hidden:,} more")
        return lines
