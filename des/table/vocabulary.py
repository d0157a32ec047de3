"""A typed line as words, words as the keys of an order, and an order as words again."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from des.core.errors import InputError
from des.core.forms import Flag, Form, ListOf, Name
from des.core.tables import Table, find_key, keys_of
from des.core.words import fold_key, fold_name, printable, shown, suggest
from des.files.settings import parse_value
from des.flight.forms import DestinationForm, PlaceForm

_WHO_AND_WHEN = ("ship", "side", "turn", "impulse", "phase", "given", "cancelled")
_COLUMN_AND_ROW = re.compile(r"-?[0-9]+ -?[0-9]+")
# A phone types curly ones.
_STRAIGHT_QUOTES = str.maketrans("‘’‚‛ʼ“”„‟", "'''''\"\"\"\"")


class Quoted(str):
    """A word that was typed in quotes. It is a name or a value, and never one of the line's own words."""


def quoted(name: str) -> str:
    """A name as it must be typed."""
    return f'"{name}"' if fold_name(name) in ("at", "and") or name.isdigit() else name


def _folded(text: str) -> str:
    return fold_name(text).translate(_STRAIGHT_QUOTES)


class Vocabulary:
    """Splits lines. A name or an action is one word, whatever spaces it has in it."""

    def __init__(self, names: Iterable[str], actions: Iterable[str]) -> None:
        # A name may be typed as the terminal shows it.
        self.names = {_folded(typed): name for name in names for typed in (printable(name), name)}
        known = [*self.names, *(action.replace("_", " ") for action in actions)]
        whole = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        self._word = re.compile(rf'({whole})(?![^\s,;=\]])|"([^"]+)"|(;|[^\s,;=\[\]"]+)')

    def phrases(self, line: str) -> list[list[str]]:
        """The words between each `;` and the next. Names are as the scenario has them, the rest folded."""
        phrases: list[list[str]] = [[]]
        for name, in_quotes, other in self._word.findall(_folded(line)):
            if other == ";":
                phrases.append([])
            elif in_quotes:
                phrases[-1].append(Quoted(self.names.get(in_quotes, in_quotes)))
            else:
                phrases[-1].append(self.names.get(name or other, name or other))
        return [phrase for phrase in phrases if phrase]

    def is_name(self, word: str) -> bool:
        return _folded(word) in self.names


def order_keys(table: type, action: str, words: Sequence[str], details: Sequence[str]) -> dict[str, Any]:
    """`steer` and `left after 2` as `{"steer": "left", "after": 2}`, by the forms of an order."""
    values: dict[str, list[str]] = {action: []}
    key = action
    for word in words:
        # A ship may be called Power. Names keep their capitals, and may only come first.
        if fold_key(word) in details and not isinstance(word, Quoted) and (values[key] or word.islower()):
            if (key := fold_key(word)) in values:
                raise InputError(f"That has {key} twice. Give it once.")
            values[key] = []
        else:
            values[key].append(word)
    return {key: _value(table, key, words) for key, words in values.items()}


def _value(table: type, name: str, words: list[str]) -> Any:
    key = find_key(table, name)
    assert key
    if not words:
        if isinstance(key.form, Flag) or {"const": True} in key.form.schema().get("anyOf", ()):
            return True
        raise InputError(f"Something must follow {name}. {key.doc}")
    if isinstance(key.form, Table):
        inner = [each.name for each in keys_of(key.form.table)]
        if (first := fold_key(words[0])) not in inner:
            raise InputError(f"{shown(words[0])} cannot follow {name}. {suggest(first, inner)}")
        return order_keys(key.form.table, first, words[1:], inner)
    if isinstance(key.form, PlaceForm | DestinationForm) and _COLUMN_AND_ROW.fullmatch(" ".join(words)):
        return [parse_value(word, name) for word in words]
    if isinstance(key.form, ListOf):
        return [
            _scalar(key.form.entry, name, word) for word in words if word != "and" or isinstance(word, Quoted)
        ]
    return _scalar(key.form, name, " ".join(words) if words[1:] else words[0])


def _scalar(form: Form[Any], name: str, text: str) -> Any:
    if isinstance(form, Flag) and text in ("yes", "no"):
        return text == "yes"
    return str(text) if isinstance(form, Name) or isinstance(text, Quoted) else parse_value(text, name)


def typed(order: Any, actions: Sequence[str]) -> tuple[str, str]:
    """An order's action, and the words that follow it."""
    keys = {key: value for key, value in Table(type(order)).write(order).items() if key not in _WHO_AND_WHEN}
    action = next(key for key in keys if key in actions)
    return action, f"{_text(keys.pop(action))} {keyed(keys)}".strip()


def keyed(keys: Mapping[str, Any]) -> str:
    return " ".join(f"{key} {_text(value)}".strip() for key, value in keys.items())


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "" if value else "no"
    if isinstance(value, Mapping | list):
        entries = value.values() if isinstance(value, Mapping) else value
        return " ".join(map(_text, entries))
    return quoted(value) if isinstance(value, str) else str(value)


def by_action(orders: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for action, words in orders:
        grouped.setdefault(action, []).append(words)
    return grouped
