"""B13, B14: the ships that come from a fleet table or a reserve, their names, and where they line up."""

from collections.abc import Iterable
from itertools import chain, count

from des.battle.gunnery import SENSORS
from des.battle.space import Point
from des.core import limits
from des.core.words import fold_name

FIRST_RESERVE_TURN = 10
SPACING = 3
# Leaves room in a name for its number.
_STEM = limits.NAME_CHARACTERS - 5


def reserve_comes_on(turn: int) -> range:
    """The rolls that bring the reserve: 99 at first, and one more each turn until one in ten do."""
    return range(max(90, 109 - turn), 100)


class Namer:
    """Names each new ship for its design: Wasp, Wasp 2, Wasp 3, passing over any name in use."""

    def __init__(self, ships: Iterable[str], designs: Iterable[str]) -> None:
        self._taken = set(map(fold_name, ships))
        self._designs = set(map(fold_name, designs))

    def name(self, design: str) -> str:
        numbered = (f"{design[:_STEM].rstrip()} {number}" for number in count(2))
        names = chain([design], (name for name in numbered if fold_name(name) not in self._designs))
        name = next(name for name in names if fold_name(name) not in self._taken)
        self._taken.add(fold_name(name))
        return name


def lines(first: Point | None, second: Point | None) -> tuple[Point, Point]:
    """The middles of the two sides' lines. One that is not given is at sensor range from the other."""
    if first is None:
        first = (0, 0) if second is None else (second[0], second[1] - SENSORS)
    return first, second or (first[0], first[1] + SENSORS)


def station(middle: Point, number: int) -> Point:
    """A ship's place in line, counting from 0: the middle, then right and left of it by turns."""
    offset = (number + 1) // 2 * SPACING
    return middle[0] + (offset if number % 2 else -offset), middle[1]
