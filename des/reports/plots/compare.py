"""A comparison: for each value in each scenario, its chance and its last turn, before and after."""

from collections import Counter
from pathlib import Path

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from des.analysis.questions.compare import Comparison, mean_turn
from des.core.words import counted
from des.reports.compare import shown_values, value_name
from des.reports.plots.style import HUES, INK, SOFT, label, legend, percentages, sheet, whole_numbers

_MOST_ROWS = 40


def compare_figure(comparison: Comparison) -> Figure:
    every = [(each, value) for each in comparison.files for value in shown_values(each)]
    rows = every[:_MOST_ROWS]
    changed = sum(each.changed for each in comparison.files)
    headline = f"{changed:,} of {counted(len(comparison.files), 'scenario')} changed"
    headline += f": the first {len(rows)} of {len(every):,} rows" * (len(rows) < len(every))
    figure = sheet(comparison._edits, headline, 0.26 * len(rows) + 1)
    chances, turns = figure.subplots(1, 2, sharey=True)
    for row, (each, value) in enumerate(rows):
        sides = each.before, each.after
        _move(chances, row, *(odds.chance_of(value).p for odds in sides))
        _move(turns, row, *(mean_turn(odds, value) for odds in sides))
        if each.after.trials:
            chance = each.after.chance_of(value)
            chances.hlines(row, chance.low, chance.high, color=HUES[1], linewidth=6, alpha=0.25)
    # A file goes by its name alone, unless another has the same.
    count = Counter(Path(each.file).name for each in comparison.files)
    files = [name if count[name := Path(each.file).name] == 1 else each.file for each, _ in rows]
    names = [
        f"{label(file, 28)}: {label(value_name(*row), 16)}" for file, row in zip(files, rows, strict=True)
    ]
    chances.set_yticks(range(len(rows)), names)
    for text, (each, _) in zip(chances.get_yticklabels(), rows, strict=True):
        text.set(color=INK if each.changed else SOFT, fontweight="bold" if each.changed else "normal")
    is_sampled = any(each.after.trials for each, _ in rows)
    chances.set(title="Chance" + ", with 95% intervals" * is_sampled, xlim=(-0.05, 1.05))
    chances.set_ylim(max(len(rows), 1) - 0.5, -0.5)
    percentages(chances.xaxis)
    turns.set_title("Last turn, on average")
    turns.set_xlim(0, 1.05 * turns.get_xlim()[1])
    whole_numbers(turns.xaxis, 6)
    legend(turns, list(zip(_move(turns, 0, None, None), ("before", "after"), strict=True)))
    return figure


def _move(axes: Axes, row: int, before: float | None, after: float | None) -> list[Artist]:
    """A ring where the figure was, and a dot where it is."""
    was, now = (float("nan") if figure is None else figure for figure in (before, after))
    axes.plot([was, now], [row, row], color=SOFT, linewidth=1.2)
    return [
        *axes.plot(was, row, "o", color=HUES[0], markerfacecolor="white", markersize=8),
        *axes.plot(now, row, "o", color=HUES[1], markersize=4.5),
    ]
