"""What `des volley`, `des strike` and `des power` print."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from des.battle.power import Split
from des.core.result import Sheet
from des.core.words import counted, listed
from des.reports.text import percent, table

Spread = Mapping[int, Fraction]
_SHOWN = Fraction(1, 20_000)


def mean(spread: Spread) -> Fraction:
    return sum((value * chance for value, chance in spread.items()), Fraction(0))


def exactly(spread: Spread) -> dict[str, str]:
    """A spread as JSON holds it."""
    return {str(value): str(chance) for value, chance in spread.items()}


def spread_lines(damage: Spread) -> Iterator[str]:
    """The chance of each amount of damage, and of that much or more."""
    rows: list[Sequence[str | int]] = []
    or_more = Fraction(1)
    for value, chance in damage.items():
        if chance >= _SHOWN:
            rows.append((value, percent(chance), percent(or_more)))
        or_more -= chance
    yield ""
    yield from table(Sheet("", ("PU", "Chance", "Or more"), rows))
    runs = [list(run) for shown, run in groupby(damage, lambda value: damage[value] >= _SHOWN) if not shown]
    if spans := [f"{run[0]:,} to {run[-1]:,}" if run[1:] else f"{run[0]:,}" for run in runs]:
        yield f"Left out as under 0.005% each: {listed(spans)} PU."
    yield ""
    yield f"Mean damage {float(mean(damage)):.2f} PU."


def thrown_lines(hits: int, damage: int, unused: int) -> Iterator[str]:
    yield f"{counted(hits, 'hit')}: {damage:,} PU."
    if unused:
        yield f"Of the dice given, {unused:,} went unused."


def split_lines(splits: Sequence[Split], power: int) -> Iterator[str]:
    """A row for each split, with a gap between speeds."""
    rows: list[Sequence[str | int]] = [(*split, split.cost, power - split.cost) for split in splits]
    head, *lines = table(Sheet("", ("Speed", "Offence", "Defence", "PU", "Spare"), rows))
    yield head
    for n, (_, group) in enumerate(groupby(zip(splits, lines, strict=True), lambda pair: pair[0].speed)):
        if n:
            yield ""
        yield from (line for _, line in group)
