"""Rows as CSV that is harmless in a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from des.analysis.odds.chance import fraction_text
from des.analysis.odds.tally import number_in, value_text
from des.core.scenario import FORMAT
from des.core.words import printable

_FORMULA_MARKS = ("=", "+", "-", "@")
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# Digits with nothing but what dates and times are made of: 2/3, 5-6, 1:30, 1.2.3, May 5, 3 pm.
_LIKE_A_DATE = re.compile(rf"(?=.*\d)(?:[-+\d/:., ]|(?<=\d)T(?=\d)|{_MONTH}|[ap]m)+", re.IGNORECASE)


def csv_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """The rows must all have the same keys."""
    text = io.StringIO()
    lines = [(*(rows[0] if rows else ()), "format"), *((*row.values(), FORMAT) for row in rows)]
    csv.writer(text).writerows(map(_harmless, line) for line in lines)
    # Without the mark, Excel reads UTF-8 as a local code page.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _harmless(value: Any) -> str:
    """A spreadsheet makes a formula or a date of text that looks like one, unless an apostrophe leads."""
    if type(value) in (int, float):
        return fraction_text(value) if type(value) is int else repr(value)
    text = "" if value is None else printable(value_text(value))
    if number_in(text) is not None and "/" not in text:
        return text
    return "'" + text if text.lstrip().startswith(_FORMULA_MARKS) or _LIKE_A_DATE.fullmatch(text) else text
