"""The sequence of play. This process alone advances time, and ticks each ship's process in its turn."""

from collections.abc import Callable
from typing import Any

from des.core.clock import Process, Until
from des.core.dice import Dice
from des.core.events import Log
from des.flight import activities, movement, speed
from des.flight.breakdown import recover, roll_for_breakdown
from des.flight.contact import strain_from_speed, strain_from_turning
from des.flight.events import End
from des.flight.game import set_up
from des.flight.goals import Goals
from des.flight.links import make_link
from des.flight.orders import OrderBook
from des.flight.pace import read_pace_order
from des.flight.pilots.crew import Crew
from des.flight.result import FlightResult
from des.flight.scenario import Flight, Order
from des.flight.ship import ThisTurn
from des.flight.standing import Standings, result_of
from des.flight.stride import next_tick
from des.flight.tractors import strain
from des.flight.warp import IMPULSES


def play(flight: Flight, dice: Dice, log: Log, until: Until | None = None) -> FlightResult:
    referee = Referee(flight, dice, log)
    clock = referee.game.clock
    outcome = clock.run(referee.sequence_of_play(clock.last_tick(flight.turns, until)))
    return result_of(referee.game, referee.goals, outcome)


class Referee:
    def __init__(self, flight: Flight, dice: Dice, log: Log) -> None:
        self.game = set_up(flight, dice, log)
        self.goals = Goals(self.game)
        self.orders = OrderBook(self.game)
        self.crew = Crew(self.game, self.orders)
        self.standings = Standings(self.game)

    def sequence_of_play(self, last_tick: int) -> Process[str]:
        game, clock = self.game, self.game.clock
        self.standings.log_start()
        for link in game.flight.links:
            make_link(game, game.ship(link.holder), game.ship(link.held), "W5a", link.power, turn=0)
        outcome = None
        while outcome is None and clock.tick < last_tick:
            if clock.tick % IMPULSES == 0:
                yield from self._start_turn()
            yield from self._play_until(self._end_of_stride(last_tick))
            outcome = self.goals.outcome()
        if outcome is None:
            ran_out = clock.tick == game.flight.turns * IMPULSES
            outcome = "escaped" if ran_out and game.flight.catch else "ended"
        game.log.add(End(game.now, "R-goal", outcome))
        game.legs.finish()
        return outcome

    def _start_turn(self) -> Process[None]:
        game, ships = self.game, self.game.ships
        game.clock.start_turn()
        game.strained_by_turning.clear()
        turn = game.now.turn
        for ship in ships:
            ship.this_turn = ThisTurn()
        # 1. Damage deceleration.
        for ship in ships:
            if ship.damage_due and not ship.destroyed:
                yield ship.actor.take(speed.decelerate(game, ship))
        # 2. Speed. All orders are read first, so that what a pilot sees does not depend on the file's order.
        for ship, order in self.orders.speeds.get(turn, ()):
            speed.read_speed_order(game, ship, order)
        self.crew.set_speeds()
        into_warp = [ship for ship in ships if speed.change_speed(game, ship)]
        # 3. Re-entry.
        for ship in into_warp:
            if speed.rolls_to_enter_warp(ship.entry, ship.strained):
                yield ship.actor.take(roll_for_breakdown(game, ship, "W7", "warp"))
        # 4. Strain from changes of speed.
        if game.holds:
            yield from strain(game, lambda hold: strain_from_speed(hold, game.rules), set())
        # 5. Paces.
        for ship, order in self.orders.paces.get(turn, ()):
            read_pace_order(game, ship, order)
        self.standings.log_changes()

    def _end_of_stride(self, last_tick: int) -> int:
        now = self.game.clock.tick
        last = self.crew.next_stop(now, self.orders.next_stop(now, last_tick))
        return now + 1 if self.game.log.every_impulse else next_tick(self.game, self.goals, last)

    def _play_until(self, tick: int) -> Process[None]:
        """One impulse, and any quiet ones before it."""
        game, since = self.game, self.game.clock.tick
        self.goals.note_stride(since, tick)
        yield game.clock.advance(tick - since)
        # 1. Movement.
        helm = self.crew.take_helm(self.orders.helm.get(tick, {}))
        moves = {
            ship: movement.allowance(ship, since, tick) for ship in game.ships if ship.speed or ship in helm
        }
        for ship in movement.move_order(list(moves), since, game.rules):
            yield ship.actor.take(_step(movement.move, game, ship, moves[ship], helm.get(ship, ())))
        # 2. Strain from turning.
        if helm and game.holds:
            yield from strain(
                game, lambda hold: strain_from_turning(hold, game.rules, tick), game.strained_by_turning
            )
        # 3. Activities: the file's, then the pilots'.
        if orders := self.orders.activities.get(tick):
            yield from self._activities(list(orders), by_pilots=False)
        if orders := self.crew.activities():
            yield from self._activities(orders, by_pilots=True)
        # 4. Recovery.
        for ship in game.ships:
            if ship.recovers_at is not None and ship.recovers_at <= tick:
                recover(game, ship)
        self.standings.log_changes()

    def _activities(self, orders: list[Order], *, by_pilots: bool) -> Process[None]:
        game = self.game
        while orders:
            order = orders.pop(0)
            ship = game.ship(order.ship)
            if not (refusal := activities.refusal_of(game, order)):
                yield ship.actor.take(activities.carry_out(game, order, orders))
            elif not by_pilots:
                game.refuse(order, refusal)


def _step(deed: Callable[..., None], *args: Any) -> Process[None]:
    """A deed that waits for nothing, as a step for a ship's process."""
    deed(*args)
    yield from ()
