"""`--dice`, as the commands that can ask for a die take it."""

import re

import click

from des.cli.options import Flags
from des.core.scenario import dice_list

dice_flag = click.option(
    "--dice", metavar="3,6|ask", help="The table's own dice, or ask for each roll, or both: 3,6,ask."
)


def read_dice(text: str | None, flags: Flags) -> tuple[tuple[int, ...] | None, bool]:
    """The dice that the flag lists, if any, and whether the rest are asked for."""
    if text is None:
        return None, False
    listed, asks = re.subn(r"\bask[\s\]]*$", "", text, flags=re.IGNORECASE)
    known = flags.dice(listed, dice_list())
    return None if asks and not known else known, bool(asks)
