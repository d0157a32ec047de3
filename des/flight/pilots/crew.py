"""The pilots of a game: it wakes each one when its plan needs another look, and hands on its orders."""

from collections.abc import Mapping

from des.flight.activities import refusal_of
from des.flight.checks import target_of
from des.flight.contact import who_rolls
from des.flight.game import Game
from des.flight.movement import allowance, helm_refusal
from des.flight.orders import DUTIES, OrderBook
from des.flight.pace import pace_refusal, set_pace
from des.flight.pilots.pilot import Pilot
from des.flight.scenario import Order, actions_of
from des.flight.ship import ShipState
from des.flight.terrain import Chart
from des.flight.warp import IMPULSES, end_of_turn, turn_of

# Those that run plan first, so that those that chase can see what they are making for.
_PLANNING_ORDER = ("flee", "evade", "pursue", "tow")


class Crew:
    def __init__(self, game: Game, orders: OrderBook) -> None:
        self._game, self._duties = game, orders.duties
        self._solids = Chart(disc for disc in game.chart.discs if disc.solid)
        self._pilots = [
            Pilot(ship, game.ship(target) if (target := target_of(ship.entry, game.flight)) else None)
            for ship in game.ships
            if ship.entry.pilot
        ]
        self._planners = [
            pilot for kind in _PLANNING_ORDER for pilot in self._pilots if pilot.ship.entry.pilot == kind
        ]

    def set_speeds(self) -> None:
        """Step 2 of a turn's start."""
        turn = self._game.clock.tick // IMPULSES
        for pilot in self._planners:
            self._review(pilot, speed_is_set=False)
            ship, goal = pilot.ship, pilot.ship.pilot_goal
            while pilot.goals and pilot.goals[-1][0] <= turn:
                _, goal = pilot.goals.pop()
            if goal != ship.pilot_goal:
                ship.pilot_goal = goal
                ship.surprises += 1
                pilot.expect_own_manoeuvre()

    def next_stop(self, now: int, last: int) -> int:
        """Let the pilots look and pace. Gives the first tick, up to `last`, that one of them needs."""
        for pilot in self._planners:
            self._review(pilot, speed_is_set=True)
            for order in pilot.take(now + 1, "pace"):
                if self._allows(pilot, order, pace_refusal(pilot.ship, order.pace or (), self._game.rules)):
                    set_pace(self._game, pilot.ship, order)
        for pilot in self._pilots:
            due = pilot.due(now)
            # Kept, since a leisurely pilot that was surprised in this turn is due as the next one starts.
            if now < due < pilot.plan.wake:
                pilot.wake_by(due)
            last = min(last, max(due, now + 1))
            if pilot.goals:
                last = min(last, pilot.goals[-1][0] * IMPULSES)
            if pilot.steps:
                last = min(last, max(pilot.steps[-1].tick - 1, now + 1))
        return last

    def take_helm(self, ordered: Mapping[ShipState, list[Order]]) -> Mapping[ShipState, list[Order]]:
        """This impulse's orders to steer and slip, with the pilots' added."""
        tick = self._game.clock.tick
        for pilot in self._pilots:
            for order in pilot.take(tick, "steer"):
                hexes = allowance(pilot.ship, tick - 1, tick).hexes
                if self._allows(pilot, order, helm_refusal(pilot.ship, order, hexes)):
                    ordered = {**ordered, pilot.ship: [order]}
        return ordered

    def activities(self) -> list[Order]:
        """The pilots' activities in this impulse, in the order of the file."""
        game = self._game
        return [
            order
            for pilot in self._pilots
            for order in pilot.take(game.clock.tick, "displace", "tractor", "release", "stop")
            if self._allows(pilot, order, refusal_of(game, order) or self._is_unwise(pilot, order))
        ]

    def _is_unwise(self, pilot: Pilot, order: Order) -> bool:
        game, ship = self._game, pilot.ship
        if order.tractor and pilot.plan.careful:
            return bool(who_rolls(ship, game.ship(order.tractor), game.rules, mutual=False).rollers)
        return order.stop and not ship.speed

    def _allows(self, pilot: Pilot, order: Order, trouble: object) -> bool:
        """A pilot gives no order that is illegal or overruled by the ship's own. It plans again instead."""
        action = actions_of(order)[0]
        if trouble or not self._is_left_to(pilot, DUTIES.get(action, action), order.turn):
            tick = self._game.clock.tick_of(order.turn, order.impulse)
            # What is overruled stays so for the turn, and a beam has one try in a turn.
            pilot.wake_by(end_of_turn(tick) if not trouble or action == "tractor" else tick)
            return False
        if action in ("steer", "pace", "displace"):
            pilot.expect_own_manoeuvre()
        return True

    def _is_left_to(self, pilot: Pilot, duty: str, turn: int) -> bool:
        return (turn, pilot.ship, duty) not in self._duties

    def _review(self, pilot: Pilot, *, speed_is_set: bool) -> None:
        now = self._game.clock.tick
        if pilot.due(now) <= now:
            may_steer, may_pace = (
                self._is_left_to(pilot, duty, turn_of(now + 1)) for duty in ("helm", "pace")
            )
            pilot.replan(
                self._game, self._solids, speed_is_set=speed_is_set, may_steer=may_steer, may_pace=may_pace
            )
