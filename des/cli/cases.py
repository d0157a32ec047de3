"""What `des sweep` and `des find` share: a file or a chase's flags, in which values are varied."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from des.analysis.odds.odds import Method
from des.analysis.questions.cases import Cases
from des.analysis.questions.chase import settings_for_file
from des.cli.chase_flags import chase_flags
from des.cli.console import complain
from des.cli.options import FILE, Flags
from des.files.document import Document
from des.reports.chase import straight_note

F = TypeVar("F", bound=Callable[..., Any])

_TURNS = "Play this many turns. [default with no file: as many as needed]"


def case_flags(command: F) -> F:
    command = chase_flags(click.option("--turns", metavar="N", help=_TURNS)(command))
    return click.argument("file", type=FILE, required=False)(command)


def read_cases(file: Path | None, texts: Mapping[str, Any], edits: Sequence[str], flags: Flags) -> Cases:
    values, settings = flags.values(texts), flags.settings(edits)
    if file is None:
        return Cases(None, values, settings)
    settings += settings_for_file(values, flags)
    return Cases(flags.attempt(lambda: Document.read(file)), values, settings)


def suppositions(cases: Cases, method: Method) -> Iterator[str]:
    if cases.all_straight and not method.pilots:
        yield straight_note("the target")


def tell_of_overrides(cases: Cases, flag: str, paths: Iterable[str]) -> None:
    for origin, path in cases.overridden(paths):
        complain(f"{origin}: not used, because {flag} {path} takes its place.")
