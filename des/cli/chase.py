"""`des chase`: can this ship catch that one, and when?"""

from pathlib import Path

import click

from des.analysis.questions.chase import (
    FLAGS,
    best_play,
    from_values,
    play,
    second_try,
    set_up,
    settings_for_file,
)
from des.cli.console import say, say_json
from des.cli.options import (
    FILE,
    Flags,
    check_outputs,
    json_flag,
    plot_flag,
    seed_flag,
    set_flag,
    set_up_flags,
)
from des.cli.progress import progress_bar
from des.core.scenario import dice_list
from des.files.document import Document, Setting
from des.files.reports import PLOT
from des.files.save import save_as_new
from des.flight.forms import RANGE
from des.flight.questions.chase import with_dodging
from des.reports.chase import chase_report, dodge_report
from des.reports.plots import save_plot


@click.command("chase")
@click.argument("file", type=FILE, required=False)
@set_up_flags(FLAGS)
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
    check_outputs(file, (save_file, None), (plot_file, PLOT))
    flags = Flags()
    values, settings = flags.values(texts), flags.settings(edits)
    border_at = flags.read("--border", border, RANGE)
    if seed is not None:
        settings.append(Setting("seed", flags.value("--seed", seed), "--seed"))
    if dice is not None:
        settings.append(Setting("dice", flags.dice(dice, dice_list(1, 6)), "--dice"))
    if file:
        settings += settings_for_file(values, flags)
    document = Document.read(file) if file else None
    scenario = flags.scenario(document, settings) if document else from_values(values, settings, flags)
    flight = set_up(scenario, str(file or "the chase"), border_at, dodge=dodge)

    with progress_bar() as progress:
        result = play(flight, record=not as_json or bool(plot_file), progress=progress)
        dodged = play(with_dodging(flight), result.seed, record=False, progress=progress) if dodge else None
        outlook = dodged and best_play(dodged, progress)
        hunted = None if dodge else second_try(result, progress)
    if save_file:
        save_as_new(flight, save_file)
    if plot_file:
        save_plot(result, plot_file)
    if as_json:
        others = {"dodge": dodged, "hunt": hunted}
        answer = result.to_dict() | {key: game.to_dict() for key, game in others.items() if game}
        if outlook and outlook.forcing:
            answer |= {"forced_from": outlook.turn, "forced_turn": outlook.forcing.turn}
        say_json(answer)
    else:
        say(dodge_report(result, dodged, outlook) if dodged and outlook else chase_report(result, hunted))
