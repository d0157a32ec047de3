"""One game over time: its charts, with its events marked under them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from des.core.result import Result
from des.reports.course import course_of
from des.reports.course.parts import Chart, Course, Sign
from des.reports.plots.style import SOFT, label, legend, named_ticks, pen, sheet, whole_numbers

_MOST_LANES = 40
# With more events than this, a line through the charts for each would hide the curves.
_MOST_GUIDES = 12
_CHART_INCHES, _ROW_INCHES = 1.9, 0.22

_MARKERS = {
    **{"circle": "o", "square": "s", "diamond": "D", "plus": "P", "cross": "X", "star": "*"},
    **{"up": "^", "down": "v", "right": ">", "left": "<"},
}
_TONES = {"plain": SOFT, "link": "#00805e", "warn": "#a66a00", "bad": "#c2331f"}


def game_figure(result: Result) -> Figure:
    course = course_of(result)
    if not course.charts:
        return _lanes_figure(result, course)
    signs = list(dict.fromkeys(mark.sign for mark in course.marks))
    heights = [max(_CHART_INCHES, _ROW_INCHES * len(chart.curves)) for chart in course.charts]
    heights += [_ROW_INCHES * len(signs)] if signs else []
    figure = sheet(result.scenario.title, result.verdict, sum(heights) + 0.8)
    panels = figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    for axes, chart in zip(panels, course.charts, strict=False):
        _chart(axes, chart, course)
    if signs:
        rows = {sign: row for row, sign in enumerate(signs)}
        _marks(panels[-1], course, [(sign, time, rows[sign]) for time, sign, _ in course.marks])
        _rows(panels[-1], [sign.label for sign in signs])
    _turns(panels[-1], course)
    return figure


def _lanes_figure(result: Result, course: Course) -> Figure:
    rows = {lane.ship: row for row, lane in enumerate(course.lanes[:_MOST_LANES])}
    figure = sheet(result.scenario.title, result.verdict, 0.3 * max(len(rows), 8) + 0.8)
    axes = figure.subplots()
    some = f": the first {len(rows)} of {len(course.lanes):,}" if len(rows) < len(course.lanes) else ""
    axes.set_title(f"Ship by ship{some}" if rows else "Nothing has happened to any ship")
    spots = []
    taken: Counter[tuple[float, str]] = Counter()
    for time, sign, ship in course.marks:
        if ship in rows:
            spots.append((sign, time, rows[ship] + (0, -0.33, 0.33)[taken[time, ship] % 3]))
            taken[time, ship] += 1
    if rows:
        legend(axes, _marks(axes, course, spots))
        _rows(axes, list(rows))
    else:
        axes.set_yticks([])
    _turns(axes, course)
    return figure


def _turn(time: float, course: Course) -> float:
    """Turn n runs from n to n + 1, and each impulse is drawn at its middle."""
    return 1 + max(time - 0.5, 0) / course.per_turn


def _chart(axes: Axes, chart: Chart, course: Course) -> None:
    keys: list[tuple[Artist, str]] = []
    for name, hue, points in chart.curves:
        times, values = zip(*points, (course.end, points[-1][1]), strict=True)
        turns = [_turn(time, course) for time in times]
        [line] = axes.plot(turns, values, drawstyle="steps-post" if chart.stepped else "default", **pen(hue))
        line.set_clip_on(False)
        keys.append((line, label(name)))
    if len(guides := {mark.time for mark in course.marks}) <= _MOST_GUIDES:
        for time in sorted(guides):
            axes.axvline(_turn(time, course), color=SOFT, linewidth=0.7, linestyle=":", zorder=1)
    axes.update_datalim([(1, 0), (1, 1)])
    axes.autoscale_view()
    axes.set_title(f"{chart.title} ({chart.unit})")
    whole_numbers(axes.yaxis, 5)
    legend(axes, keys)


def _marks(
    axes: Axes, course: Course, spots: Sequence[tuple[Sign, float, float]]
) -> list[tuple[Artist, str]]:
    """Draws each sign at its times and rows, and gives the keys for a legend."""
    keys: list[tuple[Artist, str]] = []
    for sign in dict.fromkeys(sign for sign, _, _ in spots):
        turns, rows = zip(
            *((_turn(time, course), row) for each, time, row in spots if each == sign), strict=True
        )
        [marks] = axes.plot(turns, rows, linestyle="none", clip_on=False, **_look(sign))
        keys.append((marks, sign.label))
    return keys


def _look(sign: Sign) -> dict[str, Any]:
    return {
        "marker": _MARKERS[sign.shape],
        "markersize": 9 if sign.shape == "star" else 6,
        "color": _TONES[sign.tone],
        "markerfacecolor": "white" if sign.tone == "plain" else _TONES[sign.tone],
    }


def _rows(axes: Axes, names: list[str]) -> None:
    named_ticks(axes.yaxis, names, len(names))
    axes.set_ylim(len(names) - 0.4, -0.6)


def _turns(axes: Axes, course: Course) -> None:
    axes.set_xlim(1, _turn(course.end + 0.4, course))
    axes.set_xlabel("Turn")
    whole_numbers(axes.xaxis, 12)
