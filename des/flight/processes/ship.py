"""Each ship is a SimPy process that yields on impulse ticks.

A tick's priority is its place in the sequence of play, and in movement it is W10's order: ultrawarp ships
first, then transwarp, then the rest. A ship with nothing to decide sleeps, and coasts.
"""

from collections.abc import Callable
from functools import partial

import simpy

from des.core.clock import NEVER, Process, Slot, Tick
from des.flight.orders import helm_queue
from des.flight.processes import activities, breakdown, pilot, users_pilot, waiting
from des.flight.processes.handover import read_pilot_order
from des.flight.processes.schedule import Schedule
from des.flight.rules.coasting import catch_up, first_near_terrain, is_linear
from des.flight.rules.damage import decelerate
from des.flight.rules.movement import Allowance, allowance, jumps_at_times, move
from des.flight.rules.pace import read_pace_orders
from des.flight.rules.sequence import (
    DECELERATION,
    MOVED,
    MOVEMENT,
    NEW_TURN,
    PILOT_ACTIVITIES,
    REENTRY,
    SPEED_CHANGE,
    move_priority,
)
from des.flight.rules.speed import change_speed, read_speed_order, speed_is_steady
from des.flight.state import ShipState
from des.flight.tables import declared

Task = tuple[Slot, Callable[[Schedule, ShipState], None]]


def fly(schedule: Schedule, ship: ShipState) -> Process:
    """One ship, for the whole game. Even a wreck wakes, to refuse its orders."""
    while True:
        slot, carry_out = _next_task(schedule, ship)
        schedule.wakes_at[ship] = slot
        try:
            yield Tick(schedule.clock, slot)
        except simpy.Interrupt:
            continue  # It was tractored, hit or given an order, so its next task may be another.
        catch_up(schedule.state, ship)
        carry_out(schedule, ship)


def _next_task(schedule: Schedule, ship: ShipState) -> Task:
    """The first thing that the ship has to do, as things stand."""
    clock, index = schedule.clock, ship.index
    task = _next_move(schedule, ship)
    if (slot := schedule.state.orders.next_after(index, clock.slot)) < task[0]:
        task = slot, _read_orders
    if ship in schedule.pilots_orders and (slot := clock.soonest(PILOT_ACTIVITIES + index)) < task[0]:
        task = slot, activities.obey_pilot
    if ship.damage_due and not ship.destroyed and (slot := clock.next_at(1, DECELERATION + index)) < task[0]:
        task = slot, _decelerate
    if not speed_is_steady(ship) and (slot := clock.next_at(1, SPEED_CHANGE + index)) < task[0]:
        task = slot, _change_speed
    if ship.this_turn.owes_reentry_roll:
        task = clock.soonest(REENTRY + index), _reenter_warp
    return task


def _next_move(schedule: Schedule, ship: ShipState) -> Task:
    """The next move that it cannot sleep through. A group wakes as one, as each member carries the rest."""
    state, clock = schedule.state, schedule.clock
    if ship.group and MOVEMENT <= clock.slot[1] < MOVED:
        # The others have yet to carry it, so it cannot see ahead until they have.
        return clock.soonest(MOVED), _look_again
    (tick, _), pace_ends = NEVER, NEVER
    for member in ship.members:
        if (helm := schedule.state.orders.next_after(helm_queue(member.index), clock.slot)[0]) < tick:
            tick = helm
        moves_now = member.speed and (state.every_impulse or jumps_at_times(member, state.rules))
        if not is_linear(member):
            pace_ends = clock.next_at(1, NEW_TURN)
            moves_now = moves_now or member.this_turn.hexes < member.speed
        if moves_now or state.all_awake or (member in schedule.pilots_orders and clock.slot[1] < MOVEMENT):
            tick, _ = clock.soonest(MOVEMENT)
    if state.terrain.discs or (state.journeys and state.watched_journeys(ship.members)):
        catch_up(state, ship)
        tick = min(tick, first_near_terrain(state, ship) or tick)
    if tick >= pace_ends[0]:
        return pace_ends, _look_again
    allowed = allowance(ship, tick, state.rules)
    return (tick, move_priority(ship, allowed.hexes, state.rules)), partial(_move, allowed=allowed)


def _look_again(schedule: Schedule, ship: ShipState) -> None:
    """Waking is all that this task is for."""


def _read_orders(schedule: Schedule, ship: ShipState) -> None:
    """The orders of one slot all belong to one step."""
    slot = schedule.clock.slot
    orders = schedule.state.orders.at(ship.index, slot)
    step = declared(orders[0]).step
    if step == "pilot":
        for order in orders:
            read_pilot_order(schedule, ship, order)
    elif step == "speed":
        for order in orders:
            read_speed_order(schedule.state, ship, order)
    elif step == "pace":
        read_pace_orders(schedule.state, ship, orders)
    elif slot in schedule.answered:
        schedule.answered.remove(slot)
    elif orders[0].within is None:
        activities.obey_order(schedule, ship, orders[0])
    else:
        ship.waiting += (slot,)
        waiting.start(schedule, ship, slot)


def _decelerate(schedule: Schedule, ship: ShipState) -> None:
    match decelerate(schedule.state, ship):
        case "automatic":
            breakdown.start(schedule, ship, automatic=True)
        case "roll":
            breakdown.roll(schedule, ship, "W6", "damage")


def _change_speed(schedule: Schedule, ship: ShipState) -> None:
    change_speed(schedule.state, ship)
    if ship.group:
        schedule.wake_ship(ship)
        schedule.wake_links(ship)


def _reenter_warp(schedule: Schedule, ship: ShipState) -> None:
    ship.this_turn.owes_reentry_roll = False
    breakdown.roll(schedule, ship, "W7", "warp")


def _move(schedule: Schedule, ship: ShipState, allowed: Allowance) -> None:
    if ship in schedule.users_pilots:
        users_pilot.ask(schedule, ship, "move")
    own_orders = schedule.state.orders.at(helm_queue(ship.index), (allowed.tick, MOVEMENT))
    move(schedule.state, ship, allowed, own_orders + pilot.take_helm(schedule, ship, allowed))
