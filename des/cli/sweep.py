"""`des sweep`: where is the break-even?"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from des.analysis.questions.grid import check_grid, parse_variation
from des.analysis.questions.sweep import sweep_grid
from des.cli.cases import case_flags, read_cases, tell_of_overrides
from des.cli.odds_flags import odds_flags, take_work
from des.cli.options import Flags
from des.cli.pilots import pilot_flag
from des.reports.sweep import sweep_report


@click.command("sweep")
@click.option("--vary", multiple=True, metavar="PATH=VALUES", help="A list or a range: 20,60 or 5..9:0.5.")
@odds_flags
@pilot_flag
@case_flags
def command(file: Path | None, vary: tuple[str, ...], **options: Any) -> None:
    """Give the outcome or the odds over a grid of values.

    Vary any values of a scenario FILE. With no file, vary the flags of `des chase` or of `des tow`.

    \b
    des sweep FILE --vary ship.Hound.max_warp=5..9 --vary rules.gradual_start=true,false
    des sweep --gap 60 --vary chaser-warp=5..9 --vary target-warp=5..9
    des sweep --distance 1000 --target-warp 4 --vary tug-warp=4,5,6
    """
    flags = Flags()
    work = take_work(options, [file], flags)
    cases = read_cases(file, options, flags)
    parsed = [flags.attempt(partial(parse_variation, text)) for text in vary]
    variations = [variation for variation in parsed if variation]
    if all(parsed):
        flags.attempt(partial(check_grid, variations))
    flags.check()

    with work.workers() as workers:
        grid = sweep_grid(cases, variations, work.method, workers)
    work.show(grid, sweep_report(grid))
    tell_of_overrides(cases, "--vary", [each.path for each in variations])
