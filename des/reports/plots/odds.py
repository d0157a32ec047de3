"""Odds: the chance of each value, and for outcomes the chance that each has come by each turn."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from des.analysis.odds.chance import Chance, Odds, is_outcome
from des.core.words import counted
from des.reports.odds import RAN_OUT, chance_text, winner_text
from des.reports.plots.style import (
    HUES,
    INK,
    label,
    legend,
    named_ticks,
    pen,
    percentages,
    sheet,
    whole_numbers,
)

_MOST_BARS = 30


def odds_figure(odds: Odds) -> Figure:
    method = "exact"
    if odds.trials:
        method = f"from {counted(odds.trials, 'trial')}, with 95% intervals"
    timed = [value for value in odds.outcomes if value not in RAN_OUT] if is_outcome(odds.of) else []
    if is_outcome(odds.of) and "escaped" in odds.outcomes and "caught" not in timed:
        timed.insert(0, "caught")
    heights = [2.6] if timed else []
    bars = {"Chance in all" if is_outcome(odds.of) else "Chance of each value": odds.outcomes}
    if odds.winners:
        bars["Chance of each winner"] = {winner_text(side): chance for side, chance in odds.winners.items()}
    heights += [0.27 * min(len(chances), _MOST_BARS) + 0.1 for chances in bars.values()]
    figure = sheet(odds.title, f"Odds of {odds.of}: {method}", sum(heights) + 0.7 * len(heights))
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    if timed:
        _by_turn(panels[0], odds, timed)
    for axes, (title, chances) in zip(panels[-len(bars) :], bars.items(), strict=True):
        _bars(axes, title, chances)
    return figure


def by_each_turn(odds: Odds, value: str) -> Iterator[tuple[int, Chance]]:
    """The chance that play has ended with this value by the end of each turn in which that can change."""
    turns = odds.by_turn.get(value, {})
    last = max(max(each) for each in odds.by_turn.values())
    so_far = Fraction(0)
    for turn in sorted({1, *turns, last}):
        if chance := turns.get(turn):
            so_far += Fraction(chance.p) if chance.exact is None else chance.exact
        yield (
            turn,
            Chance.sampled(round(so_far * odds.trials), odds.trials) if odds.trials else Chance.known(so_far),
        )


def _by_turn(axes: Axes, odds: Odds, values: list[str]) -> None:
    keys: list[tuple[Artist, str]] = []
    for hue, value in enumerate(values):
        turns, chances = zip(*by_each_turn(odds, value), strict=True)
        # Each turn's chance stands over its own number, so the last has a width too.
        edges, chances = [*(turn - 0.5 for turn in turns), turns[-1] + 0.5], (*chances, chances[-1])
        [line] = axes.plot(edges, [c.p for c in chances], drawstyle="steps-post", **pen(hue))
        lows, highs = [c.low for c in chances], [c.high for c in chances]
        axes.fill_between(edges, lows, highs, step="post", color=line.get_color(), alpha=0.18, linewidth=0)
        keys.append((line, label(value)))
    axes.set_title(f"Chance {'of a catch ' if values == ['caught'] else ''}by the end of each turn")
    axes.set(xlabel="Turn", xlim=(0.5, edges[-1]), ylim=(-0.03, 1.03))
    whole_numbers(axes.xaxis, 12)
    percentages(axes.yaxis)
    legend(axes, keys)


def _bars(axes: Axes, title: str, chances: Mapping[str, Chance]) -> None:
    likeliest = set(sorted(chances, key=lambda value: -chances[value].p)[:_MOST_BARS])
    shown = {value: chance for value, chance in chances.items() if value in likeliest}
    for row, chance in enumerate(shown.values()):
        axes.barh(row, chance.p, height=0.62, color=HUES[0], alpha=0.8)
        if chance.exact is None:
            axes.plot([chance.low, chance.high], [row, row], color=INK, linewidth=1.2, marker="|")
        axes.annotate(
            chance_text(chance, 1), (chance.high, row), (5, 0), textcoords="offset points", va="center"
        )
    axes.set_title(title + f": the likeliest {len(shown)} of {len(chances):,}" * (len(shown) < len(chances)))
    axes.set(xlim=(0, 1.12 * max(chance.high for chance in shown.values())), ylim=(len(shown) - 0.4, -0.6))
    axes.grid(False, axis="y")
    named_ticks(axes.yaxis, list(shown), _MOST_BARS)
    percentages(axes.xaxis)
