"""The past of a saved game is flown from its record of pilots' orders, whatever its pilots would now do."""

from collections.abc import Iterable
from itertools import groupby

from des.core.clock import Moment, Process, Slot, Tick
from des.flight.geometry.warp import IMPULSES
from des.flight.processes import pilot
from des.flight.processes.schedule import Schedule
from des.flight.rules.coasting import catch_up
from des.flight.rules.sequence import PILOT_CHOICE, PILOT_COURSE, PILOT_SPEED, STATUS
from des.flight.tables import Order


def fly_past(schedule: Schedule, flown: Iterable[Order], last: int) -> Process:
    """Give each order when its pilot did. After the last tick, the pilots plan afresh."""
    state, clock = schedule.state, schedule.clock
    for slot, orders in groupby(sorted(flown, key=_slot), _slot):
        if clock.slot < slot and slot[0] <= last:
            yield Tick(clock, slot)
            for order in orders:
                catch_up(state, ship := state.ship(order.ship))
                catch_up(state, state.target(order))
                pilot.hand_over(schedule, ship, order)
    yield Tick(clock, (last, STATUS))
    piloted = {each.ship for each in schedule.pilots}
    for ship in state.ships:
        if ship in piloted:
            schedule.alert_pilots(ship)
        elif ship.pilot_goal is not None:
            ship.pilot_goal = None
            schedule.wake_ship(ship)


def _slot(order: Order) -> Slot:
    tick = Moment(order.turn, order.impulse).tick(IMPULSES)
    if order.speed is not None:
        return tick, PILOT_SPEED
    return tick, PILOT_COURSE if order.steer or order.slip or order.pace is not None else PILOT_CHOICE
