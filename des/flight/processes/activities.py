"""What a ship's process does in an impulse's step for activities."""

from collections.abc import Callable

from des.core.clock import LAST
from des.flight.orders import waiting_orders
from des.flight.processes import breakdown, link
from des.flight.processes.schedule import Schedule
from des.flight.rules.activities import activity_refusal, displace, is_due, repair, snap_turn, stop
from des.flight.rules.coasting import catch_up
from des.flight.rules.corrections import correct
from des.flight.rules.damage import damage_engines
from des.flight.rules.fire import fire
from des.flight.rules.links import end_links
from des.flight.rules.tractors import break_free, resist
from des.flight.state import ShipState, State
from des.flight.tables import ACTIONS, Order, action_of


def obey_order(schedule: Schedule, ship: ShipState, order: Order) -> None:
    """An order from the file, or given in play."""
    state = schedule.state
    catch_up(state, state.target(order))
    if refusal := activity_refusal(state, ship, order):
        state.refuse(order, refusal)
    else:
        carry_out(schedule, ship, order)


def obey_pilot(schedule: Schedule, ship: ShipState) -> None:
    """The pilot's orders. One that another ship has just made illegal is dropped, and not refused."""
    for order in schedule.pilots_orders.pop(ship):
        if not activity_refusal(schedule.state, ship, order):
            carry_out(schedule, ship, order)


def carry_out(schedule: Schedule, ship: ShipState, order: Order) -> None:
    """An activity that is legal."""
    _RULES[action_of(order)](schedule, ship, order)


def _tractor(schedule: Schedule, ship: ShipState, order: Order) -> None:
    link.attempt(schedule, order, _take_answer(schedule, ship, schedule.state.target(order)))


def _take_answer(schedule: Schedule, holder: ShipState, target: ShipState) -> Order | None:
    """The target's first order in this impulse to tractor the holder in return, which is then used up."""
    state, now = schedule.state, schedule.clock.slot
    for filed in waiting_orders(state, target):
        if _answers(state, filed.order, holder):
            schedule.end_wait(target, filed.slot)
            waiting: Order = filed.order
            return waiting
    for filed in state.orders.between(target.index, now, (now[0], LAST)):
        if filed.slot not in schedule.answered and _answers(state, filed.order, holder):
            schedule.answered.add(filed.slot)
            later: Order = filed.order
            return later
    for order in schedule.pilots_orders.get(target, ()):
        if _answers(state, order, holder):
            schedule.pilots_orders[target].remove(order)
            return order
    return None


def _answers(state: State, order: Order, holder: ShipState) -> bool:
    is_aimed_back = bool(order.tractor) and state.target(order) is holder
    return is_aimed_back and is_due(state, state.ship(order.ship), order)


def _release(schedule: Schedule, ship: ShipState, order: Order) -> None:
    state = schedule.state
    end_links(state, [state.links[ship, state.target(order)]], "it lets go")


def _resist(schedule: Schedule, ship: ShipState, order: Order) -> None:
    if resist(schedule.state, ship, order.resist or 0):
        breakdown.roll(schedule, ship, "W5b", "resist")
    break_free(schedule.state, ship)


def _stop(schedule: Schedule, ship: ShipState, order: Order) -> None:
    if stop(schedule.state, ship):
        breakdown.start(schedule, ship, automatic=True)


def _snap_turn(schedule: Schedule, ship: ShipState, order: Order) -> None:
    assert order.snap_turn
    modifier = snap_turn(schedule.state, ship, order.snap_turn)
    breakdown.roll(schedule, ship, "B-snap", "snap_turn", modifier)


def _displace(schedule: Schedule, ship: ShipState, order: Order) -> None:
    assert order.displace
    displace(schedule.state, ship, order.displace)


def _set(schedule: Schedule, ship: ShipState, order: Order) -> None:
    assert order.set
    correct(schedule.state, ship, order.set)
    if not ship.recovering:
        breakdown.call_off(schedule, ship)


_RULES: dict[str, Callable[[Schedule, ShipState, Order], None]] = {
    "tractor": _tractor,
    "release": _release,
    "resist": _resist,
    "stop": _stop,
    "snap_turn": _snap_turn,
    "displace": _displace,
    "fire": lambda schedule, ship, order: fire(schedule.state, ship, order),
    "repair": lambda schedule, ship, order: repair(schedule.state, ship),
    "damage": lambda schedule, ship, order: damage_engines(schedule.state, ship, order.damage or 0),
    "set": _set,
    "roll": lambda schedule, ship, order: breakdown.roll(schedule, ship, "R-roll", "master"),
}
if _unruled := [name for name, each in ACTIONS.items() if each.step == "activity" and name not in _RULES]:
    raise NotImplementedError(f"these actions have no rule: {', '.join(_unruled)}")
