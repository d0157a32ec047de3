"""Reading one value out of a result by its dotted path, for `--of` and `[expect]` alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from des.core import limits
from des.core.errors import InputError, KeyPath
from des.core.words import fold_key, fold_name, shown, suggest
from des.files.settings import names_meant

# A file heads its tables in the singular, and a result names them in the plural.
_PLURALS = {"ship": "ships", "side": "sides", "link": "links"}


class NoSuchPath(InputError):
    """The path leads nowhere in this result."""


class NotInThisGame(NoSuchPath):
    """The path could lead somewhere in another game: to a longer list, or to a ship that came."""


def find_key(table: Mapping[str, Any], word: str) -> str | None:
    """The key of a result's table that a word names, in any letter case. None if there is none."""
    if word in table:
        return word
    for name in names_meant(word):
        if (key := next((key for key in table if fold_name(key) == name), None)) is not None:
            return key
    folded = fold_key(word)
    return next((key for key in (folded, _PLURALS.get(folded)) if key in table), None)


def read_path(result: Mapping[str, Any], path: str) -> Any:
    """The value at a path such as `ships.Hound.at.0`. Raises `NoSuchPath`, with a suggestion."""
    words = path.split(".")
    node: Any = result
    walked: KeyPath = ()
    while words:
        step, words = _step(node, words, ".".join(map(str, walked)) or "the result")
        node, walked = node[step], (*walked, step)
    return node


def _step(node: Any, words: list[str], place: str) -> tuple[str | int, list[str]]:
    """The key or the place that the path names next, and the rest of the path."""
    if isinstance(node, Mapping):
        # A name may hold dots, so the longest match wins.
        for length in range(min(len(words), limits.NAME_CHARACTERS + 1), 0, -1):
            if (key := find_key(node, ".".join(words[:length]))) is not None:
                return key, words[length:]
        error = NoSuchPath if _has_fixed_keys(node) else NotInThisGame
        raise error(f"{place} has no {shown(words[0])}. {suggest(words[0], node)}")
    if isinstance(node, Sequence) and not isinstance(node, str):
        return _place(node, words[0].strip(), place), words[1:]
    error = NotInThisGame if node is None else NoSuchPath
    raise error(f"{place} is {shown(node)}, with no {shown(words[0])} inside it. Shorten the path.")


def _has_fixed_keys(table: Mapping[str, Any]) -> bool:
    """Whether the keys are the format's own words, and not the names of ships, sides or steps."""
    words = all(key.isidentifier() and key.islower() for key in table)
    return words and not all(isinstance(entry, Mapping) for entry in table.values())


def _place(entries: Sequence[Any], word: str, place: str) -> int:
    is_number = word.isascii() and word.isdigit() and len(word) <= limits.NUMBER_CHARACTERS
    if is_number and int(word) < len(entries):
        return int(word)
    fix = f"Count from 0 to {len(entries) - 1}." if entries else "The list is empty."
    raise (NotInThisGame if is_number else NoSuchPath)(f"{place} has no entry {shown(word)}. {fix}")
