"""What `des sweep` and `des find` share: a file, or the flags of a chase or a tow."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from des.analysis.questions.cases import Cases
from des.analysis.questions.chase import NAMES, settings_for_file
from des.cli.chase_flags import chase_flags
from des.cli.console import complain
from des.cli.options import FILE, Flags, stacked
from des.cli.tow_flags import tow_flags
from des.files.document import Document

case_flags = stacked(
    click.argument("file", type=FILE, required=False),
    click.option("--turns", metavar="N", help="Play this many turns. [default: as many as needed]"),
    click.option("--dodge", is_flag=True, help="The chaser hunts, and the target dodges."),
    chase_flags,
    tow_flags(but=NAMES),
)


def read_cases(file: Path | None, options: Mapping[str, Any], flags: Flags) -> Cases:
    texts = {name: text for name, text in options.items() if isinstance(text, str)}
    values = flags.values(texts) | {name: True for name in ("willing", "stopped") if options[name]}
    settings = flags.settings(options["edits"])
    if file is None:
        return Cases(None, values, settings, options["dodge"])
    settings += settings_for_file(values, flags)
    return Cases(flags.attempt(lambda: Document.read(file)), values, settings, options["dodge"])


def tell_of_overrides(cases: Cases, flag: str, paths: Sequence[str]) -> None:
    for origin, path in cases.overridden(paths):
        complain(f"{origin}: not used, because {flag} {path} takes its place.")
