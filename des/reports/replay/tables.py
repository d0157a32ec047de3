"""The tables of a result. They are plain markup, so that they show where no script runs."""

import re
from collections.abc import Iterable, Mapping
from html import escape

from des.core.result import Result, Sheet
from des.core.words import printable
from des.reports.replay.rules import statements

_FIGURE = re.compile(r"[-\d,./% ]*")
# The title of the one table that cannot wait until the foot of the page: the timers of a raid.
URGENT = "Due next"


def as_text(text: str) -> str:
    """Markup that shows this text, whatever a user put in it."""
    return escape(printable(text))


def tables_of(result: Result, when: str) -> tuple[str, str]:
    """The markup of the tables that go above the replay, and of those that go under it."""
    rules = statements(result.scenario.kind)
    tables = [(sheet.title == URGENT, _table(sheet, when, rules)) for sheet in result._sheets()]
    above = "".join(table for is_urgent, table in tables if is_urgent)
    return above, "\n".join(table for is_urgent, table in tables if not is_urgent)


def _table(sheet: Sheet, when: str, rules: Mapping[str, str]) -> str:
    """A table stands still while the replay moves, so its heading says `when` it is of."""
    numeric = [all(_FIGURE.fullmatch(str(row[n])) for row in sheet.rows) for n in range(len(sheet.columns))]
    looks = [' class="number"' if right else "" for right in numeric]

    def line(tag: str, cells: Iterable[str | int]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else as_text(cell) for cell in cells)
        marked = (f"<{tag}{look}>{text}</{tag}>" for look, text in zip(looks, texts, strict=True))
        return f"<tr>{''.join(marked)}</tr>"

    rows = "\n".join(line("td", row) for row in sheet.rows)
    heading = f'<hgroup><h2>{as_text(sheet.title or "Ships")}</h2><p class="when">{when}</p></hgroup>'
    cited = "".join(
        f'<p class="statement"><b>{word}</b> {as_text(rules[word])}</p>'
        for word in re.findall(r"\w+", sheet.title)
        if word in rules
    )
    table = f"<table><thead>{line('th', sheet.columns)}</thead><tbody>\n{rows}\n</tbody></table>"
    return f'<section class="card">{heading}{cited}<div class="sheet" tabindex="0">{table}</div></section>'
