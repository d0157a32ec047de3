"""What are my chances? Exact where the dice tree is small or merges well, and else sampled."""

from attrs import frozen

from des.analysis.odds.chance import OUTCOME, Chance, Odds
from des.analysis.odds.sampling import sample
from des.analysis.odds.tally import Question
from des.analysis.odds.tree import walk
from des.analysis.workers.pool import worker_pool
from des.analysis.workers.workers import Workers
from des.core import limits
from des.core.dice import LowestDice, fresh_seed
from des.core.errors import InputError
from des.core.forms import Flag, Text, Whole
from des.core.log import Log
from des.core.scenario import SEED, Scenario, checked_scenario
from des.core.tables import key
from des.files.kinds import KINDS
from des.files.text import refuse
from des.game import Pilots, with_dice, with_pilots

__all__ = ["Chance", "Method", "Odds", "odds"]

DEFAULT_TRIALS = 1_000
TRIALS = Whole(1, limits.TRIALS)


@frozen(kw_only=True)
class Method:
    """What to find the odds of, and how."""

    of: str | None = key(Text(), None, "The path of a value in the result. By default it is the outcome.")
    exact: bool = key(Flag(), False, "Walk a larger tree, and refuse sooner than sample.")
    trials: int | None = key(TRIALS, None, "Sample this many games, however small the tree.")
    seed: int | None = key(SEED, None, "Fixes the trials, in place of the scenario's own seed.")
    pilots: Pilots | None = None

    def __attrs_post_init__(self) -> None:
        if self.exact and self.trials is not None:
            refuse("--trials", "exact odds play no trials", "Leave out --exact or --trials.")

    def answer(
        self, scenario: Scenario, workers: Workers, spare_seed: int, *, may_lack: bool = False
    ) -> Odds:
        """The odds. The spare seed serves if neither this nor the scenario has one."""
        question = self.question(scenario, may_lack=may_lack)
        if odds := self.exact_odds(question, workers):
            return odds
        seed = self.seed_for(scenario, spare_seed)
        [tally] = sample([question], self.trials or DEFAULT_TRIALS, seed, workers).tallies
        return tally.odds(question, seed)

    def question(self, scenario: Scenario, *, may_lack: bool) -> Question:
        scenario = with_pilots(scenario, self.pilots)
        if scenario.played:
            # The past is settled, even where the file leaves its dice to the seed.
            scenario = with_dice(scenario, scenario.seed, None)
        # A game's start settles what the scenario left open, such as the length of a chase.
        scenario = KINDS[scenario.kind]().engine(scenario, LowestDice(), Log(record=False)).scenario
        question = Question(scenario, (self.of or OUTCOME).strip(), may_lack, self.pilots)
        if question.key == "seed":
            raise InputError("--of: the seed is where the dice come from, and has no odds. Try --of rolls.")
        return question

    def exact_odds(self, question: Question, workers: Workers) -> Odds | None:
        """None if they are to be sampled."""
        if self.trials is None and (tally := walk(question, workers, forced=self.exact)):
            return tally.odds(question)
        if self.exact:
            raise InputError(
                f"--exact: the dice tree is past the limit of {limits.FORCED_EXACT_BRANCHES:,} branches. "
                "Leave out --exact to sample it, or play fewer turns."
            )
        return None

    def seed_for(self, scenario: Scenario, spare_seed: int) -> int:
        return next(seed for seed in (self.seed, scenario.seed, spare_seed) if seed is not None)


def odds(
    scenario: Scenario,
    *,
    of: str | None = None,
    exact: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    pilots: Pilots | None = None,
    jobs: int = 1,
    cluster: str | None = None,
) -> Odds:
    """The chance of each outcome, or of each value at the path `of` in the result.

    The scenario's `dice` are used first. The odds are exact if the dice tree is small, and else sampled:
    `exact` raises `InputError` sooner than sample, and `trials` always samples. One `seed` gives the same
    numbers on any count of `jobs` (local processes), and on a dask `cluster` (its scheduler's address).
    `pilots` are as for `Game`. Each must fly the same way whenever a game goes the same way.
    """
    method = Method(of=of, exact=exact, trials=trials, seed=seed, pilots=pilots)
    with worker_pool(jobs, cluster) as workers:
        return method.answer(checked_scenario(scenario), workers, fresh_seed())
