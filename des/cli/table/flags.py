"""What the commands that may open the prompt have to know before they import it."""

import re
from typing import NamedTuple

import click

from des.cli.options import Flags
from des.core.scenario import Scenario, dice_list

# A game whose dice are all asked for still needs a seed, for `des check` to play it on from where it stopped.
SEED_OF_ASKED_DICE = 1

dice_flag = click.option(
    "--dice", metavar="3,6|ask", help="The table's own dice, or ask for each roll, or both: 3,6,ask."
)


class TableDice(NamedTuple):
    """What `--dice` says: the dice that it lists, if any, and whether the rest are asked for."""

    known: tuple[int, ...] | None
    asks: bool

    @classmethod
    def read(cls, text: str | None, flags: Flags) -> "TableDice":
        if text is None:
            return cls(None, asks=False)
        listed, asks = re.subn(r"\bask[\s\]]*$", "", text, flags=re.IGNORECASE)
        known = flags.dice(listed, dice_list())
        return cls(None if asks and not known else known, bool(asks))


def has_players(scenario: Scenario) -> bool:
    return any(side.captain == "human" for side in getattr(scenario, "sides", ()))
