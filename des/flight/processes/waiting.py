"""An order with `within` is a SimPy process. It sleeps until its target is near, or a beam is given back."""

import simpy

from des.core.clock import NEVER, Process, Slot, Tick
from des.flight.geometry.hexes import distance
from des.flight.geometry.warp import IMPULSES, end_of_turn
from des.flight.processes import activities
from des.flight.processes.schedule import Schedule
from des.flight.rules.activities import is_due
from des.flight.rules.coasting import catch_up, separation
from des.flight.rules.fire import longest_shot, sights
from des.flight.rules.tractors import power_of
from des.flight.state import ShipState, State
from des.flight.tables import Order


def start(schedule: Schedule, ship: ShipState, read_at: Slot) -> None:
    """For one of the slots in `ship.waiting`."""
    schedule.waits[read_at] = schedule.clock.start(wait(schedule, ship, read_at))


def wait(schedule: Schedule, ship: ShipState, read_at: Slot) -> Process:
    """It is tried at the priority at which it was read, so the earliest of several goes first."""
    state, clock, priority = schedule.state, schedule.clock, read_at[1]
    if not (orders := state.orders.at(ship.index, read_at)):
        return  # This is the game as another side knows it.
    order, target = orders[0], state.target(orders[0])
    slot = read_at if clock.slot == read_at else clock.soonest(priority)
    with schedule.watching(ship, target):
        while read_at in ship.waiting:
            try:
                yield Tick(clock, slot)
                catch_up(state, ship)
                catch_up(state, target)
                if is_due(state, ship, order):
                    schedule.end_wait(ship, read_at)
                    activities.carry_out(schedule, ship, order)
                elif order.tractor and ship.entry.tractors and not state.has_ready_beam(ship):
                    # It takes its place in the queue only to be woken, and so gives the beam straight back.
                    with state.beams(ship).request() as beam:
                        yield beam
                    slot = clock.soonest(priority)
                else:
                    tick = _next_chance(schedule, ship, order)
                    slot = NEVER if tick == NEVER[0] else (tick, priority)
            except simpy.Interrupt:
                slot = clock.soonest(priority)  # One of the two ships has changed, or the wait has ended.


def _next_chance(schedule: Schedule, ship: ShipState, order: Order) -> int:
    """Until one of the two ships wakes they only coast, so nothing but the range can change."""
    state, now, target = schedule.state, schedule.clock.tick, schedule.state.target(order)
    wakes = max(schedule.first_to_wake((ship, target))[0], now + 1)
    if wakes == now + 1 or (reach := _reach(state, ship, order)) < 0:
        return wakes
    apart = separation(ship, target, now)
    if distance(ship.at, target.at) > reach:
        return apart.first_within(reach, now + 1, min(wakes - 1, state.flight.turns * IMPULSES)) or wakes
    if order.fire and apart.drifts:
        return now + 1  # A weapon's table may have gaps.
    return min(wakes, end_of_turn(now) + 1) if order.fire and ship.this_turn.fired else wakes


def _reach(state: State, ship: ShipState, order: Order) -> int:
    """The longest range at which it could be carried out, or -1."""
    assert order.within is not None
    if order.tractor:
        return min(order.within, state.rules.tractor_range, power_of(order))
    aim = sights(ship.entry, ship.speed, ship.in_warp, state.target(order).cloaked)
    return min(order.within, longest_shot(ship.entry, aim))
