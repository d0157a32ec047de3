"""A file's bytes as text, however an editor saved them."""

import json
import re
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import NoReturn

from des.core import limits
from des.core.errors import Problem, ScenarioError

_SAVED_GAME = re.compile(r'^\ufeff?[{ \t]*+"?format"? *+[=:] *+2\b', re.MULTILINE)


class InputWarning(UserWarning):
    """A file was read, but perhaps not as its writer meant."""


def warn(file: Path | str, message: str, fix: str, line: int | None = None) -> None:
    warnings.warn(str(Problem((), message, fix, str(file), line)), InputWarning, stacklevel=2)


def refuse(file: Path | str, message: str, fix: str, line: int | None = None) -> NoReturn:
    raise ScenarioError([Problem((), message, fix, str(file), line)]) from None


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    """The file's bytes. A failure to open or to read them is told as bad input."""
    if "\0" in str(path):
        refuse(path, "there is no such file", "Check the name.")
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        refuse(path, "there is no such file", "Check the name. `des examples` lists scenarios to start from.")
    except OSError as error:
        refuse(path, f"cannot read it: {error.strerror}", "Name a file that you may read.")


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    with opened(path) as file:
        data = file.read(most + 1)
        if len(data) > most and is_saved_game(data.decode(json.detect_encoding(data), errors="replace")):
            data += file.read((most := limits.SAVED_GAME_BYTES) + 1 - len(data))
    if len(data) > most:
        refuse(path, f"the file is past the limit of {most:,} bytes", "Make it smaller.")
    return data


def is_saved_game(text: str) -> bool:
    """Such a file has wider limits than a scenario, so that any game that was played can be opened."""
    return bool(_SAVED_GAME.search(text))


def decode(data: bytes, file: Path | str) -> str:
    """The text, with no byte order mark and with plain line ends."""
    # This knows UTF-16 with no byte order mark, which UnicodeDammit does not, and costs no start-up time.
    encoding, stray = json.detect_encoding(data), None
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = data.removeprefix(BOM_UTF8).decode("cp1252", errors="replace")
        stray = error.object.count(b"\n", 0, error.start) + 1
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        refuse(file, "this is not text: the line holds a NUL", "Remove it, and save the file as UTF-8.", line)
    if stray:
        fix = "If any letters look wrong, save it as UTF-8."
        warn(file, "this is not UTF-8, so the file was read as Windows-1252", fix, stray)
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
