"""`des run`: play a scenario of any kind, or a log of one, and tell what happened."""

from pathlib import Path
from typing import NamedTuple

import click

from des.cli.console import complain, say, say_json
from des.cli.dice_flag import dice_flag, read_dice
from des.cli.main import DIFFERENT
from des.cli.options import (
    FILE,
    Flags,
    check_outputs,
    flag_name,
    json_flag,
    plot_flag,
    seed_flag,
    set_flag,
    side_flag,
)
from des.cli.pilots import pilot_flag, read_pilots
from des.core.clock import Moment, Until
from des.core.dice import Dice, TypedDice
from des.core.errors import InputError
from des.core.forms import Time
from des.core.log import DiskLog, Log
from des.core.result import Result
from des.core.scenario import SEED
from des.core.tables import with_keys
from des.core.words import counted, listed
from des.files.document import Setting
from des.files.kinds import KINDS
from des.files.logs import header, is_log, secret_header, write_log
from des.files.output import write_text
from des.files.reports import LOG, PAGE, PLOT
from des.files.save import save_as_new
from des.game import Game, dice_for, start, with_past_only, with_pilots, with_play
from des.reports.plots import save_plot
from des.reports.text import story
from des.table.sides import faults_kept_secret, last_played, side_shown


class Choices(NamedTuple):
    """The flags that decide how a game goes."""

    seed: str | None
    dice: str | None
    set: tuple[str, ...]
    until: str | None
    save: Path | None
    every_impulse: bool
    pilot: tuple[str, ...]


class Played(NamedTuple):
    result: Result
    until: Until | None
    every_impulse: bool
    # The one side that the result is made for, if it is not the game master's.
    side: str | None


@click.command("run")
@click.argument("file", type=FILE)
@seed_flag
@dice_flag
@set_flag
@click.option("--until", metavar="TURN.IMPULSE", help="Halt there: 4.12, or 4 for the end of turn 4.")
@click.option("--save", "save_file", type=FILE, metavar="FILE.toml", help="Save the game, for `des play`.")
@side_flag
@click.option("--every-impulse", is_flag=True, help="Play each impulse, and log each move.")
@click.option("--log", "log_file", type=FILE, metavar="FILE.jsonl", help="Write the events as JSON Lines.")
@click.option("--html", "page_file", type=FILE, metavar="FILE.html", help="Write a page that replays it.")
@pilot_flag
@plot_flag
@json_flag
def command(
    file: Path,
    seed: str | None,
    dice: str | None,
    edits: tuple[str, ...],
    until: str | None,
    save_file: Path | None,
    side: str | None,
    every_impulse: bool,
    log_file: Path | None,
    page_file: Path | None,
    pilots: tuple[str, ...],
    plot_file: Path | None,
    as_json: bool,
) -> None:
    """Play a scenario and tell what happened. Given a log, play it again and verify it."""
    check_outputs(file, (save_file, None), (log_file, LOG), (page_file, PAGE), (plot_file, PLOT))
    choices = Choices(seed, dice, edits, until, save_file, every_impulse, pilots)
    from_log = is_log(file)
    record = not as_json or any((log_file, page_file, plot_file))
    result, halt, every_impulse, side = (
        _replay(file, choices, side) if from_log else _play(file, choices, record, side)
    )
    # With no seed, every die came from the table.
    given = len(result.rolls if result.seed is None else result.scenario.dice)

    if log_file and side is not None:
        write_log(log_file, secret_header(result, side), result)
    elif log_file:
        write_log(log_file, header(result, until=halt, every_impulse=every_impulse), result)
    _draw(result, page_file, plot_file)
    if as_json:
        say_json(result.to_dict())
    else:
        say(story(result, given))
    if from_log:
        # A count of all the events would tell one side how much it has not seen.
        events = "every event" if side is not None else counted(len(result.events), "event")
        (complain if as_json else say)(f"Verified: the game went as {file} says, in {events}.")


def _play(file: Path, choices: Choices, record: bool, side_flag: str | None) -> Played:
    flags = Flags()
    settings = flags.settings(choices.set)
    known, asks = read_dice(choices.dice, flags)
    if choices.seed is not None:
        settings.append(Setting("seed", flags.read("--seed", choices.seed, SEED), "--seed"))
    if known is not None:
        settings.append(Setting("dice", known, "--dice"))
    halt, pilots = _until(choices.until, flags), read_pilots(choices.pilot, flags)
    with faults_kept_secret(side_flag):
        document = flags.document(file)
    with faults_kept_secret(side_flag, document):
        scenario = flags.scenario(document, settings)
    side, per_turn = side_shown(side_flag, scenario), KINDS[scenario.kind]().engine.impulses_per_turn
    until = halt and flags.checked("--until", halt.time, Time(per_turn))
    flags.check()
    until = until or (last_played(scenario) if side else None)
    scenario = with_past_only(scenario) if asks and known is None else scenario
    dice: Dice = dice_for(scenario)
    save, unflown = choices.save, with_pilots(scenario, pilots)
    if asks or scenario.has_players:
        from des.cli.players import ask_players
        from des.table.opening import Opening

        opening = Opening(
            scenario if scenario.play else with_keys(scenario, expect=None), save, document, asks
        )
        unflown, dice, quit_at = ask_players(opening, side=side_flag, pilots=pilots, until=until)
        # The prompt has saved the game, and what the user's pilots did is now among the orders.
        save, pilots = None, {}
        if quit_at and not quit_at.impulse:
            raise click.Abort
        if quit_at:
            until, halt = quit_at, Until(*quit_at)
    is_long = record and choices.every_impulse and scenario.kind == "flight"
    log = DiskLog() if is_long else Log(record=record)
    game = start(unflown, dice, log, every_impulse=choices.every_impulse, pilots=pilots)
    result = _shown_to(side, game, until, is_halted=bool(halt)) if side else game.run(until)
    if save:
        kept_for = side or (scenario.play and scenario.play.side)
        save_as_new(with_play(game.scenario, side=kept_for, users_pilots=list(pilots)), save, document)
    return Played(result, halt, choices.every_impulse, side)


def _shown_to(side: str, game: Game, until: Moment | None, *, is_halted: bool) -> Result:
    """Where play stopped is told only if every side knows it. The last order may have been a secret."""
    if until and until.impulse:
        game.run(until)
    known = game.known_to(side)
    return known.halted_result() if is_halted or game.engine.scenario.played else known.result()


def _replay(file: Path, choices: Choices, side_flag: str | None) -> Played:
    from des.analysis.checks.logs import Differs, replay

    given = [flag_name(name) for name, value in choices._asdict().items() if value not in (None, (), False)]
    if given:
        raise InputError(f"{file}: a log is played just as its header says. Leave out {listed(given)}.")
    try:
        result, conditions, notes = replay(file)
    except Differs as difference:
        complain(difference)
        complain(f"NOT verified: the game does not go as {file} says.")
        raise click.exceptions.Exit(DIFFERENT) from None
    for note in notes:
        complain(f"Note: {note}")
    if side := side_shown(side_flag, result.scenario):
        game, halt = start(result.scenario, TypedDice(result.rolls), Log()), conditions.until
        until = Time(game.engine.impulses_per_turn).parse(halt.time) if halt else last_played(result.scenario)
        result = _shown_to(side, game, until, is_halted=bool(halt))
    return Played(result, conditions.until, conditions.every_impulse, side)


def _draw(result: Result, page_file: Path | None, plot_file: Path | None) -> None:
    if page_file:
        from des.reports.replay import page

        write_text(page_file, page(result), PAGE)
    if plot_file:
        save_plot(result, plot_file)


def _until(text: str | None, flags: Flags) -> Until | None:
    if text is None:
        return None
    turn, impulse = flags.checked("--until", text.strip(), Time(10**9))
    return Until(turn, impulse if "." in text else None)
