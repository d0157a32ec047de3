"""A file's bytes as text, however an editor saved them."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import NoReturn

from des.core import limits
from des.core.errors import Problem, ScenarioError

# UTF-32's marks come first, because one of them starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    if len(data) > most:
        refuse(path, f"the file is past the limit of {most:,} bytes", "Make it smaller.")
    return data


def decode(data: bytes, file: Path | str) -> str:
    """The text, with no byte order mark and with plain line ends."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        refuse(file, f"this is not {encoding.upper()} text", "Save the file as UTF-8.", line)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows itself by the zero byte of its first plain letter.
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"
