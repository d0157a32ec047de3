"""The search of `des find`. Values go by their index in the range, and index 0 is the end that is wanted."""

from collections.abc import Callable, Iterable
from typing import Literal, cast

from des.analysis.odds.chance import Odds
from des.analysis.odds.odds import Method
from des.analysis.questions.cases import Cases
from des.analysis.questions.grid import Variation
from des.analysis.questions.sweep import answers, checked_points
from des.analysis.workers.workers import Workers
from des.core import limits
from des.core.dice import fresh_seed
from des.flight.pilots.traits import PILOTS
from des.flight.questions.reach import hexes_apart, is_out_of_reach
from des.flight.scenario import Flight

# How every value that could better the answer was settled. "probed" is that some were not.
Coverage = Literal["whole", "bisected", "scanned", "probed"]

# Values are played in batches of up to so many, so that workers can share them.
_BATCH = 64
# A range that is too long to scan is probed at so many places, or at fewer if its games are slow.
_PROBES, _FEW_PROBES = 64, 8
# Against the budget, a game in which a pilot reacts to another counts as so many.
_COST_OF_A_DUEL = 80


class Search:
    def __init__(
        self,
        cases: Cases,
        variation: Callable[[Iterable[int]], list[Variation]],
        is_met: Callable[[Odds], bool],
        method: Method,
        workers: Workers,
    ) -> None:
        self._cases, self._variation, self._is_met = cases, variation, is_met
        self._method, self._workers, self._seed = method, workers, fresh_seed()
        self.odds: dict[int, Odds] = {}
        # The lowest index that is known to get the outcome.
        self.best: int | None = None
        self._games = 0

    def run(self, whole: range, outcome: str | None, *, changes_once: bool) -> Coverage:
        """`outcome` is None if some other value of the result is wanted."""
        self._play({whole[0], whole[-1]}, "Trying the ends")
        is_slow = any(odds.trials or _is_duel(odds) for odds in self.odds.values())
        if len(whole) <= (limits.SCANNED_SAMPLES if is_slow else limits.SCANNED_VALUES):
            self._play(whole, "Scanning")
            return "whole"
        if changes_once:
            self._bisect()
            return "bisected"
        left = self._before_best(whole)
        if outcome:
            left = self._cut(self._cut(left, outcome)[::-1], outcome)[::-1]
        is_covered = self._cover(left)
        if self.best:
            # The report shows the other side of the edge, even if the bound has ruled it out.
            self._play([self.best - 1], "Scanning")
        return "scanned" if is_covered else "probed"

    def _cover(self, left: range) -> bool:
        """Scan from the wanted end. Where that would be past the budget, look for a value that will do."""
        part = limits.SEARCHED_GAMES // 10
        if self._scan(left, part):
            return True
        affordable = (limits.SEARCHED_GAMES - self._games) * len(self.odds) // self._games
        if len(self._untried(left)) > affordable:
            self._probe(left, _PROBES if affordable > 10 * _PROBES else _FEW_PROBES)
        if len(left := self._untried(left)) <= affordable:
            return self._scan(left, limits.SEARCHED_GAMES)
        if self.best is not None:
            # Whole hexes and impulses can make an edge ragged, so better values are likeliest just past it.
            self._scan(left[len(left) - max(affordable // 10, 1) :], part)
        return not left

    def _before_best(self, indexes: range) -> range:
        return indexes if self.best is None else range(indexes.start, min(indexes.stop, self.best))

    def _untried(self, indexes: range) -> range:
        """Those that could better the answer, from the first that has not been played."""
        indexes = self._before_best(indexes)
        return range(next((index for index in indexes if index not in self.odds), indexes.stop), indexes.stop)

    def _cut(self, indexes: range, outcome: str) -> range:
        """Without the first values, as far as the bound rules them out.

        Places go a stretch at a time. Other values go one by one, if there are few enough for that.
        """
        size = len(indexes)
        for step in range(limits.SEARCHED_GAMES):
            if not (size := min(size, len(indexes))):
                break
            ends = self._variation(dict.fromkeys((indexes[0], indexes[size - 1])))
            one, *others = (point.scenario for point in checked_points(self._cases, ends, Workers()))
            if not isinstance(one, Flight):
                break
            margin = hexes_apart(one, cast(Flight, others[0])) if others else 0
            if margin is None and len(indexes) > limits.SEARCHED_GAMES:
                break
            if margin is not None and is_out_of_reach(one, outcome, margin, self._method.pilots or ()):
                indexes = indexes[size:]
            else:
                size = 1 if margin is None else size // 2
            self._workers.progress("Ruling values out", step, step + len(indexes) + 1)
        return indexes

    def _scan(self, indexes: range, games: int) -> bool:
        """Play them in order, up to the first that will do. False if that takes more than so many games."""
        last_game, size = self._games + games, 1
        left = indexes
        while left := self._untried(left):
            if self._games >= last_game:
                return False
            before = self._games
            done = left.start - indexes.start
            self._play(left[:size], "Scanning", done, len(indexes))
            cost = max((self._games - before) // size, 1)
            size = max(min(2 * size, _BATCH, (last_game - self._games) // cost), 1)
        return True

    def _probe(self, indexes: range, count: int) -> None:
        """Some values evenly spread, and more toward the far end, where a goal is easiest."""
        near_end = (len(indexes) >> halvings for halvings in range(4, min(count, len(indexes).bit_length())))
        evenly = (len(indexes) * part // count for part in range(count))
        self._play((indexes[-1 - back] for back in (*evenly, *near_end)), "Probing")
        self._bisect()

    def _bisect(self) -> None:
        """Narrow down an edge between the best value and the nearest that is known to fail."""
        if not self.best:
            return
        failed, met = max(index for index in self.odds if index < self.best), self.best
        for step in range(steps := (met - failed).bit_length()):
            self._play([middle := (failed + met) // 2], "Bisecting", step, steps)
            failed, met = (failed, middle) if self.best == middle else (middle, met)

    def _play(self, indexes: Iterable[int], doing: str, done: int = 0, total: int = 0) -> None:
        """Their progress is told as coming after so many `done` of a `total`, or with none, by itself."""
        new = sorted(set(indexes) - self.odds.keys())
        points = checked_points(self._cases, self._variation(new), Workers())
        workers = self._workers.within(doing, done, total or len(new), len(new))
        for index, odds in zip(new, answers(points, self._method, self._seed, workers), strict=True):
            self.odds[index] = odds
            self._games += odds._ends * (_COST_OF_A_DUEL if _is_duel(odds) else 1)
            if self._is_met(odds) and (self.best is None or index < self.best):
                self.best = index


def _is_duel(odds: Odds) -> bool:
    return any(
        pilot not in PILOTS or PILOTS[pilot].reacts or PILOTS[pilot].swerves
        for _, pilot in odds._flying.pilots
    )
