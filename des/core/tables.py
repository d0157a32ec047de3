"""Frozen attrs classes as the tables of a scenario file.

A field made by `key` carries its form. That one declaration checks the value, reads it from a file,
writes it back and documents it in the schema.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, cast

import attrs

from des.core import limits
from des.core.errors import KeyPath, Problem, stop_if_flooded
from des.core.forms import Form, FreeTable
from des.core.words import fold_key, nearest, shown, suggest

T = TypeVar("T")
REQUIRED: Any = attrs.NOTHING


class Key(NamedTuple):
    name: str
    attribute: str
    form: Form[Any]
    default: Any
    doc: str
    # Another key that says the same thing, so that setting this one replaces it.
    twin: str | None


class _Checked(NamedTuple):
    """A value that its form has read already, or a stand-in that it would refuse."""

    value: Any


def key(form: Form[Any], default: Any, doc: str, *, name: str | None = None, twin: str | None = None) -> Any:
    """An attrs field that is a key of the file. `name` is its spelling there, if that differs."""

    def check(raw: Any, field: "attrs.Attribute[Any]") -> Any:
        if raw is default:
            return raw
        return raw.value if isinstance(raw, _Checked) else form.checked(raw, name or field.name)

    return attrs.field(
        default=default,
        converter=attrs.Converter(check, takes_field=True),
        metadata={"form": form, "doc": doc, "name": name, "twin": twin},
        hash=not isinstance(form, FreeTable),
    )


def with_keys(table: T, **changes: Any) -> T:
    """Like `attrs.evolve`, but quick: it checks each new value alone, and not against the table's others."""
    changed = object.__new__(type(table))
    for field in attrs.fields(type(table)):  # type: ignore[arg-type]
        value = changes.get(field.alias, kept := getattr(table, field.name))
        object.__setattr__(
            changed, field.name, kept if value is kept else field.converter.converter(value, field)
        )
    return changed


def unchecked(value: T) -> T:
    """A value for a key that is known to be good, such as a game's own orders. It is not read again."""
    return cast(T, _Checked(value))


@cache
def keys_of(table: type) -> tuple[Key, ...]:
    return tuple(
        Key(
            about["name"] or field.name, field.name, about["form"], field.default, about["doc"], about["twin"]
        )
        for field in attrs.fields(table)
        if "form" in (about := field.metadata)
    )


@cache
def _spellings(table: type) -> dict[str, Key]:
    return {fold_key(word): key for key in keys_of(table) for word in (key.attribute, key.name)}


def find_key(table: type, word: str) -> Key | None:
    """The key that a word names, in any letter case, and in the plural for a list of tables."""
    return _spellings(table).get(fold_key(word))


class Table(Form[T]):
    """A table of the file, read into an attrs class. It reads on past a problem, to find them all."""

    stand_in: Any = MappingProxyType({})

    def __init__(self, table: type[T]) -> None:
        self.table: type = table

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> T:
        if isinstance(raw, self.table):
            return cast(T, raw)
        if not isinstance(raw, Mapping):
            problems.append(Problem(path, f"{shown(raw)} is not a table", "Write key = value lines."))
            return self.read({}, path, [])
        before = len(problems)
        entries = self._entries(raw, path, problems)
        misspelt = {meant for problem in problems[before:] for meant in problem.rests_on}
        values = {}
        for key in keys_of(self.table):
            place, before = (*path, key.name), len(problems)
            if key.name in entries:
                value = key.form.read(entries[key.name], place, problems)
                if len(problems) == before or value is not key.form.stand_in or key.default is REQUIRED:
                    values[key.attribute] = _Checked(value)
            elif key.default is REQUIRED:
                if place not in misspelt:
                    fix = f"Add it. {key.doc}"
                    problems.append(Problem(place, "this key is missing", fix, about_key=True))
                values[key.attribute] = _Checked(key.form.read(key.form.stand_in, place, []))
        # attrs takes a private attribute by its plain name.
        return cast(T, self.table(**{name.removeprefix("_"): value for name, value in values.items()}))

    def _entries(self, raw: Mapping[Any, Any], path: KeyPath, problems: list[Problem]) -> dict[str, Any]:
        """The raw values under their keys' proper spellings."""
        entries: dict[str, Any] = {}
        for word, entry in raw.items():
            stop_if_flooded(problems)
            key = find_key(self.table, str(word))
            if key is None:
                problems.append(self._unknown(str(word), path, len(problems)))
            elif key.name in entries:
                problems.append(Problem((*path, word), f"this is {key.name} again", "Keep one of them."))
            elif entry is not None or key.default is not None:
                entries[key.name] = entry
        return entries

    def _unknown(self, word: str, path: KeyPath, earlier: int) -> Problem:
        # Looking for likenesses is slow, and past this count nobody sees the answer.
        if earlier >= limits.PROBLEMS_SHOWN:
            return Problem((*path, word), "unknown key", "Remove it.", about_key=True)
        names = [key.name for key in keys_of(self.table)]
        meant = nearest(word, names)
        echoes = ((*path, meant),) if meant else ()
        return Problem((*path, word), "unknown key", suggest(word, names), rests_on=echoes, about_key=True)

    def write(self, value: T) -> dict[str, Any]:
        return {
            key.name: key.form.write(entry)
            for key in keys_of(self.table)
            if (entry := getattr(value, key.attribute)) != key.default
        }

    def schema(self) -> dict[str, Any]:
        keys = keys_of(self.table)
        return {
            "type": "object",
            "properties": {key.name: _described(key) for key in keys},
            "required": [key.name for key in keys if key.default is REQUIRED],
            "additionalProperties": False,
        }


def _described(key: Key) -> dict[str, Any]:
    schema = {"description": key.doc, **key.form.schema()}
    if key.default not in (REQUIRED, None, ()):
        schema["default"] = key.form.write(key.default)
    return schema


def without_echoes(found: Iterable[Problem], earlier: Iterable[Problem]) -> Iterator[Problem]:
    """Drop the findings that only follow from a value already reported as bad or misspelt."""
    bad = {path for problem in earlier for path in (problem.path, *problem.rests_on)}
    for problem in found:
        paths = (problem.path, *problem.rests_on)
        if not any(path[:length] in bad for path in paths for length in range(1, len(path) + 1)):
            yield problem
