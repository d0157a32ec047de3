"""A sweep: a line for one varied value, and a heat map for more."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import product
from math import isnan
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from des.analysis.odds.tally import value_text
from des.analysis.questions.find import Finding
from des.analysis.questions.sweep import Axis, Sweep
from des.core.words import counted, listed
from des.reports.find import answer
from des.reports.plots.measures import Measure, Reading, measures_of
from des.reports.plots.style import (
    INK,
    SOFT,
    label,
    legend,
    named_ticks,
    pen,
    percentages,
    sheet,
    whole_numbers,
)
from des.reports.text import percent

# The most rows and columns whose cells have room for their figures.
_ROWS, _COLUMNS = 20, 12
_SHADES = ("#dcebf7", "#62a8d8", "#0a3d6b")


def sweep_figure(sweep: Sweep) -> Figure:
    measures = measures_of(sweep)
    trials = max(cell.odds.trials or 0 for cell in sweep.cells)
    method = f"95% intervals where sampled, from {counted(trials, 'trial')}" if trials else "exact"
    headline = f"{measures[0].title}: {method}"
    if any(cell.odds._is_only_as_flown or cell.odds._rests_on_pilots for cell in sweep.cells):
        headline += ", as flown"
    if len(sweep.axes) == 1:
        figure = sheet(sweep.title, headline, 3.8)
        _lines(figure.subplots(), sweep.axes[0], measures)
        return figure
    rows = len(sweep.cells) // len(sweep.axes[-1].values)
    figure = sheet(sweep.title, headline, len(measures) * (0.42 * min(max(rows, 3), _ROWS) + 1))
    for axes, measure in zip(figure.subplots(len(measures), squeeze=False)[:, 0], measures, strict=True):
        _heat_map(figure, axes, sweep.axes, measure)
    return figure


def finding_figure(finding: Finding) -> Figure:
    """The values that were tried, with a line at the one that was found."""
    figure = sweep_figure(finding.tried)
    figure.axes[0].set_title("\n".join(textwrap.wrap(label(answer(finding), 300), 85)))
    if isinstance(finding.value, int | float):
        figure.axes[0].axvline(finding.value, color=SOFT, linewidth=1, linestyle="dashed")
    return figure


def _lines(axes: Axes, axis: Axis, measures: Sequence[Measure]) -> None:
    is_scale = all(type(value) in (int, float) for value in axis.values)
    places = axis.values if is_scale else range(len(axis.values))
    keys: list[tuple[Artist, str]] = []
    for hue, measure in enumerate(measures):
        xs, readings = zip(*sorted(zip(places, measure.readings, strict=True)), strict=True)
        # Words have no order, so no line joins them.
        look: dict[str, Any] = pen(hue) | ({} if is_scale else {"linestyle": "none"})
        marker = "osD^vP"[hue] if len(xs) <= 60 or not is_scale else ""
        [line] = axes.plot(xs, [reading.value for reading in readings], marker=marker, markersize=5, **look)
        lows, highs = [reading.low for reading in readings], [reading.high for reading in readings]
        axes.vlines(xs, lows, highs, color=line.get_color(), linewidth=5 if marker else 1, alpha=0.3)
        keys.append((line, label(measure.name)))
    # One word in each fortieth of the axis, so that they do not run together.
    room = (max(places) - min(places)) / 40 or 1
    readings = tuple(measures[0].readings)
    blanks = {
        x // room: (x, each.text) for x, each in zip(places, readings, strict=True) if isnan(each.value)
    }
    along_top = axes.get_xaxis_transform()
    for x, text in blanks.values():
        axes.text(x, 0.98, text, transform=along_top, rotation=90, ha="center", va="top", color=SOFT)
    axes.update_datalim([(min(places), 0), (max(places), 1 if measures[0].is_chance else 0)])
    axes.autoscale_view()
    axes.set_xlabel(label(axis.path, 80))
    if not is_scale:
        named_ticks(axes.xaxis, [value_text(value) for value in axis.values], 20)
    elif all(isinstance(value, int) for value in axis.values):
        whole_numbers(axes.xaxis, 12)
    if measures[0].is_chance:
        percentages(axes.yaxis)
        legend(axes, keys)
    elif _all_whole(measures[0]):
        whole_numbers(axes.yaxis)


def _all_whole(measure: Measure) -> bool:
    return all(isnan(reading.value) or reading.value % 1 == 0 for reading in measure.readings)


def _heat_map(figure: Figure, axes: Axes, varied: Sequence[Axis], measure: Measure) -> None:
    """The last axis goes across, and each row is one choice of all the others."""
    *down, across = varied
    rows = [", ".join(map(value_text, values)) for values in product(*(axis.values for axis in down))]
    width = len(across.values)
    grid = [[each.value for each in measure.readings[n * width : (n + 1) * width]] for n in range(len(rows))]
    low, high = (0, 1) if measure.is_chance else (None, None)
    colours = LinearSegmentedColormap.from_list("", _SHADES).with_extremes(bad="#efede8")
    image = axes.imshow(grid, colours, vmin=low, vmax=high, aspect="auto", interpolation="nearest")
    bar = figure.colorbar(image, ax=axes, fraction=0.04, pad=0.02)
    bar.outline.set_visible(False)
    if measure.is_chance:
        percentages(bar.ax.yaxis)
    elif _all_whole(measure):
        whole_numbers(bar.ax.yaxis)
    notes = [label(measure.name, 60)] if measure.is_chance else []
    if len(rows) <= _ROWS and width <= _COLUMNS:
        axes.hlines([n + 0.5 for n in range(len(rows) - 1)], -0.5, width - 0.5, "white", linewidth=2)
        axes.vlines([n + 0.5 for n in range(width - 1)], -0.5, len(rows) - 0.5, "white", linewidth=2)
        palest, darkest = image.get_clim()
        for n, reading in enumerate(measure.readings):
            ink = "white" if reading.value > palest + 0.6 * (darkest - palest) else INK
            axes.text(
                n % width, n // width, _written(reading, measure), ha="center", va="center", color=ink, size=8
            )
    else:
        notes += _unwritten(measure)
    axes.set(xlabel=label(across.path, 80), ylabel=label(", ".join(axis.path for axis in down), 60))
    axes.set_title("; ".join(notes))
    axes.grid(False)
    axes.spines["bottom"].set_visible(False)
    named_ticks(axes.xaxis, [value_text(value) for value in across.values], 20)
    named_ticks(axes.yaxis, rows, _ROWS)


def _written(reading: Reading, measure: Measure) -> str:
    if not reading.high > reading.low:
        return reading.text
    if measure.is_chance:
        return f"{reading.text}\n{percent(reading.low, 0).removesuffix('%')}-{percent(reading.high, 0)}"
    return f"{reading.text}\n±{reading.high - reading.value:,.2f}"


def _unwritten(measure: Measure) -> Iterator[str]:
    """What the figures would have told, for a heat map that has no room for them."""
    if blanks := dict.fromkeys(each.text for each in measure.readings if isnan(each.value)):
        yield label(f"grey is {listed(list(blanks), 'or')}", 50)
    if widths := [each.high - each.low for each in measure.readings if each.high > each.low]:
        widest = percent(max(widths), 1) if measure.is_chance else f"{max(widths):,.2f}"
        yield f"the widest interval is {widest}"
