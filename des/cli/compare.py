"""`des compare`: what does this house rule do to my scenarios?"""

from pathlib import Path
from typing import Any

import click

from des.analysis.checks.folders import listed_files
from des.analysis.questions.compare import compare_paths
from des.cli.console import complain
from des.cli.main import BAD_INPUT
from des.cli.odds_flags import check_files, csv_flag, odds_flags, show, take_work
from des.cli.options import FILE, Flags
from des.reports.compare import compare_report


@click.command("compare")
@click.argument("paths", type=FILE, nargs=-1, required=True, metavar="PATH...")
@csv_flag
@odds_flags
@click.pass_context
def command(
    ctx: click.Context,
    /,
    paths: tuple[Path, ...],
    csv_file: Path | None,
    edits: tuple[str, ...],
    plot_file: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Show what a house rule does to each scenario's outcome, turn and odds.

    A PATH is a file or a folder. A bad file does not stop the others, but makes the exit status 2.

    \b
    des compare games --set rules.recovery=8
    """
    for file, _ in listed_files(paths if csv_file or plot_file else ()):
        check_files(file, plot_file, csv_file)
    flags = Flags()
    work, settings = take_work(options, flags), flags.settings(edits)
    flags.check()

    with work.workers() as workers:
        comparison = compare_paths(paths, settings, work.method, workers)
    for lines in comparison.errors.values():
        for line in lines:
            complain(line)
    show(comparison, compare_report(comparison), as_json, plot_file, csv_file)
    ctx.exit(BAD_INPUT if comparison.errors else 0)
