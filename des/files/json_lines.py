"""Which line of a JSON text holds a key. The parser keeps no positions, but it can say where a value ends."""

import json
import re
from collections.abc import Iterator
from functools import cache

from des.core.errors import KeyPath
from des.core.words import fold_heading

_GAP = re.compile(r"[\s,:]*")


class JsonLines:
    def __init__(self, text: str) -> None:
        self._text = text
        self._members = cache(lambda start: {fold_heading(name): at for name, *at in _members(text, start)})

    def find(self, path: KeyPath) -> int:
        """The key's line. For a key that is missing, the line of the nearest table round it."""
        key, value = 0, _skip(self._text, 0)
        for part in map(fold_heading, path):
            if part not in self._members(value):
                break
            key, value = self._members(value)[part]
        return self._text.count("\n", 0, key) + 1


def repeated_key(text: str) -> tuple[str, int]:
    """The first key that an object gives twice, and its line."""
    name, at = next(_repeats(text, _skip(text, 0)))
    return str(name), text.count("\n", 0, at) + 1


def _repeats(text: str, start: int) -> Iterator[tuple[str | int, int]]:
    seen = set()
    for name, key, value in _members(text, start):
        if name in seen:
            yield name, key
        seen.add(name)
        yield from _repeats(text, value)


def _members(text: str, start: int) -> Iterator[tuple[str | int, int, int]]:
    """Each key of the object there, or each place of the list, with where it and its value start."""
    if text[start] not in "[{":
        return
    read, at, place = json.JSONDecoder().raw_decode, _skip(text, start + 1), 0
    while text[at] not in "]}":
        name, end = read(text, at) if text[start] == "{" else (place, at)
        yield name, at, (value := _skip(text, end))
        at, place = _skip(text, read(text, value)[1]), place + 1


def _skip(text: str, at: int) -> int:
    return at + len(_GAP.match(text, at)[0])  # type: ignore[index]
