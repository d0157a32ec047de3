"""`des play`: a game at the table, saved after every line."""

import sys
from pathlib import Path

import click

from des.cli.console import command_line, say
from des.cli.dice_flag import dice_flag, read_dice
from des.cli.options import FILE, Flags, check_outputs, seed_flag, set_flag, side_flag
from des.cli.pilots import pilot_flag, read_pilots
from des.core.scenario import SEED
from des.files.reports import PAGE


@click.command("play")
@click.argument("file", type=FILE)
@click.option(
    "--save", type=FILE, metavar="OUT", help="Where to save. Default: beside FILE, or a saved FILE."
)
@seed_flag
@dice_flag
@set_flag
@side_flag
@click.option("--html", "page", type=FILE, metavar="OUT.html", help="Keep a page of the game up to date.")
@pilot_flag
def command(
    file: Path,
    save: Path | None,
    seed: str | None,
    dice: str | None,
    edits: tuple[str, ...],
    side: str | None,
    page: Path | None,
    pilots: tuple[str, ...],
) -> None:
    """Play at the table: give orders, roll dice, undo, and resume.

    It reads one command a line, from a terminal or a pipe. Type `help` for the list.
    """
    # `des --help` imports this module, and should not wait for the table.
    from des.cli.prompt import Prompt
    from des.table.opening import TableDice, read_game, seated

    flags = Flags()
    functions, settings = read_pilots(pilots, flags), flags.settings(edits)
    table_dice = TableDice(flags.read("--seed", seed, SEED), *read_dice(dice, flags))
    opening = read_game(file, save=save, settings=settings, dice=table_dice, side=side, found=flags)
    check_outputs(file, (None if opening.is_resumed else opening.path, None), (page, PAGE))
    with seated(opening, side=side, pilots=functions) as table:
        if opening.scenario.title and not table.shown_to:
            say(opening.scenario.title)
        if opening.earlier:
            say(f"This is a new game. To go on with the last one: {command_line('play', opening.earlier)}")
        say(f"The game is saved in {opening.path} after every line. Type help for the commands.")
        try:
            Prompt(table, sys.stdout, page=page).run()
        finally:
            again = [("--side", side), ("--html", page), *(("--pilot", each) for each in pilots)]
            words = [word for flag, value in again if value for word in (flag, value)]
            say(f"Saved. Go on with: {command_line('play', opening.path, *words)}")
