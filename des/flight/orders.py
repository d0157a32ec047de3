"""A scenario's orders, filed by when they are read."""

from bisect import bisect_right
from collections import defaultdict

from des.flight.game import Game
from des.flight.scenario import Order, actions_of
from des.flight.ship import ShipState
from des.flight.warp import IMPULSES

# The pilot's duties that an order of the ship's own takes over for the turn.
DUTIES = {
    "steer": "helm",
    "slip": "helm",
    "snap_turn": "helm",
    "pace": "pace",
    "tractor": "tractor",
    "release": "tractor",
    "displace": "displace",
}


class OrderBook:
    def __init__(self, game: Game) -> None:
        self.speeds: dict[int, list[tuple[ShipState, Order]]] = defaultdict(list)
        self.paces: dict[int, list[tuple[ShipState, Order]]] = defaultdict(list)
        self.helm: dict[int, dict[ShipState, list[Order]]] = defaultdict(lambda: defaultdict(list))
        self.activities: dict[int, list[Order]] = defaultdict(list)
        self.duties: set[tuple[int, ShipState, str]] = set()
        stops = set()
        for order in game.flight.orders:
            ship, action = game.ship(order.ship), actions_of(order)[0]
            tick = game.clock.tick_of(order.turn, order.impulse)
            if action in DUTIES:
                self.duties.add((order.turn, ship, DUTIES[action]))
            if action in ("speed", "warp", "pace"):
                (self.paces if action == "pace" else self.speeds)[order.turn].append((ship, order))
                stops.add((order.turn - 1) * IMPULSES)
            elif action in ("steer", "slip"):
                self.helm[tick][ship].append(order)
                stops |= {tick - 1, tick}
            else:
                self.activities[tick].append(order)
                stops.add(tick)
        self._stops = sorted(stops)
        # At a turn's start, orders are read ship by ship.
        places = {ship: place for place, ship in enumerate(game.ships)}
        for orders in (*self.speeds.values(), *self.paces.values()):
            orders.sort(key=lambda given: places[given[0]])

    def next_stop(self, now: int, last: int) -> int:
        """The first tick, up to `last`, at which a stride must end for the sake of an order."""
        n = bisect_right(self._stops, now)
        return min(self._stops[n], last) if n < len(self._stops) else last
