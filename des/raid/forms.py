"""The forms of value that only a raid has."""

from typing import Any

from des.core import limits
from des.core.errors import KeyPath, Problem
from des.core.forms import Flag, Form, ListOf, Name, Whole, Word
from des.core.words import fold_key


class Term(Word):
    """One of a few words, each of which players also say in other ways."""

    def __init__(self, also: dict[str, tuple[str, ...]]) -> None:
        super().__init__(*also)
        self._spellings = {other: word for word, others in also.items() for other in (word, *others)}
        self.choices = {fold_key(other): word for other, word in self._spellings.items()}

    def schema(self) -> dict[str, Any]:
        return {"enum": list(self._spellings)}


class Several(ListOf[str]):
    """One entry, or a list of them."""

    def __init__(self, entry: Form[str]) -> None:
        super().__init__(entry, limits.SHIPS, least=1)

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> tuple[str, ...]:
        if isinstance(raw, list | tuple):
            return super().read(raw, path, problems)
        return (self.entry.read(raw, path, problems),)

    def write(self, value: tuple[str, ...]) -> Any:
        return value[0] if len(value) == 1 else list(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.entry.schema(), super().schema()]}


class Subject(Several):
    """The ships that something happens to. `true` names none, and so leaves it to the order's `ship`."""

    def __init__(self) -> None:
        super().__init__(Name())

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> tuple[str, ...]:
        if raw is False:
            problems.append(Problem(path, "false records nothing", "Write true, or remove the order."))
        return () if isinstance(raw, bool) or raw == () else super().read(raw, path, problems)

    def write(self, value: tuple[str, ...]) -> Any:
        return super().write(value) or True

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [{"const": True}, *super().schema()["anyOf"]]}


class Crew(Flag):
    """Whether anyone is aboard. A head count will do."""

    _HEADS = Whole(0, limits.POINTS)

    def parse(self, raw: Any) -> bool:
        return self._HEADS.parse(raw) > 0 if type(raw) is int else super().parse(raw)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), self._HEADS.schema()]}
