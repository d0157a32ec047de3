"""`des check`: headless regression tests for scenarios."""

import sys
from pathlib import Path

import click

from des.analysis.checks.check import check_paths
from des.cli.console import say, say_json
from des.cli.main import BAD_INPUT, DIFFERENT
from des.cli.options import FILE, Flags, check_outputs, json_flag, set_flag
from des.core.errors import InputError
from des.files.output import write_text
from des.files.reports import JUNIT
from des.reports.check import advice, check_json, summary, verdict_lines
from des.reports.junit import junit


@click.command("check")
@click.argument("paths", type=FILE, nargs=-1, required=True, metavar="PATH...")
@click.option("--update", is_flag=True, help="Write each transcript anew, unless its [expect] fails.")
@click.option("--junit", "junit_file", type=FILE, metavar="FILE.xml", help="Write the verdicts for CI.")
@set_flag
@json_flag
@click.pass_context
def command(
    ctx: click.Context,
    paths: tuple[Path, ...],
    update: bool,
    junit_file: Path | None,
    edits: tuple[str, ...],
    as_json: bool,
) -> None:
    """Check scenarios against their [expect] and their transcripts.

    A PATH is a file or a folder. The exit status is 1 if a check fails, and 2 for bad input.
    """
    flags = Flags()
    settings = flags.settings(edits)
    flags.check()
    if update and settings:
        raise InputError("--update: a transcript records the file as it is written. Leave out --set.")
    for path in paths:
        check_outputs(path, (junit_file, JUNIT))

    verdicts = []
    for verdict in check_paths(paths, settings, update=update):
        verdicts.append(verdict)
        if not as_json:
            say(verdict_lines(verdict))
            sys.stdout.flush()
    if as_json:
        say_json(check_json(verdicts))
    else:
        say([*(() if settings or update else advice(verdicts)), summary(verdicts)])
    if junit_file:
        write_text(junit_file, junit(verdicts), JUNIT)
    statuses = {verdict.status for verdict in verdicts}
    ctx.exit(BAD_INPUT if "error" in statuses else DIFFERENT if "failed" in statuses else 0)
