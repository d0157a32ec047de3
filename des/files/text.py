"""A file's bytes as text, however an editor saved them."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from math import inf
from pathlib import Path
from typing import NoReturn

from des.core import limits
from des.core.errors import Problem, ScenarioError

# Latin-1 fits any bytes, so a roster from an old spreadsheet opens, if with some odd letters.
_LIKELIEST = {"utf_8": 0, "cp1252": 1, "latin_1": 2}
_ENCODINGS = [*_LIKELIEST, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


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
    from charset_normalizer import from_bytes

    # The library favours whatever looks most like prose, and a list of ships does not. So we choose.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(fits, key=lambda fit: ("\0" in str(fit), _LIKELIEST.get(fit.encoding, 3)), default=None)
    if best is None:
        refuse(file, "this is not text", "Save the file as UTF-8.", 1)
    return str(best).lstrip("\ufeff").removeprefix("ï»¿").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
