"""When each of a flight's orders is read, which are still to come, and what they take from a pilot."""

from collections.abc import Hashable, Iterator

from des.core.clock import FIRST, LAST, NEVER, Moment, Slot
from des.core.orders import Filed
from des.flight.geometry.warp import IMPULSES
from des.flight.rules.sequence import (
    ACTIVITIES,
    LATE_PACES,
    MOVEMENT,
    PACE_ORDERS,
    PILOT_ORDERS,
    SPEED_ORDERS,
    waiting_priority,
)
from des.flight.state import ShipState, State
from des.flight.tables import Order, declared, is_read


def helm_queue(index: int) -> Hashable:
    """A ship's queue of orders to steer and slip. The rest are queued under its index alone."""
    return index, "helm"


def _unread_queue(index: int) -> Hashable:
    """Its orders that are cancelled before their time. They count only with pilots, and only until then."""
    return index, "unread"


def pace_step(impulse: int) -> int:
    """A pace is read as the turn starts, or if it is for a later impulse, just before that one's moves."""
    return PACE_ORDERS if impulse == 1 else LATE_PACES


def tick_of(order: Order) -> int:
    return (order.turn - 1) * IMPULSES + order.impulse


def queue_and_slot(order: Order, number: int, index: int) -> tuple[Hashable, Slot]:
    """For an order to the ship with this index."""
    queue: Hashable = index
    tick = tick_of(order)
    match declared(order).step:
        case "pilot":
            priority = PILOT_ORDERS + index
        case "speed":
            priority = SPEED_ORDERS + index
        case "pace":
            priority = pace_step(order.impulse) + index
        case "move":
            # The slot of a move depends on its length, so these are filed at the start of all movement.
            queue, priority = helm_queue(index), MOVEMENT
        case "activity":
            priority = ACTIVITIES + number if order.within is None else waiting_priority(tick, number)
    return queue if is_read(order) else _unread_queue(index), (tick, priority)


def stands_in(order: Order, tick: int) -> bool:
    """It has not been withdrawn before this impulse."""
    return not order.cancelled or tick <= order.cancelled.tick(IMPULSES)


def waiting_orders(state: State, ship: ShipState) -> list[Filed]:
    """Those that the ship has read and not yet carried out, in the order in which they are tried."""
    return [filed for slot in ship.waiting for filed in state.orders.between(ship.index, slot, slot)]


def orders_to_come(state: State, ship: ShipState, last_tick: int = NEVER[0]) -> list[Filed]:
    """The ship's orders that are waiting, or are still to be read by a tick, and have not been cancelled."""
    return _standing(state, ship, state.clock.slot, last_tick)


def known_orders_to_come(state: State, ship: ShipState) -> Iterator[Order]:
    """Those of them that a pilot may plan by."""
    return _known(state, ship, orders_to_come(state, ship), state.now)


def duties_ordered(state: State, ship: ShipState, now: Moment, last_tick: int | None = None) -> set[str]:
    """What the ship's own orders for this turn, or for it as far as a tick, have taken from its pilot."""
    began = (now.turn - 1) * IMPULSES
    orders = _standing(state, ship, (began + 1, FIRST), began + IMPULSES if last_tick is None else last_tick)
    return {duty for order in _known(state, ship, orders, now) if (duty := declared(order).duty)}


def _standing(state: State, ship: ShipState, first: Slot, last_tick: int) -> list[Filed]:
    found = [filed for filed in waiting_orders(state, ship) if filed.slot < first] if ship.waiting else []
    for queue in (ship.index, helm_queue(ship.index), _unread_queue(ship.index)):
        found += state.orders.between(queue, first, (last_tick, LAST))
    return sorted(filed for filed in found if stands_in(filed.order, state.clock.slot[0])) if found else []


def _known(state: State, ship: ShipState, orders: list[Filed], now: Moment) -> Iterator[Order]:
    """An order that was given in play counts for nothing until after the moment at which it was given.

    A user's pilot gives its orders within the next impulse. A ship with a built-in one gets its own before.
    """
    if orders and ship.entry.pilot and not state.has_format_1_pilots:
        now = Moment.of_tick(state.clock.slot[0], IMPULSES)
    return (filed.order for filed in orders if not filed.order.given or filed.order.given < now)
