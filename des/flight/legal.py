"""The orders that a ship could be given for the next impulse.

Whether one is legal depends on what comes before it in that impulse: a tractor's range, say, on the moves.
So a copy of the game is played, and at each step the rules are asked what they would refuse.
"""

from collections.abc import Callable, Iterator
from typing import Any

from des.core import limits
from des.core.clock import Moment, Process, Tick
from des.core.orders import LegalOrders
from des.flight.geometry.hexes import FACINGS, SIDES, distance
from des.flight.geometry.warp import IMPULSES, pace_limit
from des.flight.orders import DUTIES, helm_of
from des.flight.processes.schedule import Schedule
from des.flight.rules import sequence
from des.flight.rules.activities import activity_refusal
from des.flight.rules.coasting import catch_up
from des.flight.rules.movement import allowance
from des.flight.rules.pace import pace_refusal, pace_share, spread
from des.flight.rules.speed import goal_refusal
from des.flight.rules.turning import helm_refusal
from des.flight.state import ShipState, State
from des.flight.tables import TRACTOR_POWER, Order, action_of


def legal_orders(
    look_ahead: Callable[[Order | None], Schedule], state: State, ship: ShipState
) -> LegalOrders:
    """`look_ahead` makes a copy of the game, with one more order if it is given one."""
    tick = state.clock.played + 1
    turn, impulse = Moment.of_tick(tick, IMPULSES)

    def order(**action: Any) -> Order:
        return Order(ship=ship.name, turn=turn, impulse=impulse, **action)

    def found_with(extra: Order | None) -> _Survey:
        schedule = look_ahead(extra)
        survey = _Survey(schedule, schedule.state.ships[ship.index], tick, order)
        schedule.clock.start(survey.watch())
        schedule.clock.run_through(tick)
        return survey

    # An order for the helm or the pace takes that duty from a pilot, which may then choose another speed.
    # These two are sure to be refused, so that is all that they do.
    plain = with_helm = with_pace = found_with(None)
    if ship.entry.pilot:
        with_helm = found_with(order(steer="left", after=limits.SPEED))
        with_pace = found_with(order(pace=[])) if impulse == 1 else plain
    orders = [each for each in plain.orders if DUTIES.get(action_of(each)) != "helm"]
    orders += [each for each in with_helm.orders if DUTIES.get(action_of(each)) == "helm"]
    sources = {"after": with_helm, "pace": with_pace, "pace_total": with_pace}
    keys = ("speed", "pace", "pace_total", "after", "resist", "damage")
    return LegalOrders(
        tuple(orders), {key: span for key in keys if (span := sources.get(key, plain).ranges.get(key))}
    )


class _Survey:
    """Notes what one ship may do, as an impulse is played."""

    def __init__(self, schedule: Schedule, ship: ShipState, tick: int, order: Callable[..., Order]) -> None:
        self._state, self._ship, self._tick, self._order = schedule.state, ship, tick, order
        self._book = schedule.orders
        self.orders: list[Order] = []
        self.ranges: dict[str, range] = {}

    def watch(self) -> Process:
        """Look at each slot in which a new order would be read."""
        steps = [
            (sequence.MOVEMENT - 1, self._helm),
            (sequence.ACTIVITIES + len(self._book), self._activities),
        ]
        if self._tick % IMPULSES == 1:
            steps[:0] = [
                (sequence.PILOT_SPEED - 1, self._speeds),
                (sequence.STARTING_STATUS - 1, self._paces),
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
        ship, rules = self._ship, self._state.rules
        if ship.this_turn.pace is None and not pace_refusal(ship, spread(ship.speed, IMPULSES), rules):
            self.ranges["pace"] = range(pace_limit(ship.speed, pace_share(ship.entry, rules)) + 1)
            self.ranges["pace_total"] = range(ship.speed, ship.speed + 1)

    def _helm(self) -> None:
        ship, hexes = self._ship, allowance(self._ship, self._tick).hexes
        given = self._book.at(helm_of(ship.index), (self._tick, sequence.MOVEMENT))
        if all(helm_refusal(ship, order, hexes) for order in given):
            options = (self._order(**{action: side}) for action in ("steer", "slip") for side in SIDES)
            self.orders += [order for order in options if not helm_refusal(ship, order, hexes)]
            if not helm_refusal(ship, self._order(steer="left", after=hexes), hexes):
                self.ranges["after"] = range(hexes + 1)

    def _activities(self) -> None:
        options = (self._order(**action) for action in self._activity_options())
        self.orders += [order for order in options if not activity_refusal(self._state, self._ship, order)]
        self.ranges |= dict.fromkeys(("resist", "damage"), range(limits.POINTS + 1))

    def _activity_options(self) -> Iterator[dict[str, Any]]:
        yield from ({"stop": True}, {"repair": True})
        yield from ({action: facing} for action in ("snap_turn", "displace") for facing in FACINGS)
        for other in self._state.ships:
            if other is not self._ship:
                # Under a house rule a beam may reach farther than the usual power can grip.
                apart = min(distance(self._ship.at, other.at), limits.POINTS)
                yield {"tractor": other.name, "power": apart if apart > TRACTOR_POWER else None}
                yield from ({action: other.name} for action in ("release", "fire"))
