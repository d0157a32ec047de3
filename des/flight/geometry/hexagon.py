"""Sets of hexes whose edges run along the hex grain, such as all that a ship could reach by turning once.

A hexagon is six numbers: how far it reaches toward each of its edges. The first edge lies across headings
A and B, and the rest follow clockwise. A single hex and a straight row of hexes are hexagons too.
"""

from collections.abc import Iterator
from operator import add, ge, sub

from des.flight.geometry.hexes import Hex

Hexagon = tuple[int, ...]


def just(at: Hex) -> Hexagon:
    q, r = at
    return -r, q, q + r, r, -q, -q - r


def row(one: Hex, other: Hex) -> Hexagon:
    """The hexes from one to another that lies on the same grain."""
    return tuple(map(max, just(one), just(other)))


def around(at: Hex, radius: int) -> Hexagon:
    return tuple(reach + radius for reach in just(at))


def plus(one: Hexagon, other: Hexagon) -> Hexagon:
    """Every hex of one, moved by every hex of the other."""
    return tuple(map(add, one, other))


def covers(one: Hexagon, other: Hexagon) -> bool:
    return all(map(ge, one, other))


def overlaps(one: Hexagon, other: Hexagon) -> bool:
    least: int = min(map(add, one, other[3:] + other[:3]))
    return least >= 0


def without(hexagon: Hexagon, other: Hexagon) -> Iterator[Hexagon]:
    """What is left of it, as the part that lies beyond each edge of the other. These may overlap."""
    for edge, reach in enumerate(other):
        if hexagon[edge] > reach:
            part, cut = list(hexagon), edge - 3
            part[cut] = min(part[cut], -reach - 1)
            for side in (-1, 1):
                part[cut + side] = min(part[cut + side], part[cut] + part[cut + 2 * side])
            yield tuple(part)


def range_to(hexagon: Hexagon, point: Hexagon) -> int:
    """The range to a single hex. Inside the hexagon it is 0 or less."""
    most: int = max(map(sub, point, hexagon))
    return most


def corner(hexagon: Hexagon, heading: int) -> Hex:
    """Its farthest hex along a heading."""
    one, other = hexagon[heading - 1], hexagon[heading]
    # The reach toward an edge is the sum of those toward its two neighbours.
    reaches = (other, other - one, -one, -other, one - other, one)
    return reaches[(1 - heading) % 6], reaches[(3 - heading) % 6]


def nearest(hexagon: Hexagon, at: Hex) -> Hex:
    """One of its hexes that is as near as any to this one."""
    near = around(at, max(range_to(hexagon, just(at)), 0))
    up, right, most, down, left, least = map(min, hexagon, near)
    q = max(-left, -least - down, min(at[0], right, most + up))
    return q, max(-up, -least - q, min(at[1], down, most - q))
