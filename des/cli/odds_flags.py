"""The flags of the commands that give odds: what to ask, how to answer, who works, and where it goes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click

from des.analysis.odds.odds import DEFAULT_TRIALS, TRIALS, Method
from des.analysis.workers.pool import worker_pool
from des.analysis.workers.workers import JOBS, Workers
from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, check_outputs, json_flag, seed_flag, set_flag, stacked
from des.cli.pilots import read_pilots
from des.cli.progress import progress_bar
from des.core.forms import Text
from des.core.scenario import SEED
from des.files.output import write_text
from des.files.reports import ODDS, PLOT
from des.reports.plots import save_plot
from des.reports.spreadsheet import csv_text

odds_flags = stacked(
    click.option("--csv", "csv_file", type=FILE, metavar="FILE", help="Write it as a table."),
    click.option(
        "--of", multiple=True, metavar="PATH", help="A value of the result: ships.Hound.breakdowns, or turn."
    ),
    click.option(
        "--exact", is_flag=True, help="Work longer for exact odds. If that fails, stop: never sample."
    ),
    click.option(
        "--trials",
        metavar="N",
        help=f"Sample N games. [default: {DEFAULT_TRIALS:,} if exact odds are too much work]",
    ),
    seed_flag,
    set_flag,
    click.option("--jobs", metavar="N", help="Use up to N local cores."),
    click.option("--cluster", metavar="ADDRESS", help="Use the dask cluster whose scheduler is there."),
    click.option("--plot", "plot_file", type=FILE, metavar="FILE", help="Draw the odds in this file."),
    json_flag,
)


class Work(NamedTuple):
    method: Method
    jobs: int
    cluster: str | None
    as_json: bool
    plot_file: Path | None
    csv_file: Path | None

    @contextmanager
    def workers(self) -> Iterator[Workers]:
        with progress_bar() as progress, worker_pool(self.jobs, self.cluster, progress) as workers:
            yield workers

    def show(self, answer: Any, report: Iterable[str]) -> None:
        """Write the files that were asked for, and print the answer."""
        if self.csv_file:
            write_text(self.csv_file, csv_text(answer.rows()), ODDS)
        if self.plot_file:
            save_plot(answer, self.plot_file)
        if self.as_json:
            say_json(answer.to_dict())
        else:
            say(report)


def take_work(options: dict[str, Any], sources: Iterable[Path | None], flags: Flags) -> Work:
    """Read these flags but for `--set`, and take them out of a command's options."""
    as_json, plot_file, csv_file = map(options.pop, ("as_json", "plot_file", "csv_file"))
    # Find what is wrong with the files to write now, and not after the long work.
    for source in sources if plot_file or csv_file else ():
        check_outputs(source, (plot_file, PLOT), (csv_file, ODDS))
    (of, *others), exact = dict.fromkeys(options.pop("of") or [None]), options.pop("exact")
    path = None if of is None else flags.checked("--of", of, Text())
    for other in others:
        flags.complain(
            "--of", other, "is a second path, and odds are of one", "Run the command once for each."
        )
    trials = flags.read("--trials", options.pop("trials"), TRIALS)
    seed = flags.read("--seed", options.pop("seed"), SEED)
    jobs = flags.read("--jobs", options.pop("jobs"), JOBS)
    pilots = read_pilots(options.pop("pilots", ()), flags)
    method = flags.attempt(lambda: Method(of=path, exact=exact, trials=trials, seed=seed, pilots=pilots))
    return Work(method or Method(), jobs or 1, options.pop("cluster"), as_json, plot_file, csv_file)
