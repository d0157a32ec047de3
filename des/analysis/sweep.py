"""A scenario's odds at every point of a grid of values."""

from typing import Any

from attrs import frozen

from des.analysis.chance import Odds
from des.core.scenario import FORMAT


@frozen
class Axis:
    """A varied path, and its values as JSON holds them: numbers, true or false, text, or lists."""

    path: str
    values: tuple[Any, ...]


@frozen
class Cell:
    """One point of the grid: a value from each axis, and the odds there."""

    values: tuple[Any, ...]
    odds: Odds

    @property
    def never(self) -> bool:
        """Whether it is proved that no play could catch."""
        return self.odds._never


@frozen(kw_only=True)
class Sweep:
    """`cells` are in the order of `itertools.product`: the last axis changes fastest."""

    title: str
    of: str
    axes: tuple[Axis, ...]
    cells: tuple[Cell, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "of": self.of}
