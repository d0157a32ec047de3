"""Advice as offers, each with the track that it would fly."""

from collections.abc import Iterator, Sequence

from des.analysis.questions.risks import Risks
from des.core.clock import Moment
from des.flight.geometry.warp import IMPULSES
from des.flight.tables import Order
from des.reports.odds import chance_text
from des.table.menus.forecast import Forecast, engine_of
from des.table.menus.offers import Offer, Track
from des.table.referee import Referee
from des.table.replies import Advised

# A longer track is drawn through only so many of its places.
_PLACES = 1_000


def plans_of(view: Referee, advised: Advised) -> Iterator[tuple[str, Offer]]:
    """Each has a short name for the map. The whole plans come first, and then the orders for this turn."""
    advice = advised.advice
    game = view.game.known_to(view.side_of(advice.ship))
    ship = engine_of(game).state.ship(advice.ship)

    def track(orders: Sequence[Order], until: Moment) -> Track:
        places = Forecast(game, orders, until.tick(IMPULSES) - view.played).track(ship)
        return [*places[: -1 : len(places) // _PLACES + 1], places[-1]]

    for n, (plan, lines) in enumerate(zip(advice.plans, advised.plans, strict=True), 1):
        end = Moment(plan.turn, plan.impulse)
        often = "every time" if plan.chance.exact == 1 else f"{chance_text(plan.chance)} of the time"
        note = f"{plan.name.capitalize()}: it arrives {often}, at {end}"
        note += " if every roll passes." if plan.risks else "."
        why = None if lines else f"It needs no new order. {note}"
        offer = Offer(f"Take plan {n}", ["; ".join(lines)], why, [note], track=track(plan.orders, end))
        yield f"Plan {n}", offer
    if advised.lines and not any(set(advised.lines) <= set(lines) for lines in advised.plans):
        line, flown = "; ".join(advised.lines), track(advice.orders, Moment(advice.turn, IMPULSES))
        yield "Advised", Offer("Take this turn's orders", [line], None, [line], Risks(advice.risks), flown)
