"""Rows as CSV that is harmless in a spreadsheet."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from des.analysis.chance import fraction_text
from des.analysis.tally import number_in, value_text
from des.core.scenario import FORMAT
from des.reports.text import printable

_FORMULA_MARKS = ("=", "+", "-", "@")


def csv_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """The rows must all have the same keys."""
    text = io.StringIO()
    lines = [(*(rows[0] if rows else ()), "format"), *((*row.values(), FORMAT) for row in rows)]
    csv.writer(text).writerows(map(_harmless, line) for line in lines)
    # Without the mark, Excel reads UTF-8 as a local code page.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _harmless(value: Any) -> str:
    """A spreadsheet runs text that starts as a formula does, unless an apostrophe comes first."""
    if type(value) in (int, float):
        return fraction_text(value) if type(value) is int else repr(value)
    text = "" if value is None else printable(value_text(value))
    is_formula = text.lstrip().startswith(_FORMULA_MARKS) and (number_in(text) is None or "/" in text)
    return "'" + text if is_formula else text
