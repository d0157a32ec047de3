"""`--pilot Hound=bots.py:zigzag`. Only this flag ever runs a user's code: a scenario file cannot."""

import runpy
import sys
import traceback
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import click
from attrs import frozen

from des.cli.options import Flags
from des.core.errors import InputError, PilotError
from des.core.words import shown, suggest

pilot_flag = click.option(
    "--pilot", "pilots", multiple=True, metavar="SHIP=FILE.py:NAME", help="Fly a ship with your own function."
)


@frozen
class FilePilot:
    """A function in a file. Unlike the function itself, this can be sent to another process."""

    path: str
    name: str

    def __call__(self, view: Any) -> Any:
        return _names_in(self.path)[self.name](view)


def read_pilots(texts: Iterable[str], flags: Flags) -> dict[str, Callable[[Any], Any]]:
    """The pilots that some --pilot flags name, by ship."""
    pilots: dict[str, Callable[[Any], Any]] = {}
    # An earlier command in this process may have read another file of the same name.
    _names_in.cache_clear()
    for text in texts:
        ship, _, place = text.partition("=")
        path, _, name = place.rpartition(":")
        if not (ship and path and name):
            flags.complain("--pilot", text, "is not a pilot", "Write Hound=bots.py:zigzag.")
        elif ship in pilots:
            flags.complain("--pilot", ship, "has two pilots", "Leave one out.")
        else:
            functions = [key for key, value in _names_in(path).items() if callable(value)]
            if name not in functions:
                raise InputError(f"--pilot: {path} has no function {shown(name)}. {suggest(name, functions)}")
            pilots[ship] = FilePilot(path, name)
    return pilots


@cache
def _names_in(path: str) -> dict[str, Any]:
    if Path(path).is_dir():
        raise InputError(f"--pilot: {path} is a folder. Name a Python file.")
    # Like a script, it may import the files beside it. They come last, so that none hides a library.
    if (folder := str(Path(path).resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        return runpy.run_path(path)
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
        if isinstance(error, OSError) and not frames:
            raise InputError(f"--pilot: {path} cannot be read: {error.strerror}. Check its name.") from None
        text = "".join([*traceback.format_list(frames), *traceback.format_exception_only(error)])
        raise PilotError(f"--pilot: {path} raised an error as it was loaded.", *text.splitlines()) from None
