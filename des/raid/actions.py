"""What each order of a raid does, and whose it is."""

from collections.abc import Callable

from des.raid import boarding, chases, combat, scouting
from des.raid.events import Asked
from des.raid.orders import DEMOLISH, Order
from des.raid.ships import FEDERATION, enemy_of
from des.raid.state import Impossible, State


def carry_out(state: State, written: Order) -> None:
    for order in written.one_by_one():
        side = side_of(state, order)
        try:
            _ACTIONS[order.action](state, order, side or boarding.side_meant(state, order))
        except Impossible as reason:
            # If the order does not say whose it is, to tell a side could be to tell the wrong one.
            state.refuse(order, side, reason)


def _ask(state: State, order: Order, side: str) -> None:
    """S1: only the side that asks is told."""
    for secret in order.ask or ():
        state.record(Asked(state.now, "S1", side, secret), [side])


_ACTIONS: dict[str, Callable[[State, Order, str], None]] = {
    "ask": _ask,
    "lock_on": scouting.lock_on,
    "board": boarding.board,
    "beam_off": boarding.beam_off,
    "casualties": boarding.casualties,
    "trapped": boarding.trapped,
    "disarm": boarding.disarm,
    "reset": boarding.reset,
    "damage": combat.damage,
    "destroyed": combat.destroyed,
    "captured": combat.captured,
    "warp_out": combat.warp_out,
    "chase": chases.chase,
}


def side_of(state: State, order: Order) -> str | None:
    """Whose order it is: the side given, or that of the ship that acts, or the only one that it can be."""
    if order.side:
        return order.side
    ships = [state.ship(name) for name in (*order.ship[:1], *order.named[:1])]
    if not ships:
        return FEDERATION
    ship = ships[0]
    acts_on_another = ship is not ships[-1]
    if acts_on_another or order.action in ("ask", "damage", "destroyed", "warp_out", "chase"):
        return ship.holder
    if order.action == "board" and order.purpose != DEMOLISH:
        return enemy_of(ship.holder)
    if order.action == "captured":
        return enemy_of(ship.side)
    return FEDERATION if order.action in ("lock_on", "board", "reset") else None
