"""What `des sweep` and `des find` share: a file, or the flags of a chase or a tow."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from des.analysis.questions import chase, tow
from des.analysis.questions.cases import Cases
from des.cli.console import complain
from des.cli.options import FILE, Flags, set_up_flags, stacked
from des.files.document import Document

_SET_UP = chase.FLAGS | {name: flag for name, flag in tow.FLAGS.items() if name not in chase.FLAGS}
case_flags = stacked(
    click.argument("file", type=FILE, required=False),
    click.option("--turns", metavar="N", help="Play this many turns. [default: as many as needed]"),
    click.option("--dodge", is_flag=True, help="The chaser hunts, and the target dodges."),
    set_up_flags(_SET_UP),
)


def read_cases(file: Path | None, options: Mapping[str, Any], flags: Flags) -> Cases:
    values = flags.values({name: options[name] for name in (*_SET_UP, "turns")})
    settings = flags.settings(options["edits"])
    if file is None:
        return Cases(None, values, settings, options["dodge"])
    settings += chase.settings_for_file(values, flags)
    return Cases(flags.attempt(lambda: Document.read(file)), values, settings, options["dodge"])


def tell_of_overrides(cases: Cases, flag: str, paths: Sequence[str]) -> None:
    for origin, path in cases.overridden(paths):
        complain(f"{origin}: not used, because {flag} {path} takes its place.")
