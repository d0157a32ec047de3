"""`des advise`: what now?"""

from pathlib import Path

import click

from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, check_outputs, json_flag, plot_flag, seed_flag, set_flag
from des.core.errors import InputError
from des.core.forms import Time, Whole
from des.core.log import Log
from des.core.scenario import SEED
from des.core.words import counted
from des.files.document import Setting
from des.files.reports import PLOT
from des.flight.geometry.warp import IMPULSES
from des.game import dice_for, start
from des.reports.plots import save_plot
from des.reports.text import dice_note


@click.command("advise")
@click.argument("file", type=FILE)
@click.option(
    "--until", metavar="TURN.IMPULSE", help="Play through then first: 4.12, or 4 for all of turn 4."
)
@click.option("--ship", metavar="NAME", help="The ship to advise. [default: the first chaser or tug]")
@click.option("--plan", metavar="N", help="Print only that plan, as tables to paste.")
@seed_flag
@set_flag
@plot_flag
@json_flag
def command(
    file: Path,
    until: str | None,
    ship: str | None,
    plan: str | None,
    seed: str | None,
    edits: tuple[str, ...],
    plot_file: Path | None,
    as_json: bool,
) -> None:
    """What now? Whether a catch is forced in the rest of the turn, the orders to give, and plans to arrive.

    --plot draws the hexes from which the catch is forced.
    """
    check_outputs(file, (plot_file, PLOT))
    # `des --help` loads this module too, and has no use for the planners.
    from des.analysis.questions.advice import advise
    from des.reports.advice import advice_report, tables

    flags = Flags()
    settings = flags.settings(edits)
    if seed is not None:
        settings.append(Setting("seed", flags.read("--seed", seed, SEED), "--seed"))
    halt = None if until is None else flags.checked("--until", until.strip(), Time(IMPULSES))
    number = None if plan is None else flags.read("--plan", plan, Whole(1, 99))
    scenario = flags.load(file, settings)
    game = start(scenario, dice_for(scenario), Log(record=False))
    try:
        past = (
            game.run(halt or scenario.played)
            if scenario.kind == "flight" and (halt or scenario.played)
            else None
        )
        advice = advise(game, ship)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if number and number > len(advice.plans):
        has = counted(len(advice.plans), "plan")
        raise InputError(f"--plan: {advice.ship} has {has}. Leave out --plan to see the advice.")
    if plot_file:
        save_plot(advice, plot_file)
    if number:
        chosen = advice.plans[number - 1]
        say_json(chosen.to_dict()) if as_json else say(["", *tables(chosen.orders)] * bool(chosen.orders))
    elif as_json:
        say_json(advice.to_dict())
    else:
        say([*advice_report(advice), *(dice_note(past, len(scenario.dice)) if past else ())])
