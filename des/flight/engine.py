"""A flight on the clock: its processes are started from a scenario or a snapshot, and give a result."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import simpy

from des.core.clock import Clock, Moment, Slot
from des.core.dice import Dice, RandomDice
from des.core.engine import Engine, Snapshot
from des.core.errors import InputError
from des.core.log import Entry, Log
from des.core.orders import Filed, LegalOrders
from des.core.scenario import known_name
from des.core.tables import with_keys
from des.core.words import fold_name
from des.flight import legal, orders, position
from des.flight.events import End, Start
from des.flight.geometry.hexes import distance, place_of
from des.flight.geometry.separation import Closest
from des.flight.geometry.warp import IMPULSES
from des.flight.legs import leg_so_far
from des.flight.pilots.logged import logged_orders
from des.flight.pilots.pilot import pilots_of
from des.flight.processes import breakdown, link, pilot, users_pilot, waiting
from des.flight.processes.amendments import heed_amendments
from des.flight.processes.judge import judge
from des.flight.processes.past import fly_past
from des.flight.processes.reporter import report, status_of
from des.flight.processes.schedule import Schedule
from des.flight.processes.ship import fly
from des.flight.questions.bounds import bound_of
from des.flight.questions.chase import with_length
from des.flight.questions.hindrance import hindrance
from des.flight.result import ChaseResult, FlightResult, ShipResult
from des.flight.rules.coasting import catch_up
from des.flight.rules.links import make_starting_links
from des.flight.rules.ruling import cruising_ruling
from des.flight.rules.sequence import LATE_PACES
from des.flight.scenario import Flight, FlightPlay
from des.flight.state import LinkState, State, launch
from des.flight.tables import Order, chasers_of, declared, is_read, side_of


class FlightEngine(Engine):
    impulses_per_turn = IMPULSES
    order_type = Order
    play_type = FlightPlay
    scenario: Flight
    state: State

    def _start(self, dice: Dice, log: Log, snapshot: Snapshot | None, env: simpy.Environment | None) -> None:
        self.scenario = with_length(self.scenario)
        flight, played = self.scenario, snapshot.played if snapshot else 0
        clock = Clock(IMPULSES, played, env, impulse_begins=LATE_PACES)
        ships = [launch(ship, index, flight.rules.warp_hexsides) for index, ship in enumerate(flight.ships)]
        state = self.state = State(flight, ships, clock, dice, log)
        if snapshot:
            pilots, closest = position.restore(state, snapshot)
        else:
            pilots = pilots_of(state)
            closest = (None,) * len(chasers_of(flight.catch) if flight.catch else ())
            _set_up(state)
        self._closest = list(map(Closest, closest))

        schedule = self.schedule = Schedule(state)
        for ship in ships:
            schedule.ships[ship] = clock.start(fly(schedule, ship))
            if ship.recovering:
                breakdown.await_recovery(schedule, ship)
            for read_at in ship.waiting:
                waiting.start(schedule, ship, read_at)
        for standing in state.link_order:
            link.start(schedule, standing)
        if flight.played and played < (last := flight.played.tick(IMPULSES)):
            if flight.play is None:
                clock.start(fly_past(schedule, (), last))
            elif not _pilots_fly_as_recorded(flight):
                self._follow(flight.play.flown, last)
        for each in pilots:
            pilot.start(schedule, each)
        schedule.amendments = clock.start(heed_amendments(schedule))
        schedule.judge = clock.start(judge(schedule, self._closest))
        if log.record:
            schedule.unreported.update(() if played else ships)
            schedule.reporter = clock.start(report(schedule))

    def _follow(self, flown: Iterable[Order], last: int) -> None:
        self.schedule.record_until = last
        self.state.clock.start(fly_past(self.schedule, flown, last))

    def use_pilots(self, pilots: Mapping[str, Any]) -> None:
        self.users_pilots, state = pilots, self.state
        for name, function in pilots.items():
            if not (ship := state.ship(name)).pilot_order:
                self.schedule.users_pilots[ship], state.all_awake = function, True
                state.clock.start(users_pilot.users_pilot(self.schedule, ship))
        for ship in state.ships if pilots else ():
            self.schedule.wake_ship(ship)

    @property
    def last_tick(self) -> int:
        return self.scenario.turns * IMPULSES

    def queue_and_slot(self, order: Order, number: int) -> tuple[Hashable, Slot]:
        return orders.queue_and_slot(order, number, self.scenario.indexes[fold_name(order.ship)])

    def time_of(self, order: Order) -> Moment:
        return Moment(order.turn, order.impulse)

    @property
    def sides(self) -> Sequence[str]:
        spellings: dict[str, str] = {}
        for side in map(side_of, self.scenario.ships):
            spellings.setdefault(fold_name(side), side)
        return list(spellings.values())

    def sides_with_players(self) -> Sequence[str]:
        ships, users_pilots = self.state.ships, self.schedule.users_pilots
        unflown = (ship for ship in ships if not (ship.entry.pilot or ship in users_pilots or ship.destroyed))
        return list(dict.fromkeys(self.side_of(ship.name) for ship in unflown))

    def giver(self, order: Order) -> str | None:
        return None if declared(order).is_masters else self.side_of(order.ship)

    def side_of(self, ship: str) -> str:
        return next(s for s in self.sides if fold_name(s) == fold_name(side_of(self.state.ship(ship).entry)))

    def entries_since(self, seen: int) -> list[Entry]:
        self._catch_up()
        return [*super().entries_since(seen), *filter(None, map(leg_so_far, self.state.ships))]

    def known_to(self, side: str, *, with_masters_orders: bool = False) -> "FlightEngine":
        known = super().known_to(side, with_masters_orders=with_masters_orders)
        assert isinstance(known, FlightEngine)
        # The other sides' pilots may have planned by orders that are now left out, so they plan again.
        for each in known.schedule.pilots:
            if self.side_of(each.ship.name) != side:
                each.surprises += 1
        return known

    def _was_withdrawn(self, order: Order) -> bool:
        return not is_read(order)

    def orders_to_come(self) -> list[Filed]:
        """Those that are waiting or still to be read, and not cancelled, in the order of their times."""
        state = self.state
        standing = (filed for ship in state.ships for filed in orders.orders_to_come(state, ship))
        kept = (filed for filed in standing if orders.stands_in(filed.order, state.clock.played + 1))
        return sorted(kept, key=lambda filed: (filed.slot[0], filed.number))

    @classmethod
    def merge_key(cls, scenario: Flight) -> Callable[[Any], Hashable]:
        return super().merge_key(scenario) if position.places_matter(scenario) else position.without_places

    def _notice(self, order: Order) -> None:
        self.schedule.wake_ship(self.state.ship(order.ship))
        self.state.clock.wake(self.schedule.amendments)

    def play_as_logged(self, events: Sequence[Mapping[str, Any]]) -> str | None:
        self._follow(logged_orders(self.scenario, events), self.last_tick)
        note = "a pilot would now fly this game otherwise. It is played with the orders in the log."
        return note if self.schedule.pilots else None

    def legal_orders(self, name: str) -> LegalOrders:
        ship = self.state.ship(known_name(name, self.scenario.ships))
        return LegalOrders() if self.is_over else legal.legal_orders(self._look_ahead, self.state, ship)

    def _look_ahead(self, order: Order) -> Schedule:
        trial, now = self.trial(), self.state.now
        trial.give(with_keys(order, given=now if now.impulse else None))
        return trial.schedule

    def _save(self) -> tuple[Hashable, Any]:
        self._catch_up()
        return position.save(
            self.schedule, tuple(each.through(self.state.clock.played) for each in self._closest)
        )

    def _catch_up(self) -> None:
        for ship in self.state.ships:
            catch_up(self.state, ship)

    def result(self, scenario: Flight, *, halted: bool) -> FlightResult:
        self._catch_up()
        state, now, outcome = self.state, self.state.now, self.state.outcome or "ended"
        end = state.log.keep_place(state.clock.slot), End(now, "R-goal", outcome)
        winner, overshoot = self.schedule.goals.winner(), self.schedule.goals.overshoot()
        return FlightResult(
            scenario=scenario,
            outcome=outcome,
            turn=now.turn,
            impulse=now.impulse,
            events=state.log.events([*filter(None, map(leg_so_far, state.ships)), end]),
            ships={
                ship.name: ShipResult(at=place_of(ship.at), moved=ship.moved, **status_of(ship, state.rules))
                for ship in state.ships
            },
            links=tuple((holder.name, held.name) for holder, held in state.links),
            chase=self._chase(scenario),
            hindrance=None if self.users_pilots else hindrance(state, self.schedule.goals, scenario),
            winner=side_of(winner.entry) if winner else None,
            arrival=None if state.arrival is None else state.arrival + 1,
            overshot=Moment.of_tick(overshoot.entered_at or 0, IMPULSES) if overshoot else None,
            overshot_by=overshoot.ship.name if overshoot else None,
            **self._common_facts(),
        )

    def _chase(self, scenario: Flight) -> ChaseResult | None:
        if (chase := self.schedule.goals.chase) is None:
            return None
        state, target = self.state, chase.target.entry
        ranges = {
            chaser: distance(chaser.at, chase.target.at) if least is None else least
            for chaser, each in zip(chase.chasers, self._closest, strict=True)
            for least in [each.through(state.clock.played)]
        }
        # Of a pack, the result names the one that caught, or else the one that came closest.
        chaser = state.ships[state.caught[0]] if state.caught else min(ranges, key=ranges.__getitem__)
        warps = [each.entry.cruise_warp for each in chase.chasers if each.entry.cruise_warp is not None]
        ruling = (
            cruising_ruling(max(warps), target.cruise_warp)
            if warps and target.cruise_warp is not None
            else None
        )
        unknown = [scenario.ships[state.ship(name).index] for name in self.users_pilots]
        bound = bound_of(scenario, unknown)
        earliest, caught_at = (
            Moment.of_tick(tick, IMPULSES) if tick else None
            for tick in (bound, state.caught and state.caught[1])
        )
        return ChaseResult(
            chaser.name, target.name, ruling, min(ranges.values()), earliest, caught_at, len(ranges)
        )


def play(flight: Flight, dice: Dice, log: Log) -> FlightResult:
    """A whole flight, as part of some larger question."""
    engine = FlightEngine(flight, dice, log)
    engine.play_to_end()
    return engine.result(engine.scenario, halted=False)


@lru_cache(maxsize=16)
def _pilots_fly_as_recorded(flight: Flight) -> bool:
    """If so they are left to, and keep the plans that they had, so that a break changes nothing to come."""
    assert flight.play
    assert flight.played
    last, dice = flight.played.tick(IMPULSES), RandomDice(flight.seed or 0, flight.dice, flight.drawn)
    record = [order for order in flight.play.flown if (order.turn, order.impulse) <= flight.played]
    state = FlightEngine(with_keys(flight, played=None), dice, Log(record=False)).state
    clock, flown = state.clock, state.log.flown
    try:
        while clock.end is None and clock.played < last:
            agreed = len(flown)
            clock.run_through(min(clock.played + IMPULSES, last))
            if flown.since(agreed) != record[agreed : len(flown)]:
                return False
    except InputError:
        return False
    return len(flown) == len(record)


def _set_up(state: State) -> None:
    for ship in state.ships:
        state.tell(
            Start, "R-start", ship.name, place_of(ship.at), ship.entry.facing, ship.speed, ship.in_warp
        )
    links = [
        LinkState(
            state.ship(each.holder), state.ship(each.held), each.power, case="W5c" if each.matched else "W5a"
        )
        for each in state.flight.links
    ]
    make_starting_links(state, links)
