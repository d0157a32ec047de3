"""`--vary PATH=VALUES`: lists and ranges, and the grid that they span."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice
from math import prod
from typing import Any, NamedTuple

from des.core import limits
from des.core.forms import Number, from_numpy
from des.core.words import fold_key, shown
from des.files.settings import parse_value, split_at_equals
from des.files.text import refuse

_NUMBER = r"\s*([+-]?(?:[0-9]{1,15}(?:\.[0-9]{1,12})?|(?<!\.)\.[0-9]{1,12}))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?:(?::|\.\.|by|step){_NUMBER})?")
_MEANT_AS_RANGE = re.compile(r"[-+0-9. ]*\.\..*")
# A quoted string, or any one other character. An apostrophe inside a word opens no string.
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'|.""", re.DOTALL)
# Wide enough that no number of a range is rounded.
_EXACT = Context(prec=60)
_ANY_NUMBER = Number(-(10**15), 10**15)
# These keys hold a time, in which 4.1 and 4.10 differ.
_TIME_KEY = re.compile(r"(.*\.)?(cancelled|given|played)")
_EXAMPLES = "Write a list such as 20,60, or a range such as 5..9 or 9..10:0.2."


class Variation(NamedTuple):
    """A path, and the values to try there. They are as a file would give them, and yet to be checked."""

    path: str
    values: tuple[Any, ...]
    flag: str = "--vary"


class Steps(NamedTuple):
    """A range of numbers. Both ends are included, and no step is rounded: 9..9.6:0.2 ends on 9.6."""

    first: Fraction
    step: Fraction
    length: int

    def value(self, place: int) -> int | Decimal:
        above, below = (self.first + place * self.step).as_integer_ratio()
        return above if below == 1 else _EXACT.divide(above, below)


def parse_range(text: str, flag: str) -> tuple[str, Steps]:
    """`PATH=LOW..HIGH[:STEP]`, as its path and its values from the least up."""
    origin = f"{flag} {shown(text)[1:-1]}"
    path, _, entry = split_at_equals(text)
    if not (path.strip() and (match := _RANGE.fullmatch(entry))):
        refuse(origin, "this is not PATH=LOW..HIGH", f"For example: {flag} ship.Hare.max_warp=5..9:0.1")
    if Fraction(match[1]) > Fraction(match[2]) or Fraction(match[3] or 1) <= 0:
        refuse(origin, "the range does not count up", "Put the low end first, and keep any step above 0.")
    return path.strip(), _steps(path, match, origin)


def range_text(given: Any, name: str) -> str | None:
    """A range that is given in Python, as a flag would have it."""
    if given is None or isinstance(given, str):
        return given
    if not (isinstance(given, tuple | list) and len(given) in (3, 4)):
        refuse(name, "this is not (path, low, high)", 'Write ("gap", 0, 1000), with any step last.')
    numbers = (_ANY_NUMBER.checked(number, name) for number in (*given[1:], 1)[:3])
    return "{}={:f}..{:f}:{:f}".format(given[0], *(_EXACT.divide(*n.as_integer_ratio()) for n in numbers))


def variations_of(vary: Mapping[str, Any]) -> list[Variation]:
    """Values that are given in Python. Text is read as `--vary` reads it."""
    if not isinstance(vary, Mapping) or not all(isinstance(path, str) for path in vary):
        refuse("vary", "this is not a dict of paths", 'Write {"ship.Hound.max_warp": [6, 7]}.')
    return [_variation(path, values) for path, values in vary.items()]


def _variation(path: str, values: Any) -> Variation:
    if isinstance(values, str):
        return parse_variation(f"{path}={values}")
    listed = tuple(islice(values, limits.SWEEP_CELLS + 1)) if isinstance(values, Iterable) else ()
    if not 0 < len(listed) <= limits.SWEEP_CELLS:
        refuse(
            path, f"this is not a list of 1 to {limits.SWEEP_CELLS:,} values", "Write [6, 7] or range(6, 8)."
        )
    return Variation(path.strip(), tuple(map(from_numpy, listed)))


def parse_variation(text: str) -> Variation:
    origin = f"--vary {shown(text)[1:-1]}"
    path, equals, entries = split_at_equals(text)
    if not equals or not path.strip():
        refuse(origin, "this is not PATH=VALUES", "For example: --vary ship.Hound.max_warp=5..9")
    # Keyed by `repr`, because 1 equals true, and a list has no hash.
    values: dict[str, Any] = {}
    for entry in _entries(entries):
        values |= {repr(value): value for value in _values(path, entry.strip(), origin)}
        _check_size(len(values), origin)
    return Variation(path.strip(), tuple(values.values()))


def check_grid(variations: Sequence[Variation]) -> None:
    """Refuse a grid that is empty or too large, or that varies one value twice."""
    if not variations:
        refuse("--vary", "this flag is missing", "For example: --vary ship.Hound.max_warp=5..9")
    seen = set()
    for path, *_ in variations:
        if plain_path(path) in seen:
            refuse("--vary", f"{shown(path)} is varied twice", "Give all its values in one list.")
        seen.add(plain_path(path))
    _check_size(prod(len(variation.values) for variation in variations), "--vary")


def plain_path(path: str) -> str:
    """One spelling for the many that name a value."""
    return re.sub(r"^ships\.", "ship.", fold_key(path.lstrip("-")))


def _entries(text: str) -> Iterator[str]:
    """The text between commas, other than commas in brackets or quotes."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "," and depth <= 0:
            yield text[start : token.start()]
            start = token.end()
    yield text[start:]


def _values(path: str, entry: str, origin: str) -> list[Any]:
    if match := _RANGE.fullmatch(entry):
        steps = _steps(path, match, origin)
        _check_size(steps.length, origin)
        return list(map(steps.value, range(steps.length)))
    if not entry:
        refuse(origin, "a value is missing", _EXAMPLES)
    if _MEANT_AS_RANGE.fullmatch(entry):
        refuse(origin, f"{shown(entry)} is not a range", _EXAMPLES)
    value = parse_value(entry, origin)
    return [str(value) if isinstance(value, Decimal) and _TIME_KEY.fullmatch(plain_path(path)) else value]


def _steps(path: str, match: re.Match[str], origin: str) -> Steps:
    if "." in "".join(match.groups("")) and _TIME_KEY.fullmatch(plain_path(path)):
        refuse(origin, "a time is not a number", "Count in whole turns, or sweep a list such as 4.9,4.10.")
    first, last, step = Fraction(match[1]), Fraction(match[2]), Fraction(match[3] or 1)
    if step == 0 or (last - first) / step < 0:
        refuse(origin, "the range never gets to its end", "Write 5..9 to count up, or 9..5:-1 to count down.")
    return Steps(first, step, (last - first) // step + 1)


def _check_size(cells: int, origin: str) -> None:
    if cells > limits.SWEEP_CELLS:
        size = f"{cells:,}" if cells < 10**limits.NUMBER_CHARACTERS else "so many"
        message = f"a grid of {size} cells is past the limit of {limits.SWEEP_CELLS:,}"
        refuse(origin, message, "Vary fewer values, or take longer steps: 0..1000:50.")
