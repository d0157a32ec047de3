"""The sequence of play. One process calls the six steps, and each ship's own process carries out its part."""

from collections.abc import Callable
from typing import Any

import simpy

from des.battle import arrivals, attacks, captain, command, damage, fire, sorties
from des.battle.events import Ended, Moved, Reason
from des.battle.human import Player
from des.battle.orders import Order
from des.battle.result import BattleResult, ShipResult, SideResult
from des.battle.scenario import Battle
from des.battle.space import Point
from des.battle.state import Field, Force, Vessel
from des.core.clock import Actor, Clock, Process, Until
from des.core.dice import Dice
from des.core.events import Log

STEPS = 6


def play(battle: Battle, dice: Dice, log: Log, until: Until | None = None) -> BattleResult:
    clock = Clock(STEPS)
    game = Game(battle, arrivals.set_up(battle, clock, dice, log))
    reason = clock.run(game.sequence_of_play(clock.last_tick(battle.turns, until)))
    return game.result(reason)


class Game:
    def __init__(self, battle: Battle, field: Field) -> None:
        self.battle, self.field = battle, field
        self.player = Player(battle, field.log.ask)
        self.actors: dict[Vessel, Actor] = {}
        self.orders: dict[int, list[Order]] = {}
        for order in battle.orders:
            self.orders.setdefault(order.turn, []).append(order)
        self.someone_left = False

    def sequence_of_play(self, last_tick: int) -> Process[Reason]:
        clock = self.field.clock
        while True:
            for step in (self.reserves, self.allocation, self.movement, self.fire, self.craft, self.damage):
                if clock.tick == last_tick:
                    return "turn_limit" if last_tick == self.battle.turns * STEPS else "halted"
                yield clock.advance()
                yield from step()
            if not all(force.active for force in self.field.forces):
                return "withdrawal" if self.someone_left else "no_ships_left"

    def reserves(self) -> Process[None]:
        for force in self.field.forces:
            arrivals.roll_for_reserve(self.field, force)
        yield from ()

    def allocation(self) -> Process[None]:
        field = self.field
        for ship in field.ships.values():
            ship.orders, ship.bound_for = {}, None
        command.hand_out(field, self.orders.get(field.clock.now.turn, ()))
        self.player.give_orders(field)
        command.surrender(field)
        for force in field.forces:
            force.beaten = force.beaten or captain.is_beaten(force, field)
        views = {force: captain.outlook(force, field.enemy_of(force)) for force in field.forces}
        for ship in self._active():
            yield self._tick(ship, command.decide, views[ship.force])

    def movement(self) -> Process[None]:
        """Every course was settled in the step before, which is what makes the moves simultaneous."""
        for ship in self._active():
            if ship.bound_for and ship.bound_for != ship.at:
                yield self._tick(ship, _move, ship.bound_for)
        for ship in self.field.ships.values():
            if ship.squadrons:
                yield self._tick(ship, sorties.fly)

    def fire(self) -> Process[None]:
        promised: dict[Vessel, int] = {}
        for ship in self._active():
            yield self._tick(ship, fire.fire, promised)

    def craft(self) -> Process[None]:
        under_attack = attacks.closing_in(self.field.ships.values())
        for ship in self._active():
            if ship in under_attack:
                yield self._tick(ship, attacks.attack, under_attack[ship])

    def damage(self) -> Process[None]:
        field, ships = self.field, self._active()
        if any(ship.damage for ship in ships):
            field.bloodless_turns = 0
        elif any(damage.in_sight(field, ship) for ship in ships):
            field.bloodless_turns += 1
        for ship in ships:
            if ship.damage or ship.is_crippled:
                yield self._tick(ship, damage.take_damage)
        escaping = damage.escaping(field)
        for ship in escaping:
            yield self._tick(ship, damage.put_out_of_action, "withdrawn")
        self.someone_left = any(not ship.force.active for ship in escaping)

    def _active(self) -> list[Vessel]:
        return [ship for ship in self.field.ships.values() if ship.status == "active"]

    def _tick(self, ship: Vessel, work: Callable[..., None], *more: Any) -> simpy.Event:
        """Have the ship's own process do its part of a step."""
        if ship not in self.actors:
            self.actors[ship] = Actor(self.field.clock)
        return self.actors[ship].take(_part(work, self.field, ship, *more))

    def result(self, reason: Reason) -> BattleResult:
        """B15: the side that still has an active ship holds the field."""
        field = self.field
        standing = [force for force in field.forces if force.active]
        decided = reason in ("no_ships_left", "withdrawal")
        holder = standing[0] if decided and standing else None
        outcome = "won" if holder else "drawn" if decided else "ended"
        winner = holder.side.name if holder else None
        field.tell(Ended, "B15", outcome, winner, reason)
        return BattleResult(
            scenario=self.player.as_played(),
            outcome=outcome,
            winner=winner,
            reason=reason,
            turn=field.clock.now.turn,
            step=field.clock.now.impulse,
            seed=field.dice.seed,
            rolls=tuple(field.dice.rolls),
            refused=field.log.refused,
            events=tuple(field.log.events),
            sides={force.side.name: _side_result(field, force, force is holder) for force in field.forces},
            ships={ship.name: _ship_result(ship) for ship in field.ships.values()},
        )


def _part(work: Callable[..., None], *arguments: Any) -> Process[None]:
    """No part of a step takes any game time."""
    work(*arguments)
    yield from ()


def _move(field: Field, ship: Vessel, goal: Point) -> None:
    field.tell(Moved, "B2", ship.name, ship.at, goal)
    ship.at = goal


def _side_result(field: Field, force: Force, holds_field: bool) -> SideResult:
    ships = [ship for ship in field.ships.values() if ship.force is force]
    statuses = [ship.status for ship in ships]
    return SideResult(
        fleet=force.fleet,
        reserve_arrived=force.reserve_turn is not None,
        reserve_turn=force.reserve_turn,
        power=force.power,
        active=statuses.count("active"),
        hulk=statuses.count("hulk"),
        destroyed=statuses.count("destroyed"),
        withdrawn=statuses.count("withdrawn"),
        recovered=tuple(ship.name for ship in ships if holds_field and ship.status == "hulk"),
    )


def _ship_result(ship: Vessel) -> ShipResult:
    fighters, bombers = ship.craft_left
    return ShipResult(
        side=ship.force.side.name,
        design=ship.sheet.design,
        status=ship.status,
        full_power=ship.full_power,
        at=ship.at,
        cids=ship.cids,
        fighters=fighters,
        bombers=bombers,
        reloads=ship.reloads,
        **ship.plant._asdict(),
    )
