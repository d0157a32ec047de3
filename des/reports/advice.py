"""Advice in words, and as [[order]] tables to paste into the scenario."""

from collections.abc import Iterator, Sequence

import tomlkit

from des.analysis.odds.odds import DEFAULT_TRIALS
from des.analysis.questions.advice import Advice
from des.analysis.questions.risks import Risk, Risks
from des.core.tables import Table
from des.core.words import counted
from des.flight.forms import NO_PILOT
from des.flight.tables import Order, action_of
from des.reports.odds import chance_text
from des.reports.outlook import grounds_of, verdict_of


def advice_report(advice: Advice) -> Iterator[str]:
    """For the command line: the advice, and then the orders for this turn as tables to paste."""
    yield from advice_lines(advice)
    if advice.orders:
        yield ""
        yield from tables(advice.orders)


def tables(orders: Sequence[Order]) -> list[str]:
    return tomlkit.dumps({"order": [Table(Order).write(order) for order in orders]}).splitlines()


def advice_lines(advice: Advice) -> Iterator[str]:
    """The whole advice in words."""
    outlook, target = advice._outlook, advice.target or ""
    verdict = verdict_of(outlook, target) if target or not advice.load else ""
    yield f"Turn {advice.turn:,}, from impulse {advice.first_impulse}. {verdict}".rstrip()
    yield from grounds_of(outlook, target, advice._chaser or "")
    yield from _plans(advice) if advice.load else ()
    yield ""
    if not advice.pilot:
        yield f"{advice.ship} has no pilot and no part in a goal, so there are no orders to suggest."
        return
    orders = "would give these orders" if advice.orders else "would add no order in this turn"
    yield f"For {advice.ship}, the pilot {advice.pilot} {orders},"
    mark = ":" if advice.orders else "."
    yield f"if the other ships fly as the scenario has them and every roll passes{mark}"
    yield from _listed(advice.orders, advice.risks)


def _plans(advice: Advice) -> Iterator[str]:
    deed = "arrive" if advice.load == advice.ship else f"bring {advice.load} in"
    yield ""
    if not advice.plans:
        yield f"No plan was found for {advice.ship} to {deed} before play ends, though there may be one."
        yield from [f"As its pilot flew it, {advice.hindrance}."] * bool(advice.hindrance)
        return
    yield f"Plans for {advice.ship} to {deed}, if other ships keep to their pilots or hold their courses:"
    for n, plan in enumerate(advice.plans, 1):
        chance, when = plan.chance, f"turn {plan.turn:,}, impulse {plan.impulse}"
        how = f"in {DEFAULT_TRIALS:,} trials" if chance.exact is None else chance.exact
        often = "every time" if chance.exact == 1 else f"{chance_text(chance)} of the time ({how})"
        yield ""
        proviso = " if every roll passes" * bool(plan.risks)
        yield f"Plan {n}, {plan.name}: it arrives {often}, on {when}{proviso}."
        yield from _listed(plan.orders, plan.risks)
        yield from ["  It needs no new order."] * (not plan.orders)


def _listed(orders: Sequence[Order], risks: Sequence[Risk]) -> Iterator[str]:
    yield from (f"  {f'{order.turn}.{order.impulse}':<5} {_in_words(order)}" for order in orders)
    yield from (f"  {_risk_in_words(risk)}" for risk in risks)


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


def _in_words(order: Order) -> str:
    action = action_of(order)
    if action == "speed":
        return (
            "Leave the speed to the pilot." if order.speed == "pilot" else f"Make for speed {order.speed:,}."
        )
    if action == "pilot":
        return "Take the ship from its pilot." if order.pilot == NO_PILOT else f"Hand it to {order.pilot}."
    if action == "steer":
        when = f"after {counted(order.after, 'hex')}" if order.after else "at once"
        return f"Turn {order.steer} {when}."
    if action == "pace":
        return f"Pace: {' '.join(map(str, order.pace or ()))}."
    return "Stop." if action == "stop" else f"{action.title()} {getattr(order, action)}."
