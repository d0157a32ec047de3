"""`des odds`: what are my chances?"""

from pathlib import Path
from typing import Any

import click

from des.cli.odds_flags import check_files, csv_flag, odds_flags, show, take_work
from des.cli.options import FILE, Flags
from des.cli.pilots import pilot_flag
from des.core.dice import fresh_seed
from des.reports.odds import odds_report


@click.command("odds")
@click.argument("file", type=FILE)
@csv_flag
@odds_flags
@pilot_flag
def command(
    file: Path,
    csv_file: Path | None,
    edits: tuple[str, ...],
    plot_file: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Give the chance of each outcome.

    The odds are exact fractions if the dice tree is small enough, and else sampled. The scenario's own dice
    are used first.
    """
    check_files(file, plot_file, csv_file)
    flags = Flags()
    work = take_work(options, flags)
    settings = flags.settings(edits)
    scenario = flags.load(file, settings)

    with work.workers() as workers:
        odds = work.method.answer(scenario, workers, fresh_seed())
    show(odds, odds_report(odds, trials_given=work.method.trials is not None), as_json, plot_file, csv_file)
