"""What `des sweep` and `des find` share: a file, or the flags of a chase or a tow."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from des.analysis.questions.cases import Cases
from des.analysis.questions.chase import NAMES, settings_for_file
from des.cli.chase_flags import chase_flags
from des.cli.console import complain
from des.cli.options import FILE, Flags
from des.cli.tow_flags import tow_flags
from des.files.document import Document

F = TypeVar("F", bound=Callable[..., Any])

_FLAGS = (
    click.argument("file", type=FILE, required=False),
    click.option("--turns", metavar="N", help="Play this many turns. [default: as many as needed]"),
    click.option("--dodge", is_flag=True, help="The chaser hunts, and the target dodges."),
    chase_flags,
    tow_flags(but=NAMES),
)


def case_flags(command: F) -> F:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def read_cases(file: Path | None, options: Mapping[str, Any], edits: Sequence[str], flags: Flags) -> Cases:
    switches = {name: value for name, value in options.items() if isinstance(value, bool)}
    values = flags.values({name: text for name, text in options.items() if name not in switches}) | switches
    dodge, settings = values.pop("dodge"), flags.settings(edits)
    if file is None:
        return Cases(None, values, settings, dodge)
    settings += settings_for_file(values, flags)
    return Cases(flags.attempt(lambda: Document.read(file)), values, settings, dodge)


def tell_of_overrides(cases: Cases, flag: str, paths: Sequence[str]) -> None:
    for origin, path in cases.overridden(paths):
        complain(f"{origin}: not used, because {flag} {path} takes its place.")
