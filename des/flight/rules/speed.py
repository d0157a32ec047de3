"""W1: changes of speed, and going back into warp (W7)."""

from functools import lru_cache
from typing import NamedTuple

from des.core import limits
from des.core.orders import Refusal
from des.flight.events import Speed, SpeedOrder
from des.flight.geometry.trajectory import Stretch, Stretches
from des.flight.geometry.warp import speed_of
from des.flight.rules.breakdown import WRECKED
from des.flight.state import ShipState, State
from des.flight.tables import Order, Rules, Ship, is_immobile, rated_maximum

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
        change = self.allocated
        new = speed + change if goal > speed + change else speed - change if goal < speed - change else goal
        if self.gradual_start and self.is_gradual(speed):
            most = abs(speed) + min(self.allocated, max(_GRADUAL_GAIN, abs(speed)))
            new = max(-most, min(new, most))
        return new

    def is_gradual(self, speed: int) -> bool:
        return self.gradual_start and speed <= self.allocated

    def speeds_toward(self, goal: int, turn: int, speed: int) -> Stretches:
        """The speeds from this turn on, of a ship that made `speed` in the turn before."""
        stretches = []
        while (new := self.next_speed(speed, goal)) not in (goal, speed):
            step = 0 if self.is_gradual(speed) else new - speed
            turns = (abs(goal - speed) - 1) // abs(step) if step else 1
            stretches.append(Stretch(turn, new, step))
            turn, speed = turn + turns, new + step * (turns - 1)
        return (*stretches, Stretch(turn, new))


_engines = lru_cache(limits.SHIPS)(Engines)


def engines_of(ship: Ship, allocated: int, rules: Rules) -> Engines:
    return _engines(allocated, ship.drive == "ultrawarp", rules.gradual_start)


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


def read_speed_order(state: State, ship: ShipState, order: Order) -> None:
    goal = goal_of(order)
    if refusal := WRECKED if ship.destroyed else goal_refusal(ship.entry, ship.allocated, goal):
        state.refuse(order, refusal)
        return
    ship.standing_order = goal
    state.record(SpeedOrder(state.now, "W1", ship.name, goal))


def speed_is_steady(ship: ShipState) -> bool:
    """Whether the start of a turn would leave the ship as it is."""
    if ship.in_warp != (ship.speed > ship.allocated):
        return False
    return ship.goal in (None, ship.speed) or ship.recovering or not (ship.allocated or ship.ultrawarp)


def change_speed(state: State, ship: ShipState) -> None:
    """As a turn starts, it moves its speed toward its goal."""
    was, goal, this_turn = ship.speed, ship.goal, ship.this_turn
    may_owe_roll = ship.strained and not is_at_high_warp(ship, state.rules)
    if goal is not None and not ship.recovering and not this_turn.speed_is_held:
        ship.speed = engines_of(ship.entry, ship.allocated, state.rules).next_speed(was, goal)
        gain = abs(ship.speed) - abs(was)
        this_turn.speed_change = (gain > 0) - (gain < 0)
    if ship.in_warp != (ship.speed > ship.allocated):
        ship.in_warp = not ship.in_warp
        ship.in_warp_since = this_turn.turn if ship.in_warp else 0
    if may_owe_roll and is_at_high_warp(ship, state.rules):
        this_turn.owes_reentry_roll = ship.rating is not None and not ship.ultrawarp
    if ship.speed != was and state.log.record:
        state.tell(Speed, "W9" if ship.ultrawarp else "W1", ship.name, was, ship.speed, ship.in_warp)


def is_at_high_warp(ship: ShipState, rules: Rules) -> bool:
    """W7: any warp at all, unless a house rule sets a speed."""
    return ship.in_warp and ship.speed > rules.high_warp


def rolls_to_enter_warp(ship: Ship, strained: bool) -> bool:
    """W7: a strained ship rolls each time that it goes into high warp."""
    return strained and ship.breakdown is not None and ship.drive != "ultrawarp"
