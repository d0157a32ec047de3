"""`des compare`: what does this house rule do to my scenarios?"""

from pathlib import Path
from typing import Any

import click

from des.analysis.checks.folders import listed_files
from des.analysis.questions.compare import compare_paths
from des.cli.console import complain
from des.cli.main import BAD_INPUT
from des.cli.odds_flags import odds_flags, take_work
from des.cli.options import FILE, Flags
from des.reports.compare import compare_report


@click.command("compare")
@click.argument("paths", type=FILE, nargs=-1, required=True, metavar="PATH...")
@odds_flags
@click.pass_context
def command(ctx: click.Context, /, paths: tuple[Path, ...], **options: Any) -> None:
    """Show what a house rule does to each scenario's outcome, turn and odds.

    A PATH is a file or a folder. A bad file does not stop the others, but makes the exit status 2.

    \b
    des compare games --set rules.recovery=8
    """
    flags = Flags()
    work = take_work(options, (file for file, _ in listed_files(paths)), flags)
    settings = flags.settings(options["edits"])
    flags.check()

    with work.workers() as workers:
        comparison = compare_paths(paths, settings, work.method, workers)
    for lines in comparison.errors.values():
        for line in lines:
            complain(line)
    work.show(comparison, compare_report(comparison))
    ctx.exit(BAD_INPUT if comparison.errors else 0)
