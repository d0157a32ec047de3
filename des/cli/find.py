"""`des find`: where is the limit?"""

from pathlib import Path
from typing import Any

import click

from des.analysis.questions.find import CHANCE, find_limit, goal_of
from des.cli.cases import case_flags, read_cases, tell_of_overrides
from des.cli.odds_flags import odds_flags, take_work
from des.cli.options import Flags
from des.cli.pilots import pilot_flag
from des.reports.find import find_report

_RANGE = "PATH=LOW..HIGH[:STEP]"


@click.command("find")
@click.option("--largest", metavar=_RANGE, help="Find the largest value there that gets the outcome.")
@click.option("--smallest", metavar=_RANGE, help="Or find the smallest.")
@click.option("--outcome", metavar="WORD", help="What is wanted. [default: caught; for a journey, arrived]")
@click.option("--chance", default="1", metavar="P", help="Its least chance: 0.9, 90% or 2/3. [default: 1]")
@odds_flags
@pilot_flag
@case_flags
def command(
    file: Path | None,
    largest: str | None,
    smallest: str | None,
    outcome: str | None,
    chance: str,
    **options: Any,
) -> None:
    """Find the largest or the smallest value that still gets an outcome.

    Search any value of a scenario FILE. With no file, search a flag of `des chase` or of `des tow`.

    \b
    des find FILE --smallest ship.Hound.max_warp=5..9:0.1 --chance 0.9
    des find --chaser-warp 8 --target-warp 6 --turns 10 --largest gap=0..100000
    """
    flags = Flags()
    work = take_work(options, [file], flags)
    cases = read_cases(file, options, flags)
    least = flags.checked("--chance", flags.value("--chance", chance), CHANCE)
    goal = flags.attempt(lambda: goal_of(largest, smallest, outcome, least))
    flags.check()
    assert goal

    with work.workers() as workers:
        finding = find_limit(cases, goal, work.method, workers)
    work.show(finding, find_report(finding))
    tell_of_overrides(cases, f"--{goal.wanted}", [goal.path])
