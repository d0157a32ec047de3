"""`des odds`: what are my chances?"""

from pathlib import Path
from typing import Any

import click

from des.cli.odds_flags import odds_flags, take_work
from des.cli.options import FILE, Flags
from des.cli.pilots import pilot_flag
from des.core.dice import fresh_seed
from des.reports.odds import odds_report


@click.command("odds")
@click.argument("file", type=FILE)
@odds_flags
@pilot_flag
def command(file: Path, **options: Any) -> None:
    """Give the chance of each outcome.

    The odds are exact fractions if the dice tree is small enough, and else sampled. The scenario's own dice
    are used first.
    """
    flags = Flags()
    work = take_work(options, [file], flags)
    scenario = flags.load(file, flags.settings(options["edits"]))

    with work.workers() as workers:
        odds = work.method.answer(scenario, workers, fresh_seed())
    work.show(odds, odds_report(odds, trials_given=work.method.trials is not None))
