"""An edit to a saved game may change what is to come, but not what has been played."""

from operator import itemgetter

from des.core.clock import Moment
from des.core.dice import RandomDice
from des.core.engine import Engine
from des.core.events import Event, first_difference
from des.core.log import Log
from des.core.scenario import Scenario
from des.core.tables import unchecked, with_keys
from des.files.kinds import KINDS
from des.files.text import refuse


def with_past_of(saved: Scenario, edited: Scenario, edits: str) -> Scenario:
    """The edited game, if its past is the saved one's. `edits` is how a message names them."""
    if not (saved.played and saved.played.impulse and edited.played):
        return edited
    last = min(saved.played, edited.played)
    before = _played_through(saved, last)
    if not edited.play and edited.played == last and (flown := before.state.log.flown.since(0)):
        # A game of format 1 has no record of its pilots' orders, and an edit could make them fly otherwise.
        edited = with_keys(edited, play=before.play_type(flown=unchecked(tuple(flown))))
    if when := first_difference(_events(before), _events(_played_through(edited, last)), _facts):
        message = f"that would change what has been played, from {Moment(when.turn, when.impulse or 1)}"
        refuse(edits, message, "To play the game again from its start, add --set played=1.0.")
    return edited


def _played_through(scenario: Scenario, last: Moment) -> Engine:
    dice = RandomDice(scenario.seed or 0, scenario.dice, scenario.drawn)
    engine = KINDS[scenario.kind]().engine(scenario, dice, Log())
    engine.state.clock.run_through(last.tick(engine.impulses_per_turn))
    return engine


def _events(engine: Engine) -> list[Event]:
    return [event for _, event in sorted(engine.entries_since(0), key=itemgetter(0)) if not event.quiet]


def _facts(event: Event) -> dict[str, object]:
    return {key: value for key, value in event.to_dict().items() if key != "why"}
