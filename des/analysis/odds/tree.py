"""Exact odds: every branch of the dice is played, by the code that plays any game, within a budget."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from des.analysis.odds.branches import Branch, Frontier, play_branches
from des.analysis.odds.forks import Ways
from des.analysis.odds.probes import too_many_branches, too_many_ways
from des.analysis.odds.tally import Question, Tally
from des.analysis.workers.workers import Workers
from des.core import limits

# The budget is looked at after each batch, so it falls the same way on any count of workers.
_BATCH = 1_000
# How many branches a worker is given at once.
_CHUNK = 100
# The tree's size is probed once so many branches have been played, and whenever that count has doubled.
_FIRST_PROBING = 100
# The larger budget is kept only while one branch in so many merges, and no more than so many are waiting.
_ONE_MERGE_IN = 5
_MOST_WIDTH = 5_000


def walk(question: Question, workers: Workers, *, forced: bool) -> Tally | None:
    """The chance of each way to end, or None if that is past the budget. `forced` is `--exact`."""
    budget = limits.FORCED_EXACT_BRANCHES if forced else limits.EXACT_BRANCHES
    root = Branch(Ways(), question.scenario.dice)
    tally, frontier = Tally(), Frontier([root])
    played, next_probing = 0, _FIRST_PROBING
    while frontier.waiting:
        batch = frontier.take(min(_BATCH, next_probing - played))
        _play_batch(question, batch, tally, frontier, workers)
        played += len(batch)
        # Each branch has merged, ended or is waiting, and the dice can fall at least as many ways.
        found = frontier.merged + tally.ends + frontier.waiting
        merges_well = frontier.merged * _ONE_MERGE_IN >= played and frontier.waiting <= _MOST_WIDTH
        most, is_too_large = (
            (budget, too_many_branches) if forced or merges_well else (limits.EXACT_LEAVES, too_many_ways)
        )
        if found > most:
            return None
        if played == next_probing and frontier.waiting:
            # Probes from the root suit an even tree; from the frontier, one where most games end early.
            if any(is_too_large(question, starts, most) for starts in ([root], frontier.branches())):
                return None
            next_probing *= 2
        workers.progress("Walking the dice tree", played, played + frontier.waiting)
    tally.check_path(question)
    return tally


def _play_batch(
    question: Question, batch: Sequence[Branch], tally: Tally, frontier: Frontier, workers: Workers
) -> None:
    # Chunks come back in any order, and which branch stands for its equals must not depend on that.
    chunks = [(n, batch[n : n + _CHUNK]) for n in range(0, len(batch), _CHUNK)]
    with workers.share(partial(_play_chunk, question), chunks, len(chunks)) as parts:
        for _, ended, left_to_play in sorted(parts, key=itemgetter(0)):
            tally.add(ended)
            frontier.add(left_to_play)


def _play_chunk(question: Question, chunk: tuple[int, Sequence[Branch]]) -> tuple[int, Tally, list[Branch]]:
    (number, branches), tally = chunk, Tally()
    return number, tally, list(play_branches(question, branches, tally))
