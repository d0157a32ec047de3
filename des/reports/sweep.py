"""What `des sweep` prints."""

from collections.abc import Callable, Iterator, Sequence

from des.analysis.odds.chance import Odds, is_outcome
from des.analysis.odds.tally import value_text
from des.analysis.questions.sweep import Cell, Sweep
from des.core.result import Sheet
from des.core.words import counted, listed
from des.reports.odds import (
    AS_FLOWN,
    ONLY_AS_FLOWN,
    before_earliest,
    chance_text,
    mean,
    own_dice_note,
)
from des.reports.text import table

_CAUGHT, _ESCAPED = "caught", "escaped"
_MOST_VALUES = 4


def sweep_report(sweep: Sweep) -> Iterator[str]:
    """A grid for two varied values, and else a row for each cell."""
    if sweep.title:
        yield from (sweep.title, "")
    yield from _grid(sweep) if len(sweep.axes) == 2 else cell_list(sweep)
    yield ""
    yield from caveats(sweep)
    sampled = [cell.odds for cell in sweep.cells if cell.odds.trials]
    if len(sampled) < len(sweep.cells):
        yield "Cells with no ~ are exact." if sampled else "Every cell is exact."
    if sampled:
        seeds = {odds.seed for odds in sampled}
        again = f" --seed {sampled[0].seed} gives these numbers again." if len(seeds) == 1 else ""
        yield f"~ is sampled from {counted(sampled[0].trials or 0, 'trial')}; --csv has the intervals.{again}"


def caveats(sweep: Sweep) -> Iterator[str]:
    """What the cells rest on."""
    cells = [cell.odds for cell in sweep.cells]
    if any(odds._is_only_as_flown for odds in cells):
        yield f'An escape "as flown" {ONLY_AS_FLOWN}'
    if any(odds._endings >= {"caught", "missed"} for odds in cells):
        yield AS_FLOWN
    if _differ_in_dice(sweep):
        yield "Cells with * are the odds after the scenario's own dice."
    elif cells[0]._own_dice:
        yield own_dice_note(cells[0]._own_dice)


def _differ_in_dice(sweep: Sweep) -> bool:
    return len({cell.odds._own_dice for cell in sweep.cells}) > 1


def _marked(sweep: Sweep, text: Callable[[Cell], str]) -> list[str]:
    """Each cell's text, with the marks that the caveats explain."""
    star = "*" if _differ_in_dice(sweep) else ""
    return [
        text(cell)
        + (" (as flown)" if cell.odds._is_only_as_flown else "")
        + (star if cell.odds._own_dice else "")
        for cell in sweep.cells
    ]


def cell_list(sweep: Sweep) -> Iterator[str]:
    texts = _marked(sweep, _in_words)
    rows = [(*map(value_text, cell.values), text) for cell, text in zip(sweep.cells, texts, strict=True)]
    yield from table(Sheet("", (*(axis.path for axis in sweep.axes), sweep.of), rows))


def _grid(sweep: Sweep) -> Iterator[str]:
    down, across = sweep.axes
    is_chase = is_outcome(sweep.of) and any({_CAUGHT, _ESCAPED} & {*c.odds.outcomes} for c in sweep.cells)
    mark: Callable[[Cell], str] = _catch_mark if is_chase else _value_mark
    marks = _marked(sweep, mark)
    width = len(across.values)
    rows = [(value_text(value), *marks[n * width : (n + 1) * width]) for n, value in enumerate(down.values)]
    columns = (f"{down.path} \\ {across.path}", *map(value_text, across.values))
    yield from table(Sheet("When the catch comes" if is_chase else sweep.of, columns, rows))
    if is_chase:
        yield ""
        yield from _legend([mark.removesuffix("*") for mark in marks])


def _legend(marks: Sequence[str]) -> Iterator[str]:
    """What the marks mean, told with marks from this very grid."""
    if time := next((mark for mark in marks if mark.replace(".", "").isdigit()), None):
        turn, impulse = map(int, time.split("."))
        yield f"{time} is a catch on turn {turn}, impulse {impulse}."
    if chancy := next((mark for mark in marks if " from " in mark), None):
        yield f"{chancy} is the chance of a catch, and the soonest turn.impulse at which it came."
    if late := next((mark for mark in marks if mark.removeprefix("not by ").isdigit()), None):
        yield f"{late} is a proof that no play could catch by that turn. A later catch is not ruled out."
    if "never" in marks:
        yield "never is a proof that no play could catch."


def _is_certain(odds: Odds) -> bool:
    return odds.method == "exact" and len(odds.outcomes) == 1


def _about(odds: Odds) -> str:
    return "~" if odds.method == "sampled" else ""


def _catch_mark(cell: Cell) -> str:
    odds = cell.odds
    if cell.never:
        return "never"
    if _CAUGHT in odds.outcomes:
        soonest = "{}.{:02}".format(*odds._soonest[_CAUGHT])
        if odds._games == 1 and odds.method == "exact":
            return soonest
        return f"{_about(odds)}{chance_text(odds.outcomes[_CAUGHT], 0)} from {soonest}"
    if _is_certain(odds) and _ESCAPED in odds.outcomes:
        return f"not by {max(odds.by_turn[_ESCAPED])}"
    return _value_mark(cell)


def _value_mark(cell: Cell) -> str:
    """The value if it is certain, or else its mean, or else the likeliest value and its chance."""
    odds = cell.odds
    value, chance = max(odds.outcomes.items(), key=lambda entry: entry[1].p)
    if _is_certain(odds):
        return value
    if (average := mean(odds)) is not None:
        return f"mean {_about(odds)}{average:,.2f}"
    return f"{value} {_about(odds)}{chance_text(chance, 0)}"


def _in_words(cell: Cell) -> str:
    odds = cell.odds
    if is_outcome(odds.of) and _is_certain(odds):
        return _certain_outcome(cell)
    if _is_certain(odds):
        return _value_mark(cell)
    if len(odds.outcomes) > _MOST_VALUES:
        first, *_, last = odds.outcomes
        spread = f"from {first} to {last}" if mean(odds) is not None else f"of {len(odds.outcomes):,} values"
        return f"{_value_mark(cell)}, {spread}"
    chances = [f"{value}: {_about(odds)}{chance_text(chance)}" for value, chance in odds.outcomes.items()]
    return ", ".join(chances)


def _certain_outcome(cell: Cell) -> str:
    [(outcome, turns)] = cell.odds.by_turn.items()
    if outcome == _ESCAPED:
        proof = f": no play could catch{before_earliest(cell.odds)}" if cell.odds._is_out_of_reach else ""
        return "never caught" if cell.never else f"not caught within {counted(max(turns), 'turn')}{proof}"
    if outcome == _CAUGHT and cell.odds._games == 1:
        return "caught on turn {:,}, impulse {}".format(*cell.odds._soonest[outcome])
    return f"{outcome} on turn {listed([f'{turn:,}' for turn in sorted({min(turns), max(turns)})], 'to')}"
