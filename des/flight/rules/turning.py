"""When a ship may turn or sideslip."""

from typing import NamedTuple

from des.core.orders import Refusal
from des.core.words import counted
from des.flight.geometry.turn_modes import turn_mode
from des.flight.rules.breakdown import helpless
from des.flight.state import ShipState
from des.flight.tables import Order


class Helm(NamedTuple):
    """All that decides whether a ship may turn. In a group, `speed` is its pseudo-speed."""

    in_warp: bool
    speed: int
    turn_class: str
    hexes_since_turn: int
    # In warp, whether it has turned all the hexsides that a turn allows; secured, whether it has turned any.
    has_steered: bool


def helm_of(ship: ShipState) -> Helm:
    has_steered = not ship.hexsides_left if ship.in_warp else bool(ship.this_turn.steers)
    return Helm(ship.in_warp, ship.rate, ship.entry.turn_mode, ship.hexes_since_turn, has_steered)


def helm_refusal(ship: ShipState, order: Order, hexes: int) -> Refusal | None:
    """Whether the ship may steer or slip as ordered, in an impulse in which it moves so many hexes."""
    if order.slip:
        return helpless(ship) or _slip_refusal(ship, hexes)
    return helpless(ship) or steer_refusal(helm_of(ship), hexes, order.after or 0)


def steer_refusal(helm: Helm, hexes: int, after: int) -> Refusal | None:
    """Whether the ship may turn one hexside, `after` so many of the `hexes` that it moves in this impulse."""
    if helm.in_warp:
        if helm.has_steered:
            return Refusal("W3", "it is in warp, and has no hexside left in this turn")
        if after > hexes:
            return Refusal("W3", f"it moves only {counted(hexes, 'hex')} in this impulse")
        return None
    if after:
        return Refusal("B-turn", "a secured ship turns only before it moves")
    if helm.speed <= 1 and not helm.has_steered:
        return None
    if not hexes:
        why = "it has already steered in this turn" if helm.speed <= 1 else "it does not move in this impulse"
        return Refusal("B-turn", why)
    if helm.hexes_since_turn < (mode := turn_mode(helm.turn_class, helm.speed)):
        gone = counted(helm.hexes_since_turn, "hex")
        return Refusal("B-turn", f"its turn mode is {mode}, and it has gone {gone} since it last turned")
    return None


def _slip_refusal(ship: ShipState, hexes: int) -> Refusal | None:
    if ship.in_warp:
        return Refusal("W3", "a ship in warp cannot sideslip")
    if not hexes:
        return Refusal("B-slip", "it does not move in this impulse")
    if ship.has_just_slipped:
        return Refusal("B-slip", "its last hex was a sideslip")
    return None
