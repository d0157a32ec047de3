"""The endless map of flat-topped hexes. Users write [column, row]; the rules work in axial (q, r)."""

from typing import NamedTuple

Hex = tuple[int, int]

FACINGS = "ABCDEF"
STEPS: tuple[Hex, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
LEFT, RIGHT = -1, 1
SIDES = {"left": LEFT, "right": RIGHT}


class Place(NamedTuple):
    """A hex as the printed map numbers it. Even columns sit half a hex lower."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"[{self.column}, {self.row}]"


def axial(place: tuple[int, int]) -> Hex:
    column, row = place
    return column, row - (column + column % 2) // 2


def place_of(at: Hex) -> Place:
    q, r = at
    return Place(q, r + (q + q % 2) // 2)


def ahead(at: Hex, heading: int, hexes: int) -> Hex:
    q, r = STEPS[heading]
    return at[0] + q * hexes, at[1] + r * hexes


def offset(start: Hex, end: Hex) -> Hex:
    return end[0] - start[0], end[1] - start[1]


def length(vector: Hex) -> int:
    q, r = vector
    return (abs(q) + abs(r) + abs(q + r)) // 2


def distance(one: Hex, other: Hex) -> int:
    return length(offset(one, other))


def turned(facing: int, hexsides: int) -> int:
    return (facing + hexsides) % 6


def components(vector: Hex, heading: int, side: int) -> tuple[int, int]:
    """A vector as so many hexes along a heading, then so many along the next heading to one side."""
    q, r = vector
    along_q, along_r = STEPS[heading]
    aside_q, aside_r = STEPS[(heading + side) % 6]
    return side * (q * aside_r - r * aside_q), side * (along_q * r - along_r * q)


def beyond(vector: Hex, heading: int) -> int:
    """How far a vector goes along a heading, in half hexes: twice its dot product with that step."""
    (q, r), (a, b) = vector, STEPS[heading]
    return 2 * (q * a + r * b) + q * b + r * a


def bearing(vector: Hex, facing: int = 0) -> int:
    """The heading that points most nearly along a vector. Of two as good, the one nearer the facing."""
    merits = [beyond(vector, heading) for heading in range(6)]
    best = max(merits)
    headings = [heading for heading, merit in enumerate(merits) if merit == best]
    return min(headings, key=lambda heading: abs(hexsides_between(facing, heading)))


def hexsides_between(facing: int, other: int) -> int:
    """The shorter turn from one facing to another: left is negative."""
    return (other - facing + 2) % 6 - 2


def hexes_to_border(at: Hex, place: Hex, facing: int) -> int:
    """The fewest hexes to the line through a place, at right angles to a facing. Negative beyond it."""
    return -(beyond(offset(place, at), facing) // 2)
