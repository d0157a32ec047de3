"""Telling from a few random games that the dice fork too often for exact odds, so as to give up soon."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import prod
from random import Random

from des.analysis.forks import Faces, OutcomeOf, Ways
from des.analysis.tally import Question
from des.core.dice import Dice, Die

_MOST_SCOUTS = 50
_BEYOND_DOUBT = 2**50


class _Scout(Dice):
    """Plays one game in which every outcome of a roll is as likely as any other."""

    def __init__(self, question: Question, seed: str) -> None:
        super().__init__(question.scenario.dice)
        self._question, self._random = question, Random(seed).random
        # For each tick with a roll, the product of its rolls' counts of outcomes.
        self.breadths: dict[int, int] = {}
        self._tick: Callable[[], int] = lambda: 1
        engine = question.engine(self)
        if not question.needs_whole_games:
            self._tick = lambda: engine.state.clock.slot[0]
        engine.play_to_end()

    def _choose(self, die: Die, outcome_of: OutcomeOf, why: str) -> int:
        return self._pick(Ways().split_by_roll(die, int if self._question.key == "rolls" else outcome_of))[0]

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> Iterable[int]:
        if self._question.key == "rolls":
            return super()._choose_many(die, throws, hits_on, why)
        return self._pick(Ways().split_by_throw(die, throws, hits_on))

    def _pick(self, parts: list[tuple[Faces, Ways]]) -> Faces:
        self.breadths[self._tick()] = self.breadths.get(self._tick(), 1) * len(parts)
        return parts[int(self._random() * 2**53) * len(parts) >> 53][0]


def leaves(breadths: Iterable[int]) -> int:
    """On average, this is the count of ways that the dice can fall (Knuth's estimate)."""
    return prod(breadths)


def branches(breadths: Iterable[int]) -> int:
    """On average, this is no more than the branches to be played, however well they merge."""
    return 1 + sum(breadth - 1 for breadth in breadths)


def is_past(budget: int, estimate: Callable[[Iterable[int]], int], question: Question, seed: int) -> bool:
    """Whether the estimate's average is, beyond doubt, past the budget.

    If it is not, the product of estimate / budget over any run of games passes n with a chance of 1 / n.
    """
    evidence = Fraction(1)
    for scout in range(_MOST_SCOUTS):
        evidence *= Fraction(estimate(_Scout(question, f"{seed}:{scout}").breadths.values()), budget)
        if not 1 < evidence <= _BEYOND_DOUBT:
            break
    return evidence > _BEYOND_DOUBT
