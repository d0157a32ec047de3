"""What the table reports of the fighting. The rules for it are the base game's."""

from des.core import limits
from des.raid import events as ev
from des.raid.boarding import strand
from des.raid.books import ShipState
from des.raid.orders import Order
from des.raid.ships import FEDERATION, SIDES
from des.raid.state import Impossible, State


def damage(state: State, order: Order, side: str) -> None:
    """T1: only the side that holds a ship knows its damage, and no amount of it destroys the ship."""
    ship = state.present(order.ship[0], side)
    assert ship.current is not None
    assert order.damage is not None
    if (left := ship.current - order.damage) < -limits.POINTS:
        raise Impossible("T1", f"{ship.name} would be past the limit of {-limits.POINTS:,}", secret=True)
    state.record(ev.Damaged(state.now, "T1", ship.name, order.damage, left), [ship.holder])


def destroyed(state: State, order: Order, side: str) -> None:
    ship = state.present(order.subject, side)
    _take_out(state, ship, ev.Destroyed(state.now, "T1", ship.name))


def captured(state: State, order: Order, side: str) -> None:
    ship = state.present(order.subject, side)
    if ship.holder == side:
        raise Impossible("T3", f"{ship.name} is in {side} hands already")
    _take_out(state, ship, ev.Captured(state.now, "T3", ship.name, side))


def warp_out(state: State, order: Order, side: str) -> None:
    ship = state.commanded(order.subject, side)
    _take_out(state, ship, ev.WarpedOut(state.now, "T4", ship.name))


def _take_out(state: State, ship: ShipState, event: ev.ShipEvent) -> None:
    """Both sides see a ship go, and it may have been somebody's way home."""
    state.record(event, SIDES)
    if ship.side == FEDERATION:
        strand(state)
