"""Flags that several commands share, and the reading of a flag's text through a form."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from des.core.errors import InputError, ScenarioError
from des.core.forms import Form
from des.core.scenario import Scenario
from des.core.words import shown
from des.files.document import Document, Setting, spelling
from des.files.load import build
from des.files.output import check_unlocked, check_writable
from des.files.problems import Problems
from des.files.problems import flag_name as flag_name
from des.files.reports import PLOT, Report
from des.files.settings import parse_setting, parse_value
from des.reports.plots import check_plot

if TYPE_CHECKING:
    from des.analysis.questions.set_up_flags import SetUpFlags

T = TypeVar("T")
Decorator = Callable[[Any], Any]

FILE = click.Path(path_type=Path, readable=False)

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
seed_flag = click.option("--seed", metavar="N", help="Fix the random dice.")
side_flag = click.option("--side", metavar="NAME", help="Show only what this side of a raid knows, or `all`.")
plot_flag = click.option("--plot", "plot_file", type=FILE, metavar="FILE.png", help="Draw it: .png or .svg.")
set_flag = click.option(
    "--set", "edits", multiple=True, metavar="PATH=VALUE", help="Change a value: ship.NAME.max_warp=7."
)


def stacked(*flags: Decorator) -> Decorator:
    """Several flags as one decorator."""
    return lambda command: reduce(lambda inner, flag: flag(inner), reversed(flags), command)


def set_up_flags(flags: "SetUpFlags") -> Decorator:
    """Each reaches the command under its name: as text, a switch as a bool, or None if it is not given."""
    spellings = {name: flag_name(name) + "/--unwilling" * (name == "willing") for name in flags}
    return stacked(
        *(
            click.option(spellings[name], metavar=metavar, is_flag=not metavar, default=None, help=text)
            for name, (metavar, text, *_) in flags.items()
        )
    )


class Flags(Problems):
    """Reads a command's flags and its file, and gathers their problems so that all are told at once."""

    def read(self, flag: str, text: str | None, form: Form[T]) -> T | None:
        """The flag's value, or None if it was not given."""
        return None if text is None else self.checked(flag, self.value(flag, text), form)

    def value(self, flag: str, text: str) -> Any:
        """The flag's text as a value that is yet to be checked."""
        return self.attempt(lambda: parse_value(text, flag))

    def values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Those of some flags that were given, keyed as click names them, and yet to be checked."""
        texts = {name: text for name, text in given.items() if isinstance(text, str)}
        switches = {name: True for name in given if given[name] is True}
        return {name: self.value(flag_name(name), text) for name, text in texts.items()} | switches

    def dice(self, text: str, form: Form[T]) -> T:
        """`--dice 3,6`, with commas or spaces between the dice."""
        if text.strip().lower() == "ask":
            self.complain(
                "--dice", text, "is for `des run`, `des play` and `des serve`", "Here, list the dice: 3,6."
            )
            text = ""
        return self.checked("--dice", re.findall(r"[^\s,;\[\]]+", text), form)

    def settings(self, edits: Iterable[str]) -> list[Setting]:
        settings = [self.attempt(lambda edit=edit: parse_setting(edit)) for edit in edits]  # type: ignore[misc]
        return [setting for setting in settings if setting]

    def scenario(self, document: Document, settings: Sequence[Setting]) -> Scenario:
        """In a saved game, `--seed` and `--dice` are for the rolls to come."""
        given = {each.origin: each.value for each in settings if each.origin in ("--seed", "--dice")}
        if not (given and spelling(document.data, "played") in document.data):
            return super().scenario(document, settings)
        from des.game import with_dice

        self.attempt(lambda: build(document, settings, keeps_past=False))
        scenario = super().scenario(document, [each for each in settings if each.origin not in given])
        return with_dice(scenario, given.get("--seed"), given.get("--dice"))

    def load(self, file: Path, settings: Sequence[Setting]) -> Scenario:
        return self.scenario(self.document(file), settings)

    def complain(self, flag: str, text: str, message: str, fix: str) -> None:
        self.add(flag, f"{shown(text)} {message}", fix)


def check_outputs(source: Path | None, *outputs: tuple[Path | None, Report | None]) -> None:
    """Before the work starts, refuse outputs that clash, would lose a file, or cannot be written.

    Each is a path, if its flag was given, with the kind of report that goes there, or None for a scenario.
    """
    files = [path for path, _ in outputs if path]
    used = {os.path.realpath(source)} if source else set()
    if source and os.path.isfile(source) and any(map(os.path.isfile, files)):
        # A source that cannot be read is reported when it is loaded.
        with suppress(ScenarioError, ValueError):
            used.update(map(os.path.realpath, Document.read(source).named_files()))
    for path in files:
        real = os.path.realpath(path)
        # A device, such as /dev/null, may take any number of outputs.
        if real in used and (os.path.isfile(real) or not os.path.exists(real)):
            raise InputError(f"{path}: this command already uses that file. Choose another name to write to.")
        used.add(real)
    for output, report in outputs:
        if output:
            if report is PLOT:
                check_plot(output)
            check_writable(output, report)
            check_unlocked(output)
