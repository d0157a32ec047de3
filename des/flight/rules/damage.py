"""Taking damage: off the shields first (W2), and then off the allocated speed (W6)."""

from typing import Literal

from des.flight.events import Damage, Deceleration
from des.flight.state import ShipState, State
from des.flight.tables import rated_maximum


def take_hit(state: State, ship: ShipState, points: int) -> None:
    stopped = min(points, ship.shields(state.rules))
    ship.shields_lost += stopped
    ship.damage_due += points - stopped
    if points:
        state.record(Damage(state.now, "W2", ship.name, stopped, points - stopped))


def damage_engines(state: State, ship: ShipState, points: int) -> None:
    """Damage that skips the shields."""
    ship.damage_due += points
    if points:
        state.record(Damage(state.now, "W6", ship.name, 0, points))


def decelerate(state: State, ship: ShipState) -> Literal["roll", "automatic"] | None:
    """W6: take the damage that is due. Gives the breakdown that the ship now faces, if any."""
    old, was = ship.allocated, ship.speed
    new = ship.allocated = max(old - ship.damage_due, 0)
    ship.top, ship.damage_due = rated_maximum(ship.entry, new), 0
    if ship.standing_order is not None and abs(ship.standing_order) <= old:
        ship.standing_order = max(-new, min(ship.standing_order, new))
    cap = None
    if not ship.in_warp:
        ship.speed = max(-new, min(was, new))
    elif not ship.ultrawarp:
        turns_at_warp = state.clock.turn - ship.in_warp_since
        cap = (turns_at_warp + state.rules.count_launch_turn) * new
        ship.this_turn.speed_is_held = was > cap
        if 0 < was - cap <= new:
            ship.speed = cap
    state.record(Deceleration(state.now, "W6", ship.name, new, was, ship.speed, cap))
    if cap is None or was <= cap:
        return None
    return "automatic" if ship.speed > cap else "roll"
