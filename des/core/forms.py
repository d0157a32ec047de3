"""The forms that a scenario's values take.

A form reads a value strictly, writes it back, and describes it in JSON Schema. It accepts what it has
already read, so one form checks a file, a flag and a value built in code.
"""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, Generic, TypeVar

from des.core import limits
from des.core.clock import Moment
from des.core.errors import KeyPath, Problem, ScenarioError, stop_if_flooded
from des.core.words import fold_key, shown, suggest

T = TypeVar("T")

_NUMERAL = re.compile(r"\s*[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]{1,15})?\s*")
_DIGITS = re.compile(r"[0-9\s./+-]+")
_TOO_LONG = f"the number is past the limit of {limits.NUMBER_CHARACTERS} characters", "Write a shorter one."
# "2/3", "1 1/2", "1-1/2" and ".5".
_RATIO = re.compile(r"\s*(?:(?:([0-9]+)[ -]+|(-)|\+)?([0-9]+)\s*/\s*(0*[1-9][0-9]*)|(\.[0-9]+))\s*")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_TIME = re.compile(r"\s*0*([1-9][0-9]{0,8})(?:\.([0-9]{1,9}))?\s*")


class InvalidValue(Exception):
    """A value does not fit its form. The arguments are what is wrong, and the fix."""


class Form(Generic[T]):
    """What one value may be. A simple form defines `parse`; one that holds others defines `read`."""

    # Takes the place of a bad value, so that the rest of the file can still be checked.
    stand_in: Any = None

    def parse(self, raw: Any) -> T:
        raise NotImplementedError

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> T:
        try:
            return self.parse(from_numpy(raw))
        except InvalidValue as invalid:
            problems.append(Problem(path, *invalid.args))
            stop_if_flooded(problems)
            stand_in: T = self.stand_in
            return stand_in

    def checked(self, raw: Any, name: str) -> T:
        """The value of a function's argument. A bad one raises `ScenarioError`."""
        problems: list[Problem] = []
        value = self.read(raw, (name,), problems)
        if problems:
            raise ScenarioError(problems)
        return value

    def write(self, value: T) -> Any:
        """The value as TOML and JSON can both hold it."""
        return value

    def schema(self) -> dict[str, Any]:
        raise NotImplementedError


def from_numpy(raw: Any) -> Any:
    """A NumPy number or array as Python's own. Anything else is left as it is."""
    if not hasattr(raw, "tolist"):
        return raw
    if getattr(raw, "ndim", 1):
        return list(map(from_numpy, raw))
    # By way of its text, or a float32 of 9.6 would be 9.600000381.
    return float(str(raw)) if isinstance(raw.tolist(), float) else raw.tolist()


def exact(raw: Any, wanted: str = "a number") -> Fraction:
    """A number with nothing lost. Its size is checked first: 1e999999999 would fill the memory."""
    raw = from_numpy(raw)
    if isinstance(raw, str) and _DIGITS.fullmatch(raw) and len(raw) > 2 * limits.NUMBER_CHARACTERS:
        raise InvalidValue(*_TOO_LONG)
    if isinstance(raw, str) and _NUMERAL.fullmatch(raw):
        # Removing the quotes is no fix for a number that is past a limit.
        exact(Decimal(raw))
        raise InvalidValue(f"{shown(raw)} is text, not {wanted}", "Remove the quotes.")
    if isinstance(raw, float):
        raw = Decimal(repr(raw))
    if isinstance(raw, bool) or not isinstance(raw, int | Decimal | Fraction):
        raise InvalidValue(f"{shown(raw)} is not {wanted}", f"Write {wanted}.")
    if isinstance(raw, Decimal):
        if not raw.is_finite():
            raise InvalidValue(f"{shown(raw)} is not a finite number", f"Write {wanted}.")
        if abs(raw.adjusted()) > limits.EXPONENT:
            raise InvalidValue(
                f"{shown(raw)} is past the limit of {limits.EXPONENT} on exponents", "Write a plainer number."
            )
    number = Fraction(raw)
    if max(abs(number.numerator), number.denominator) >= 10**limits.NUMBER_CHARACTERS:
        raise InvalidValue(*_TOO_LONG)
    return number


def spelt_number(raw: Any) -> Any:
    """The number in a text that no file could hold bare, such as "1 1/2" or "⅔". Anything else is left."""
    if not isinstance(raw, str) or len(raw) > 2 * limits.NUMBER_CHARACTERS:
        return raw
    text = _VULGAR.sub(lambda glyph: " " + unicodedata.normalize("NFKC", glyph[0]), raw).replace("⁄", "/")
    if not (match := _RATIO.fullmatch(text)):
        return raw
    whole, minus, above, below, point = match.groups()
    return Decimal(point) if point else int(whole or 0) + Fraction(f"{minus or ''}{above}/{below}")


def _check_range(raw: Any, number: int | Fraction, low: int, high: int) -> None:
    if not low <= number <= high:
        problem = f"is past the limit of {high:,}" if number > high else f"is below {low:,}"
        raise InvalidValue(f"{shown(raw)} {problem}", f"Use {low:,} to {high:,}.")


class Whole(Form[int]):
    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self.stand_in = min(max(low, 0), high)

    def parse(self, raw: Any) -> int:
        number = raw if type(raw) is int else exact(raw, "a whole number")
        if number.denominator != 1:
            raise InvalidValue(f"{shown(raw)} is not a whole number", "Round it the way you mean.")
        _check_range(raw, number, self.low, self.high)
        return int(number)

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


class Number(Form[Fraction]):
    """An exact number: 6, 9.6, "2/3" or "1 1/2". With `above`, the low end itself is ruled out."""

    def __init__(self, low: int, high: int, *, above: bool = False) -> None:
        self.low, self.high, self.above = low, high, above
        self.stand_in = Fraction(high if above else low)

    def parse(self, raw: Any) -> Fraction:
        number = exact(spelt_number(raw))
        if self.above and number <= self.low:
            raise InvalidValue(
                f"{shown(raw)} is not above {self.low}", 'Use a number such as 1, 0.5 or "2/3".'
            )
        _check_range(raw, number, self.low, self.high)
        return number

    def write(self, value: Fraction) -> int | float | str:
        if value.denominator == 1:
            return value.numerator
        return float(value) if Fraction(repr(float(value))) == value else str(value)

    def schema(self) -> dict[str, Any]:
        low = "exclusiveMinimum" if self.above else "minimum"
        return {
            "anyOf": [
                {"type": "number", low: self.low, "maximum": self.high},
                {"type": "string", "pattern": f"^{_RATIO.pattern}$"},
            ]
        }


class Flag(Form[bool]):
    stand_in = False

    def parse(self, raw: Any) -> bool:
        if not isinstance(raw, bool):
            raise InvalidValue(f"{shown(raw)} is not true or false", "Write true or false, with no quotes.")
        return raw

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Text(Form[str]):
    stand_in = ""
    longest = limits.TEXT_CHARACTERS

    def parse(self, raw: Any) -> str:
        if not isinstance(raw, str):
            raise InvalidValue(f"{shown(raw)} is not text", "Write it in quotes.")
        if len(raw) > self.longest:
            raise InvalidValue(
                f"{len(raw):,} characters is past the limit of {self.longest:,}", "Shorten it."
            )
        if any("\ud800" <= character <= "\udfff" for character in raw):
            raise InvalidValue("the text holds half of a character", "Type it again.")
        return raw

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.longest}


class Name(Text):
    """What a ship or a side is called. Match names with `fold_name`."""

    longest = limits.NAME_CHARACTERS

    def parse(self, raw: Any) -> str:
        if name := super().parse(raw).strip():
            return name
        raise InvalidValue("the name is empty", "Give a name.")

    def schema(self) -> dict[str, Any]:
        return {**super().schema(), "minLength": 1}


class Word(Form[Any]):
    """One of a few words, in any letter case."""

    def __init__(self, *choices: str) -> None:
        self.choices = {fold_key(choice): choice for choice in choices}
        self.stand_in = choices[0]

    def parse(self, raw: Any) -> str:
        if isinstance(raw, str) and fold_key(raw) in self.choices:
            return self.choices[fold_key(raw)]
        fix = partial(suggest, raw if isinstance(raw, str) else "", dict.fromkeys(self.choices.values()))
        raise InvalidValue(f"{shown(raw)} is not one of the choices", fix)

    def schema(self) -> dict[str, Any]:
        return {"enum": list(self.choices.values())}


class ListOf(Form[tuple[T, ...]]):
    stand_in = ()

    def __init__(self, entry: Form[T], most: int, least: int = 0) -> None:
        self.entry, self.most, self.least = entry, most, least

    def parse(self, raw: Any) -> tuple[Any, ...]:
        if isinstance(raw, Mapping) and isinstance(self.entry.stand_in, Mapping):
            raise InvalidValue(
                "this is one table, not a list of them", "Head each with double brackets: [[...]]."
            )
        if not isinstance(raw, list | tuple):
            raise InvalidValue(f"{shown(raw)} is not a list", "Write the entries in square brackets.")
        if len(raw) > self.most:
            raise InvalidValue(f"a list of {len(raw):,} is past the limit of {self.most:,}", "Shorten it.")
        if len(raw) < self.least:
            raise InvalidValue(f"a list of {len(raw)} is too short", f"Give at least {self.least}.")
        return tuple(raw)

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> tuple[T, ...]:
        entries = super().read(raw, path, problems)
        return tuple(self.entry.read(entry, (*path, n), problems) for n, entry in enumerate(entries))

    def write(self, value: tuple[T, ...]) -> list[Any]:
        return [self.entry.write(entry) for entry in value]

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.entry.schema(), "minItems": self.least, "maxItems": self.most}


class Face(Whole):
    """A die as it was rolled at the table. Percentile dice may keep their leading zero: "02"."""

    def parse(self, raw: Any) -> int:
        written = isinstance(raw, str) and re.fullmatch(r"[0-9]{1,2}", raw.strip())
        face = int(raw) if written else raw
        if type(face) is int and not self.low <= face <= self.high:
            raise InvalidValue(f"no die here shows {shown(face)}", f"Use {self.low} to {self.high}.")
        return super().parse(face)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), {"type": "string", "pattern": "^[0-9]{1,2}$"}]}


class Time(Form[Moment]):
    """An impulse of a game, written "4.12". A turn alone is its last impulse."""

    stand_in = Moment(1, 1)

    def __init__(self, per_turn: int, *, may_be_start: bool = False) -> None:
        self.per_turn, self.may_be_start = per_turn, may_be_start

    def parse(self, raw: Any) -> Moment:
        if isinstance(raw := from_numpy(raw), float):
            raise InvalidValue(
                f"{shown(raw)} is a number, in which 4.1 and 4.10 are one", "Put it in quotes."
            )
        text = (
            ".".join(shown(part) for part in raw) if isinstance(raw, tuple | list) else shown(raw).strip('"')
        )
        match = _TIME.fullmatch(text)
        if not match or not (self.may_be_start or int(match[2] or 1)):
            fix = 'Write "4.12" for turn 4, impulse 12. Both count from 1.'
            raise InvalidValue(f"{shown(text)} is not a time", fix)
        if int(match[2] or 1) > self.per_turn:
            raise InvalidValue(
                f"a turn has {self.per_turn} parts", f"Give 1 to {self.per_turn} after the dot."
            )
        return Moment(int(match[1]), int(match[2] or self.per_turn))

    def write(self, value: Moment) -> str:
        return str(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^{_TIME.pattern}$"}


class FreeTable(Form[dict[str, Any]]):
    """A table whose keys are the user's to choose, holding anything that JSON can."""

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> dict[str, Any]:
        if not isinstance(raw, Mapping):
            problems.append(Problem(path, f"{shown(raw)} is not a table", "Write key = value lines."))
            return {}
        return {str(key): self._entry(entry, (*path, str(key)), problems) for key, entry in raw.items()}

    def _entry(self, raw: Any, path: KeyPath, problems: list[Problem]) -> Any:
        if len(path) > limits.NESTING:
            problems.append(Problem(path, f"nested past the limit of {limits.NESTING}", "Flatten it."))
            return None
        raw = from_numpy(raw)
        if isinstance(raw, Mapping):
            return self.read(raw, path, problems)
        if isinstance(raw, list | tuple):
            return [self._entry(entry, (*path, n), problems) for n, entry in enumerate(raw)]
        if raw is None or isinstance(raw, bool) or (type(raw) is int and abs(raw) <= limits.SEED):
            return raw
        if isinstance(raw, str):
            return Text().read(raw, path, problems)
        number = Number(-limits.SEED, limits.SEED)
        return number.write(number.read(raw, path, problems))

    def schema(self) -> dict[str, Any]:
        return {"type": "object"}
