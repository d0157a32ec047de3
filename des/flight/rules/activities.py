"""Activities: whether one is legal, and the small ones that have no file of their own."""

from collections.abc import Callable

from des.core.orders import Refusal
from des.flight.events import Displace, Repair, SnapTurn, Stop
from des.flight.geometry.hexes import FACINGS, distance
from des.flight.rules.breakdown import WRECKED, helpless, wreck_refusal
from des.flight.rules.fire import fire_refusal
from des.flight.rules.links import cut_loose
from des.flight.rules.movement import Allowance, carry
from des.flight.rules.tractors import tractor_refusal
from des.flight.state import ShipState, State
from des.flight.tables import Order, action_of, is_immobile

# W11: warp 15 for an eighth of an impulse.
DISPLACEMENT = 15**3 // (32 * 8)
_FIRST_SNAP_TURN = -2
_REPAIR_RANGE = 1


def activity_refusal(state: State, ship: ShipState, order: Order) -> Refusal | None:
    if ship.destroyed:
        return WRECKED
    test = _REFUSALS.get(action_of(order))
    return test(state, ship, order) if test else None


def is_due(state: State, ship: ShipState, order: Order) -> bool:
    """It is legal, and if it waits for a range, its target is that near."""
    is_near = order.within is None or distance(ship.at, state.target(order).at) <= order.within
    return is_near and not activity_refusal(state, ship, order)


def stop(state: State, ship: ShipState) -> bool:
    """W1: stop at once. True if the stop is an automatic breakdown, which is then still to be applied."""
    state.record(Stop(state.now, "W9" if ship.ultrawarp else "W1", ship.name, ship.speed))
    if ship.in_warp and not ship.ultrawarp:
        return True
    ship.halt()
    return False


def _snap_turn_refusal(state: State, ship: ShipState, order: Order) -> Refusal | None:
    if ship.in_warp:
        return Refusal("W3", "a ship in warp cannot make a snap turn")
    if ship.group or is_immobile(ship.entry):
        return Refusal("B-snap", "it is linked" if ship.group else "it is immobile")
    return helpless(ship)


def snap_turn(state: State, ship: ShipState, facing: str) -> int:
    """Face that way. Gives the modifier for the breakdown roll that must follow."""
    modifier = 0 if ship.has_snap_turned else _FIRST_SNAP_TURN
    ship.facing = FACINGS.index(facing)
    ship.hexes_since_turn, ship.has_snap_turned = 0, True
    state.record(SnapTurn(state.now, "B-snap", ship.name, facing))
    return modifier


def _release_refusal(state: State, ship: ShipState, order: Order) -> Refusal | None:
    held = state.target(order)
    if (ship, held) in state.links:
        return None
    return wreck_refusal(held) or Refusal("B-tractor", f"it does not hold {held.name}")


def _dock(state: State, ship: ShipState) -> ShipState | None:
    bases = (base for base in state.ships if base.entry.starbase and not base.destroyed)
    return next((base for base in bases if distance(ship.at, base.at) <= _REPAIR_RANGE), None)


def _repair_refusal(state: State, ship: ShipState, order: Order) -> Refusal | None:
    if ship.speed:
        return Refusal("W7", "it must be at speed 0")
    return None if _dock(state, ship) else Refusal("W7", "no star base is within 1 hex")


def repair(state: State, ship: ShipState) -> None:
    base = _dock(state, ship)
    assert base
    ship.strained, ship.rating = False, ship.entry.breakdown
    state.record(Repair(state.now, "W7", ship.name, base.name))


def _displace_refusal(state: State, ship: ShipState, order: Order) -> Refusal | None:
    if not ship.entry.displacer:
        return Refusal("W11", "it has no displacer")
    return Refusal("W11", "it has already displaced in this turn") if ship.this_turn.displaced else None


def displace(state: State, ship: ShipState, heading: str) -> None:
    ship.this_turn.displaced = True
    state.record(Displace(state.now, "W11", ship.name, heading, DISPLACEMENT))
    cut_loose(state, ship, f"{ship.name} has displaced")
    jump = Allowance(state.clock.tick, DISPLACEMENT, None, jump=True)
    carry(state, ship, [ship], FACINGS.index(heading), jump, first_entered=DISPLACEMENT)


_REFUSALS: dict[str, Callable[[State, ShipState, Order], Refusal | None]] = {
    "tractor": tractor_refusal,
    "release": _release_refusal,
    "stop": lambda state, ship, order: helpless(ship),
    "snap_turn": _snap_turn_refusal,
    "fire": fire_refusal,
    "repair": _repair_refusal,
    "displace": _displace_refusal,
}
