"""A process for orders that are given or cancelled in play. Either counts from the next impulse."""

from itertools import groupby
from operator import itemgetter

import simpy

from des.core.clock import NEVER, Process, Slot, Tick
from des.flight.geometry.warp import IMPULSES
from des.flight.orders import stands_in, waiting_orders
from des.flight.processes.schedule import Schedule
from des.flight.rules.sequence import AMENDMENTS
from des.flight.state import ShipState, State


def heed_amendments(schedule: Schedule) -> Process:
    state, clock = schedule.state, schedule.clock
    while True:
        try:
            for slot, ships in groupby(_amendments(state), itemgetter(0)):
                yield Tick(clock, slot)
                for _, index in ships:
                    _heed(schedule, state.ships[index])
            yield Tick(clock, NEVER)
        except simpy.Interrupt:
            continue  # An order has just been given or cancelled.


def _amendments(state: State) -> list[tuple[Slot, int]]:
    """Those to come, each with its ship's index. An order that is taken back as it is given makes none."""
    # An impulse that has begun is too late for one.
    since = state.clock.soonest(AMENDMENTS)[0] - 1
    found = {
        ((tick + 1, AMENDMENTS), state.ship(order.ship).index)
        for order in state.orders.orders()
        if order.given != order.cancelled
        for moment in (order.given, order.cancelled)
        if moment and (tick := moment.tick(IMPULSES)) >= since
    }
    return sorted(found)


def _heed(schedule: Schedule, ship: ShipState) -> None:
    """What is cancelled stops waiting, and the ship's pilot plans again."""
    state = schedule.state
    for filed in waiting_orders(state, ship):
        if not stands_in(filed.order, state.clock.slot[0]):
            schedule.end_wait(ship, filed.slot)
    for pilot, process in () if state.has_format_1_pilots else schedule.pilots.items():
        if pilot.ship is ship and pilot.notice(ship, state.clock.tick):
            state.clock.wake(process)
