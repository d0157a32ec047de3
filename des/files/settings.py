"""`--set PATH=VALUE`: edits to a document before it is checked."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from des.core import limits
from des.core.errors import InputError, KeyPath, Problem, ScenarioError
from des.core.forms import Form, InvalidValue, ListOf, from_numpy
from des.core.tables import Table, find_key, keys_of
from des.core.words import cut, fold_name, shown, suggest
from des.files.document import Document, Setting, copied, folded_path, spelling, take, value_in
from des.files.text import refuse

# A name in quotes may hold an equals sign.
_PATH = re.compile(r"""(?:\."[^"]*"(?=\.)|\.'[^']*'(?=\.)|[^=])*+""")


def split_at_equals(text: str) -> tuple[str, str, str]:
    """`PATH=VALUE`, as `str.partition` would give it."""
    end = _PATH.match(text).end()  # type: ignore[union-attr]
    return text[:end], text[end : end + 1], text[end + 1 :]


def parse_setting(text: str) -> Setting:
    path, equals, value = split_at_equals(text)
    origin = f"--set {cut(text, limits.TEXT_CHARACTERS)}"
    if not equals or not path.strip():
        refuse(origin, "this is not PATH=VALUE", "For example: --set ship.Hound.max_warp=7")
    return Setting(path.strip(), parse_value(value, origin), origin)


def settings_of(changes: Mapping[str, Any] | None) -> list[Setting]:
    """Edits that are given in Python, as `{path: value}`."""
    if not (changes is None or (isinstance(changes, Mapping) and all(isinstance(p, str) for p in changes))):
        raise InputError('set: give each path its value, as in {"ship.Hound.max_warp": 7}.')
    return [Setting(path.strip(), from_numpy(value), path) for path, value in (changes or {}).items()]


def refuse_unknown(keywords: Iterable[str], known: Collection[str]) -> None:
    """For a function whose keywords are the flags of a command."""
    for word in keywords:
        if word not in known:
            raise TypeError(f"there is no keyword {shown(word)}. {suggest(word, known)}")


def parse_value(text: str, origin: str) -> Any:
    """A value as TOML would read it. A shell strips quotes, so anything else is taken as text."""
    from des.files.syntax import parse

    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        table = parse(f"value = {text}", origin)
    except ScenarioError as error:
        if "past the limit" in error.problems[0].message:
            raise ScenarioError(evolve(each, line=None) for each in error.problems) from None
        return text
    return table["value"] if len(table) == 1 and "#" not in text else text


def apply(document: Document, scenario: type, setting: Setting) -> Problem | None:
    """Make the edit, or else change nothing and say why its path leads nowhere.

    A bad last key or a bad value is left for the check to find.
    """
    try:
        route = list(_route(document.data, Table(scenario), setting.path.split(".")))
    except InvalidValue as invalid:
        message, fix = invalid.args
        return Problem((), message, fix, setting.origin, about_key=True)
    node: Any = document.data
    path: KeyPath = ()
    for slot, name, _ in route[:-1]:
        path = (*path, name)
        if isinstance(node, dict) and slot not in node:
            node[slot] = {}
            document.origins[folded_path(path)] = setting.origin
        node = node[slot]
    slot, name, twin = route[-1]
    if twin:
        take(node, twin)
    node[slot] = copied(setting.value)
    document.origins[folded_path((*path, name))] = setting.origin
    return None


class _Step(NamedTuple):
    """A step of a path: as the document spells it, and as the format does."""

    slot: str | int
    name: str | int
    twin: str | None


def _route(node: Any, form: Form[Any] | None, words: list[str]) -> Iterator[_Step]:
    if len(words) > limits.NESTING:
        raise InvalidValue(f"nested past the limit of {limits.NESTING}", "Shorten the path.")
    walked = ""
    while words:
        slot: str | int | None
        name: str | int
        key = None
        if isinstance(node, list):
            slot, words = _find_entry(node, words)
            if slot is None:
                raise InvalidValue(f"{walked} has no entry {shown(words[0])}", _entry_fix(node, words[0]))
            name, node, form = slot, node[slot], form.entry if isinstance(form, ListOf) else None
        elif isinstance(node, dict):
            word, *words = words
            key = find_key(form.table, word) if isinstance(form, Table) else None
            name = key.name if key else word
            slot = spelling(node, name, key.attribute if key else word)
            if words and slot not in node and key is None and isinstance(form, Table):
                fix = suggest(word, [key.name for key in keys_of(form.table)])
                raise InvalidValue(f"{walked or 'the scenario'} has no {shown(word)}", fix)
            form = key.form if key else None
            node = node.get(slot, [] if isinstance(form, ListOf) else {})
        else:
            raise InvalidValue(f"{walked} holds one value, with nothing inside it", "Shorten the path.")
        walked = f"{walked}.{name}".lstrip(".")
        yield _Step(slot, name, key.twin if key else None)


def name_of(entry: Any) -> str | None:
    return name if isinstance(name := value_in(entry, "name"), str) else None


def names_meant(written: str) -> tuple[str, str]:
    """Folded, a name in a path may be just as written, or may be in quotes."""
    return fold_name(written), fold_name(re.sub(r"""^(["'])(.*)\1$""", r"\2", written))


def _find_entry(entries: list[Any], words: list[str]) -> tuple[int | None, list[str]]:
    """The entry that the path names, by its name (which may hold dots) or its place from 0, and the rest."""
    places = {fold_name(name): n for n, entry in enumerate(entries) if (name := name_of(entry))}
    for length in range(len(words), 0, -1):
        for name in names_meant(".".join(words[:length])):
            if name in places:
                return places[name], words[length:]
    if re.fullmatch("[0-9]{1,9}", words[0]) and int(words[0]) < len(entries):
        return int(words[0]), words[1:]
    return None, words


def _entry_fix(entries: list[Any], word: str) -> str:
    names = [name for entry in entries if (name := name_of(entry))]
    return suggest(word, names) if names or not entries else f"Count from 0 to {len(entries) - 1}."
