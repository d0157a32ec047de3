"""The forms of the values that only a battle has."""

from collections.abc import Mapping
from typing import Any

from des.battle.space import Point
from des.core import limits
from des.core.errors import KeyPath, Problem
from des.core.forms import Flag, Form, InvalidValue, ListOf, Name, Whole, Word
from des.core.words import counted, shown

FACTOR = Whole(0, limits.OFFENCE)
POWER = Whole(1, limits.POWER)
CRAFT = Whole(0, limits.CRAFT)
PERCENT = Whole(0, 100)
FLEETS_IN_TABLE = 6


class Place(Form[Point]):
    stand_in = (0, 0)
    _pair = ListOf(Whole(-limits.COORDINATE, limits.COORDINATE), 2, 2)

    def parse(self, raw: Any) -> Point:
        if not isinstance(raw, list | tuple) or len(raw) != 2:
            raise InvalidValue(f"{shown(raw)} is not a place", "Write [x, y] in whole inches.")
        return self._pair.entry.parse(raw[0]), self._pair.entry.parse(raw[1])

    def write(self, value: Point) -> list[int]:
        return list(value)

    def schema(self) -> dict[str, Any]:
        return self._pair.schema()


class NameOrFlag(Form[str | bool]):
    stand_in = False

    def parse(self, raw: Any) -> str | bool:
        if not isinstance(raw, str | bool):
            raise InvalidValue(f"{shown(raw)} is not a ship", "Write its name in quotes, or true or false.")
        return raw if isinstance(raw, bool) else Name().parse(raw)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [Name().schema(), Flag().schema()]}


class Landmark(Form[str | bool | Point]):
    """What to steer by: a ship, a place, or `true` for the nearest enemy."""

    stand_in = False

    def parse(self, raw: Any) -> str | bool | Point:
        return Place().parse(raw) if isinstance(raw, list | tuple) else NameOrFlag().parse(raw)

    def write(self, value: str | bool | Point) -> Any:
        return list(value) if isinstance(value, tuple) else value

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [*NameOrFlag().schema()["anyOf"], Place().schema()]}


class Captain(Word):
    """Who commands a side. `true` is "auto" and `false` is "none"."""

    def __init__(self) -> None:
        super().__init__("auto", "even", "human", "none")

    def parse(self, raw: Any) -> str:
        return ("auto" if raw else "none") if isinstance(raw, bool) else super().parse(raw)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), Flag().schema()]}


class Fleet(ListOf[str]):
    """Names of designs: a list of them, just one, or a table of how many there are of each."""

    _count = Whole(0, limits.SHIPS)

    def __init__(self, least: int) -> None:
        super().__init__(Name(), limits.SHIPS, least)

    def parse(self, raw: Any) -> tuple[Any, ...]:
        if isinstance(raw, Mapping):
            counts = {name: self._count.parse(count) for name, count in raw.items()}
            if (ships := sum(counts.values())) > self.most:
                raise InvalidValue(f"{ships:,} ships is past the limit of {self.most:,}", "Use fewer.")
            raw = [name for name, count in counts.items() for _ in range(count)]
        return super().parse([raw] if isinstance(raw, str) else raw)

    def schema(self) -> dict[str, Any]:
        counts = {"type": "object", "additionalProperties": self._count.schema()}
        return {"anyOf": [super().schema(), Name().schema(), counts]}


class FleetTable(ListOf[tuple[str, ...]]):
    """A fleet for each face of a die, or none at all."""

    def __init__(self) -> None:
        super().__init__(Fleet(least=1), FLEETS_IN_TABLE)

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> tuple[tuple[str, ...], ...]:
        if isinstance(raw, list | tuple) and len(raw) not in (0, FLEETS_IN_TABLE):
            message = f"the table has {counted(len(raw), 'fleet')}, not {FLEETS_IN_TABLE}"
            problems.append(Problem(path, message, "Give one fleet for each face of the die."))
            return ()
        return super().read(raw, path, problems)
