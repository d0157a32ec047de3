"""A pilot's process. It sleeps until an order is due or it must plan again, and hands orders to its ship."""

from collections.abc import Callable

import simpy

from des.core.clock import NEVER, Moment, Process, Slot, Tick
from des.flight.geometry.warp import IMPULSES
from des.flight.orders import duties_ordered
from des.flight.pilots.observation import observe
from des.flight.pilots.pilot import ACTIVITY_ACTIONS, Pilot
from des.flight.pilots.traits import traits_of
from des.flight.processes.schedule import Schedule
from des.flight.rules.activities import activity_refusal
from des.flight.rules.coasting import catch_up
from des.flight.rules.movement import Allowance, allowance
from des.flight.rules.pace import pace_refusal, set_pace
from des.flight.rules.sequence import PILOT_CHOICE, PILOT_COURSE, PILOT_SPEED
from des.flight.rules.turning import helm_of, helm_refusal, steer_refusal
from des.flight.state import ShipState, State
from des.flight.tables import Order, declared


def start(schedule: Schedule, pilot: Pilot) -> None:
    schedule.pilots[pilot] = schedule.clock.start(pilot_ship(schedule, pilot))
    if traits_of(pilot.name).reacts:
        schedule.reacting_pilots[pilot.ship], schedule.state.all_awake = pilot, True


def pilot_ship(schedule: Schedule, pilot: Pilot) -> Process:
    """It lives until its ship is handed to another."""
    while pilot in schedule.pilots:
        slot, carry_out = _next_step(schedule, pilot)
        try:
            yield Tick(schedule.clock, slot)
        except simpy.Interrupt:
            continue  # Its own ship, or one that it watches, has done something unforeseen.
        catch_up(schedule.state, pilot.ship)
        carry_out(schedule, pilot)


def _next_step(schedule: Schedule, pilot: Pilot) -> tuple[Slot, Callable[[Schedule, Pilot], None]]:
    """Which comes first, in a tick in which it is busy: setting its speed, its course or its activities."""
    clock, busy = schedule.clock, max(pilot.next_busy_tick(), schedule.record_until + 1)
    if busy > schedule.state.flight.turns * IMPULSES:
        return NEVER, _set_course
    choice = clock.slot[0], PILOT_CHOICE + pilot.ship.index
    if PILOT_COURSE + pilot.rank <= clock.slot[1] < choice[1] and pilot.has_due(choice[0], *ACTIVITY_ACTIONS):
        return choice, _choose_activities
    course = max(clock.soonest(PILOT_COURSE + pilot.rank), (busy, PILOT_COURSE + pilot.rank))
    speed = course[0], PILOT_SPEED + pilot.rank
    return (speed, _set_speed) if course[0] % IMPULSES == 1 and speed > clock.slot else (course, _set_course)


def _set_speed(schedule: Schedule, pilot: Pilot) -> None:
    """As a turn starts, once all the speed orders have been read."""
    _review(schedule, pilot, speed_is_set=False)
    ship = pilot.ship
    if (goal := pilot.take_goal(schedule.clock.turn)) != ship.pilot_goal:
        pilot.expect_own_change()
        speed = "pilot" if goal is None else goal
        hand_over(schedule, ship, Order(ship=ship.name, turn=schedule.clock.turn, speed=speed))


def hand_over(schedule: Schedule, ship: ShipState, order: Order) -> None:
    """Give a pilot's order to its ship, and record it. A steer may yet change, so it is recorded later."""
    state = schedule.state
    if not (order.steer or order.slip):
        state.log.flown.append(order)
    if order.speed is not None:
        ship.pilot_goal = order.speed if isinstance(order.speed, int) else None
        schedule.alert_pilots(ship)
    elif order.pace is None:
        schedule.pilots_orders.setdefault(ship, []).append(order)
    elif not pace_refusal(ship, order, state.rules):
        set_pace(state, ship, order)
    schedule.wake_ship(ship)


def _set_course(schedule: Schedule, pilot: Pilot) -> None:
    """Before an impulse: the pace, and the helm."""
    state, ship, tick = schedule.state, pilot.ship, schedule.clock.slot[0]
    _review(schedule, pilot, speed_is_set=True)
    for order in pilot.take_orders(tick, "pace"):
        trouble = pace_refusal(ship, order, state.rules) or _spoils_duel(schedule, pilot, order)
        if _may_give(schedule, pilot, order, state.now, trouble):
            hand_over(schedule, ship, order)
    for order in pilot.take_orders(tick, "steer", "slip"):
        refusal = helm_refusal(ship, order, allowance(ship, tick, state.rules).hexes)
        if _may_give(schedule, pilot, order, Moment.of_tick(tick, IMPULSES), refusal):
            schedule.pilots_orders.pop(ship, None)
            hand_over(schedule, ship, order)


def take_helm(schedule: Schedule, ship: ShipState, allowed: Allowance) -> list[Order]:
    """The pilot's order to steer, if it has one, at the moment that its ship moves."""
    state, pilot = schedule.state, schedule.reacting_pilots.get(ship)
    orders = schedule.pilots_orders.pop(ship, [])
    is_flying = allowed.tick > schedule.record_until
    if pilot and is_flying and pilot.may_react(state.terrain) and _has_helm(state, ship, allowed.hexes):
        orders = pilot.react(observe(state, ship, pilot.target, speed_is_set=True), allowed.tick, orders)
    # An earlier move or a late pace may have made it illegal, and it is then dropped.
    orders = [order for order in orders if not helm_refusal(ship, order, allowed.hexes)]
    for order in orders:
        state.log.flown.append(order)
    return orders


def _has_helm(state: State, ship: ShipState, hexes: int) -> bool:
    """Whether the ship may turn in this move, and has no order of its own for the helm in this turn."""
    if steer_refusal(helm_of(ship), hexes, 0):
        return False
    return "helm" not in duties_ordered(state, ship, state.now)


def _choose_activities(schedule: Schedule, pilot: Pilot) -> None:
    """Every pilot chooses before any acts, so two that tractor each other make a mutual contact."""
    state, ship = schedule.state, pilot.ship
    for order in pilot.take_orders(schedule.clock.tick, *ACTIVITY_ACTIONS):
        catch_up(state, target := state.target(order))
        trouble = activity_refusal(state, ship, order) or pilot.is_unwise(order, target, state.rules)
        trouble = trouble or bool(order.displace and _spoils_duel(schedule, pilot, order))
        if _may_give(schedule, pilot, order, state.now, trouble):
            hand_over(schedule, ship, order)


def _spoils_duel(schedule: Schedule, pilot: Pilot, order: Order) -> bool:
    state = schedule.state
    if not (pilot.ship.in_warp and pilot.ship in schedule.reacting_pilots and pilot.may_react(state.terrain)):
        return False
    view = observe(state, pilot.ship, pilot.target, speed_is_set=True)
    return pilot.spoils_duel(view, schedule.clock.slot[0], order)


def _may_give(schedule: Schedule, pilot: Pilot, order: Order, when: Moment, trouble: object) -> bool:
    """A pilot gives no order that is illegal or overruled by the ship's own. It plans again instead."""
    is_overruled = declared(order).duty in duties_ordered(schedule.state, pilot.ship, when)
    if trouble or is_overruled:
        pilot.give_up(order, is_illegal=bool(trouble))
        return False
    if order.steer or order.slip or order.pace is not None or order.displace:
        pilot.expect_own_change()
    return True


def _review(schedule: Schedule, pilot: Pilot, *, speed_is_set: bool) -> None:
    state = schedule.state
    if pilot.replans_at() <= state.clock.tick:
        pilot.replan(observe(state, pilot.ship, pilot.target, speed_is_set=speed_is_set))
