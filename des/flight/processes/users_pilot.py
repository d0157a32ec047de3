"""The process of a user's pilot. Its orders go into the game's book, so the game replays without its code."""

import traceback
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from types import TracebackType

from attrs import evolve

from des.core import limits
from des.core.clock import Moment, Process
from des.core.errors import InputError, PilotError, ScenarioError
from des.core.orders import Filed
from des.core.tables import with_keys
from des.core.words import shown
from des.flight.geometry.warp import IMPULSES
from des.flight.orders import queue_and_slot
from des.flight.pilots.view import View, ViewStep, view_of
from des.flight.processes.schedule import Schedule
from des.flight.rules.sequence import MOVEMENT, SPEED_ORDERS, WAITING_ORDERS
from des.flight.state import ShipState
from des.flight.tables import Order, action_of


def users_pilot(schedule: Schedule, ship: ShipState) -> Process:
    """It is asked before speed orders are read, and before activities. Its ship asks it for each move."""
    steps: list[tuple[int, int, ViewStep]] = [(1, SPEED_ORDERS - limits.SHIPS + ship.index, "speed")]
    steps += [
        (impulse, WAITING_ORDERS - limits.SHIPS + ship.index, "act") for impulse in range(1, IMPULSES + 1)
    ]
    for tick, step in schedule.clock.every_turn(steps):
        yield tick
        if ship not in schedule.users_pilots:
            return  # An order has handed the ship to another.
        ask(schedule, ship, step)


def ask(schedule: Schedule, ship: ShipState, step: ViewStep) -> None:
    if ship.destroyed:
        return
    view = view_of(schedule.state, ship, step)
    who = f"{ship.name}'s pilot, asked to {'set its speed' if step == 'speed' else step} at {view.now},"
    try:
        answer: object = schedule.users_pilots[ship](view)
        if isinstance(answer, str | Mapping) or not isinstance(answer, Iterable):
            answer = [] if answer is None else [answer]
        orders: list[object] = list(islice(answer, limits.ORDERS + 1))
    except (Exception, SystemExit) as error:
        text = "".join(traceback.format_exception(type(error), error, _own_frames(error)))
        raise PilotError(f"{who} raised an error.", *text.splitlines()) from error
    try:
        for filed in _filed(schedule, view, ship, orders):
            schedule.state.orders = schedule.state.orders.plus(filed)
            schedule.wake_ship(ship)
            if filed.order.cancelled:
                schedule.clock.wake(schedule.amendments)
    except ScenarioError as error:
        # The paths are those of a scenario's first order, which means nothing to the pilot.
        problems = ScenarioError(evolve(each, path=each.path[2:]) for each in error.problems)
        raise PilotError(*f"{who} gave a bad order: {problems}".splitlines()) from None
    except InputError as error:
        raise PilotError(f"{who} gave a bad order: {error}") from None


def _own_frames(error: BaseException) -> TracebackType | None:
    """The traceback from where it enters the user's code."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith("des."):
        frames = frames.tb_next
    return frames


def _filed(schedule: Schedule, view: View, ship: ShipState, orders: list[object]) -> Iterator[Filed]:
    """Check a pilot's orders one by one, and date each as given just before this impulse."""
    state, (tick, priority) = schedule.state, schedule.clock.slot
    if view.step == "speed":
        given = Moment.of_tick(tick - 1, IMPULSES) if tick > 1 else None
    else:
        given = Moment(view.now.turn, view.now.impulse - 1)
    for order in orders:
        if isinstance(order, Mapping):
            raise InputError("a dict is not a des.Order. Write des.Order(**keys).")
        if not isinstance(order, Order):
            raise InputError(f"{shown(order)} is not a des.Order. Yield orders, or nothing.")
        order = with_keys(order, given=None)
        # A pilot that plans ahead need not know when the game ends.
        if order.turn > state.flight.turns:
            continue
        # Making a scenario with the order checks it, and raises if it is bad.
        evolve(state.flight, orders=[order], dice=(), played=None, play=None)
        if state.ship(order.ship) is not ship:
            raise InputError(f"it is for {order.ship}. A pilot gives orders to its own ship alone.")
        if order.set or order.roll:
            raise InputError(f"only the game master may give a {action_of(order)} order.")
        queue, slot = queue_and_slot(order, number := len(state.orders), ship.index)
        if slot < (tick, MOVEMENT if view.step == "move" else priority):
            raise InputError(
                f"a {action_of(order)} order for {order.turn}.{order.impulse} is too late. Give it sooner."
            )
        if number >= limits.ORDERS:
            raise InputError(f"the game has its limit of {limits.ORDERS:,} orders. Give fewer.")
        yield Filed(slot, number, queue, with_keys(order, given=given))
