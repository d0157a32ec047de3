"""Sampled odds. A trial's dice depend on the run's seed and its own number, and not on who plays it.

Trials are played together for as long as their dice have the same outcomes, and again if they meet.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from des.analysis.odds.branches import Branch, Frontier, play_branches
from des.analysis.odds.forks import Trials
from des.analysis.odds.tally import Question, Tally
from des.analysis.workers.workers import Workers
from des.core import limits
from des.core.dice import RandomDice
from des.core.engine import Snapshot
from des.core.errors import InputError

# A path that none of the first trials has is taken for a typo, and refused before the long work.
_TRIALS_TO_FIND_PATH = 200
# The most trials in one chunk, and the most branches played between two reports of progress.
_MOST_TOGETHER = 1_000
_BATCH = 50
# Trials that roll more dice than this soon diverge, so they go in small chunks, which show progress better.
_FEW_DICE = 100
_PLAYING = "Playing trials"


class Sample(NamedTuple):
    tallies: list[Tally]
    # The trials that differ in value or turn between the first question and the last, by those two values.
    changes: Counter[tuple[str, str]]


def trial_seed(seed: int, trial: int) -> int:
    """The seed of a trial, counted from 0. `des run --seed` with it plays that very game."""
    return int.from_bytes(sha256(f"{seed}:{trial}".encode()).digest()[:8], "big")


def _play_trials(
    question: Question, seed: int, trials: range, progress: Callable[[int], None] | None
) -> Tally:
    scenario, tally = question.scenario, Tally()
    if question.pilots or len(trials) == 1:
        for trial in trials:
            _play_alone(question, RandomDice(trial_seed(seed, trial), scenario.dice, scenario.drawn), tally)
        return tally
    together = Trials([RandomDice(trial_seed(seed, trial), (), scenario.drawn) for trial in trials])
    frontier = Frontier([Branch(together, scenario.dice)])
    while frontier.waiting:
        batch = frontier.take(_BATCH)
        for branch in batch:
            if branch.share.games == 1:
                _play_alone(question, _own_dice(question, branch), tally, branch.snapshot)
        frontier.add(play_branches(question, [branch for branch in batch if branch.share.games > 1], tally))
        if progress:
            progress(trials.start + tally.games)
    return tally


def _own_dice(question: Question, branch: Branch) -> RandomDice:
    """The dice of a branch's only trial: the script, and then the rest of its own stream."""
    assert isinstance(branch.share, Trials)
    [dice] = branch.share.dice
    assert dice.seed is not None
    return RandomDice(dice.seed, branch.script, question.scenario.drawn + len(dice.rolls))


def _play_alone(question: Question, dice: RandomDice, tally: Tally, snapshot: Snapshot | None = None) -> None:
    engine = question.engine(dice, snapshot)
    engine.play_to_end()
    tally.count(question, engine, Trials([dice]))


def sample(questions: Sequence[Question], trials: int, seed: int, workers: Workers) -> Sample:
    """The same trials, played for each question."""
    total = Sample([Tally() for _ in questions], Counter())
    first, most = total.tallies[0], min(trials, _TRIALS_TO_FIND_PATH)
    # One trial at a time, until each question's path has been seen in a result.
    while not all(tally.found for tally in total.tallies) and first.games < most:
        _add(total, _play_chunk(questions, seed, None, range(first.games, first.games + 1)), questions[0].of)
    for question, tally in zip(questions, total.tallies, strict=True):
        tally.check_path(question)
    left = range(first.games, trials)
    diverge_soon = first.most_dice > len(questions[0].scenario.dice) + _FEW_DICE or questions[0].pilots
    chunks, count = workers.split(left, None if diverge_soon else _large_chunk(left, workers.count))
    progress = (lambda done: workers.progress(_PLAYING, done, trials)) if workers.is_local else None
    with workers.share(partial(_play_chunk, questions, seed, progress), chunks, count) as parts:
        for part in parts:
            _add(total, part, questions[0].of)
            workers.progress(_PLAYING, first.games, trials)
    return total


def _play_chunk(
    questions: Sequence[Question], seed: int, progress: Callable[[int], None] | None, trials: range
) -> list[Tally]:
    return [_play_trials(question, seed, trials, progress) for question in questions]


def _add(total: Sample, part: Sequence[Tally], of: str) -> None:
    for tally, more in zip(total.tallies, part, strict=True):
        tally.add(more)
        if len(tally.soonest) > limits.SAMPLED_VALUES:
            raise InputError(
                f"--of: {of} takes more than the limit of {limits.SAMPLED_VALUES:,} "
                "different values. Ask for a smaller part of the result, or for fewer trials."
            )
    for seed, first in part[0].by_seed.items():
        if first != (last := part[-1].by_seed[seed]):
            total.changes[first[0], last[0]] += 1


def _large_chunk(trials: range, workers: int) -> int:
    """The size of the fewest chunks that give each worker the same count of them."""
    rounds = len(trials) // (workers * _MOST_TOGETHER) + 1
    return len(trials) // (workers * rounds) + 1
