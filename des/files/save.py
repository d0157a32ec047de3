"""Writing a scenario as a file that people can read and edit, once or after every move of a game."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any
from zlib import crc32

from des.core import limits
from des.core.errors import InputError
from des.core.scenario import Scenario, checked_scenario
from des.core.tables import Table, with_keys
from des.files.output import write_text

_NOTES_HEAD = "# Kept by `des play`, for undo: "
_NOTES = re.compile(rf"^{_NOTES_HEAD}(\w+) (.*)\n?", re.MULTILINE)


def save(scenario: Scenario, path: str | PathLike[str]) -> None:
    """Write a scenario whole or not at all: as TOML, or as JSON if the file's name ends so."""
    path, data = Path(path), checked_scenario(scenario).to_dict()
    _write(path, json.dumps(data, indent=2) + "\n" if _is_json(path) else _toml(data))


class SaveFile:
    """The file of a game in play. Each save formats only the dice and the orders that are new.

    It also keeps a line of notes that is no part of the scenario: a comment, or for JSON a file beside it.
    """

    def __init__(self, scenario: Scenario, path: Path) -> None:
        self.path = path
        fixed = with_keys(
            scenario, seed=None, dice=(), drawn=0, played=None, orders=(), expect=None, play=None
        ).to_dict()
        head = {key: fixed.pop(key) for key in ("format", "kind", "title") if key in fixed}
        text_of: Callable[[Any], str] = _json_keys if _is_json(path) else _toml
        self._head, self._body = text_of(head), text_of(fixed)
        self._dice = _GrowingText(str, ", ")
        self._orders = _GrowingText(self._order, ",\n    " if _is_json(path) else "")

    def write(self, history: Mapping[str, Any], notes: str) -> None:
        """`history` has the keys of the scenario that change in play."""
        played, dice = history["played"], self._dice.of(history["dice"])
        values = {
            "seed": str(history["seed"]),
            "played": played and f'"{played}"',
            "dice": dice and f"[{dice}]",
            "drawn": history["drawn"],
        }
        line = '  "{}": {},\n' if _is_json(self.path) else "{} = {}\n"
        keys = "".join(line.format(key, value) for key, value in values.items() if value)
        text, orders = self._head + keys + self._body, self._orders.of(history["orders"])
        if _is_json(self.path):
            text = f'{{\n{text}  "order": [\n    {orders}\n  ]\n}}\n'
            _write(self.path, text)
            write_text(_notes_file(self.path), _notes_line(text, notes))
        else:
            text += f"{orders}\n"
            _write(self.path, text + _notes_line(text, notes))

    def _order(self, order: Any) -> str:
        keys = Table(type(order)).write(order)
        return json.dumps(keys) if _is_json(self.path) else "\n" + _toml({"order": [keys]})


class _GrowingText:
    """The text of a list that, from one call to the next, has mostly just grown at its end."""

    def __init__(self, text_of: Callable[[Any], str], separator: str) -> None:
        self._text_of, self._separator = text_of, separator
        self._entries: Sequence[Any] = ()
        self._texts: list[str] = []

    def of(self, entries: Sequence[Any]) -> str:
        shared = min(len(entries), len(self._entries))
        kept = shared if entries[:shared] == self._entries[:shared] else 0
        self._texts[kept:] = map(self._text_of, entries[kept:])
        self._entries = entries
        return self._separator.join(self._texts)


def read_notes(path: Path) -> str | None:
    """A `SaveFile`'s notes. They are empty if it has been edited since, and None for any other file."""
    text = _read(path)
    if not (match := _NOTES.search(_read(_notes_file(path)) if _is_json(path) else text)):
        return None
    return match[2] if match[0] == _notes_line(text.replace(match[0], ""), match[2]) else ""


def set_aside(path: Path) -> Path | None:
    """Rename a file that a new game would be saved over. This returns its new name, if there was one."""
    if not (os.path.isfile(path) and path.stat().st_size):
        return None
    names = (path.with_name(f"{path.name}.old{n if n > 1 else ''}") for n in count(1))
    return Path(os.path.realpath(path)).rename(next(name for name in names if not os.path.lexists(name)))


def _notes_line(text: str, notes: str) -> str:
    """The checksum shows whether the notes still belong to this text."""
    return f"{_NOTES_HEAD}{crc32((text + notes).encode()):x} {notes}\n"


def _notes_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.notes")


def _read(path: Path) -> str:
    if not os.path.isfile(path):
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(limits.FILE_BYTES)


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _json_keys(data: Mapping[str, Any]) -> str:
    return "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in data.items())


def _toml(data: Mapping[str, Any]) -> str:
    import tomlkit

    return tomlkit.dumps(data)


def _write(path: Path, text: str) -> None:
    if len(text.encode()) > limits.FILE_BYTES:
        limit = f"the limit of {limits.FILE_BYTES:,} bytes"
        raise InputError(f"{path}: the scenario is past {limit}, so it could not be read back. Shorten it.")
    write_text(path, text)
