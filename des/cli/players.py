"""The prompt as `des run` and `des campaign` open it: for a human captain, or for dice that are asked for."""

import sys
from typing import NamedTuple

from des.cli.prompt import Prompt
from des.core.clock import Moment
from des.core.dice import Dice
from des.core.errors import InputError
from des.core.scenario import Scenario
from des.core.tables import with_keys
from des.game import Pilots, dice_for, with_pilots
from des.table.opening import Opening, seated


class PlayersGame(NamedTuple):
    """All that is needed to play their game again from its start, with no prompt."""

    scenario: Scenario
    dice: Dice
    # Where they typed `quit`, if they did.
    quit_at: Moment | None


def ask_players(
    opening: Opening, *, side: str | None = None, pilots: Pilots | None = None, until: Moment | None = None
) -> PlayersGame:
    """Play until the game ends or the players leave. It talks on standard error, so `--json` stays clean."""
    with seated(opening, side=side, pilots=pilots, until=until) as table:
        prompt, game = Prompt(table, sys.stderr, embedded=True), table.game
        prompt.run()
        if not prompt.has_quit:
            # With no more input, the captain plays for them.
            table.play_on(to_question=False)
            if game.awaited:
                raise InputError("--dice ask: the input ended before the game did. Give a die for each roll.")
    record, first = game.scenario, with_pilots(opening.scenario, pilots)
    dice = dice_for(record, "ask") if opening.asks else dice_for(with_keys(first, seed=record.seed))
    return PlayersGame(
        with_keys(first, orders=game.engine.orders.orders()), dice, game.now if prompt.has_quit else None
    )
