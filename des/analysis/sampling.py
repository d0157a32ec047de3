"""Sampled odds. A trial's dice depend on the run's seed and its own number, and not on who plays it."""

from functools import partial
from hashlib import sha256

from des.analysis.tally import Question, Tally
from des.analysis.workers import Workers
from des.core import limits
from des.core.dice import RandomDice
from des.core.errors import InputError

# A path that none of the first trials has is taken for a slip, and refused before the long work.
_TRIALS_TO_FIND_PATH = 200


def trial_seed(seed: int, trial: int) -> int:
    """The seed of a trial, counted from 0. `des run --seed` with it plays that very game."""
    return int.from_bytes(sha256(f"{seed}:{trial}".encode()).digest()[:8], "big")


def play_trials(question: Question, seed: int, trials: range) -> Tally:
    tally = Tally()
    for trial in trials:
        dice = RandomDice(trial_seed(seed, trial), question.scenario.dice, question.scenario.drawn)
        tally.weigh(tally.play(question, dice), 1)
    return tally


def sample(question: Question, trials: int, seed: int, workers: Workers) -> Tally:
    tally = Tally()
    while not tally.found and tally.games < min(trials, _TRIALS_TO_FIND_PATH):
        tally.add(play_trials(question, seed, range(tally.games, tally.games + 1)))
    tally.check_path(question)
    chunks, count = workers.split(range(tally.games, trials))
    with workers.share(partial(play_trials, question, seed), chunks, count) as parts:
        for part in parts:
            tally.add(part)
            if len(tally.soonest) > limits.SAMPLED_VALUES:
                raise InputError(
                    f"--of: {question.of} takes more than the limit of {limits.SAMPLED_VALUES:,} "
                    "different values. Ask for a smaller part of the result, or for fewer trials."
                )
            workers.progress("Playing trials", tally.games, trials)
    return tally
