"""Playing a scenario of any kind."""

from collections.abc import Sequence

from attrs import evolve

from des.core.clock import Until
from des.core.dice import Dice, RandomDice, fresh_seed
from des.core.errors import InputError
from des.core.events import Log
from des.core.result import Result
from des.core.scenario import Scenario
from des.files.kinds import KINDS


def run(
    scenario: Scenario, *, seed: int | None = None, dice: Sequence[int] | None = None, record: bool = True
) -> Result:
    """Play the scenario to its end.

    `seed` and `dice` replace the scenario's own. With no seed at all, the game picks one and reports it.
    With `record=False` the result has no events, and comes sooner.
    """
    scenario = with_dice(must_be_loaded(scenario), seed, dice)
    return play(scenario, dice_for(scenario), Log(record=record))


def must_be_loaded(scenario: Scenario) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise TypeError(
            f"expected a scenario, not a {type(scenario).__name__}. Read a file with des.load(path)."
        )
    return scenario


def with_dice(scenario: Scenario, seed: int | None, dice: Sequence[int] | None) -> Scenario:
    if seed is None and dice is None:
        return scenario
    return evolve(
        scenario,
        seed=scenario.seed if seed is None else seed,
        dice=scenario.dice if dice is None else tuple(dice),
    )


def dice_for(scenario: Scenario) -> RandomDice:
    return RandomDice(fresh_seed() if scenario.seed is None else scenario.seed, scenario.dice)


def play(scenario: Scenario, dice: Dice, log: Log, until: Until | None = None) -> Result:
    """The one way into a rule set, for play, odds, checks and replays alike."""
    kind = KINDS[scenario.kind]()
    if until and until.impulse and until.impulse > kind.impulses_per_turn:
        most = kind.impulses_per_turn
        raise InputError(f"--until: a {scenario.kind} turn has {most} parts. Give 1 to {most} after the dot.")
    return kind.play(scenario, dice, log, until)
