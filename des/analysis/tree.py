"""Exact odds: the scenario is replayed down every branch of its dice tree, by the code that plays it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import comb
from random import Random
from typing import NamedTuple

from des.analysis.tally import Question, Tally
from des.analysis.workers import Workers
from des.core.dice import Dice, Die

# The branch taken at each fork so far, counted from 0.
Route = tuple[int, ...]

_ROUTES_A_CHUNK = 100
_MOST_SCOUTS = 50
_BEYOND_DOUBT = 2**50


class RouteDice(Dice):
    """Dice that follow a route, go on from its end by any branches, and note the ones passed by.

    A fork has a branch for each outcome of a roll, or with `by_face`, for each face.
    """

    def __init__(self, route: Route, script: Sequence[int], *, by_face: bool, scout: int = 0) -> None:
        super().__init__(script)
        self._route = route
        self._by_face = by_face
        self._random = Random(f"{scout}:{route}").random
        self._taken: list[int] = []
        self._ways: list[int] = []
        self._favourable = self._possible = 1
        # The product of the ways at each fork past the route's end.
        self.breadth = 1

    @property
    def chance(self) -> Fraction:
        return Fraction(self._favourable, self._possible)

    def passed_by(self) -> Iterator[Route]:
        """A route into each branch that this game found and did not take."""
        for fork in range(len(self._route), len(self._taken)):
            for branch in range(self._ways[fork]):
                if branch != self._taken[fork]:
                    yield (*self._taken[:fork], branch)

    def _branch(self, ways: int) -> int:
        if ways == 1:
            return 0
        if len(self._taken) < len(self._route):
            branch = self._route[len(self._taken)]
        else:
            branch = int(self._random() * 2**53) * ways >> 53
            self.breadth *= ways
        self._taken.append(branch)
        self._ways.append(ways)
        return branch

    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        groups: dict[Hashable, list[int]] = {}
        for face in die.faces:
            groups.setdefault(face if self._by_face else outcome_of(face), []).append(face)
        faces = list(groups.values())[self._branch(len(groups))]
        self._favourable *= len(faces)
        self._possible *= len(die.faces)
        return faces[0]

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> list[int]:
        if self._by_face:
            return list(super()._choose_many(die, throws, hits_on, why))
        hit = [face for face in die.faces if face in hits_on]
        miss = [face for face in die.faces if face not in hits_on]
        counts = range(0 if miss else throws, (throws if hit else 0) + 1)
        hits = counts[self._branch(len(counts))]
        self._favourable *= comb(throws, hits) * len(hit) ** hits * len(miss) ** (throws - hits)
        self._possible *= len(die.faces) ** throws
        return hit[:1] * hits + miss[:1] * (throws - hits)


class Explored(NamedTuple):
    tally: Tally
    routes: list[Route]


def explore(question: Question, budget: int, routes: Sequence[Route]) -> Explored | None:
    """Play one game down each route. None if these games alone show more leaves than the budget."""
    tally, onward = Tally(), list[Route]()
    for route in routes:
        dice = _dice(question, route)
        ending = tally.play(question, dice)
        if _is_hopeless(question, route, budget, dice.breadth):
            return None
        tally.weigh(ending, dice.chance)
        onward += dice.passed_by()
        if len(onward) > budget:
            return None
    return Explored(tally, onward)


def _dice(question: Question, route: Route, scout: int = 0) -> RouteDice:
    return RouteDice(route, question.scenario.dice, by_face=question.key == "rolls", scout=scout)


def _is_hopeless(question: Question, route: Route, budget: int, breadth: int) -> bool:
    """Whether the branching seen past a route's end shows, beyond doubt, more leaves than the budget.

    On average, a game's breadth is the count of leaves there (Knuth's estimate). So if they fit the budget,
    the product of breadth / budget over any run of games passes n with a chance of at most 1 / n.
    """
    evidence = Fraction(breadth, budget)
    for scout in range(1, _MOST_SCOUTS):
        if not 1 < evidence <= _BEYOND_DOUBT:
            break
        dice = _dice(question, route, scout)
        Tally().play(question, dice)
        evidence *= Fraction(dice.breadth, budget)
    return evidence > _BEYOND_DOUBT


def walk(question: Question, budget: int, workers: Workers) -> Tally | None:
    """The weight of every leaf, or None if the tree has more leaves than the budget."""
    tally = Tally()
    routes: list[Route] = [()]
    # Each route holds at least one leaf, so this count never overstates the tree.
    leaves = 1
    while routes:
        chunks = [routes[n : n + _ROUTES_A_CHUNK] for n in range(0, len(routes), _ROUTES_A_CHUNK)]
        routes = []
        with workers.share(partial(explore, question, budget), chunks, len(chunks)) as parts:
            for part in parts:
                if part is None or (leaves := leaves + len(part.routes)) > budget:
                    return None
                tally.add(part.tally)
                routes += part.routes
                workers.progress("Walking the dice tree", tally.games, leaves)
    tally.check_path(question)
    return tally
