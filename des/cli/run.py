"""`des run`: play a scenario of any kind, and tell what happened."""

import re
from pathlib import Path

import click

from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, json_flag, keep_apart, seed_flag, set_flag
from des.cli.prompts import ask, ask_for_die
from des.core import limits
from des.core.clock import Until
from des.core.dice import AskedDice
from des.core.events import Log
from des.core.forms import Face, ListOf
from des.core.result import Result
from des.core.scenario import SEED
from des.files.document import Document
from des.files.logs import header, secret_header, write_log
from des.files.output import write_text
from des.files.settings import Setting
from des.play import dice_for, play
from des.reports.text import story


@click.command("run")
@click.argument("file", type=FILE)
@seed_flag
@click.option("--dice", metavar="3,6|ask", help="The table's own dice, or ask for each roll.")
@set_flag
@click.option("--until", metavar="TURN.IMPULSE", help="Halt there: 4.12, or 4 for the end of turn 4.")
@click.option("--side", metavar="NAME", help="Show only what this side of a raid knows.")
@click.option("--every-impulse", is_flag=True, help="Play each impulse, and log each move.")
@click.option("--log", "log_file", type=FILE, metavar="FILE.jsonl", help="Write the events as JSON Lines.")
@click.option("--html", "page_file", type=FILE, metavar="FILE.html", help="Write a page that replays it.")
@click.option("--plot", "plot_file", type=FILE, metavar="FILE.png", help="Draw it: .png, .svg or .pdf.")
@json_flag
def command(
    file: Path,
    seed: str | None,
    dice: str | None,
    edits: tuple[str, ...],
    until: str | None,
    side: str | None,
    every_impulse: bool,
    log_file: Path | None,
    page_file: Path | None,
    plot_file: Path | None,
    as_json: bool,
) -> None:
    """Play a scenario and tell what happened."""
    keep_apart(file, log_file, page_file, plot_file)
    if plot_file:
        from des.reports.plots import check_plot

        check_plot(plot_file)
    flags = Flags()
    settings = flags.settings(edits)
    asked = dice is not None and dice.strip().lower() == "ask"
    if seed is not None:
        settings.append(Setting("seed", flags.read("--seed", seed, SEED), "--seed"))
    if dice is not None:
        faces = () if asked else flags.dice(dice, ListOf(Face(0, 99), limits.DICE))
        settings.append(Setting("dice", faces, "--dice"))
    halt = _until(until, flags)
    scenario = flags.scenario(Document.read(file), settings)

    table_dice = AskedDice(ask_for_die) if asked else dice_for(scenario)
    record = not as_json or any((log_file, page_file, plot_file))
    log = Log(record=record, every_impulse=every_impulse, ask=ask)
    result = play(scenario, table_dice, log, halt)
    given = len(result.rolls) if asked else len(scenario.dice)
    if side is not None:
        result, given = result._seen_by(side), 0

    if log_file:
        head = (
            secret_header(result, side) if side else header(result, until=halt, every_impulse=every_impulse)
        )
        write_log(log_file, head, result)
    _draw(result, page_file, plot_file)
    if as_json:
        say_json(result.to_dict())
    else:
        say(story(result, given))


def _draw(result: Result, page_file: Path | None, plot_file: Path | None) -> None:
    if page_file:
        from des.reports.replay import page

        write_text(page_file, page(result))
    if plot_file:
        from des.reports.plots import save_plot

        save_plot(result, plot_file)


def _until(text: str | None, flags: Flags) -> Until | None:
    if text is None:
        return None
    match = re.fullmatch(r"0*([1-9][0-9]{0,8})(?:\.0*([1-9][0-9]{0,8}))?", text.strip())
    if not match:
        flags.complain(
            "--until", text, "is not a time", "Write 4.12 for turn 4, impulse 12. Both count from 1."
        )
        return None
    return Until(int(match[1]), int(match[2]) if match[2] else None)
