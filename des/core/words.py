"""Matching the words that users type, and putting values into sentences."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from des.core import limits

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_DASH = re.compile(r"[\-\u2010-\u2015\u2212]")
# Control codes, line breaks, and the marks that reorder the text round them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_SHOWN_CHARACTERS = 40
_LISTED_CHOICES = 12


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


def fold_heading(part: str | int) -> str | int:
    """One step of a path to a key, for matching. A list of tables may be headed in the plural: [[ships]]."""
    return fold_key(part).removesuffix("s") if isinstance(part, str) else part


def is_blank(raw: object) -> bool:
    """Whether this is how a ship chart says that there is none."""
    return isinstance(raw, str) and plain_dashes(raw).casefold() in ("-", "--", "na", "n/a", "none")


def plain_dashes(text: str) -> str:
    """Undo a word processor's work on a range such as 5-6."""
    return "-".join(part.strip() for part in _DASH.split(text))


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that the word was most likely meant to be."""
    from rapidfuzz import fuzz, process

    word = word[: limits.NAME_CHARACTERS]
    match = process.extractOne(
        word, list(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60
    )
    return match[0] if match else None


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


def printable(text: str) -> str:
    """One line that a terminal or an XML file can only show: a control code is spelt out, as `\\x1b`."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
