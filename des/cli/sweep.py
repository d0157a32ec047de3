"""`des sweep`: where is the break-even?"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from des.analysis.grid import check_grid, parse_variation, plain_path
from des.analysis.sweep import sweep_grid
from des.cli.chase_flags import FLAG_OF_PATH, NAMES, chase_flags, from_file, from_flags
from des.cli.console import complain
from des.cli.odds_flags import check_files, csv_flag, odds_flags, show, take_work
from des.cli.options import FILE, Flags, flag_name
from des.core.errors import Problem, ScenarioError
from des.core.scenario import Scenario
from des.core.tables import find_key
from des.core.words import suggest
from des.files.document import Setting
from des.files.load import build
from des.flight.questions.chase import target_flies_straight, turns_needed
from des.flight.scenario import Flight
from des.reports.chase import straight_note
from des.reports.sweep import sweep_report

# What each path means in a chase with no file. A path that a flag also sets is read as that flag, so that
# what follows from the flag (the cruising warp, the head start) follows from the path too.
_CHASE_FLAGS = {name: name for name in (*NAMES, "turns")} | FLAG_OF_PATH | {"catch.within": "within"}


@click.command("sweep")
@click.argument("file", type=FILE, required=False)
@click.option("--vary", multiple=True, metavar="PATH=VALUES", help="A list or a range: 20,60 or 5..9:0.5.")
@csv_flag
@odds_flags
@chase_flags
@click.option("--turns", metavar="N", help="Play this many turns. [default with no file: as many as needed]")
def command(
    file: Path | None,
    vary: tuple[str, ...],
    csv_file: Path | None,
    edits: tuple[str, ...],
    plot_file: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Give the outcome or the odds over a grid of values.

    Vary any values of a scenario FILE. With no file, vary the flags of `des chase`, to see who catches whom.

    \b
    des sweep FILE --vary ship.Hound.max_warp=5..9 --vary rules.gradual_start=true,false
    des sweep --gap 60 --vary chaser-warp=5..9 --vary target-warp=5..9
    """
    check_files(file, plot_file, csv_file)
    flags = Flags()
    work = take_work(options, flags)
    values, settings = flags.values(options), flags.settings(edits)
    parsed = [flags.attempt(partial(parse_variation, text)) for text in vary]
    variations = [variation for variation in parsed if variation]
    if all(parsed):
        flags.attempt(partial(check_grid, variations))
    document = flags.attempt(partial(from_file, file, values, settings, flags)) if file else None
    flags.check()

    straight: list[bool] = []

    def cell(varied: Sequence[Setting]) -> Scenario:
        if document:
            return build(document, [*settings, *varied])
        flight = _chase(values, [*settings, *varied])
        straight.append(target_flies_straight(flight))
        return flight

    with work.workers() as workers:
        grid = sweep_grid(cell, variations, work.method, workers)
    note = [straight_note("the target")] if straight and all(straight) else []
    show(grid, [*sweep_report(grid), *note], as_json, plot_file, csv_file)
    given = [] if file else [Setting(name, value, flag_name(name)) for name, value in values.items()]
    varied = {_meaning(path): path for path, *_ in variations}
    for edit in (*given, *settings):
        if path := varied.get(_meaning(edit.path)):
            complain(f"{edit.origin}: not used, because --vary {path} takes its place.")


def _meaning(path: str) -> str:
    """One name for a flag and the path that it sets."""
    return _CHASE_FLAGS.get(plain_path(path), plain_path(path))


def _chase(given: dict[str, Any], edits: Sequence[Setting]) -> Flight:
    """One cell of a sweep with no file. It plays for as long as its own answer needs."""
    values, settings = dict(given), []
    for edit in edits:
        path = plain_path(edit.path)
        if path in _CHASE_FLAGS:
            values[_CHASE_FLAGS[path]] = edit.value
        elif "." in path or find_key(Flight, path):
            settings.append(edit)
        else:
            fix = suggest(edit.path, [name.replace("_", "-") for name in (*NAMES, "turns")])
            raise ScenarioError([Problem((), "a chase has no such flag", fix, edit.origin)])
    flight = from_flags(values, settings, Flags())
    return flight if "turns" in values else evolve(flight, turns=turns_needed(flight))
