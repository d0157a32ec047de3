"""What there is to plot in a sweep: one number for each cell."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from attrs import evolve

from des.analysis.odds.chance import Odds
from des.analysis.odds.tally import number_in
from des.analysis.questions.sweep import Cell, Sweep
from des.reports.odds import chance_text, mean, winner_text
from des.reports.sweep import timed_outcome

_MOST_VALUES = 6


class Reading(NamedTuple):
    """A number, its 95% interval, and how it is written. With no number, the text says why."""

    text: str
    value: float = float("nan")
    low: float = float("nan")
    high: float = float("nan")


class Measure(NamedTuple):
    title: str
    name: str
    is_chance: bool
    readings: Sequence[Reading]


def measures_of(sweep: Sweep) -> list[Measure]:
    """Each side's chance, if the outcome leaves that open; a goal's turn or its chance; a number's mean."""
    cells = sweep.cells
    if sides := sorted({side for cell in cells for side in cell.odds.winners})[:_MOST_VALUES]:
        by_winner = [evolve(cell.odds, outcomes=cell.odds.winners) for cell in cells]
        return [
            Measure(
                "Chance of each winner", winner_text(side), True, [_chance(odds, side) for odds in by_winner]
            )
            for side in sides
        ]
    if goal := timed_outcome(sweep):
        event = "catch" if goal == "caught" else "arrival"
        if all(map(_is_foregone, cells)) and any(goal in cell.odds.outcomes for cell in cells):
            return [Measure(f"Turn of the {event}", goal, False, [_turn(cell, goal) for cell in cells])]
        title = "Chance of a catch" if goal == "caught" else "Chance of arriving"
        return [Measure(title, goal, True, [_chance(cell.odds, goal) for cell in cells])]
    means = [_mean(cell.odds) for cell in cells]
    if all(reading or [*cell.odds.outcomes] == ["null"] for reading, cell in zip(means, cells, strict=True)):
        title = sweep.of if all(len(cell.odds.outcomes) == 1 for cell in cells) else f"Mean of {sweep.of}"
        return [Measure(title, sweep.of, False, [reading or Reading("null") for reading in means])]
    weights: dict[str, float] = defaultdict(float)
    for cell in cells:
        for value, chance in cell.odds.outcomes.items():
            weights[value] += chance.p
    likeliest = sorted(weights, key=lambda value: -weights[value])[:_MOST_VALUES]
    some = f" (the likeliest {len(likeliest)} of {len(weights):,})" if len(likeliest) < len(weights) else ""
    title = f"Chance of each {sweep.of}{some}"
    return [Measure(title, value, True, [_chance(cell.odds, value) for cell in cells]) for value in likeliest]


def _is_foregone(cell: Cell) -> bool:
    return cell.never or (not cell.odds.trials and sum(map(len, cell.odds.by_turn.values())) == 1)


def _turn(cell: Cell, goal: str) -> Reading:
    if goal not in cell.odds.outcomes:
        [(outcome, turns), *_] = cell.odds.by_turn.items()
        return Reading(
            "never" if cell.never else f"not by {max(turns):,}" if outcome == "escaped" else outcome
        )
    [turn] = cell.odds.by_turn[goal]
    return Reading(f"{turn:,}", turn, turn, turn)


def _chance(odds: Odds, value: str) -> Reading:
    chance = odds.chance_of(value)
    return Reading(chance_text(chance, 0), chance.p, chance.low, chance.high)


def _mean(odds: Odds) -> Reading | None:
    if (average := mean(odds)) is None:
        return None
    reach = 0.0
    if odds.trials:
        spread = sum(
            c.p * (float(number_in(value) or 0) - average) ** 2 for value, c in odds.outcomes.items()
        )
        reach = NormalDist().inv_cdf(0.975) * sqrt(spread / max(odds.trials - 1, 1))
    return Reading(f"{average:,.2f}".removesuffix(".00"), average, average - reach, average + reach)
