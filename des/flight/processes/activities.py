"""What a ship's process does in an impulse's step for activities."""

from des.core.clock import LAST
from des.flight.processes import breakdown, link
from des.flight.processes.schedule import Schedule
from des.flight.rules.activities import activity_refusal, displace, repair, snap_turn, stop
from des.flight.rules.coasting import catch_up
from des.flight.rules.damage import damage_engines
from des.flight.rules.fire import fire
from des.flight.rules.links import end_links
from des.flight.rules.tractors import break_free, resist
from des.flight.state import ShipState, State
from des.flight.tables import Order


def obey_order(schedule: Schedule, ship: ShipState, order: Order) -> None:
    """An order from the file, or given in play."""
    state, now = schedule.state, schedule.clock.slot
    catch_up(state, target := state.target(order))
    if now in schedule.answered:
        schedule.answered.remove(now)
    elif refusal := activity_refusal(state, ship, order):
        state.refuse(order, refusal)
    elif order.tractor:
        later = schedule.state.orders.between(target.index, now, (now[0], LAST))
        answer = next((each for each in later if _answers(state, each.order, order)), None)
        if answer:
            schedule.answered.add(answer.slot)
        link.attempt(schedule, order, answer.order if answer else None)
    else:
        _carry_out(schedule, ship, order)


def obey_pilot(schedule: Schedule, ship: ShipState) -> None:
    """The pilot's orders. One that another ship has just made illegal is dropped, and not refused."""
    state = schedule.state
    for order in schedule.pilots_orders.pop(ship):
        if activity_refusal(state, ship, order):
            continue
        if not order.tractor:
            _carry_out(schedule, ship, order)
            continue
        later = schedule.pilots_orders.get(state.target(order), [])
        answer = next((each for each in later if _answers(state, each, order)), None)
        if answer:
            later.remove(answer)
        link.attempt(schedule, order, answer)


def _answers(state: State, other: Order, order: Order) -> bool:
    """Whether an order of the target's is a legal one to tractor the holder in return."""
    is_aimed_back = bool(other.tractor) and state.target(other) is state.ship(order.ship)
    return is_aimed_back and not activity_refusal(state, state.target(order), other)


def _carry_out(schedule: Schedule, ship: ShipState, order: Order) -> None:
    state = schedule.state
    if order.release:
        end_links(state, [state.links[ship, state.target(order)]], "it lets go")
    elif order.resist is not None:
        if resist(state, ship, order.resist):
            breakdown.roll(schedule, ship, "W5b", "resist")
        break_free(state, ship)
    elif order.stop:
        if stop(state, ship):
            breakdown.start(schedule, ship, automatic=True)
    elif order.snap_turn:
        modifier = snap_turn(state, ship, order.snap_turn)
        breakdown.roll(schedule, ship, "B-snap", "snap_turn", modifier)
    elif order.fire:
        fire(state, ship, order)
    elif order.repair:
        repair(state, ship)
    elif order.displace:
        displace(state, ship, order.displace)
    else:
        damage_engines(state, ship, order.damage or 0)
