"""`--set PATH=VALUE`: edits to a document before it is checked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from des.core import limits
from des.core.errors import KeyPath, Problem, ScenarioError
from des.core.forms import Form, ListOf
from des.core.tables import Table, find_key
from des.core.words import fold_name, shown, suggest
from des.files.document import Document, folded_path, spelling


class Setting(NamedTuple):
    """A dotted path, the value for it, and how a message should name the edit."""

    path: str
    value: Any
    origin: str


def parse_setting(text: str) -> Setting:
    path, equals, value = text.partition("=")
    origin = f"--set {shown(text)[1:-1]}"
    if not equals or not path.strip():
        fix = "For example: --set ship.Hound.max_warp=7"
        raise ScenarioError([Problem((), "this is not PATH=VALUE", fix, origin)])
    return Setting(path.strip(), parse_value(value, origin), origin)


def parse_value(text: str, origin: str) -> Any:
    """A value as TOML would read it. A shell strips quotes, so anything else is taken as text."""
    from des.files.syntax import check_size, parse

    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    check_size(text, origin)
    try:
        table = parse(f"value = {text}", origin)
    except ScenarioError:
        return text
    return table["value"] if len(table) == 1 and "#" not in text else text


def apply(document: Document, scenario: type, setting: Setting) -> Problem | None:
    """Make the edit, or say why its path leads nowhere. A bad key or value is left for the check to find."""
    words = setting.path.split(".")
    if len(words) > limits.NESTING:
        return Problem((), f"nested past the limit of {limits.NESTING}", "Shorten the path.", setting.origin)
    node: Any = document.data
    form: Form[Any] | None = Table(scenario)
    path: KeyPath = ()
    while True:
        slot: str | int | None
        if isinstance(node, list):
            slot, words = _find_entry(node, words)
            if slot is None:
                message = f"{'.'.join(map(str, path))} has no entry {shown(words[0])}"
                return Problem((), message, _entry_fix(node, words[0]), setting.origin)
            path, form = (*path, slot), form.entry if isinstance(form, ListOf) else None
        elif isinstance(node, dict):
            word, *words = words
            key = find_key(form.table, word) if isinstance(form, Table) else None
            name = key.name if key else word
            slot = spelling(node, name, key.attribute if key else word) or name
            path, form = (*path, name), key.form if key else None
            if words and slot not in node:
                node[slot] = [] if isinstance(form, ListOf) else {}
                if key is None:
                    document.origins[folded_path(path)] = setting.origin
        else:
            message = f"{'.'.join(map(str, path))} holds one value, with nothing inside it"
            return Problem((), message, "Shorten the path.", setting.origin)
        if not words:
            node[slot] = setting.value
            document.origins[folded_path(path)] = setting.origin
            return None
        node = node[slot]


def _name(entry: Any) -> str | None:
    name = entry.get(spelling(entry, "name")) if isinstance(entry, Mapping) else None
    return name if isinstance(name, str) else None


def _find_entry(entries: list[Any], words: list[str]) -> tuple[int | None, list[str]]:
    """The entry that the path names, by its name (which may hold dots) or its place from 0, and the rest."""
    places = {fold_name(name): n for n, entry in enumerate(entries) if (name := _name(entry))}
    for length in range(len(words), 0, -1):
        if (place := places.get(fold_name(".".join(words[:length]).strip("\"'")))) is not None:
            return place, words[length:]
    if words[0] in map(str, range(len(entries))):
        return int(words[0]), words[1:]
    return None, words


def _entry_fix(entries: list[Any], word: str) -> str:
    names = [name for entry in entries if (name := _name(entry))]
    return suggest(word, names) if names or not entries else f"Count from 0 to {len(entries) - 1}."
