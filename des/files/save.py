"""Writing a scenario as a file that people can read and edit, once or after every move of a game."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from operator import is_
from os import PathLike
from pathlib import Path
from typing import Any

from attrs import has

from des.core import limits
from des.core.errors import InputError
from des.core.scenario import FORMAT, SAVED_GAME_FORMAT, Scenario, checked_scenario
from des.core.tables import Table, keys_of, with_keys
from des.core.words import fold_heading
from des.files.comments import END, TOP, Comment, commented, comments_of
from des.files.document import Document
from des.files.output import locked, replacing

_CHANGING: dict[str, Any] = {"seed": None, "played": None, "dice": (), "drawn": 0, "orders": (), "play": None}


def save(scenario: Scenario, path: str | PathLike[str]) -> None:
    """Write a scenario whole or not at all: as TOML, or as JSON if the file's name ends so."""
    data = SaveFile(Path(path)).bytes_of(checked_scenario(scenario))
    with locked(Path(path)), replacing(Path(path)) as file:
        file.write(data)


def save_as_new(scenario: Scenario, path: Path, source: Document | None = None) -> None:
    """As `save`, but whatever is there already is kept under another name."""
    with locked(path):
        SaveFile(path, source).write(scenario)


class SaveFile:
    """The file of one game, for whoever holds its lock. It has the comments of the game's `source`.

    Each save formats only what is new, so that a long game is saved as quickly as a short one.
    """

    def __init__(self, path: Path, source: Document | None = None, *, is_resumed: bool = False) -> None:
        self.path, self._is_json = path, path.suffix.lower() == ".json"
        # What the file holds, once it is this game's.
        self._written = path.read_bytes() if is_resumed and os.path.isfile(path) else None
        self._comments = comments_of(source.text) if source and not self._is_json else []
        self._fixed: str | None = None
        self._lists: dict[str, _Texts] = {}

    def write(self, scenario: Scenario) -> None:
        """The first save keeps any other file that is there. No later one writes over somebody's edit."""
        if (
            self._written is not None
            and os.path.isfile(self.path)
            and self.path.read_bytes() != self._written
        ):
            raise InputError(
                f"{self.path} has been changed by another program, so it is not written over, and that "
                "line is not taken. Stop, and open the file again."
            )
        data = self.bytes_of(scenario)
        with replacing(self.path, keep_old=self._written is None) as file:
            file.write(data)
        self._written = data

    def bytes_of(self, scenario: Scenario) -> bytes:
        text = self._json(scenario) if self._is_json else self._toml(scenario)
        most = limits.SAVED_GAME_BYTES if scenario.play else limits.FILE_BYTES
        if len(data := text.encode(errors="backslashreplace")) > most:
            message = f"the scenario is past the limit of {most:,} bytes, so it could not be read back"
            raise InputError(f"{self.path}: {message}. Shorten it.")
        return data

    def _head(self, scenario: Scenario) -> dict[str, str]:
        dice = ", ".join(self._texts("dice", scenario.dice, lambda _, face: str(face)))
        values = {
            "format": SAVED_GAME_FORMAT if scenario.play else FORMAT,
            "kind": scenario.kind,
            "title": scenario.title or None,
            "seed": scenario.seed,
            "played": scenario.played and str(scenario.played),
            "drawn": scenario.drawn or None,
        }
        head = {key: self._inline(value) for key, value in values.items() if value is not None}
        return head | ({"dice": f"[{dice}]"} if dice else {})

    def _play(self, scenario: Any) -> dict[str, str]:
        """The keys of `[play]`, with each table of a list on a line of its own."""
        texts = {}
        table: type = type(scenario.play)
        for key in keys_of(table):
            if (value := getattr(scenario.play, key.attribute)) == key.default:
                continue
            if isinstance(value, tuple) and has(type(value[0])):
                lines = ",\n  ".join(self._texts(key.name, value, lambda _, entry: self._inline(entry)))
                texts[key.name] = f"[\n  {lines}\n]"
            else:
                texts[key.name] = self._inline(value)
        return texts

    def _json(self, scenario: Any) -> str:
        if self._fixed is None:
            self._fixed = json.dumps(_fixed_keys(scenario), indent=2)[1:-1].strip()
        parts = [*(f'"{key}": {text}' for key, text in self._head(scenario).items()), self._fixed]
        if orders := self._texts("order", scenario.orders, lambda _, order: self._inline(order)):
            parts.append('"order": [\n    {}\n  ]'.format(",\n    ".join(orders)))
        if scenario.play:
            keys = ",\n".join(f'"{key}": {text}' for key, text in self._play(scenario).items())
            parts.append('"play": {{\n    {}\n  }}'.format(keys.replace("\n", "\n    ")))
        return "{{\n  {}\n}}\n".format(",\n  ".join(filter(None, parts)))

    def _toml(self, scenario: Any) -> str:
        import tomlkit

        head, orders = self._head(scenario), self._texts("order", scenario.orders, self._order)
        if self._fixed is None:
            # Where `[expect]` has been left out, its comments go with it.
            self._comments = [
                each for each in self._comments if scenario.expect or each.path[:1] != ("expect",)
            ]
            elsewhere = {TOP[0], "format", "kind", "title", *map(fold_heading, _CHANGING)}
            own = [each for each in self._comments if each.path and each.path[0] not in elsewhere]
            self._fixed = commented(tomlkit.dumps(_fixed_keys(scenario)), own)
        text = [f"{each.text}\n" for each in self._comments if each.path == TOP]
        for key, value in head.items():
            text.append(commented(f"{key} = {value}\n", [c for c in self._comments if c.path == (key,)]))
        text += ["\n" * self._fixed.startswith(("[", "#")), self._fixed, *orders]
        if scenario.play:
            text += ["\n[play]\n", *(f"{key} = {value}\n" for key, value in self._play(scenario).items())]
        if last := [f"{each.text}\n" for each in self._comments if _has_no_key(each, head, len(orders))]:
            text += ["\n", *last]
        return "".join(text)

    def _order(self, n: int, order: Any) -> str:
        keys = "".join(f"{key} = {self._inline(value)}\n" for key, value in _keys(order).items())
        own = (each for each in self._comments if each.path[:2] == ("order", n))
        return "\n" + commented(
            f"[[order]]\n{keys}", [c._replace(path=("order", 0, *c.path[2:])) for c in own]
        )

    def _inline(self, value: Any) -> str:
        value = _keys(value) if has(type(value)) else value
        if self._is_json:
            return json.dumps(value)
        if isinstance(value, Mapping):
            keys = ", ".join(f"{key} = {self._inline(entry)}" for key, entry in value.items())
            return f"{{ {keys} }}" if keys else "{}"
        if isinstance(value, list | tuple) and set(map(type, value)) != {str}:
            return f"[{', '.join(map(self._inline, value))}]"
        # JSON spells a number, a flag or strings as TOML does, but for one control character.
        return json.dumps(value, ensure_ascii=False, default=float).replace("\x7f", "\\u007f")

    def _texts(self, name: str, entries: Sequence[Any], text_of: Callable[[int, Any], str]) -> list[str]:
        return self._lists.setdefault(name, _Texts()).of(entries, text_of)


class _Texts:
    """The text of each entry of a list that, from one save to the next, has mostly just grown at its end."""

    def __init__(self) -> None:
        self._entries: Sequence[Any] = ()
        self._texts: list[str] = []

    def of(self, entries: Sequence[Any], text_of: Callable[[int, Any], str]) -> list[str]:
        kept = min(len(entries), len(self._entries))
        if all(map(is_, entries, self._entries)):
            self._texts[kept:] = (text_of(n, entries[n]) for n in range(kept, len(entries)))
        else:
            known = dict(zip(map(id, self._entries), self._texts, strict=True))
            self._texts = [known.get(id(entry)) or text_of(n, entry) for n, entry in enumerate(entries)]
        self._entries = entries
        return self._texts


def _keys(table: Any) -> dict[str, Any]:
    return Table(type(table)).write(table)


def _fixed_keys(scenario: Scenario) -> dict[str, Any]:
    """Those that play does not change."""
    return _keys(with_keys(scenario, title="", **_CHANGING))


def _has_no_key(comment: Comment, head: Mapping[str, str], orders: int) -> bool:
    """Whether it goes at the end: it stood there, or its key has gone, or is the program's own."""
    match comment.path:
        case ("order", int(n), *_):
            return n >= orders
        case (str(key), *_) if key in ("order", "title", *_CHANGING):
            return comment.path != (key,) or key not in head
    return comment.path == END
