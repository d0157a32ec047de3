"""Where is the limit? The largest or the smallest value in a range that still gets an outcome."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from des.analysis.odds.chance import Odds, fraction_text, is_outcome
from des.analysis.odds.odds import Method, method_of
from des.analysis.odds.paths import find_key
from des.analysis.odds.tally import value_text
from des.analysis.questions.cases import Cases, cases_of
from des.analysis.questions.grid import Steps, Variation, parse_range, range_text
from des.analysis.questions.sweep import Cell, Sweep, answers, check_each_matters, checked_points, sweep_of
from des.analysis.workers.pool import worker_pool
from des.analysis.workers.workers import Workers
from des.core import limits
from des.core.dice import fresh_seed
from des.core.errors import InputError, Problem, ScenarioError
from des.core.forms import Number, from_numpy
from des.core.notebook import Drawable
from des.core.scenario import FORMAT, Scenario
from des.core.words import fold_name, shown, suggest
from des.files.kinds import KINDS
from des.game import Pilots

# A long range is first cut into so many parts, and into more if none of those values gets the outcome.
_PARTS, _FINER_PARTS = 8, 64
# Whole hexes and impulses can make an edge ragged, so this many values past it are tried as well.
_PAST_THE_EDGE = 4


class _ChanceForm(Number):
    """As well as 0.9 and "2/3", it reads 90% and .9."""

    def parse(self, raw: Any) -> Fraction:
        match = isinstance(raw, str) and re.fullmatch(r"([0-9]{0,3}\.?[0-9]{1,12}) ?(%?)", raw)
        return super().parse(Fraction(match[1]) / (100 if match[2] else 1) if match else raw)


CHANCE = _ChanceForm(0, 1, above=True)


class Goal(NamedTuple):
    wanted: Literal["largest", "smallest"]
    path: str
    steps: Steps
    outcome: str
    chance: Fraction

    def is_met(self, odds: Odds) -> bool:
        """Sampled odds are judged by their estimate, and not by its interval."""
        chance = odds.chance_of(self.outcome_in(odds))
        found = Fraction(round(chance.p * odds.trials), odds.trials) if odds.trials else chance.exact
        return found is not None and found >= self.chance

    def outcome_in(self, odds: Odds) -> str:
        """The outcome as these odds spell it."""
        return next(
            (value for value in odds.outcomes if fold_name(value) == fold_name(self.outcome)), self.outcome
        )


def goal_of(largest: str | None, smallest: str | None, outcome: str, chance: Fraction) -> Goal:
    if (largest is None) == (smallest is None):
        fix = "For example: --largest gap=0..1000"
        raise ScenarioError([Problem((), "give either this or --smallest", fix, "--largest")])
    if largest is not None:
        return Goal("largest", *parse_range(largest, "--largest"), outcome, chance)
    return Goal("smallest", *parse_range(str(smallest), "--smallest"), outcome, chance)


@frozen(kw_only=True)
class Finding(Drawable):
    """`value` is None if no value that was tried gets the outcome.

    Unless the range was `scanned` whole, some value that was not tried might do better.
    """

    value: int | float | str | None
    scanned: bool
    # Each pair of values, next to each other among those tried, of which just one gets the outcome.
    edges: tuple[tuple[Cell, Cell], ...] = field(repr=False)
    tried: Sweep = field(repr=False)
    _goal: Goal = field(repr=False)

    @property
    def proved(self) -> bool:
        """Whether every value that could better the answer was tried, and all those odds are exact."""
        best_first = list(self.tried.cells[:: -1 if self._goal.wanted == "largest" else 1])
        count = next(
            (n + 1 for n, cell in enumerate(best_first) if self._goal.is_met(cell.odds)), len(best_first)
        )
        return (self.scanned or count == 1) and not any(cell.odds.trials for cell in best_first[:count])

    def rows(self) -> list[dict[str, Any]]:
        """The rows of a sweep over the values that were tried."""
        return self.tried.rows()

    def to_dict(self) -> dict[str, Any]:
        """The finding as `--json` prints it."""
        goal = self._goal
        return {
            "format": FORMAT,
            "value": self.value,
            "wanted": goal.wanted,
            "path": goal.path,
            "of": self.tried.of,
            "outcome": goal.outcome,
            "chance": fraction_text(goal.chance),
            "scanned": self.scanned,
            "proved": self.proved,
            "tried": len(self.tried.cells),
            "edges": [list(map(self.tried._cell_dict, edge)) for edge in self.edges],
        }


class _Search:
    """The values tried so far, by their index in the range. Index 0 is the end that is wanted."""

    def __init__(self, cases: Cases, goal: Goal, method: Method, workers: Workers) -> None:
        self._cases, self._goal, self._method, self._workers = cases, goal, method, workers
        self._seed = fresh_seed()
        self.odds: dict[int, Odds] = {}

    def variation(self, indexes: Iterable[int]) -> list[Variation]:
        wanted, path, steps, *_ = self._goal
        ranks = (steps.length - 1 - index if wanted == "largest" else index for index in indexes)
        return [Variation(path, tuple(map(steps.value, ranks)), f"--{wanted}")]

    def play(self, indexes: Iterable[int]) -> None:
        new = sorted(set(indexes) - self.odds.keys())
        points = checked_points(self._cases, self.variation(new), self._workers)
        self.odds.update(zip(new, answers(points, self._method, self._seed, self._workers), strict=True))

    def best(self) -> int | None:
        """The lowest index that gets the outcome."""
        return min((index for index, odds in self.odds.items() if self._goal.is_met(odds)), default=None)

    @property
    def is_sampled(self) -> bool:
        return any(odds.trials for odds in self.odds.values())

    def _play_evenly(self, parts: int) -> None:
        self.play((self._goal.steps.length - 1) * part // parts for part in range(parts + 1))

    def bisect(self) -> None:
        self._play_evenly(_PARTS)
        if self.best() is None and not self.is_sampled:
            self._play_evenly(_FINER_PARTS)
        # There is nothing to narrow if no value gets the outcome, or if index 0 does.
        while best := self.best():
            failed = max(index for index in self.odds if index < best)
            if failed < best - 1:
                self.play([(failed + best) // 2])
                continue
            self.play(range(max(best - _PAST_THE_EDGE, 0), best))
            if self.best() == best:
                return


def find(
    scenario: Scenario | None = None,
    *,
    largest: tuple[Any, ...] | str | None = None,
    smallest: tuple[Any, ...] | str | None = None,
    outcome: object = "caught",
    chance: float | Fraction | str = 1,
    set: Mapping[str, Any] | None = None,
    of: str | None = None,
    exact: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    pilots: Pilots | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    **chase: Any,
) -> Finding:
    """The largest or the smallest value that gets the outcome with at least that chance.

    The range is `(path, low, high)` or `(path, low, high, step)`. The rest is as for `sweep`.
    """
    cases, method = cases_of(scenario, set, chase), method_of(of, exact, trials, seed, pilots)
    ranges = range_text(largest, "largest"), range_text(smallest, "smallest")
    goal = goal_of(*ranges, value_text(from_numpy(outcome)), CHANCE.checked(chance, "chance"))
    with worker_pool(jobs, cluster) as workers:
        return find_limit(cases, goal, method, workers)


def find_limit(cases: Cases, goal: Goal, method: Method, workers: Workers) -> Finding:
    """Both ends of the range are checked before any value is played."""
    search, length = _Search(cases, goal, method, workers), goal.steps.length
    ends = search.variation({0, length - 1})
    points = checked_points(cases, ends, workers)
    check_each_matters(ends, points, method)
    if is_outcome(method.of):
        goal = goal._replace(outcome=_known_outcome(goal.outcome, points[0].scenario.kind))

    search.play({0, length - 1})
    if length <= (limits.SCANNED_SAMPLES if search.is_sampled else limits.SCANNED_VALUES):
        search.play(range(length))
    else:
        search.bisect()

    indexes, best = sorted(search.odds, reverse=goal.wanted == "largest"), search.best()
    tried = sweep_of(search.variation(indexes), [search.odds[index] for index in indexes])
    return Finding(
        value=None if best is None else tried.cells[indexes.index(best)].values[0],
        scanned=len(indexes) == length,
        edges=tuple((a, b) for a, b in pairwise(tried.cells) if goal.is_met(a.odds) != goal.is_met(b.odds)),
        tried=tried,
        goal=goal,
    )


def _known_outcome(word: str, kind: str) -> str:
    """A misspelt outcome never comes, so without this check the answer would be that no value gets it."""
    outcomes = dict.fromkeys(KINDS[kind]().outcomes)
    if (outcome := find_key(outcomes, word)) is None:
        raise InputError(f"--outcome: a {kind} has no outcome {shown(word)}. {suggest(word, outcomes)}")
    return outcome
