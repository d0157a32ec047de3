"""The prompt as `des run` and `des campaign` open it: for a human captain, or for dice that are asked for."""

import sys
from pathlib import Path
from typing import NamedTuple, NoReturn

from des.cli.table.notes import Notes
from des.cli.table.prompt import Prompt
from des.cli.table.referee import referee_of
from des.cli.table.session import Session
from des.core.clock import Moment
from des.core.dice import AskedDice, Dice, DieRequest
from des.core.errors import InputError
from des.core.scenario import Scenario
from des.core.tables import with_keys
from des.files.save import SaveFile
from des.game import Pilots, dice_for, with_pilots


class PlayersGame(NamedTuple):
    """All that is needed to play their game again from its start, with no prompt."""

    scenario: Scenario
    dice: Dice
    # Where they typed `quit`, if they did.
    quit_at: Moment | None


def ask_players(
    scenario: Scenario,
    notes: Notes,
    pilots: Pilots | None = None,
    *,
    until: Moment | None = None,
    side: str | None = None,
    save: Path | None = None,
) -> PlayersGame:
    """Play until the game ends or the players leave. It talks on standard error, so `--json` stays clean."""
    scenario = with_pilots(scenario, pilots)
    session = Session(scenario, referee_of(scenario, side), notes, pilots)
    file = SaveFile(scenario, save) if save else None
    prompt = Prompt(session, sys.stderr, file=file, until=until, embedded=True)
    prompt.run()
    history = session.history()
    dice: Dice = dice_for(with_keys(scenario, seed=history["seed"]))
    if notes.asks:
        dice = AskedDice(_input_has_ended, history["dice"])
    quit_at = (history["played"] or Moment(1, 0)) if prompt.has_quit else None
    return PlayersGame(with_keys(scenario, orders=history["orders"]), dice, quit_at)


def _input_has_ended(roll: DieRequest) -> NoReturn:
    raise InputError("--dice ask: the input ended before the game did. Give a die for each roll.")
