"""`des tow`: what happens if I tow it?"""

from pathlib import Path

import click

from des.analysis.questions.tow import FLAGS, answer_tow
from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, check_outputs, json_flag, set_flag, set_up_flags
from des.files.save import save_as_new
from des.reports.tow import tow_report


@click.command("tow")
@set_up_flags(FLAGS)
@click.option("--save", "save_file", type=FILE, metavar="FILE", help="Write the tow as a scenario.")
@set_flag
@json_flag
def command(save_file: Path | None, edits: tuple[str, ...], as_json: bool, **given: object) -> None:
    """Who rolls for a tow, how fast it goes, how long it takes, and its risk.

    The two ships head A at contact. Once they are linked, the tug works up to its rated maximum.
    """
    check_outputs(None, (save_file, None))
    flags = Flags()
    tow = answer_tow(flags.values(given), flags.settings(edits), flags)
    if save_file:
        save_as_new(tow.scenario, save_file)
    if as_json:
        say_json(tow.to_dict())
    else:
        say(tow_report(tow))
