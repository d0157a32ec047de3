"""Keeping a search's hexagons out of terrain: those parts of one from which a manoeuvre is clear."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from des.flight.geometry.hexagon import Hexagon, covers, overlaps, plus, row, without
from des.flight.geometry.hexes import Hex, ahead, offset, turned
from des.flight.geometry.trajectory import first_true
from des.flight.pilots.planning.manoeuvres import Manoeuvre

# Each obstacle splits a hexagon further, so only the largest parts are kept.
_PARTS = 3


class Passage(NamedTuple):
    """A manoeuvre that can come to each of the `ends` from one of the `starts`."""

    starts: Hexagon
    manoeuvre: Manoeuvre
    ends: Hexagon


def passages(starts: Hexagon, manoeuvre: Manoeuvre, obstacles: Sequence[Hexagon]) -> Iterator[Passage]:
    """A ship's start fixes the line of each leg but the last, and its end fixes the line of that."""
    if not obstacles:
        yield Passage(starts, manoeuvre, plus(starts, manoeuvre.ends))
        return
    turns_at = manoeuvre.corners[-1].hexes if manoeuvre.corners else 0
    last_leg = row((0, 0), ahead((0, 0), manoeuvre.facing, manoeuvre.hexes - turns_at))
    bad_ends = [plus(each, last_leg) for each in obstacles]

    def bad_starts(slack: int) -> list[Hexagon]:
        return [plus(each, leg) for leg in _first_legs(manoeuvre, slack) for each in obstacles]

    def is_blocked(slack: int) -> bool:
        return any(overlaps(starts, each) for each in bad_starts(slack))

    choices = [(part, manoeuvre) for part in _outside(starts, bad_starts(manoeuvre.slack))]
    if choices != [(starts, manoeuvre)] and (too_late := first_true(is_blocked, 0, manoeuvre.slack)):
        # It can also turn short of what lies ahead.
        choices.append((starts, manoeuvre.with_slack(too_late - 1)))
    for part, each in choices:
        yield from (Passage(part, each, ends) for ends in _outside(plus(part, each.ends), bad_ends))


def _first_legs(manoeuvre: Manoeuvre, slack: int) -> Iterator[Hexagon]:
    """Each leg that ends in a corner, as the way back from its hexes to the start."""
    at: Hex = (0, 0)
    facing, flown = manoeuvre.first_facing, 0
    for n, (hexes, side) in enumerate(manoeuvre.corners, 1):
        corner = ahead(at, facing, hexes - flown + slack * (n == len(manoeuvre.corners)))
        yield row(offset(at, (0, 0)), offset(corner, (0, 0)))
        at, facing, flown = corner, turned(facing, side), hexes


def _outside(hexagon: Hexagon, obstacles: Sequence[Hexagon]) -> list[Hexagon]:
    parts = [hexagon]
    for obstacle in obstacles:
        if any(overlaps(part, obstacle) for part in parts):
            pieces = sorted((each for part in parts for each in without(part, obstacle)), key=sum)
            parts = []
            for piece in reversed(pieces):
                if len(parts) < _PARTS and not any(covers(part, piece) for part in parts):
                    parts.append(piece)
    return parts
