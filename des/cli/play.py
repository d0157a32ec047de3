"""`des play`: a game at the table, saved after every line."""

import os
import sys
from itertools import count
from pathlib import Path

import click

from des.cli.console import command_line, say
from des.cli.options import FILE, Flags, check_outputs, seed_flag, set_flag
from des.cli.pilots import pilot_flag, read_pilots
from des.cli.table.flags import TableDice, dice_flag
from des.cli.table.notes import Notes
from des.cli.table.prompt import Prompt
from des.cli.table.referee import referee_of
from des.cli.table.session import Session
from des.core.errors import InputError
from des.core.scenario import SEED, Scenario
from des.core.tables import find_key
from des.files.load import load
from des.files.logs import is_log
from des.files.output import check_unlocked, locked
from des.files.save import SaveFile, read_notes, set_aside
from des.game import Game, with_dice, with_past_only, with_pilots


@click.command("play")
@click.argument("file", type=FILE)
@click.option(
    "--save", type=FILE, metavar="OUT", help="Where to save. Default: beside FILE, or a saved FILE."
)
@seed_flag
@dice_flag
@set_flag
@click.option("--side", metavar="NAME", help="Show only what this side of a raid knows.")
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
    if is_log(file):
        raise InputError(f"{file}: this is a log, not a scenario. Verify it with `des run`.")
    check_unlocked(file, "play")
    notes_text = read_notes(file)
    flags = Flags()
    functions = read_pilots(pilots, flags)
    scenario, notes = _read(flags, file, Notes.read(notes_text), seed, dice, edits)
    scenario = with_pilots(scenario, functions)
    referee = referee_of(scenario, side)
    is_saved_game = scenario.played is not None or notes_text is not None
    earlier, fresh = (None, file) if save or is_saved_game else _names_beside(file)
    save = save or fresh
    in_place = is_saved_game and os.path.realpath(save) == os.path.realpath(file)
    check_outputs(file, None if in_place else save, page)
    if save.suffix.lower() == ".jsonl":
        raise InputError(f"--save: {save} would be read back as a log. End its name in .toml or .json.")
    if in_place and edits and scenario.played:
        _check_past_is_kept(file, scenario)

    with locked(save, "play"):
        session = Session(scenario, referee, notes, functions)
        prompt = Prompt(session, sys.stdout, file=SaveFile(scenario, save), page=page)
        if scenario.title and not side:
            say(scenario.title)
        if not in_place and (old := set_aside(save)):
            say(f"{save} was there already, and is kept as {old}.")
        if earlier:
            say(f"This is a new game. To go on with the last one: {command_line('play', earlier)}")
        say(f"The game is saved in {save} after every line. Type help for the commands.")
        # Merely to look at a saved game leaves its file as it is.
        if in_place and not notes.waits:
            prompt.write_page()
        else:
            prompt.save()
        try:
            prompt.run()
        finally:
            if prompt.is_unsaved:
                prompt.save()
            if not prompt.is_unsaved:
                again = [("--side", side), ("--html", page), *(("--pilot", each) for each in pilots)]
                words = [word for flag, value in again if value for word in (flag, value)]
                say(f"Saved. Go on with: {command_line('play', save, *words)}")
        if prompt.is_unsaved:
            raise InputError(f"{save}: the last lines could not be saved. Type them again when it is mended.")


def _read(
    flags: Flags, file: Path, notes: Notes, seed: str | None, dice: str | None, edits: tuple[str, ...]
) -> tuple[Scenario, Notes]:
    """A game goes on with the dice that it had, unless a flag says otherwise. Dice already rolled stay."""
    settings, fixed = flags.settings(edits), flags.read("--seed", seed, SEED)
    known, asks = TableDice.read(dice, flags)
    scenario = flags.load(file, settings)
    if fixed not in (None, scenario.seed):
        scenario = with_dice(scenario, fixed, None)
    # The flags that began a game may be given again to resume it, though it has rolled more dice since.
    rolled = scenario.dice if notes.marks or known is None else with_past_only(scenario).dice
    if known is not None:
        key = find_key(type(scenario), "dice")
        assert key
        flags.checked("--dice", known, key.form)
        flags.check()
        scenario = with_dice(scenario, None, rolled if rolled[: len(known)] == known else known)
    elif asks and known is None and not notes.asks:
        scenario = with_past_only(scenario)
    return scenario, notes._replace(asks=asks or (notes.asks and seed is None and dice is None))


def _check_past_is_kept(file: Path, edited: Scenario) -> None:
    """A saved game is played again from its start, so an edit could rewrite the only copy of its past."""
    results = (Game(each, seed=edited.seed or 0).result() for each in (load(file), edited))
    before, after = ([event for event in result.events if not event.quiet] for result in results)
    if before != after:
        raise InputError(
            f"--set: that would change what has been played in {file}. To try it in a copy, add --save OUT."
        )


def _names_beside(file: Path) -> tuple[Path | None, Path]:
    """Of `game.saved.toml`, `game.saved2.toml` and so on, the last that holds a game, and the first free."""
    earlier = None
    for n in count(1):
        path = file.with_name(f"{file.stem}.saved{n if n > 1 else ''}.toml")
        check_unlocked(path, "play")
        if not os.path.lexists(path):
            break
        earlier = path
    return earlier, path
