"""Exact odds: every branch of the dice is played, by the code that plays any game, within a budget."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from des.analysis.branches import Branch, Frontier, play_branches
from des.analysis.forks import Ways
from des.analysis.scouts import too_many_branches, too_many_ways
from des.analysis.tally import Question, Tally
from des.analysis.workers import Workers
from des.core import limits

# The budget is looked at after each batch, so it falls the same way on any count of workers.
_BATCH = 1_000
_CHUNK = 100
# Scouts go out once so many branches have been played, and again whenever that count has doubled.
_FIRST_SCOUTING = 100
# Merging pays if one branch in so many comes to a position that another has come to.
_MERGING_PAYS = 5
# With so many branches waiting, the usual budget will not last.
_TOO_WIDE = 5_000


def walk(question: Question, workers: Workers, *, forced: bool) -> Tally | None:
    """The weight of every way that play can end, or None if that is past the budget."""
    budget = limits.FORCED_EXACT_BRANCHES if forced else limits.EXACT_BRANCHES
    root = Branch(Ways(), question.scenario.dice)
    tally, frontier = Tally(), Frontier([root])
    played, scouting = 0, _FIRST_SCOUTING
    while frontier.waiting:
        batch = frontier.take(min(_BATCH, scouting - played))
        _play_batch(question, batch, tally, frontier, workers)
        played += len(batch)
        # Each branch has merged, ended or is waiting, and the dice can fall at least as many ways.
        found = frontier.merged + tally.ends + frontier.waiting
        is_in_vain = not forced and (frontier.merged * _MERGING_PAYS < played or frontier.waiting > _TOO_WIDE)
        most = limits.EXACT_LEAVES if is_in_vain else budget
        if found > most:
            return None
        if played == scouting and frontier.waiting:
            is_hopeless = too_many_ways if is_in_vain else too_many_branches
            # Scouts from the start see best if the tree is even, and the others if most games end early.
            if any(is_hopeless(question, starts, most) for starts in ([root], frontier.branches())):
                return None
            scouting *= 2
        workers.progress("Walking the dice tree", played, played + frontier.waiting)
    tally.check_path(question)
    return tally


def _play_batch(
    question: Question, batch: Sequence[Branch], tally: Tally, frontier: Frontier, workers: Workers
) -> None:
    chunks = [(n, batch[n : n + _CHUNK]) for n in range(0, len(batch), _CHUNK)]
    with workers.share(partial(_play_chunk, question), chunks, len(chunks)) as parts:
        for _, ended, onward in sorted(parts, key=itemgetter(0)):
            tally.add(ended)
            frontier.add(onward)


def _play_chunk(question: Question, chunk: tuple[int, Sequence[Branch]]) -> tuple[int, Tally, list[Branch]]:
    (place, branches), tally = chunk, Tally()
    return place, tally, list(play_branches(question, branches, tally))
