"""Bad input, described so that the user can mend it. An order that breaks a rule is refused in play."""

from collections.abc import Callable, Iterable

from attrs import field, frozen

from des.core import limits
from des.core.words import cut

KeyPath = tuple[str | int, ...]


class InputError(Exception):
    """The user asked for something that cannot be done. The message says what to do instead."""

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        return list(map(str, self.args))


class IllegalMove(InputError):
    """A command that makes sense, but that the game cannot take as it stands."""


@frozen
class Problem:
    """One thing wrong with a scenario: where it is, what it is, and how to mend it."""

    path: KeyPath
    message: str
    # A fix that is slow to find may be a function, so that only the problems shown pay for theirs.
    _fix: str | Callable[[], str] = field(default="", eq=False)
    file: str | None = None
    line: int | None = None
    # Other values that the finding rests on. If one of those is itself bad, the finding is only an echo.
    rests_on: tuple[KeyPath, ...] = ()
    # The fault is in which keys or entries are there, and not in any value.
    about_key: bool = False

    @property
    def fix(self) -> str:
        return self._fix() if callable(self._fix) else self._fix

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        key = ".".join(cut(str(part), limits.NAME_CHARACTERS) for part in self.path)
        stop = "" if self.message.endswith((".", "?")) else "."
        sentence = f"{self.message}{stop} {self.fix}".rstrip()
        return ": ".join(part for part in (place, key, sentence) if part)


class ScenarioError(InputError):
    """A malformed scenario. `problems` holds everything that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        # SimPy and pickle both rebuild an exception from its args.
        super().__init__(self.problems)

    def lines(self) -> list[str]:
        lines = [str(problem) for problem in self.problems[: limits.PROBLEMS_SHOWN]]
        if hidden := len(self.problems) - len(lines):
            hedge = "at least " if len(self.problems) >= limits.PROBLEMS_SOUGHT else ""
            lines.append(f"... and {hedge}{hidden:,} more")
        # A flag has no lines to tell two equal faults apart.
        return list(dict.fromkeys(lines))


class PilotError(InputError):
    """A user's pilot raised, or gave nonsense. The arguments are the lines of the message."""


def stop_if_flooded(problems: list[Problem]) -> None:
    """Nobody reads this many problems, and finding a million would take too long."""
    if len(problems) >= limits.PROBLEMS_SOUGHT:
        raise ScenarioError(problems)
