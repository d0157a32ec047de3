"""Where a straight line meets terrain. The cost depends on the discs, never on the length of a move."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from des.flight.geometry.hexes import RIGHT, Hex, components, distance

_LINES_REMEMBERED = 1024


class Disc(NamedTuple):
    centre: Hex
    radius: int
    solid: bool
    damage: int


class Span(NamedTuple):
    """The part of a line that lies in a disc, in hexes from the line's start."""

    first: int
    last: int
    disc: Disc


class Passage(NamedTuple):
    """What a straight move meets: how far the ship gets, whether it is wrecked there, and its hazards."""

    hexes: int
    wrecked: bool
    hazard_hexes: int
    damage: int


class TerrainMap:
    """The terrain of a map."""

    def __init__(self, discs: Iterable[Disc]) -> None:
        self.discs = [disc for disc in discs if disc.solid or disc.damage]
        if self.discs:
            # A ship stays on one line for many moves.
            self._on_line = lru_cache(_LINES_REMEMBERED)(self._spans_on_line)

    @cached_property
    def solids(self) -> "TerrainMap":
        return TerrainMap(disc for disc in self.discs if disc.solid)

    def depth(self, at: Hex) -> int:
        """How far a hex lies inside solid terrain: 1 at the edge of a disc, and 0 outside every disc."""
        return max([0, *(disc.radius + 1 - distance(at, disc.centre) for disc in self.discs if disc.solid)])

    def spans(self, start: Hex, heading: int) -> list[Span]:
        """Every disc that lies ahead, nearest first. The start itself is not entered."""
        if not self.discs:
            return []
        along, line = components(start, heading, RIGHT)
        return [
            Span(max(first - along, 1), last - along, disc)
            for first, last, disc in self._on_line(heading, line)
            if last > along
        ]

    def passage(self, start: Hex, heading: int, hexes: int, first_entered: int = 1) -> Passage:
        """A move that enters its hexes from `first_entered` on: a jump enters only its last."""
        spans = [
            (max(first, first_entered), min(last, hexes), disc)
            for first, last, disc in self.spans(start, heading)
            if max(first, first_entered) <= min(last, hexes)
        ]
        wreck = min((first for first, _, disc in spans if disc.solid), default=None)
        survived = hexes if wreck is None else wreck - 1
        # Where hazards overlap their damage adds, but each hex is entered only once.
        entered = damage = covered = 0
        for first, last, disc in spans:
            last = min(last, survived)
            if first <= last:
                damage += (last - first + 1) * disc.damage
                entered += max(last - max(first - 1, covered), 0)
                covered = max(covered, last)
        return Passage(wreck or hexes, wreck is not None, entered, damage)

    def room(self, at: Hex) -> int:
        """The fewest hexes, in any directions, that could take a ship into terrain."""
        return max(min(distance(at, disc.centre) - disc.radius for disc in self.discs), 1)

    def _spans_on_line(self, heading: int, line: int) -> list[Span]:
        """The discs on an endless line, which runs so many hexes to the right of the map's origin."""
        spans = []
        for disc in self.discs:
            along, aside = components(disc.centre, heading, RIGHT)
            aside -= line
            if abs(aside) <= disc.radius:
                spans.append(
                    Span(along + max(aside, 0) - disc.radius, along + min(aside, 0) + disc.radius, disc)
                )
        return sorted(spans)
