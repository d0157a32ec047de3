"""Matching the words that users type, and putting values into sentences."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest

from des.core import limits

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_DASH = re.compile(r"[\-\u2010-\u2015\u2212]")
_SHOWN_CHARACTERS = 40
_LISTED_CHOICES = 12
_COMPARED_CHARACTERS = 32
_COMPARED_CHOICES = 8


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """A name without its letter case or stray spaces, for matching."""
    # Normalising a long run of accents takes time by the square, and no name is that long.
    if len(name) <= limits.TEXT_CHARACTERS:
        name = unicodedata.normalize("NFC", name)
    return " ".join(name.casefold().split())


@lru_cache(maxsize=4096)
def fold_key(key: str) -> str:
    """A key or a word as the format spells it: `Max-Defense` is `max_defence`."""
    folded = _SEPARATORS.sub("_", key.strip().casefold())
    return folded.replace("defense", "defence").replace("offense", "offence")


def plain_dashes(text: str) -> str:
    """Undo a word processor's work on a range such as 5-6."""
    return "-".join(part.strip() for part in _DASH.split(text))


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that the word was most likely meant to be."""
    from difflib import get_close_matches

    # difflib is slow on long or many words, so it sees only the starts of the few that share most with this.
    word = word[: limits.NAME_CHARACTERS].casefold()
    pieces = _pieces(word)
    likely = nlargest(_COMPARED_CHOICES, choices, key=lambda choice: len(pieces & _pieces(choice)))
    starts = {choice.casefold()[:_COMPARED_CHARACTERS]: choice for choice in reversed(likely)}
    matches = get_close_matches(word[:_COMPARED_CHARACTERS], starts, n=1)
    return starts[matches[0]] if matches else None


@lru_cache(maxsize=4096)
def _pieces(word: str) -> frozenset[str]:
    """Its letters and its pairs of letters, with its two ends marked."""
    word = f"^{word[: limits.NAME_CHARACTERS].casefold()}$"
    return frozenset(word) | {word[n : n + 2] for n in range(len(word))}


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or else lists them."""
    choices = list(choices)
    if match := nearest(word, choices):
        return f'Did you mean "{match}"?'
    if not choices:
        return "There are none to choose from."
    more = ", ..." if len(choices) > _LISTED_CHOICES else "."
    return f"Choose from: {', '.join(choices[:_LISTED_CHOICES])}{more}"


def shown(value: object) -> str:
    """A user's value as a message quotes it: short, and spelt as in a file."""
    if isinstance(value, bool):
        return str(value).lower()
    if value is None:
        return "null"
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) >= 10**_SHOWN_CHARACTERS:
        return "a huge number"
    text = cut(str(value), _SHOWN_CHARACTERS)
    return f'"{text}"' if isinstance(value, str) else text


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 hex`, `1,200 hexes`."""
    if number != 1:
        noun = plural or noun + ("es" if noun.endswith(("x", "s")) else "s")
    return f"{number:,} {noun}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
