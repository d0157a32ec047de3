"""When each of a flight's orders is read, and which of a pilot's duties it takes over."""

from collections.abc import Hashable, Iterator

from des.core.clock import FIRST, LAST, NEVER, Moment, Slot
from des.core.orders import OrderBook
from des.flight.geometry.warp import IMPULSES
from des.flight.rules.sequence import ACTIVITIES, LATE_PACES, MOVEMENT, PACE_ORDERS, SPEED_ORDERS
from des.flight.state import ShipState
from des.flight.tables import Order, action_of

DUTIES = {
    "steer": "helm",
    "slip": "helm",
    "snap_turn": "helm",
    "pace": "pace",
    "tractor": "tractor",
    "release": "tractor",
    "displace": "displace",
}


def helm_queue(index: int) -> Hashable:
    """A ship's queue of orders to steer and slip. The rest are queued under its index alone."""
    return index, "helm"


def pace_step(impulse: int) -> int:
    """A pace is read as the turn starts, or if it is for a later impulse, just before that one's moves."""
    return PACE_ORDERS if impulse == 1 else LATE_PACES


def queue_and_slot(order: Order, number: int, index: int) -> tuple[Hashable, Slot]:
    """For an order to the ship with this index."""
    tick = Moment(order.turn, order.impulse).tick(IMPULSES)
    if order.steer or order.slip:
        # The slot of a move depends on its length, so these are filed at the start of all movement.
        return helm_queue(index), (tick, MOVEMENT)
    if order.speed is not None or order.warp is not None:
        return index, (tick, SPEED_ORDERS + index)
    if order.pace is not None:
        return index, (tick, pace_step(order.impulse) + index)
    return index, (tick, ACTIVITIES + number)


def duties_taken(book: OrderBook, ship: ShipState, now: Moment, last_tick: int) -> set[str]:
    """What the ship's own orders, from the start of the turn through a tick, have taken from its pilot."""
    orders = _known_orders(book, ship, (Moment(now.turn, 1).tick(IMPULSES), FIRST), (last_tick, LAST), now)
    return {DUTIES[action] for action in map(action_of, orders) if action in DUTIES}


def has_orders_after(book: OrderBook, ship: ShipState, slot: Slot, now: Moment) -> bool:
    return any(_known_orders(book, ship, slot, NEVER, now))


def _known_orders(book: OrderBook, ship: ShipState, first: Slot, last: Slot, now: Moment) -> Iterator[Order]:
    """An order that was given in play counts for nothing until after the moment at which it was given."""
    for queue in (ship.index, helm_queue(ship.index)):
        orders = (filed.order for filed in book.between(queue, first, last))
        yield from (order for order in orders if not order.given or order.given < now)
