"""A roster's score, with its working."""

from collections.abc import Iterator, Sequence

from des.core.words import listed, shown
from des.raid import working
from des.raid.victory import Score
from des.reports.text import table


def score_report(score: Score, ignored_columns: Sequence[str]) -> Iterator[str]:
    if ignored_columns:
        yield f"Columns not read: {listed([shown(column) for column in ignored_columns])}."
        yield ""
    for sheet in working.sheets(score):
        yield from table(sheet)
        yield ""
    yield working.verdict(score)
