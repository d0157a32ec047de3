"""A scenario before it is checked: raw tables, and where each part of them came from."""

from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from attrs import define, evolve, field

from des.core import limits
from des.core.errors import KeyPath, Problem
from des.core.words import fold_key
from des.files.text import read_text
from des.files.typos import BACKSLASHES

if TYPE_CHECKING:
    from des.files.json_lines import JsonLines
    from des.files.toml_lines import TomlLines


class Setting(NamedTuple):
    """A dotted path, the value for it, and how a message should name the edit."""

    path: str
    value: Any
    origin: str


@define
class Document:
    data: dict[str, Any]
    file: Path | None = None
    text: str = field(default="", repr=False)
    # Values that a flag put there, and that flag as a message should name it.
    origins: dict[KeyPath, str] = field(factory=dict)
    # Edits whose paths lead nowhere yet. They may be to something that another file will bring.
    waiting: list[Setting] = field(factory=list)
    _naming: dict[str, str] = field(factory=dict, init=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        from des.files.syntax import parse

        # Even an empty file has a line 1 for a message to point to.
        text = read_text(path) or "\n"
        return cls(parse(text, str(path)), path, text)

    def copy(self) -> Self:
        return evolve(self, data=copied(self.data), origins=dict(self.origins))

    def beside(self, name: str) -> Path:
        """A file that the document names. It is looked for from the document's own folder."""
        return (self.file.parent if self.file else Path()) / name

    def note_named_files(self) -> None:
        """Call this before any are read. One that cannot be opened is then told at the key that names it."""
        self._naming = self.named_files()

    def named_files(self) -> dict[str, str]:
        """Each file that the document may name, and the key that would name it."""
        texts = ((word, value) for word, value in self.data.items() if isinstance(value, str))
        named = ((word, name) for word, name in texts if fold_key(word) != "title")
        return {str(self.beside(name)): word for word, name in islice(named, limits.PROBLEMS_SHOWN)}

    def place(self, problems: Iterable[Problem]) -> list[Problem]:
        """Give each problem its flag, or its file and line, and put them in the order of the file."""
        problems = list(map(self._at_naming_key, problems))
        lines = _lines_of(self.text) if self.text and problems else None
        placed = []
        for problem in problems:
            if problem.file:
                placed.append(problem)
            elif given := self._given_by_flag(problem.path):
                # The flag names the value, so all that is left to name is a key inside it.
                inside = problem.path[len(given) :]
                named = any(isinstance(part, str) for part in inside)
                placed.append(evolve(problem, file=self.origins[given], path=inside if named else ()))
            else:
                file = str(self.file) if self.file else None
                placed.append(evolve(problem, file=file, line=lines.find(problem.path) if lines else None))
        return sorted(placed, key=lambda problem: (problem.file or "", problem.line or 0))

    def _at_naming_key(self, problem: Problem) -> Problem:
        if problem.line or problem.file not in self._naming:
            return problem
        fix = "Check the file, which is looked for from the scenario's own folder."
        # "C:\new\table.csv" is read with a line break and a tab in it.
        fix = BACKSLASHES if min(problem.file or " ") < " " else fix
        return Problem((self._naming[problem.file],), f"{problem.file}: {problem.message}", fix)

    def _given_by_flag(self, path: KeyPath) -> KeyPath | None:
        path = folded_path(path) if self.origins else ()
        heads = (path[:length] for length in range(len(path), 0, -1))
        return next((head for head in heads if head in self.origins), None)


def _lines_of(text: str) -> "JsonLines | TomlLines":
    # These are loaded only after an error, which keeps a command's start quick.
    from des.files.json_lines import JsonLines
    from des.files.syntax import is_json
    from des.files.toml_lines import TomlLines

    return JsonLines(text) if is_json(text) else TomlLines(text)


def copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: copied(entry) for key, entry in value.items()}
    return [copied(entry) for entry in value] if isinstance(value, list) else value


def folded_path(path: KeyPath) -> KeyPath:
    return tuple(fold_key(part) if isinstance(part, str) else part for part in path)


def spelling(table: Mapping[str, Any], *names: str) -> str:
    """How a raw table spells a key, under any of these names. If it lacks the key, the first name."""
    wanted = {fold_key(name) for name in names}
    return next((word for word in table if fold_key(word) in wanted), names[0])


def value_in(table: Any, *names: str) -> Any:
    """The value of a key in what should be a raw table, or None."""
    return table.get(spelling(table, *names)) if isinstance(table, Mapping) else None


def take(table: dict[str, Any], name: str, default: Any = None) -> Any:
    return table.pop(spelling(table, name), default)
