"""`des tow`: what happens if I tow it?"""

from pathlib import Path

import click

from des.analysis.questions.tow import answer_tow
from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, check_outputs, json_flag, set_flag
from des.files.save import save
from des.flight.questions.chase import ALLOCATED_SPEED
from des.reports.tow import saved_note, tow_report


@click.command("tow")
@click.option("--distance", metavar="HEXES", help="How far to tow.")
@click.option("--tug-speed", metavar="N", help="The tug's speed at contact. [default: 0]")
@click.option("--tug-warp", metavar="WARP", help="The same, as a warp factor.")
@click.option("--tug-max-warp", metavar="WARP", help="Its rated maximum. [default: what its speed needs]")
@click.option("--tug-allocated", metavar="N", help=f"Its allocated speed. [default: {ALLOCATED_SPEED}]")
@click.option("--tug-cost", metavar="COST", help="Its move cost, such as 1.5 or 2/3. [default: 1]")
@click.option("--tug-breakdown", metavar="RATING", help="Its breakdown rating, or none. [default: 5-6]")
@click.option("--tug-drive", metavar="DRIVE", help="warp, transwarp or ultrawarp. [default: warp]")
@click.option("--target-speed", metavar="N", help="The target's speed, which it holds. [default: 0]")
@click.option("--target-warp", metavar="WARP", help="The same, as a warp factor.")
@click.option("--target-max-warp", metavar="WARP", help="As for the tug.")
@click.option("--target-allocated", metavar="N", help="As for the tug.")
@click.option("--target-cost", metavar="COST", help="As for the tug.")
@click.option("--target-breakdown", metavar="RATING", help="As for the tug.")
@click.option("--target-drive", metavar="DRIVE", help="As for the tug.")
@click.option("--willing/--unwilling", help="Whether the target lets itself be towed. [default: unwilling]")
@click.option("--stopped", is_flag=True, help="The tow must end at speed 0.")
@click.option("--save", "save_file", type=FILE, metavar="FILE", help="Write the tow as a scenario.")
@set_flag
@json_flag
def command(
    willing: bool,
    stopped: bool,
    save_file: Path | None,
    edits: tuple[str, ...],
    as_json: bool,
    **texts: str | None,
) -> None:
    """Who rolls for a tow, how fast it goes, how long it takes, and its risk.

    The two ships head the same way. Once they are linked, the tug works up to its rated maximum.
    """
    check_outputs(None, save_file)
    flags = Flags()
    tow = answer_tow(
        {**flags.values(texts), "willing": willing, "stopped": stopped}, flags.settings(edits), flags
    )
    if save_file:
        save(tow.scenario, save_file)
    if as_json:
        say_json(tow.to_dict())
    else:
        say([*tow_report(tow), *(saved_note(tow, save_file) if save_file else ())])
