"""The forms of value that only a flight scenario has."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from des.core import limits
from des.core.errors import KeyPath, Problem
from des.core.forms import Form, InvalidValue, ListOf, Name, Number, Whole, Word
from des.core.tables import Table
from des.core.words import fold_key, is_blank, plain_dashes, shown
from des.flight.geometry.hexes import FACINGS, Place

T = TypeVar("T")

WARP = Number(0, limits.WARP)
SPEED = Whole(-limits.SPEED, limits.SPEED)
HEXES = Whole(0, limits.SPEED)
RANGE = Whole(0, limits.COORDINATE)
POINTS = Whole(0, limits.POINTS)
PILOT = "pilot"
NO_PILOT = NO_RATING = "none"

_COORDINATE = Whole(-limits.COORDINATE, limits.COORDINATE)
_MAP_NUMBER = "[0-9]{4}"
_WITH_FACING = f"({_MAP_NUMBER})(?:[ ,/-]*([A-Fa-f])|[ ,/-]+([1-6]))"
_BLANKS = ["none", "-", "NA", "N/A"]
_RATING = r"([1-6])(?:-6|\+)?"
_BAND = "([0-9]{1,13})(?:-([0-9]{1,13}))?"


class PlaceForm(Form[Place]):
    stand_in = Place(0, 0)
    _pattern = _MAP_NUMBER

    def parse(self, raw: Any) -> Place:
        # A flag's value has no quotes, so 1402 comes as a number.
        text = shown(raw) if type(raw) is int else raw
        if isinstance(text, str) and (place := map_number(text.strip())):
            return place
        if isinstance(raw, list | tuple) and len(raw) == 2:
            return Place(*map(_COORDINATE.parse, raw))
        if isinstance(raw, str) and re.fullmatch(_WITH_FACING, raw.strip()):
            raise InvalidValue(f"{shown(raw)} has a facing, and only a ship has one", "Give the hex alone.")
        raise InvalidValue(
            f"{shown(raw)} is not a hex", 'Write [column, row], or a map number in quotes: "1015".'
        )

    def write(self, value: Place) -> list[int]:
        return list(value)

    def schema(self) -> dict[str, Any]:
        pair, number = ListOf(_COORDINATE, 2, 2).schema(), Whole(1000, 9999).schema()
        return {"anyOf": [pair, number, {"type": "string", "pattern": f"^({self._pattern})$"}]}


class DestinationForm(Form[Place | str]):
    """A hex, or a ship's name. A map number stays text, since a ship may be called "1701"."""

    stand_in = ""

    def parse(self, raw: Any) -> Place | str:
        return Name().parse(raw) if isinstance(raw, str) else PlaceForm().parse(raw)

    def write(self, value: Place | str) -> Any:
        return value if isinstance(value, str) else list(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [PlaceForm().schema(), Name().schema()]}


def map_number(text: str) -> Place | None:
    """The hex that four digits stand for, such as 1015."""
    return Place(int(text[:2]), int(text[2:])) if re.fullmatch(_MAP_NUMBER, text) else None


class FacingForm(Word):
    """A to F, which some maps number 1 to 6."""

    def __init__(self) -> None:
        super().__init__(*FACINGS)
        self.choices |= {str(n): facing for n, facing in enumerate(FACINGS, 1)}

    def parse(self, raw: Any) -> str:
        try:
            return super().parse(shown(raw) if type(raw) is int else raw)
        except InvalidValue:
            raise InvalidValue(f"{shown(raw)} is not a facing", "Write A to F, or 1 to 6.") from None

    def schema(self) -> dict[str, Any]:
        return {"enum": [*FACINGS, *range(1, len(FACINGS) + 1)]}


class FacedPlace(Place):
    """A hex that was written with a facing, until its ship takes that for its own."""

    facing: str


class StartForm(PlaceForm):
    """Where a ship starts. A scenario card gives the facing with the hex: "1402C"."""

    _pattern = f"{_MAP_NUMBER}|{_WITH_FACING}"

    def parse(self, raw: Any) -> Place:
        if not (isinstance(raw, str) and (match := re.fullmatch(_WITH_FACING, raw.strip()))):
            return super().parse(raw)
        place = FacedPlace(*super().parse(match[1]))
        place.facing = FacingForm().parse(match[2] or match[3])
        return place


class OrBlank(Form[T]):
    """A value that a ship chart may leave as "-" or "NA"."""

    def __init__(self, form: Form[T], blank: T) -> None:
        self.form, self.blank, self.stand_in = form, blank, form.stand_in

    def parse(self, raw: Any) -> T:
        return self.blank if is_blank(raw) else self.form.parse(raw)

    def write(self, value: T) -> Any:
        return self.form.write(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.form.schema(), {"enum": _BLANKS}]}


class RatingForm(Form[int | None]):
    """A breakdown rating: the least face that breaks down, or None for a ship that never rolls."""

    stand_in = 5

    def parse(self, raw: Any) -> int | None:
        if raw is None or is_blank(raw):
            return None
        if not isinstance(raw, str):
            return Whole(1, 6).parse(raw)
        if match := re.fullmatch(_RATING, plain_dashes(raw)):
            return int(match[1])
        raise InvalidValue(
            f"{shown(raw)} is not a breakdown rating", 'Write one that ends in 6, as "5-6", or "none".'
        )

    def write(self, value: int | None) -> str:
        return NO_RATING if value is None else rating_text(value)

    def schema(self) -> dict[str, Any]:
        return {
            "anyOf": [Whole(1, 6).schema(), {"type": "string", "pattern": f"^{_RATING}$"}, {"enum": _BLANKS}]
        }


class NewRatingForm(Form[int | str]):
    """A rating to change to. "none" stays a word, as None would mean that the key was left out."""

    stand_in = 5

    def parse(self, raw: Any) -> int | str:
        return RatingForm().parse(raw) or NO_RATING

    def write(self, value: int | str) -> str:
        return value if isinstance(value, str) else rating_text(value)

    def schema(self) -> dict[str, Any]:
        return RatingForm().schema()


def rating_text(rating: int) -> str:
    return f"{rating}-6" if rating < 6 else "6"


class GoalForm(Form[int | str]):
    """The speed of a standing order, or "pilot" to cancel one."""

    stand_in = 0

    def parse(self, raw: Any) -> int | str:
        if not isinstance(raw, str) or not raw.strip()[:1].isalpha():
            return SPEED.parse(raw)
        if fold_key(raw) != PILOT:
            raise InvalidValue(
                f"{shown(raw)} is not a speed", f'Write a whole number of hexes, or "{PILOT}".'
            )
        return PILOT

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [SPEED.schema(), {"const": PILOT}]}


class ChasersForm(Form[str | tuple[str, ...]]):
    """One name, or a list of them."""

    stand_in = ""
    _several = ListOf(Name(), limits.SHIPS, 1)

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> str | tuple[str, ...]:
        return (self._several if isinstance(raw, list | tuple) else Name()).read(raw, path, problems)

    def write(self, value: str | tuple[str, ...]) -> Any:
        return value if isinstance(value, str) else list(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [Name().schema(), self._several.schema()]}


class OneOrMoreTables(Table[Any]):
    """[name] for one table, or [[name]] for each of several."""

    def __init__(self, table: type, most: int) -> None:
        super().__init__(table)
        self._several: ListOf[Any] = ListOf(Table(table), most)

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> Any:
        if isinstance(raw, list | tuple):
            return self._several.read(raw, path, problems) or None
        return super().read(raw, path, problems)

    def write(self, value: Any) -> Any:
        return self._several.write(value) if isinstance(value, tuple) else super().write(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), self._several.schema()]}


class Band(NamedTuple):
    """One column of a weapon's table: the effective ranges, and the damage for each face of a d6."""

    near: int
    far: int
    damage: tuple[int, ...]


class DamageTableForm(Form[tuple[Band, ...]]):
    stand_in = ()
    _faces = ListOf(POINTS, 6, 6)

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> tuple[Band, ...]:
        if isinstance(raw, tuple) and raw and all(isinstance(band, Band) for band in raw):
            return raw
        if isinstance(raw, Mapping) and len(raw) > limits.WEAPON_BANDS:
            message = f"{len(raw):,} ranges is past the limit of {limits.WEAPON_BANDS}"
            problems.append(Problem(path, message, 'Join those that do the same damage, as in "0-4".'))
            return ()
        if not isinstance(raw, Mapping) or not raw:
            message = "the table has no ranges" if raw == {} else f"{shown(raw)} is not a table of ranges"
            problems.append(Problem(path, message, 'Write { "0-4" = [6, 5, 4, 4, 3, 2] }.'))
            return ()
        bands = []
        for ranges, faces in raw.items():
            place = (*path, str(ranges))
            damage = self._faces.read(faces, place, problems)
            match = re.fullmatch(_BAND, plain_dashes(str(ranges)))
            if match and int(match[1]) <= int(match[2] or match[1]):
                bands.append(Band(int(match[1]), int(match[2] or match[1]), damage))
            else:
                problems.append(Problem(place, f"{shown(ranges)} is not a range", 'Write "0-4" or "5".'))
        bands.sort()
        for nearer, farther in pairwise(bands):
            if farther.near <= nearer.far:
                problems.append(
                    Problem(path, f"range {farther.near} is given twice", "Give each range once.")
                )
        return tuple(bands)

    def write(self, value: tuple[Band, ...]) -> dict[str, list[int]]:
        return {f"{band.near}-{band.far}": list(band.damage) for band in value}

    def schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "patternProperties": {f"^{_BAND}$": self._faces.schema()},
            "additionalProperties": False,
            "minProperties": 1,
        }
