"""Playing a game from one roll to the next, so that games which come to an equal position go on as one."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from des.analysis.odds.chance import OUTCOME
from des.analysis.odds.forks import Faces, ForkingDice, RollAhead, Share
from des.analysis.odds.paths import NoSuchPath, read_path
from des.analysis.odds.tally import Question, Tally, value_text
from des.core.dice import Dice
from des.core.engine import Engine, Snapshot

# With more branches than this waiting, the latest are played first. That merges less, but frees memory.
_MOST_WAITING = 20_000


class Branch(NamedTuple):
    """Games that are yet to be played on from a snapshot, or with none, from the start."""

    share: Share
    # The dice that they roll first.
    script: Faces
    snapshot: Snapshot | None = None
    # What decides its future, and the value asked about as it stands. Branches that agree here merge.
    key: tuple[Hashable, str | None] | None = None

    @property
    def tick(self) -> int:
        return self.snapshot.played if self.snapshot else 0


class Frontier:
    """The branches that wait to be played. The earliest go first, so that equal ones can meet and merge."""

    def __init__(self, branches: Iterable[Branch]) -> None:
        self._by_tick: dict[int, dict[Hashable, Branch]] = {}
        self.waiting = self.merged = 0
        self.add(branches)

    def add(self, branches: Iterable[Branch]) -> None:
        for branch in branches:
            key = branch.key, branch.script
            peers = self._by_tick.setdefault(branch.tick, {})
            equal = peers.setdefault(key, branch)
            if equal is branch:
                self.waiting += 1
            else:
                peers[key] = equal._replace(share=equal.share.plus(branch.share))
                self.merged += 1

    def branches(self) -> list[Branch]:
        return [branch for peers in self._by_tick.values() for branch in peers.values()]

    def take(self, most: int) -> list[Branch]:
        """Up to so many branches of one tick."""
        tick = (max if self.waiting > _MOST_WAITING else min)(self._by_tick)
        peers = self._by_tick[tick]
        taken = [peers.popitem()[1] for _ in range(min(most, len(peers)))]
        if not peers:
            del self._by_tick[tick]
        self.waiting -= len(taken)
        return taken


def play_branches(question: Question, branches: Iterable[Branch], tally: Tally) -> Iterator[Branch]:
    """For each, play one way that the next impulse can go, and on until just before the next roll.

    Gives the branches that are left to play. A game that ends goes into the tally.
    """
    likely_stop = None
    for branch in branches:
        dice = ForkingDice(branch.script, branch.share, by_face=question.key == "rolls")
        engine, stop = question.engine(dice, branch.snapshot), None
        if question.needs_whole_games:
            engine.play_to_end()
        else:
            engine.state.clock.run_through(engine.state.clock.played + 1)
            dice.may_fork = False
            stop = _before_next_roll(question, engine, dice, likely_stop if dice.rolls else None)
        tally.note_play(engine)
        yield from (branch._replace(share=share, script=script) for script, share in dice.not_taken)
        if stop is None:
            tally.count(question, engine, dice.share)
        else:
            snapshot, script = stop
            likely_stop = snapshot.played
            # A position leaves out running totals, such as hexes moved. Only the one asked about counts.
            key = question.merge_key(snapshot), _value_so_far(question, snapshot)
            yield Branch(dice.share, script, snapshot, key)


def _before_next_roll(
    question: Question, engine: Engine, dice: Dice, likely_stop: int | None
) -> tuple[Snapshot, Faces] | None:
    """The game just before the impulse of its next roll, and the rest of its script. None if it ends first.

    A roll cannot be foreseen, so play runs into it and goes back. It is quicker to stop at `likely_stop`,
    where the branch before this one did, and no harm is done if the roll is not there.
    """
    clock, flown, stride = engine.state.clock, engine.state.log.flown, engine.impulses_per_turn
    try:
        while not engine.is_over:
            saved = engine.snapshot(), tuple(dice.script[len(dice.rolls) :])
            if clock.played == likely_stop:
                return saved
            # Snapshots grow rarer while pilots rest, so that neither they nor going back outweigh the play.
            orders = len(flown)
            clock.run_through(min(likely_stop or clock.played + stride, engine.last_tick))
            stride = 2 * stride if len(flown) == orders else engine.impulses_per_turn
    except RollAhead:
        snapshot, script = saved
        if snapshot.played == (stop := clock.slot[0] - 1):
            return saved
        engine = question.engine(again := Dice(script), snapshot)
        engine.state.clock.run_through(stop)
        return engine.snapshot(), script[len(again.rolls) :]
    return None


def _value_so_far(question: Question, snapshot: Snapshot) -> str | None:
    """The value asked about, if it may be a running total that the position leaves out.

    What is added to it later depends only on the position, so games that agree in both end alike.
    """
    if question.key in (OUTCOME, "turn") or (snapshot.tallies is None and question.key != "refused"):
        return None
    result = question.engine(Dice(), snapshot).result(question.scenario, halted=False)
    try:
        return value_text(read_path(result.to_dict(), question.of))
    except NoSuchPath:
        return None
