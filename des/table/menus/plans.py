"""Advice as offers, each with the track that it would fly."""

from des.flight.geometry.warp import IMPULSES
from des.table.menus.forecast import Forecast, engine_of
from des.table.menus.offers import Offer
from des.table.referee import Referee
from des.table.replies import Advised


def plans_of(view: Referee, advised: Advised) -> list[Offer]:
    advice = advised.advice
    game = view.game.known_to(view.side_of(advice.ship))
    ship = engine_of(game).state.ship(advice.ship)
    track = Forecast(game, advice.orders, advice.turn * IMPULSES - view.played).track(ship)
    return [Offer("Take this advice", ["; ".join(advised.lines)], track=track)] * bool(advised.lines)
