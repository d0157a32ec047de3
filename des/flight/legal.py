"""The orders that a ship could be given for the next impulse.

Whether one is legal depends on what comes before it in that impulse: a tractor's range, say, on the moves.
So a copy of the game is played, and at each step the rules are asked what they would refuse.
"""

from collections.abc import Callable, Iterator
from typing import Any

from des.core import limits
from des.core.clock import Moment, Process, Tick
from des.core.forms import Flag, Whole, Word
from des.core.orders import LegalOrders
from des.flight.geometry.hexes import SIDES, distance
from des.flight.geometry.warp import IMPULSES, pace_limit
from des.flight.orders import helm_queue, pace_step
from des.flight.processes.schedule import Schedule
from des.flight.rules import sequence
from des.flight.rules.activities import activity_refusal
from des.flight.rules.coasting import catch_up
from des.flight.rules.movement import allowance
from des.flight.rules.pace import pace_refusal, pace_share, spread
from des.flight.rules.speed import goal_refusal
from des.flight.rules.turning import helm_refusal
from des.flight.state import ShipState, State
from des.flight.tables import ACTIONS, TRACTOR_POWER, Order, declared

_FORMS = {name: each.form for name, each in ACTIONS.items() if each.step == "activity"}
_AMOUNTS = {name: range(form.low, form.high + 1) for name, form in _FORMS.items() if isinstance(form, Whole)}
# Those that are ready to give. The game master's are left out, so that picking one at random plays a ship.
_CHOICES: list[dict[str, Any]] = [
    *(
        {name: True}
        for name, form in _FORMS.items()
        if isinstance(form, Flag) and not ACTIONS[name].is_masters
    ),
    *(
        {name: word}
        for name, form in _FORMS.items()
        if isinstance(form, Word)
        for word in dict.fromkeys(form.choices.values())
    ),
]
_HELM = [{action: side} for action in ("steer", "slip") for side in SIDES]
_AIMED = [name for name, each in ACTIONS.items() if each.is_aimed]


def legal_orders(look_ahead: Callable[[Order], Schedule], state: State, ship: ShipState) -> LegalOrders:
    """`look_ahead` makes a copy of the game, with one more order."""
    tick = state.clock.played + 1
    turn, impulse = Moment.of_tick(tick, IMPULSES)

    def order(**action: Any) -> Order:
        return Order(ship=ship.name, turn=turn, impulse=impulse, **action)

    def found_with(extra: Order) -> _Survey:
        schedule = look_ahead(extra)
        survey = _Survey(schedule, schedule.state.ships[ship.index], tick, order)
        schedule.clock.start(survey.watch())
        schedule.clock.run_through(tick)
        return survey

    # Any order has a pilot plan afresh, and one for the helm or the pace also takes that duty from it.
    # So each copy is given such an order, which does nothing else.
    plain = with_helm = with_pace = found_with(order(damage=0))
    if plain.has_pilot:
        with_helm = found_with(order(steer="left", after=limits.SPEED))
        with_pace = found_with(order(pace=[])) if impulse == 1 else plain
    orders = [each for each in plain.orders if declared(each).duty != "helm"]
    for each in (order(**action) for action in (*_HELM, *_CHOICES)):
        # As a turn starts, a pilot picks its speed to suit the very order to turn that it is given.
        if declared(each).duty == "helm":
            is_heeded = plain.has_pilot and impulse == 1 and not each.snap_turn
            orders += [each] * (each in (found_with(each) if is_heeded else with_helm).orders)
    sources = {"after": with_helm, "pace": with_pace, "pace_total": with_pace}
    keys = ("speed", "pace", "pace_total", "after", *_AMOUNTS)
    return LegalOrders(
        tuple(orders), {key: span for key in keys if (span := sources.get(key, plain).ranges.get(key))}
    )


class _Survey:
    """Notes what one ship may do, as an impulse is played."""

    def __init__(self, schedule: Schedule, ship: ShipState, tick: int, order: Callable[..., Order]) -> None:
        self._state, self._ship, self._tick, self._order = schedule.state, ship, tick, order
        self._book = schedule.state.orders
        self.orders: list[Order] = []
        self.ranges: dict[str, range] = {}

    @property
    def has_pilot(self) -> bool:
        return bool(self._ship.entry.pilot)

    def watch(self) -> Process:
        """Look as each step in which a new order would be read ends: after every ship's turn in it."""
        impulse = Moment.of_tick(self._tick, IMPULSES).impulse
        steps = [(sequence.SPEED_ORDERS + limits.SHIPS, self._speeds)] if impulse == 1 else []
        steps += [
            (pace_step(impulse) + limits.SHIPS, self._paces),
            (sequence.LATE_PACES + limits.SHIPS + 1, self._helm),
            (sequence.ACTIVITIES + len(self._book), self._activities),
        ]
        for priority, note in steps:
            yield Tick(self._state.clock, (self._tick, priority))
            for ship in self._state.ships:
                catch_up(self._state, ship)
            if not self._ship.destroyed:
                note()

    def _speeds(self) -> None:
        ship = self._ship
        if not goal_refusal(ship.entry, ship.allocated, 0):
            self.ranges["speed"] = range(-ship.allocated, ship.top + 1)

    def _paces(self) -> None:
        ship, rules, left = self._ship, self._state.rules, self._ship.speed - self._ship.this_turn.hexes
        tick, priority = self._state.clock.slot
        evenly = self._order(pace=spread(max(left, 0), -tick % IMPULSES + 1))
        slot = tick, priority - limits.SHIPS + ship.index
        is_paced = any(not pace_refusal(ship, order, rules) for order in self._book.at(ship.index, slot))
        if not is_paced and not pace_refusal(ship, evenly, rules):
            self.ranges["pace"] = range(min(pace_limit(ship.speed, pace_share(ship.entry, rules)), left) + 1)
            self.ranges["pace_total"] = range(left, left + 1)

    def _helm(self) -> None:
        ship, hexes = self._ship, allowance(self._ship, self._tick, self._state.rules).hexes
        slot, extra = (self._tick, sequence.MOVEMENT), self._book.next_number - 1
        given = self._book.between(helm_queue(ship.index), slot, slot)
        if all(helm_refusal(ship, each.order, hexes) for each in given if each.number != extra):
            options = (self._order(**action) for action in _HELM)
            self.orders += [order for order in options if not helm_refusal(ship, order, hexes)]
            if not helm_refusal(ship, self._order(steer="left", after=hexes), hexes):
                self.ranges["after"] = range(hexes + 1)

    def _activities(self) -> None:
        options = (self._order(**action) for action in self._activity_options())
        self.orders += [order for order in options if not activity_refusal(self._state, self._ship, order)]
        self.ranges |= _AMOUNTS

    def _activity_options(self) -> Iterator[dict[str, Any]]:
        yield from _CHOICES
        for other in self._state.ships:
            # Under a house rule a beam may reach farther than the usual power can grip.
            apart = min(distance(self._ship.at, other.at), limits.POINTS)
            power = {"power": apart} if apart > TRACTOR_POWER else {}
            for name in _AIMED if other is not self._ship else ():
                yield {name: other.name, **(power if "power" in ACTIONS[name].details else {})}
