"""Whether two scenarios go the same way, event by event, when they are played with the same dice."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from des.analysis.checks.transcript import facts
from des.analysis.odds.chance import Odds
from des.analysis.odds.forks import Faces, ForkingDice, Ways
from des.analysis.odds.sampling import trial_seed
from des.core import limits
from des.core.clock import Moment
from des.core.dice import RandomDice
from des.core.errors import InputError
from des.core.events import Event, first_difference
from des.core.log import Log
from des.core.result import Result
from des.core.scenario import Scenario
from des.game import play

_START = Moment(1, 1)


def first_drift(pair: tuple[Scenario, Scenario], odds: tuple[Odds, Odds], seed: int) -> Moment | None:
    """The soonest time at which their games differ, or None if none of those that are compared does."""
    if is_small(odds):
        dice = [(seed, faces) for scenario in pair for faces in _every_way(scenario)]
    else:
        trials = min(odds[0].trials or limits.COMPARED_GAMES, limits.COMPARED_GAMES)
        dice = [(trial_seed(seed, trial), ()) for trial in range(trials)]
    soonest = None
    for game_seed, faces in dict.fromkeys(dice):
        # Dice that do not suit the other game are from a game that it has left, which its own ways show.
        with suppress(InputError):
            games = (
                play(each, RandomDice(game_seed, (*each.dice, *faces), each.drawn), Log()) for each in pair
            )
            soonest = min(filter(None, (soonest, _drift(*games))), default=None)
        if soonest == _START:
            break
    return soonest


def is_small(odds: tuple[Odds, ...]) -> bool:
    """Whether every way that the dice can fall is compared."""
    return all(not each.trials and each._games <= limits.COMPARED_GAMES for each in odds)


def _every_way(scenario: Scenario) -> Iterator[Faces]:
    """For each way that its dice can fall, some faces that do so, after the scenario's own."""
    scripts = [scenario.dice]
    while scripts:
        dice = ForkingDice(scripts.pop(), Ways(), by_face=False)
        yield play(scenario, dice, Log(record=False)).rolls[len(scenario.dice) :]
        scripts += [script for script, _ in dice.not_taken]


def _drift(one: Result, other: Result) -> Moment | None:
    if when := first_difference([*_play_of(one)], [*_play_of(other)], lambda event: facts(event.to_dict())):
        return max(when, _START)
    return None if _totals(one) == _totals(other) else Moment(one.turn, getattr(one, one._impulse_word))


def _play_of(game: Result) -> Iterator[Event]:
    """A ship's first status only repeats what the scenario says that it can do."""
    listed = set()
    for event in game.events:
        if event.name == "status" and (ship := event.to_dict()["ship"]) not in listed:
            listed.add(ship)
        else:
            yield event


def _totals(game: Result) -> dict[str, Any]:
    """Such as a raid's score. What became of each ship is in the events."""
    return {key: value for key, value in game.to_dict().items() if key not in ("ships", "chase")}
