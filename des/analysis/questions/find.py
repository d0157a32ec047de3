"""Where is the limit? The largest or the smallest value in a range that still gets an outcome."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from des.analysis.odds.chance import OUTCOME, Chance, Odds, fraction_text, is_outcome
from des.analysis.odds.odds import Method
from des.analysis.odds.paths import find_key
from des.analysis.odds.tally import value_text
from des.analysis.questions.cases import Cases, cases_of
from des.analysis.questions.grid import Steps, Variation, parse_range, range_text
from des.analysis.questions.search import Coverage, Search
from des.analysis.questions.sweep import Cell, Sweep, check_each_matters, checked_points, sweep_of
from des.analysis.workers.pool import worker_pool
from des.analysis.workers.workers import Workers
from des.core.errors import InputError
from des.core.forms import Number, from_numpy
from des.core.notebook import Drawable
from des.core.scenario import FORMAT, Scenario
from des.core.words import fold_name, shown, suggest
from des.files.kinds import KINDS
from des.files.text import refuse
from des.flight.scenario import Flight
from des.game import Pilots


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
    # It is empty until the scenario settles it, if the user did not say.
    outcome: str
    chance: Fraction

    def variation(self, indexes: Iterable[int]) -> list[Variation]:
        """The values at some indexes, which count from the end that is wanted."""
        ranks = (self.steps.length - 1 - index if self.wanted == "largest" else index for index in indexes)
        return [Variation(self.path, tuple(map(self.steps.value, ranks)), f"--{self.wanted}")]

    def is_met(self, odds: Odds) -> bool:
        """Sampled odds are judged by their estimate, and not by its interval."""
        chance = self.chance_in(odds)
        found = Fraction(round(chance.p * odds.trials), odds.trials) if odds.trials else chance.exact
        return found is not None and found >= self.chance

    def chance_in(self, odds: Odds) -> Chance:
        """A ship that is caught and then brought home has been caught."""
        if odds.catch and self.outcome == "caught":
            return odds.catch
        spelt = (value for value in odds.outcomes if fold_name(value) == fold_name(self.outcome))
        return odds.chance_of(next(spelt, self.outcome))


def goal_of(largest: str | None, smallest: str | None, outcome: str | None, chance: Fraction) -> Goal:
    if (largest is None) == (smallest is None):
        refuse("--largest", "give either this or --smallest", "For example: --largest gap=0..1000")
    if largest is not None:
        return Goal("largest", *parse_range(largest, "--largest"), outcome or "", chance)
    return Goal("smallest", *parse_range(str(smallest), "--smallest"), outcome or "", chance)


@frozen(kw_only=True)
class Finding(Drawable):
    """`value` is None if no value that was tried gets the outcome. `value_is` says how much it claims."""

    value: int | float | str | None
    # Each pair of values, next to each other in the range, of which just one gets the outcome.
    edges: tuple[tuple[Cell, Cell], ...] = field(repr=False)
    tried: Sweep = field(repr=False)
    _goal: Goal = field(repr=False)
    _coverage: Coverage = field(repr=False)
    # Whether the odds are exact at the answer, and at every value tried that would better it.
    _is_exact: bool = field(repr=False)

    @property
    def scanned(self) -> bool:
        """Whether every value in the range was tried."""
        return len(self.tried.cells) == self._goal.steps.length

    @property
    def proved(self) -> bool:
        """Whether it is known that no value in the range would better the answer."""
        return self._coverage != "probed" and self._is_exact

    @property
    def value_is(self) -> Literal["exactly", "about", "at least", "at most"] | None:
        if self.value is None:
            return None
        if self._coverage == "probed":
            return "at least" if self._goal.wanted == "largest" else "at most"
        return "exactly" if self._is_exact else "about"

    def rows(self) -> list[dict[str, Any]]:
        """The rows of a sweep over the values that were tried."""
        return self.tried.rows()

    def to_dict(self) -> dict[str, Any]:
        """The finding as `--json` prints it."""
        goal = self._goal
        return {
            "format": FORMAT,
            "value": self.value,
            "value_is": self.value_is,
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


def find(
    scenario: Scenario | None = None,
    *,
    largest: tuple[Any, ...] | str | None = None,
    smallest: tuple[Any, ...] | str | None = None,
    outcome: object = "",
    chance: float | Fraction | str = 1,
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
) -> Finding:
    """The largest or the smallest value that gets the outcome with at least that chance.

    The range is `(path, low, high)` or `(path, low, high, step)`. The outcome is by default "caught", or
    for a tow or with no catch to make, "arrived". The rest is as for `sweep`.
    """
    cases = cases_of(scenario, set, flags, dodge=dodge)
    method = Method(of=of, exact=exact, trials=trials, seed=seed, pilots=pilots)
    ranges = range_text(largest, "largest"), range_text(smallest, "smallest")
    goal = goal_of(*ranges, value_text(from_numpy(outcome)), CHANCE.checked(chance, "chance"))
    with worker_pool(jobs, cluster) as workers:
        return find_limit(cases, goal, method, workers)


def find_limit(cases: Cases, goal: Goal, method: Method, workers: Workers) -> Finding:
    """Both ends of the range are checked before any value is played."""
    whole, of_outcome = range(goal.steps.length), is_outcome(method.of or OUTCOME)
    ends = goal.variation({whole[0], whole[-1]})
    points = checked_points(cases, ends, workers)
    check_each_matters(ends, points, method)
    scenario = points[0].scenario
    if of_outcome:
        word = goal.outcome or ("arrived" if cases.is_tow(goal.path) else _usual_outcome(scenario))
        goal = goal._replace(outcome=_known_outcome(word, scenario))
    elif not goal.outcome:
        goal = goal._replace(outcome="caught")

    search = Search(cases, goal.variation, goal.is_met, method, workers)
    changes_once = of_outcome and not method.pilots
    changes_once &= all(cases.changes_once(goal.path, point.scenario) for point in points)
    coverage = search.run(whole, goal.outcome if of_outcome else None, changes_once=changes_once)
    indexes, best = sorted(search.odds, reverse=goal.wanted == "largest"), search.best
    tried = sweep_of(goal.variation(indexes), [search.odds[index] for index in indexes])
    return Finding(
        value=None if best is None else tried.cells[indexes.index(best)].values[0],
        edges=tuple(
            (one, other)
            for (n, one), (m, other) in pairwise(zip(indexes, tried.cells, strict=True))
            if abs(n - m) == 1 and goal.is_met(one.odds) != goal.is_met(other.odds)
        ),
        tried=tried,
        goal=goal,
        coverage=coverage,
        is_exact=not any(odds.trials for index, odds in search.odds.items() if best is None or index <= best),
    )


def _usual_outcome(scenario: Scenario) -> str:
    if not isinstance(scenario, Flight):
        example = "--of winner --outcome SIDE" if scenario.kind == "battle" else "a victory level"
        raise InputError(f"--outcome: this flag is missing. For a {scenario.kind}, give {example}.")
    return "arrived" if scenario.arrivals and not scenario.catch else "caught"


def _known_outcome(word: str, scenario: Scenario) -> str:
    """A misspelt outcome never comes, so without this check the answer would be that no value gets it."""
    kind = KINDS[scenario.kind]()
    if (outcome := find_key(dict.fromkeys(kind.outcomes), word)) is None:
        fix = suggest(word, kind.outcomes)
        fix += " For a side, add --of winner." * kind.outcome_hides_winner(scenario)
        raise InputError(f"--outcome: a {scenario.kind} has no outcome {shown(word)}. {fix}")
    return outcome
