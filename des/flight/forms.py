"""The forms of value that only a flight scenario has."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from des.core import limits
from des.core.errors import KeyPath, Problem
from des.core.forms import Form, InvalidValue, ListOf, Name, Number, Whole
from des.core.words import fold_key, plain_dashes, shown
from des.flight.geometry.hexes import Place

WARP = Number(0, limits.WARP)
SPEED = Whole(-limits.SPEED, limits.SPEED)
HEXES = Whole(0, limits.SPEED)
RANGE = Whole(0, limits.COORDINATE)
POINTS = Whole(0, limits.POINTS)
PILOT = "pilot"

_COORDINATE = Whole(-limits.COORDINATE, limits.COORDINATE)
_MAP_NUMBER = "[0-9]{4}"
_RATING = r"([1-6])(?:-6|\+)?"
_BAND = "([0-9]{1,13})(?:-([0-9]{1,13}))?"


class PlaceForm(Form[Place]):
    stand_in = Place(0, 0)

    def parse(self, raw: Any) -> Place:
        if isinstance(raw, str) and re.fullmatch(_MAP_NUMBER, number := raw.strip()):
            return Place(int(number[:2]), int(number[2:]))
        if isinstance(raw, list | tuple) and len(raw) == 2:
            return Place(*map(_COORDINATE.parse, raw))
        raise InvalidValue(
            f"{shown(raw)} is not a hex", 'Write [column, row], or a map number in quotes: "1015".'
        )

    def write(self, value: Place) -> list[int]:
        return list(value)

    def schema(self) -> dict[str, Any]:
        pair = ListOf(_COORDINATE, 2, 2).schema()
        return {"anyOf": [pair, {"type": "string", "pattern": f"^{_MAP_NUMBER}$"}]}


class RatingForm(Form[int | None]):
    """A breakdown rating: the least face that breaks down, or None for a ship that never rolls."""

    stand_in = 5

    def parse(self, raw: Any) -> int | None:
        if raw is None or (isinstance(raw, str) and fold_key(raw) == "none"):
            return None
        if not isinstance(raw, str):
            return Whole(1, 6).parse(raw)
        if match := re.fullmatch(_RATING, plain_dashes(raw)):
            return int(match[1])
        raise InvalidValue(
            f"{shown(raw)} is not a breakdown rating", 'Write one that ends in 6, as "5-6", or "none".'
        )

    def write(self, value: int | None) -> str:
        return "none" if value is None else rating_text(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [Whole(1, 6).schema(), {"type": "string", "pattern": f"^({_RATING}|none)$"}]}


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
        if not isinstance(raw, Mapping) or not 0 < len(raw) <= limits.WEAPON_BANDS:
            message = f"{shown(raw)} is not a table of 1 to {limits.WEAPON_BANDS} ranges"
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
