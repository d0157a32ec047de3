"""What `des sweep` prints."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from des.analysis.odds.chance import Odds, is_outcome
from des.analysis.odds.tally import value_text
from des.analysis.questions.sweep import Cell, Sweep
from des.core.result import Sheet
from des.core.words import counted, listed
from des.reports.caveats import ADD_DODGE, ONLY_AS_FLOWN, odds_caveats
from des.reports.odds import before_earliest, chance_text, mean, own_dice_note, winner_text
from des.reports.text import table

_CAUGHT, _ESCAPED, _ARRIVED = "caught", "escaped", "arrived"
_MOST_VALUES = 4


def sweep_report(sweep: Sweep) -> Iterator[str]:
    """A grid for two varied values, and else a row for each cell."""
    if sweep.title:
        yield from (sweep.title, "")
    yield from _grids(sweep) if len(sweep.axes) == 2 else cell_list(sweep)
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
    yield from odds_caveats(cells, ADD_DODGE)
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


def timed_outcome(sweep: Sweep) -> str | None:
    """The outcome whose time a grid or a plot shows: a catch that ends play, or else an arrival."""
    outcomes = {value for cell in sweep.cells for value in cell.odds.outcomes if is_outcome(sweep.of)}
    if outcomes & {_CAUGHT, _ESCAPED} and not any(cell.odds.catch for cell in sweep.cells):
        return _CAUGHT
    return _ARRIVED if _ARRIVED in outcomes else None


def cell_list(sweep: Sweep) -> Iterator[str]:
    columns = [_marked(sweep, _in_words)]
    if any(cell.odds.winners for cell in sweep.cells):
        columns.append([_winners(cell) for cell in sweep.cells])
    rows = [
        (*map(value_text, cell.values), *texts) for cell, *texts in zip(sweep.cells, *columns, strict=True)
    ]
    headings = (*(axis.path for axis in sweep.axes), *(sweep.of, "winner")[: len(columns)])
    yield from table(Sheet("", headings, rows))


def _grids(sweep: Sweep) -> Iterator[str]:
    if outcome := timed_outcome(sweep):
        marks = _marked(sweep, partial(_time_mark, outcome))
        yield from _grid(sweep, "When the catch comes" if outcome == _CAUGHT else "When it arrives", marks)
        yield ""
        event = "a catch" if outcome == _CAUGHT else "an arrival"
        yield from _legend([mark.removesuffix("*") for mark in marks], event)
    else:
        yield from _grid(sweep, sweep.of, _marked(sweep, _value_mark))
    if any(cell.odds.winners for cell in sweep.cells):
        yield from ("", *_grid(sweep, "Who wins", [_winners(cell) for cell in sweep.cells]))


def _grid(sweep: Sweep, title: str, marks: Sequence[str]) -> Iterator[str]:
    down, across = sweep.axes
    width = len(across.values)
    rows = [(value_text(value), *marks[n * width : (n + 1) * width]) for n, value in enumerate(down.values)]
    yield from table(Sheet(title, (f"{down.path} \\ {across.path}", *map(value_text, across.values)), rows))


def _legend(marks: Sequence[str], event: str) -> Iterator[str]:
    """What the marks mean, told with marks from this very grid."""
    if time := next((mark for mark in marks if mark.replace(".", "").isdigit()), None):
        turn, impulse = map(int, time.split("."))
        yield f"{time} is {event} on turn {turn}, impulse {impulse}."
    if chancy := next((mark for mark in marks if " from " in mark), None):
        yield f"{chancy} is the chance of {event}, and the soonest turn.impulse at which it came."
    if late := next((mark for mark in marks if mark.removeprefix("not by ").isdigit()), None):
        yield f"{late} is a proof that no play could catch by that turn. A later catch is not ruled out."
    if "never" in marks:
        yield "never is a proof that no play could catch."


def _winners(cell: Cell) -> str:
    odds = cell.odds
    if odds.method == "exact" and len(odds.winners) == 1:
        return winner_text(*odds.winners)
    return ", ".join(
        f"{winner_text(side)} {_about(odds)}{chance_text(each, 0)}" for side, each in odds.winners.items()
    )


def _is_certain(odds: Odds) -> bool:
    return odds.method == "exact" and len(odds.outcomes) == 1


def _about(odds: Odds) -> str:
    return "~" if odds.method == "sampled" else ""


def _time_mark(outcome: str, cell: Cell) -> str:
    odds = cell.odds
    if cell.never and outcome == _CAUGHT:
        return "never"
    if outcome in odds.outcomes:
        soonest = "{}.{:02}".format(*odds._soonest[outcome])
        if odds._games == 1 and odds.method == "exact":
            return soonest
        return f"{_about(odds)}{chance_text(odds.outcomes[outcome], 0)} from {soonest}"
    if _is_certain(odds) and _ESCAPED in odds.outcomes and outcome == _CAUGHT:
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
    is_timed = is_outcome(odds.of) and _ARRIVED in odds.outcomes
    return ", ".join(chances) + (f"; arrives from turn {min(odds.by_turn[_ARRIVED]):,}" if is_timed else "")


def _certain_outcome(cell: Cell) -> str:
    [(outcome, turns)] = cell.odds.by_turn.items()
    if outcome == _ESCAPED:
        proof = f": no play could catch{before_earliest(cell.odds)}" if cell.odds._is_out_of_reach else ""
        return "never caught" if cell.never else f"not caught within {counted(max(turns), 'turn')}{proof}"
    if outcome == _CAUGHT and cell.odds._games == 1:
        return "caught on turn {:,}, impulse {}".format(*cell.odds._soonest[outcome])
    return f"{outcome} on turn {listed([f'{turn:,}' for turn in sorted({min(turns), max(turns)})], 'to')}"
