"""A table as a spreadsheet saved it: its separator, its header, and cells as people type them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from des.core import limits
from des.core.forms import InvalidValue
from des.core.words import fold_key, listed, shown
from des.files.text import decode, read_bytes, refuse

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 100
# As many as Excel has, since it may save them all, though most are blank.
MOST_LINES = 2**20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_MINUS = re.compile("[\u2010-\u2015\u2212]")
_PLAIN = re.compile(r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,3})?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_EITHER_WAY = re.compile(r"([1-9][0-9]{0,2})([.,])([0-9]{3})")
_YES = {"yes", "y", "true", "t", "x", "1", "✓", "✔", "☑", "wahr", "vrai", "verdadero"}
_NO = {"no", "n", "false", "f", "0", "☐", "falsch", "faux", "falso"}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Spreadsheet(NamedTuple):
    separator: str
    above: list[Row]
    header: Row
    rows: list[Row]


def read_spreadsheet(path: Path, columns: Sequence[str], most_rows: int, most_bytes: int) -> Spreadsheet:
    """The table whose header names some of these columns. Empty rows are left out."""
    lines = _text(path, most_bytes).split("\n")
    separator, top = _find_header(lines, columns, path)
    filled = (row for row in _rows(lines, top, separator, path) if any(row.cells))
    header, rows = next(filled), list[Row]()
    for row in filled:
        if len(rows) == most_rows:
            refuse(path, f"this row is past the limit of {most_rows:,} rows", "Use fewer.", row.line)
        # Tables that were joined end to end repeat their header.
        if row.cells != header.cells:
            rows.append(row)
    above = [Row(n, _split(line, separator)) for n, line in enumerate(lines[:top], 1)]
    return Spreadsheet(separator, above, header, rows)


def _text(path: Path, most_bytes: int) -> str:
    data = read_bytes(path, most_bytes)
    if data.startswith(_WORKBOOKS):
        refuse(path, "this is a workbook, not a CSV file", "In the spreadsheet, choose Save As and CSV.")
    if (text := decode(data, path)).count("\n") > MOST_LINES:
        refuse(path, f"the file is past the limit of {MOST_LINES:,} lines", "Remove the blank ones.")
    return text


def _find_header(lines: list[str], columns: Sequence[str], path: Path) -> tuple[str, int]:
    """The separator and the line that, between them, name the most columns."""

    def named(guess: tuple[str, int]) -> int:
        separator, line = guess
        return len({heading(cell) for cell in set(_split(lines[line], separator))}.intersection(columns))

    best = max(((each, n) for n in range(min(len(lines), _HEADER_WITHIN)) for each in _SEPARATORS), key=named)
    if named(best) < 2:
        fix = f"Head the columns {listed(columns)}, with commas, semicolons or tabs between them."
        refuse(path, "there is no header row" if any(map(str.strip, lines)) else "the file is empty", fix)
    return best


def _split(line: str, separator: str) -> list[str]:
    """A line's cells, roughly: a title need not be well formed."""
    return [cell.strip('" ') for cell in line.split(separator, limits.COLUMNS)]


def _rows(lines: list[str], top: int, separator: str, path: Path) -> Iterator[Row]:
    text = io.StringIO("\n".join(lines[top:]))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    line, in_a_row = top + 1, lines[top].count(separator)
    try:
        for cells in reader:
            if len(cells) > limits.COLUMNS:
                refuse(path, f"this row is past the limit of {limits.COLUMNS:,} columns", "Use fewer.", line)
            if any(cells):
                if any("\n" in cell and cell.count(separator) >= in_a_row for cell in cells):
                    raise csv.Error("a quote runs on into the rows below")
                yield Row(line, [_tidy(cell) for cell in cells])
            line = top + reader.line_num + 1
    except csv.Error as error:
        fix = 'Close each quote right before a separator, and write a quote inside a cell twice ("").'
        refuse(path, f"cannot split this row into cells: {error}", fix, line)


@lru_cache(maxsize=4096)
def _tidy(cell: str) -> str:
    """A cell with plain spaces. A lone dash is how people write that it is empty."""
    cell = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).split())
    return "" if cell in ("-", "–", "—") else cell


def heading(cell: str) -> str:
    """A column's name as the format spells it: `"Destroyed?"` and `Value (points)` are plain words."""
    cell = cell.strip()[: limits.NAME_CHARACTERS]
    return fold_key(re.sub(r"\(.*\)", "", _tidy(cell)).strip("\"'#*?: "))


@lru_cache(maxsize=4096)
def number(cell: str, separator: str) -> Decimal:
    """A number with either decimal mark, and with or without its thousands grouped."""
    if len(cell) > limits.NUMBER_CHARACTERS:
        raise InvalidValue(
            f"{shown(cell)} is past the limit of {limits.NUMBER_CHARACTERS} characters", "Shorten it."
        )
    text = _MINUS.sub("-", unicodedata.normalize("NFKC", cell))
    negative = text[0] == "-" or text[0] + text[-1] == "()"
    text = text[1:-1] if negative and text[0] == "(" else text[text[0] in "+-" :].strip()
    # Only a spreadsheet that writes decimal points puts commas between its cells.
    if (doubt := _EITHER_WAY.fullmatch(text)) and (doubt[2], separator) != (".", ","):
        whole, _, part = doubt.groups()
        fix = f"Write {whole}{part} for the one, or {whole}.{part}0 for the other."
        raise InvalidValue(f"{shown(cell)} could be thousands or a decimal", fix)
    if _PLAIN.fullmatch(text):
        text = text.replace(",", ".")
    elif grouped := _GROUPED.fullmatch(text):
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    else:
        raise InvalidValue(f"{shown(cell)} is not a number", "Write digits alone, such as 20, -2 or 12.5.")
    return Decimal(f"-{text}" if negative else text)


def yes_or_no(cell: str) -> bool:
    word = cell.casefold()
    if word not in _YES and word not in _NO:
        raise InvalidValue(f"{shown(cell)} is neither yes nor no", "Write yes or no.")
    return word in _YES
