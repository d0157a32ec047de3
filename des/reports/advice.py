"""Advice in words, and as [[order]] tables to paste into the scenario."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import tomlkit

from des.analysis.questions.advice import Advice
from des.analysis.questions.risks import Risk, Risks
from des.core.words import counted, listed
from des.flight.tables import Order, action_of
from des.reports.odds import chance_text


def advice_report(advice: Advice) -> Iterator[str]:
    yield f"Turn {advice.turn:,}, from impulse {advice.first_impulse}. {verdict_of(advice)}"
    if advice.forced is not None:
        yield "This supposes that both keep this turn's speeds and only steer, and that no one interferes."
    if advice.speeds:
        yield f"At {advice.target}'s speed, {advice._chaser} would force it at {_ranges(advice.speeds)}."
    elif advice.speeds is not None:
        yield f"No speed in warp that {advice._chaser} can make in this turn would force it alone."
    yield ""
    if not advice.pilot:
        yield f"{advice.ship} has no pilot and no part in a chase, so there are no orders to suggest."
        return
    orders = "would give these orders" if advice.orders else "would add no order in this turn"
    yield f"For {advice.ship}, the pilot {advice.pilot} {orders},"
    mark = ":" if advice.orders else "."
    yield f"if the other ships fly as the scenario has them and every roll passes{mark}"
    yield from (f"  {order.turn}.{order.impulse:<3}{_in_words(order)}" for order in advice.orders)
    if advice.orders:
        yield ""
        yield from tomlkit.dumps({"order": advice.to_dict()["orders"]}).splitlines()


def verdict_of(advice: Advice) -> str:
    if advice.forced is None:
        return f"Not solved: {advice.why}."
    if advice.forced:
        deed = f"{advice._solution.chaser} catches {advice.target} by impulse {advice.impulse}"
        return f"Forced: {deed}, however {advice.target} steers."
    return f"Not forced: with best play, {advice.target} is not caught in this turn."


def risks_report(risks: Risks) -> Iterator[str]:
    """What a player is told as an order is typed."""
    yield from map(_risk_in_words, risks.rolls)
    for each in risks.attempts:
        how = f"holds {chance_text(each.holds)} of the time" if each.rollers else "needs no roll"
        how = how if each.holds.p else "cannot hold"
        yield f"At {each.turn}.{each.impulse}, {each.ship}'s tractor on {each.target} {how}."


def _risk_in_words(risk: Risk) -> str:
    when = f"At {risk.turn}.{risk.impulse}, {risk.ship}"
    if risk.chance.exact == 1:
        return f"{when} is sure to break down."
    return f"{when} rolls for {risk.why}, and breaks down {chance_text(risk.chance)} of the time."


def _ranges(speeds: Sequence[int]) -> str:
    runs = (
        [speed for _, speed in run] for _, run in groupby(enumerate(speeds), lambda each: each[1] - each[0])
    )
    spans = [f"{run[0]:,}" if len(run) == 1 else f"{run[0]:,} to {run[-1]:,}" for run in runs]
    return f"{'speed' if len(speeds) == 1 else 'speeds'} {listed(spans)}"


def _in_words(order: Order) -> str:
    action = action_of(order)
    if action == "speed":
        return (
            "Leave the speed to the pilot." if order.speed == "pilot" else f"Make for speed {order.speed:,}."
        )
    if action == "steer":
        when = f"after {counted(order.after, 'hex')}" if order.after else "at once"
        return f"Turn {order.steer} {when}."
    if action == "pace":
        return f"Pace: {' '.join(map(str, order.pace or ()))}."
    return "Stop." if action == "stop" else f"{action.title()} {getattr(order, action)}."
