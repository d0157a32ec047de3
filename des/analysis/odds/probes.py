"""Estimating the size of the dice tree from a few random games, so as to give up soon on one too large.

Each game is a random probe, as in Knuth's estimate of the size of a search tree.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import starmap
from math import prod
from random import Random

from des.analysis.odds.branches import Branch
from des.analysis.odds.forks import Faces, ForkingDice, Share, Ways
from des.analysis.odds.tally import Question

_MOST_PROBES = 50
# Probing stops once the evidence that the tree is too large is above the first, or down to the second.
_ENOUGH_EVIDENCE = 2**30
_TOO_LITTLE_EVIDENCE = Fraction(1, 16)


class _ProbeDice(ForkingDice):
    """Plays one game in which every outcome of a roll is as likely as any other."""

    def __init__(self, question: Question, branch: Branch, random: Random) -> None:
        super().__init__(branch.script, Ways(), by_face=question.key == "rolls")
        self._random = random.random
        # For each tick with a roll, how many ways its dice could fall. A game that cannot merge is one tick.
        self.ways_by_tick: dict[int, int] = {}
        self._tick: Callable[[], int] = lambda: 1
        engine = question.engine(self, branch.snapshot)
        if not question.needs_whole_games:
            self._tick = lambda: engine.state.clock.slot[0]
        engine.play_to_end()

    def _fork(self, parts: Sequence[tuple[Faces, Share]]) -> Faces:
        self.ways_by_tick[self._tick()] = self.ways_by_tick.get(self._tick(), 1) * len(parts)
        # As in `RandomDice`, only `random()` is used, so that every version of Python picks alike.
        return parts[int(self._random() * 2**53) * len(parts) >> 53][0]


def too_many_ways(question: Question, waiting: Sequence[Branch], most: int) -> bool:
    """On average, the ways of a probe's ticks multiply to the ways that all the dice can fall."""

    def estimate(branch: Branch, ways_by_tick: dict[int, int]) -> int:
        return len(waiting) * branch.share.games * prod(ways_by_tick.values())

    return _mean_is_above(most, starmap(estimate, _probes(question, waiting)))


def too_many_branches(question: Question, waiting: Sequence[Branch], most: int) -> bool:
    """Games merge only between impulses, so all the ways that one impulse can go have to be played."""

    def estimate(branch: Branch, ways_by_tick: dict[int, int]) -> int:
        next_impulse = ways_by_tick.pop(branch.tick + 1, 1)
        return len(waiting) * next_impulse + sum(ways - 1 for ways in ways_by_tick.values())

    return _mean_is_above(most, starmap(estimate, _probes(question, waiting)))


def _probes(question: Question, waiting: Sequence[Branch]) -> Iterator[tuple[Branch, dict[int, int]]]:
    random = Random(len(waiting))
    for _ in range(_MOST_PROBES):
        branch = waiting[int(random.random() * len(waiting))]
        yield branch, _ProbeDice(question, branch, random).ways_by_tick


def _mean_is_above(most: int, estimates: Iterable[int]) -> bool:
    """Whether the true mean of these random estimates is all but surely above the most.

    If it is not, the running product of estimate / most ever passes n with a chance of at most 1 / n.
    That is Ville's inequality.
    """
    evidence = Fraction(1)
    for estimate in estimates:
        evidence *= Fraction(estimate, most)
        if not _TOO_LITTLE_EVIDENCE < evidence <= _ENOUGH_EVIDENCE:
            break
    return evidence > _ENOUGH_EVIDENCE
