"""The range between two hexes."""

from collections.abc import Sequence

from des.core.errors import Problem, ScenarioError
from des.flight.forms import PlaceForm
from des.flight.geometry import hexes


def distance(one: Sequence[int] | str | int, other: Sequence[int] | str | int) -> int:
    """Each is `[column, row]`, or a map number such as `"1015"`."""
    problems: list[Problem] = []
    places = [PlaceForm().read(each, ("distance",), problems) for each in (one, other)]
    if problems:
        raise ScenarioError(problems)
    return hexes.distance(*map(hexes.axial, places))
