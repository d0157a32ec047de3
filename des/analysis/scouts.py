"""Telling from a few random games that the dice fork too often for exact odds, so as to give up soon."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import starmap
from math import prod
from random import Random

from des.analysis.branches import Branch
from des.analysis.forks import Faces, OutcomeOf, Ways
from des.analysis.tally import Question
from des.core.dice import Dice, Die

_MOST_SCOUTS = 50
_BEYOND_DOUBT = 2**30
_NO_CASE = Fraction(1, 16)


class _Scout(Dice):
    """Plays one game in which every outcome of a roll is as likely as any other."""

    def __init__(self, question: Question, branch: Branch, random: Random) -> None:
        super().__init__(branch.script)
        self._question, self._random = question, random.random
        # For each tick with a roll, the product of its rolls' counts of outcomes.
        self.breadths: dict[int, int] = {}
        self._tick: Callable[[], int] = lambda: 1
        engine = question.engine(self, branch.snapshot)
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


def too_many_ways(question: Question, waiting: Sequence[Branch], most: int) -> bool:
    """On average, a game's breadths multiply to the ways that its dice can fall: Knuth's estimate."""
    games = _scouted(question, waiting)
    return _is_past(most, (len(waiting) * branch.share.games * prod(each.values()) for branch, each in games))


def too_many_branches(question: Question, waiting: Sequence[Branch], most: int) -> bool:
    """Games merge only between impulses, so all the ways that one impulse can go have to be played."""

    def estimate(branch: Branch, breadths: dict[int, int]) -> int:
        now = breadths.pop(branch.tick + 1, 1)
        return len(waiting) * now + sum(breadths.values()) - len(breadths)

    return _is_past(most, starmap(estimate, _scouted(question, waiting)))


def _scouted(question: Question, waiting: Sequence[Branch]) -> Iterator[tuple[Branch, dict[int, int]]]:
    random = Random(len(waiting))
    for _ in range(_MOST_SCOUTS):
        branch = waiting[int(random.random() * len(waiting))]
        yield branch, _Scout(question, branch, random).breadths


def _is_past(most: int, estimates: Iterable[int]) -> bool:
    """Whether their average is past the most, beyond doubt.

    If it is not, the product of estimate / most over any run of them passes n with a chance of at most 1 / n.
    """
    evidence = Fraction(1)
    for estimate in estimates:
        evidence *= Fraction(estimate, most)
        if not _NO_CASE < evidence <= _BEYOND_DOUBT:
            break
    return evidence > _BEYOND_DOUBT
