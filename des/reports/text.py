"""A game as a referee would tell it."""

import re
from collections.abc import Iterator
from fractions import Fraction

from des.core.clock import Moment
from des.core.events import Event
from des.core.result import Result, Sheet
from des.core.words import counted, printable

_NUMBER = re.compile(r"[-<>]?[\d,./]+%?|-|")


def percent(p: float | Fraction, digits: int = 2) -> str:
    """A chance that is not quite nothing or not quite certain never reads as if it were."""
    least = 10 ** -(digits + 2)
    if 0 < p < 1 and float(p) < least:
        return f"<{least:.{digits}%}"
    if p < 1 and float(p) > 1 - least:
        return f">{1 - least:.{digits}%}"
    return f"{float(p):.{digits}%}"


def when(moment: Moment, result: Result) -> str:
    part = f"{result._impulse_word} {moment.impulse}" if moment.impulse else "start"
    return f"Turn {moment.turn}, {part}"


def story(result: Result, given_dice: int = 0) -> Iterator[str]:
    """The title, the events, how things stand, and the verdict."""
    if result.scenario.title:
        yield result.scenario.title
        yield ""
    yield from _narrate(result)
    for standing in result._sheets():
        yield ""
        yield from table(standing)
    yield ""
    yield result.verdict
    yield from dice_note(result, given_dice)


def _narrate(result: Result) -> Iterator[str]:
    def told() -> Iterator[Event]:
        return (event for event in result._story() if not event.quiet)

    margin = max((len(when(event.when, result)) for event in told()), default=0) + 2
    last = None
    for event in told():
        time = when(event.when, result) if event.when != last else ""
        yield f"{time:<{margin}}{event} [{event.rule}]"
        last = event.when


def dice_note(result: Result, given: int) -> Iterator[str]:
    """Where the table's dice ran out, and how to play the same game again."""
    rolled = len(result.rolls)
    if given > rolled:
        yield f"Of the {counted(given, 'die', 'dice')} given, {given - rolled} went unused."
    elif given and given < rolled:
        yield f"The dice given ran out{_ran_out(result, given)}, after {given}; the rest were random."
    if rolled > given:
        yield f"Seed {result.seed}: --seed {result.seed} plays this game again."


def _ran_out(result: Result, given: int) -> str:
    drawn = 0
    for event in result.events:
        drawn += len(getattr(event, "faces", ()))
        if drawn > given:
            return f" at {when(event.when, result).lower()}"
    return ""


def table(sheet: Sheet) -> Iterator[str]:
    """Aligned columns, with those that hold only numbers set to the right."""
    rows = [[f"{cell:,}" if isinstance(cell, int) else printable(cell) for cell in row] for row in sheet.rows]
    head = [printable(column) for column in sheet.columns]
    is_right = [all(_NUMBER.fullmatch(row[n]) for row in rows) for n in range(len(head))]
    if sheet.title:
        yield sheet.title
    lines = [[cell.strip() for cell in row] for row in (head, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = zip(line, widths, is_right, strict=True)
        gaps = ((cell, " " * (width - _width(cell)), right) for cell, width, right in cells)
        yield "  ".join(gap + cell if right else cell + gap for cell, gap, right in gaps).rstrip()


def _width(text: str) -> int:
    """Its columns on a screen. wcwidth, and tabulate with it, would take a tenth of a command to load."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))
