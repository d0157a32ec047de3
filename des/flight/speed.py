"""The start of a turn: damage deceleration (W6), changes of speed (W1), and going back into warp (W7)."""

from typing import NamedTuple

from des.core.clock import Process
from des.flight.breakdown import breakdown, roll_for_breakdown
from des.flight.events import Deceleration, Speed, SpeedOrder
from des.flight.game import WRECKED, Game
from des.flight.scenario import Order, Rules, Ship, is_immobile, rated_maximum
from des.flight.ship import ShipState
from des.flight.turning import Refusal
from des.flight.warp import speed_of

_GRADUAL_GAIN = 10


class Engines(NamedTuple):
    """All that limits how a ship's speed changes."""

    allocated: int
    ultrawarp: bool
    gradual_start: bool

    def next_speed(self, speed: int, goal: int) -> int:
        """W1: the speed of the next turn, for a ship that is making for a goal."""
        if self.ultrawarp:
            return goal
        new = max(speed - self.allocated, min(goal, speed + self.allocated))
        if self.is_gradual(speed):
            most = abs(speed) + min(self.allocated, max(_GRADUAL_GAIN, abs(speed)))
            new = max(-most, min(new, most))
        return new

    def is_gradual(self, speed: int) -> bool:
        return self.gradual_start and speed <= self.allocated


def engines_of(ship: Ship, allocated: int, rules: Rules) -> Engines:
    return Engines(allocated, ship.drive == "ultrawarp", rules.gradual_start)


def goal_of(order: Order) -> int | None:
    """The speed that a speed order asks for, or None if it hands back to the pilot."""
    if order.warp is not None:
        return speed_of(order.warp)
    return order.speed if isinstance(order.speed, int) else None


def goal_refusal(ship: Ship, allocated: int, goal: int | None) -> Refusal | None:
    if goal is None:
        return None
    if is_immobile(ship):
        return Refusal("W1", "it is immobile")
    if goal > (top := rated_maximum(ship, allocated)):
        return Refusal("W1", f"speed {goal:,} is above its rated maximum of {top:,}")
    if goal < -allocated:
        return Refusal("W1", f"it can reverse at {allocated:,} at the most")
    return None


def damage_cap(turns_at_warp: int, allocated: int, rules: Rules) -> int:
    """W6: the most speed that damaged engines can keep up."""
    return (turns_at_warp + rules.count_launch_turn) * allocated


def decelerate(game: Game, ship: ShipState) -> Process[None]:
    """Step 1, for a ship with damage to take."""
    old, was = ship.allocated, ship.speed
    new = ship.allocated = max(old - ship.damage_due, 0)
    ship.top, ship.damage_due = rated_maximum(ship.entry, new), 0
    ship.surprises += 1
    if ship.standing_order is not None and abs(ship.standing_order) <= old:
        ship.standing_order = max(-new, min(ship.standing_order, new))
    cap = None
    if not ship.in_warp:
        ship.speed = max(-new, min(was, new))
    elif not ship.ultrawarp:
        cap = damage_cap(game.now.turn - ship.in_warp_since, new, game.rules)
        ship.this_turn.speed_is_held = was > cap
        if 0 < was - cap <= new:
            ship.speed = cap
    game.log.add(Deceleration(game.now, "W6", ship.name, new, was, ship.speed, cap))
    if cap is not None and ship.speed > cap:
        yield game.clock.env.process(breakdown(game, ship, automatic=True))
    elif cap is not None and was > cap:
        yield from roll_for_breakdown(game, ship, "W6", "damage")


def read_speed_order(game: Game, ship: ShipState, order: Order) -> None:
    goal = goal_of(order)
    if refusal := WRECKED if ship.destroyed else goal_refusal(ship.entry, ship.allocated, goal):
        game.refuse(order, refusal)
        return
    ship.standing_order = goal
    ship.surprises += 1
    game.log.add(SpeedOrder(game.now, "W1", ship.name, goal))


def change_speed(game: Game, ship: ShipState) -> bool:
    """Step 2. True if it has just gone into warp."""
    was, goal = ship.speed, ship.goal
    if goal is not None and not ship.recovering and not ship.this_turn.speed_is_held:
        ship.speed = engines_of(ship.entry, ship.allocated, game.rules).next_speed(was, goal)
        ship.this_turn.speed_change = (abs(ship.speed) > abs(was)) - (abs(ship.speed) < abs(was))
    was_secured, ship.in_warp = not ship.in_warp, ship.speed > ship.allocated
    if was_secured:
        ship.in_warp_since = game.now.turn
    if ship.speed != was and game.log.record:
        game.log.add(
            Speed(game.now, "W9" if ship.ultrawarp else "W1", ship.name, was, ship.speed, ship.in_warp)
        )
    return was_secured and ship.in_warp


def rolls_to_enter_warp(ship: Ship, strained: bool) -> bool:
    """W7: a strained ship rolls each time that it goes into warp."""
    return strained and ship.breakdown is not None and ship.drive != "ultrawarp"
