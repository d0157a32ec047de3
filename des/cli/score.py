"""`des score`: a raid's victory level from a roster alone."""

from pathlib import Path

import click

from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, json_flag
from des.core.scenario import FORMAT
from des.files.roster import NEEDED_TO_SCORE, read_roster
from des.raid.ships import SIDE
from des.raid.victory import score
from des.reports.raid_score import score_report


@click.command("score")
@click.argument("file", type=FILE, metavar="ROSTER.csv")
@click.option("--victor", metavar="SIDE", help="Name a clear victor. Both results are shown.")
@json_flag
def command(file: Path, victor: str | None, as_json: bool) -> None:
    """Work out a raid's victory level from a spreadsheet.

    Its columns are name, side, group, value, superstructure, start, current and destroyed.
    """
    flags = Flags()
    side = flags.read("--victor", victor, SIDE)
    roster = flags.attempt(lambda: read_roster(file, NEEDED_TO_SCORE))
    flags.check()
    assert roster is not None
    victory = score(roster.ships, side)
    if as_json:
        say_json({"format": FORMAT, **victory.to_dict()})
    else:
        say(score_report(victory, roster.ignored))
