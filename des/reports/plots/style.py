"""The look that every plot shares, and the care that users' text needs in one."""

import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from des.core.words import printable

INK, SOFT, LINE = "#1b1f27", "#5c6370", "#e4e2db"
# As on the replay page: hues that the colour-blind can tell apart, each with a dash as well.
HUES = ("#0072b2", "#c85400", "#008561", "#b0548a", "#997000", "#6250b5", "#55606e")
DASHES = ("solid", (0, (4, 1.6)), (0, (1.2, 1.2)), (0, (5, 1.3, 1.2, 1.3)))
WIDTH = 8.0

STYLE: dict[str, Any] = {
    # A name such as $x$ is not a formula.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "des",
    "savefig.dpi": 130,
    "font.size": 9,
    "text.color": INK,
    "axes.labelcolor": SOFT,
    "axes.edgecolor": "#b9b7b0",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "grid.color": LINE,
    "xtick.labelcolor": SOFT,
    "ytick.labelcolor": SOFT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
}


def label(text: str, most: int = 32) -> str:
    """A user's text, made safe for XML, and short enough to leave room for the plot."""
    text = printable(text)
    return text if len(text) <= most else text[: most - 1] + "…"


def pen(hue: int | None) -> dict[str, Any]:
    if hue is None:
        return {"color": INK}
    return {"color": HUES[hue % len(HUES)], "linestyle": DASHES[hue % len(DASHES)]}


def sheet(title: str, headline: str, height: float) -> Figure:
    """An empty figure under its heading. `height` is the inches left for the plot."""
    lines = textwrap.wrap(label(headline, 240), 78)
    above = 0.34 if title else 0.12
    heading = above + 0.22 * len(lines)
    total = height + heading
    figure = Figure(figsize=(WIDTH, total))
    figure.set_layout_engine("constrained", rect=(0.005, 0, 0.99, height / total), h_pad=0.07, w_pad=0.07)
    figure.text(0.015, 1 - 0.12 / total, label(title, 100), va="top", color=SOFT)
    figure.text(0.015, 1 - above / total, "\n".join(lines), va="top", size=11.5, weight="bold")
    return figure


def legend(axes: Axes, keys: Sequence[tuple[Artist, str]]) -> None:
    """Beside the plot, so that it hides nothing."""
    handles = [handle for handle, _ in keys]
    box = axes.legend(handles, ["-"] * len(keys), loc="upper left", bbox_to_anchor=(1.02, 1), borderpad=0)
    # Named afterwards, because older releases drop a label that starts with an underscore.
    for text, (_, name) in zip(box.get_texts(), keys, strict=True):
        text.set_text(name)


def whole_numbers(axis: Axis, most: int = 8) -> None:
    axis.set_major_locator(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(lambda value, _: f"{round(value):,}")


def percentages(axis: Axis) -> None:
    axis.set_major_formatter(PercentFormatter(1, symbol="%"))


def named_ticks(axis: Axis, names: Sequence[str], most: int) -> None:
    """Names at 0, 1, 2 and so on, thinned out to fit."""
    places = range(0, len(names), (len(names) - 1) // most + 1)
    shown = [label(names[place]) for place in places]
    crowded = isinstance(axis, XAxis) and len(shown) * max(map(len, shown)) > 4 * most
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if crowded else {}
    axis.set_ticks(places, shown, **slant)
