"""`des chase`: can this ship catch that one, and when?"""

from pathlib import Path

import click
from attrs import evolve

from des.cli.chase_flags import chase_flags, from_file, from_flags
from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, check_outputs, json_flag, plot_flag, seed_flag, set_flag
from des.core.errors import InputError
from des.core.scenario import dice_list
from des.files.document import Setting, spelling
from des.files.save import save
from des.flight.forms import RANGE
from des.flight.questions.chase import turns_needed, turns_to_dodge, with_border, with_dodging
from des.flight.result import FlightResult
from des.flight.scenario import Flight
from des.game import run
from des.reports.chase import chase_report
from des.reports.plots import check_plot, save_plot


@click.command("chase")
@click.argument("file", type=FILE, required=False)
@chase_flags
@click.option("--turns", metavar="N", help="Play this many turns. [default: as many as the answer needs]")
@click.option(
    "--dodge", is_flag=True, help="Also play it with a target that dodges, and a chaser that hunts."
)
@click.option("--border", metavar="HEXES", help="The target is safe once it is this far ahead of its start.")
@seed_flag
@click.option("--dice", metavar="3,6", help="The table's own dice, used before any random ones.")
@set_flag
@click.option("--save", "save_file", type=FILE, metavar="FILE", help="Write the chase as a scenario.")
@plot_flag
@json_flag
def command(
    file: Path | None,
    dodge: bool,
    border: str | None,
    seed: str | None,
    dice: str | None,
    edits: tuple[str, ...],
    save_file: Path | None,
    plot_file: Path | None,
    as_json: bool,
    **texts: str | None,
) -> None:
    """Can this ship catch that one, and when?

    Name a scenario FILE that has a [catch], or give both warps and the gap: the target then flees dead ahead.
    """
    check_outputs(file, save_file, plot_file)
    if plot_file:
        check_plot(plot_file)
    flags = Flags()
    values, settings = flags.values(texts), flags.settings(edits)
    border_at = flags.read("--border", border, RANGE)
    if seed is not None:
        settings.append(Setting("seed", flags.value("--seed", seed), "--seed"))
    if dice is not None:
        settings.append(Setting("dice", flags.dice(dice, dice_list(1, 6)), "--dice"))
    document = from_file(file, values, settings, flags) if file else None
    flight = flags.scenario(document, settings) if document else from_flags(values, settings, flags)
    if not isinstance(flight, Flight) or flight.catch is None:
        raise InputError(f"{file}: there is no [catch] to answer. Add one, or play the file with `des run`.")
    if border_at is not None and flight.arrive:
        raise InputError(
            f"--border: {file} has an [arrive] already. Leave out the flag, or change it with --set."
        )
    if (dodge or border_at is not None) and flight.played:
        raise InputError(f"{file}: --dodge and --border would change a saved game's past. Try `des advise`.")
    flight = flight if border_at is None else with_border(flight, border_at)
    keys = document.data if document else values
    turns_given = spelling(keys, "turns") or any(edit.path.lower() == "turns" for edit in settings)
    if not turns_given:
        flight = evolve(flight, turns=max([turns_needed(flight), *(order.turn for order in flight.orders)]))

    result = run(flight, record=not as_json or bool(plot_file))
    assert isinstance(result, FlightResult)
    dodged = None
    if dodge:
        turns = flight.turns if turns_given else turns_to_dodge(flight, result.turn)
        played = run(with_dodging(flight, turns), seed=result.seed, record=False)
        assert isinstance(played, FlightResult)
        dodged = played
    if save_file:
        last_turn = max([result.turn, *(order.turn for order in flight.orders)])
        save(flight if turns_given else evolve(flight, turns=last_turn), save_file)
    if plot_file:
        save_plot(result, plot_file)
    if as_json:
        say_json(result.to_dict() | ({"dodge": dodged.to_dict()} if dodged else {}))
    else:
        say(chase_report(result, dodged))
