"""A scenario's odds at every point of a grid of values."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from attrs import frozen

from des.analysis.odds.chance import Odds
from des.analysis.odds.odds import Method
from des.analysis.questions.cases import Cases, cases_of
from des.analysis.questions.grid import Variation, check_grid, plain_path, variations_of
from des.analysis.workers.pool import worker_pool
from des.analysis.workers.workers import Workers
from des.core.dice import fresh_seed
from des.core.errors import InputError, PilotError, Problem, ScenarioError
from des.core.forms import FreeTable
from des.core.notebook import Drawable
from des.core.scenario import FORMAT, Scenario
from des.core.words import shown
from des.files.document import Setting
from des.files.text import refuse
from des.game import Pilots

# With fewer cells than this for each worker, the workers share each cell's games.
_CELLS_A_WORKER = 4
_PLAYING = "Playing cells"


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
class Sweep(Drawable):
    """`cells` are in the order of `itertools.product`: the last axis changes fastest."""

    title: str
    of: str
    axes: tuple[Axis, ...]
    cells: tuple[Cell, ...]

    def to_dict(self) -> dict[str, Any]:
        """The sweep as `--json` prints it."""
        return {
            "format": FORMAT,
            "of": self.of,
            "vary": {axis.path: list(axis.values) for axis in self.axes},
            "cells": [self._cell_dict(cell) for cell in self.cells],
        }

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each value in each cell, as `pandas.DataFrame` takes them."""
        paths = [axis.path for axis in self.axes]
        return [
            {**dict(zip(paths, cell.values, strict=True)), **row, "never": cell.never}
            for cell in self.cells
            for row in cell.odds.rows()
        ]

    def _cell_dict(self, cell: Cell) -> dict[str, Any]:
        return {
            "values": {axis.path: value for axis, value in zip(self.axes, cell.values, strict=True)},
            **{key: value for key, value in cell.odds.to_dict().items() if key not in ("format", "of")},
            "soonest": {value: cell.odds._soonest[value]._asdict() for value in cell.odds.outcomes},
            "never": cell.never,
        }


class _Point(NamedTuple):
    """A cell that has been checked, and is yet to be played."""

    place: int
    name: str
    scenario: Scenario


def sweep(
    scenario: Scenario | None = None,
    vary: Mapping[str, Any] | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    of: str | None = None,
    exact: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    pilots: Pilots | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    dodge: bool = False,
    **flags: Any,
) -> Sweep:
    """The odds at every point of a grid. `vary` gives each path its values: `{"turns": range(5, 9)}`.

    With no scenario, the other keywords are those of `chase` or of `tow`. With `dodge`, the chaser hunts and
    the target dodges. The rest is as for `odds`.
    """
    cases, variations = cases_of(scenario, set, flags, dodge=dodge), variations_of(vary or {})
    method = Method(of=of, exact=exact, trials=trials, seed=seed, pilots=pilots)
    with worker_pool(jobs, cluster) as workers:
        return sweep_grid(cases, variations, method, workers)


def sweep_grid(cases: Cases, variations: Sequence[Variation], method: Method, workers: Workers) -> Sweep:
    """Every cell is checked before any is played."""
    check_grid(variations)
    points = checked_points(cases, variations, workers)
    check_each_matters(variations, points, method)
    # One seed serves every cell, so that a difference between two cells owes less to luck.
    return sweep_of(variations, answers(points, method, fresh_seed(), workers))


def sweep_of(variations: Sequence[Variation], found: Sequence[Odds]) -> Sweep:
    if all(odds._lack for odds in found):
        raise InputError(f"--of: no cell has that value. In the first, {found[0]._lack}")
    axes = tuple(Axis(each.path, tuple(map(_as_json, each.values))) for each in variations)
    grid = product(*(axis.values for axis in axes))
    cells = tuple(Cell(values, odds) for values, odds in zip(grid, found, strict=True))
    # A tow's title tells of its distance, so it may not hold for every cell.
    title = found[0].title if len({odds.title for odds in found}) == 1 else ""
    return Sweep(title=title, of=found[0].of, axes=axes, cells=cells)


def checked_points(cases: Cases, variations: Sequence[Variation], workers: Workers) -> list[_Point]:
    settings = (
        [Setting(path, value, f"{flag} {path}") for value in values] for path, values, flag in variations
    )
    grid, points = list(product(*settings)), []
    for place, edits in enumerate(grid):
        name = ", ".join(f"{edit.path}={_spelt(edit.value)}" for edit in edits)
        with _in_cell(name):
            points.append(_Point(place, name, cases.build(edits)))
        workers.progress("Checking cells", len(points), len(grid))
    return points


def check_each_matters(variations: Sequence[Variation], points: Sequence[_Point], method: Method) -> None:
    """Refuse a variation that is overridden: its equal cells would say that the value does not matter."""
    stride = len(points)
    for path, values, flag in variations:
        stride //= len(values)
        neighbours = ((p, points[p.place - stride]) for p in points if p.place // stride % len(values))
        if plain_path(path) == "seed" and method.seed is not None:
            fix = "Leave out one of the two."
            refuse(f"{flag} {path}", "--seed would override every one of these seeds", fix)
        if len(values) > 1 and all(one.scenario == other.scenario for one, other in neighbours):
            fix = "Leave out any --set or other --vary that overrides it."
            refuse(f"{flag} {path}", "every value gives the same scenario", fix)


def answers(points: Sequence[_Point], method: Method, seed: int, workers: Workers) -> list[Odds]:
    if workers.count == 1 or len(points) < workers.count * _CELLS_A_WORKER:
        return [
            _answer(point, method, seed, workers.within(_PLAYING, point.place, len(points)))
            for point in points
        ]
    found: dict[int, Odds] = {}
    places, count = workers.split(range(len(points)))
    chunks = (points[chunk.start : chunk.stop] for chunk in places)
    with workers.share(partial(_answer_chunk, method, seed), chunks, count) as parts:
        for part in parts:
            found |= part
            workers.progress(_PLAYING, len(found), len(points))
    return [found[place] for place in range(len(points))]


def _answer_chunk(method: Method, seed: int, points: Sequence[_Point]) -> dict[int, Odds]:
    return {point.place: _answer(point, method, seed, Workers()) for point in points}


def _answer(point: _Point, method: Method, seed: int, workers: Workers) -> Odds:
    with _in_cell(point.name):
        return method.answer(point.scenario, workers, seed, may_lack=True)


@contextmanager
def _in_cell(name: str) -> Iterator[None]:
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError([Problem((), f"The cell {name} cannot be played"), *error.problems]) from None
    except PilotError as error:
        raise PilotError(f"The cell {name} cannot be played.", *error.lines()) from error
    except InputError as error:
        raise InputError(f"In the cell {name}: {error}") from None


def _spelt(value: Any) -> str:
    """A value that may be malformed, for a message."""
    if isinstance(value, list | dict):
        return json.dumps(value, default=str, ensure_ascii=False)
    return shown(value).strip('"')


def _as_json(value: Any) -> Any:
    return FreeTable().read({"value": value}, (), [])["value"]
