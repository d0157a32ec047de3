"""What now? The solver's verdict on a flight's chase, a pilot's orders for this turn, and whole plans."""

from typing import Any

from attrs import frozen

from des.analysis.questions.plans import Plan, as_given_now, plans_for
from des.analysis.questions.risks import Risk, played_with, risks_in
from des.core.clock import Moment, Process, Tick
from des.core.errors import InputError
from des.core.scenario import Scenario, known_name
from des.core.tables import Table
from des.flight.engine import FlightEngine
from des.flight.forms import NO_PILOT
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.processes.handover import read_pilot_order
from des.flight.questions.outlook import Outlook, outlook_of
from des.flight.questions.ways import Way, errand_of, fly, handover, hindrance_to, lend
from des.flight.rules.coasting import catch_up
from des.flight.rules.sequence import STARTING_STATUS
from des.flight.state import ShipState
from des.flight.tables import Order
from des.game import Game


@frozen(kw_only=True)
class Advice:
    """For one ship. All but `forced_turn` and the `plans` is for what is left of one turn."""

    ship: str
    target: str | None
    turn: int
    # The first impulse that is still to be played.
    first_impulse: int
    # True, False, or None with the reason in `why`.
    forced: bool | None
    why: str | None
    # If the catch is forced, the latest impulse at which best play catches.
    impulse: int | None
    # At a turn's start, the speeds with which the chaser would force a catch. None if they are not known.
    speeds: tuple[int, ...] | None
    # The turn by which a catch can be forced, of this one and the next two, if the target holds its speed.
    forced_turn: int | None
    pilot: str | None
    orders: tuple[Order, ...]
    # The rolls that those orders force.
    risks: tuple[Risk, ...]
    # The ship that it is to bring in, which may be itself, and its ways to do so.
    load: str | None
    plans: tuple[Plan, ...]
    # Why it has no plan, where the cause is plain.
    hindrance: str | None
    _chaser: str | None
    _outlook: Outlook

    def to_dict(self) -> dict[str, Any]:
        """What `des advise --json` prints."""
        keys = ("ship", "turn", "forced", "why", "impulse", "forced_turn", "pilot")
        return {
            **{key: getattr(self, key) for key in keys},
            "speeds": None if self.speeds is None else list(self.speeds),
            "orders": [Table(Order).write(order) for order in self.orders],
            "risks": [risk.to_dict() for risk in self.risks],
            "plans": [plan.to_dict() for plan in self.plans],
        }


def advise(game: Game | Scenario, ship: str | None = None) -> Advice:
    """Advice for a ship of a flight: by default the first chaser or tug. The game itself is left as it is."""
    if not isinstance(game, Game):
        game = Game(game, record=False)
    engine = game.engine
    if not isinstance(engine, FlightEngine):
        raise InputError(
            f"advice is for a flight, and this is a {engine.scenario.kind}. Try its odds instead."
        )
    if game.over:
        raise InputError(
            f"the game ended at {game.now}, so there is nothing to advise. Go to an earlier time."
        )
    name = _advised(engine, ship).name
    known = engine.known_to(engine.side_of(name), with_masters_orders=True)
    return _LookAhead(_with_helm_taken(known, known.state.ship(name)), name).advice()


def _with_helm_taken(known: FlightEngine, ship: ShipState) -> FlightEngine:
    """A ship that is about to be taken from its pilot is advised as one that has none."""
    due = (each for each in known.orders_to_come() if each.slot[0] == known.state.clock.played + 1)
    changes = [each for each in due if each.order.pilot and known.state.ship(each.order.ship) is ship]
    if changes and changes[-1].order.pilot == NO_PILOT:
        read_pilot_order(known.schedule, ship, changes[-1].order)
        known.state.orders = known.orders.without(changes)
    return known


def _advised(engine: FlightEngine, name: str | None) -> ShipState:
    if name is not None:
        return engine.state.ship(known_name(name, engine.scenario.ships))
    chasers = chase.chasers if (chase := engine.schedule.goals.chase) else ()
    return next((ship for ship in chasers if not ship.destroyed), None) or _first_to_arrive(engine)


class _LookAhead:
    """Plays out the turn in a copy of the game, in which every roll passes."""

    def __init__(self, engine: FlightEngine, name: str) -> None:
        self._engine = engine
        self._trial = trial = engine.trial()
        self._state, self._chase = trial.state, trial.schedule.goals.chase
        self._tick = engine.state.clock.played + 1
        self._starts_turn = self._tick % IMPULSES == 1
        chasers = [ship for ship in self._chase.chasers if not ship.destroyed] if self._chase else []
        self._ship = self._state.ship(name)
        self._chaser = self._ship if self._ship in chasers else next(iter(chasers), None)
        self._pilot = self._ship.entry.pilot
        self._outlook = outlook_of(engine, self._chaser.name if self._chaser else None)
        self._goal: int | None = None

    def advice(self) -> Advice:
        clock, ship, errand = self._state.clock, self._ship, errand_of(self._trial, self._ship)
        plans = plans_for(self._engine, ship.name, errand) if errand else ()
        is_in_chase = ship is self._chaser or (errand and errand.pilot == "dodge")
        if errand and not self._pilot and (self._state.caught or not is_in_chase):
            way = plans[0]._way if plans else Way("", None)
            self._pilot = way.pilot or errand.pilot
            clock.start(fly(self._trial, ship, errand, way))
        self._take_forcing_speed()
        self._close_the_gap()
        clock.start(self._watch())
        clock.run_through(end_of_turn(self._tick))
        outlook, solution = self._outlook, self._outlook.now
        return Advice(
            ship=self._ship.name,
            target=self._chase.target.name if self._chase else None,
            turn=turn_of(self._tick),
            first_impulse=Moment.of_tick(self._tick, IMPULSES).impulse,
            forced=solution.forced,
            why=solution.why,
            impulse=solution.impulse,
            speeds=outlook.speeds,
            forced_turn=outlook.forcing and outlook.forcing.turn,
            pilot=self._pilot,
            orders=self._orders(),
            risks=self._risks(),
            load=errand and errand.load,
            plans=plans,
            hindrance=hindrance_to(self._engine, ship.name, errand) if errand and not plans else None,
            chaser=self._chaser.name if self._chaser else None,
            outlook=outlook,
        )

    @property
    def _forces_catch(self) -> bool:
        """Whether it is this ship that can force a catch, and `hunt` that is to fly it."""
        forcing = self._outlook.forcing if self._outlook.target_goal is None else None
        return forcing is not None and forcing.chaser == self._ship.name and self._pilot in (None, "hunt")

    def _take_forcing_speed(self) -> None:
        """Unless its own pilot is free to choose one."""
        ship, forcing = self._ship, self._outlook.forcing
        is_left_to_pilot = self._pilot and ship.standing_order is None
        if forcing and forcing.speeds and self._forces_catch and not is_left_to_pilot:
            self._goal = min(forcing.speeds, key=lambda speed: abs(speed - ship.speed))
            self._trial.give(Order(ship=ship.name, turn=turn_of(self._tick), speed=self._goal))

    def _close_the_gap(self) -> None:
        """With no catch in sight, a chaser that has no pilot needs a speed as much as a course."""
        is_far = not (self._outlook.forcing or self._outlook.now.forced)
        if self._chase and self._ship is self._chaser and self._starts_turn and is_far and not self._pilot:
            self._pilot = "hunt"
            lend(self._trial, self._ship, self._pilot, self._chase.target)

    def _watch(self) -> Process:
        """Once the speeds are set, lend a pilot to a duellist that has none."""
        state, chase, ship = self._state, self._chase, self._ship
        yield Tick(state.clock, (self._tick, STARTING_STATUS))
        for each in state.ships:
            catch_up(state, each)
        if self._starts_turn and self._pilot and ship.standing_order is None:
            self._goal = ship.goal
        if self._forces_catch:
            # The catch may count on other speeds in later turns.
            ship.standing_order = None
        if chase and self._chaser and not self._pilot and ship in (self._chaser, chase.target):
            self._pilot, foe = ("hunt", chase.target) if ship is self._chaser else ("dodge", self._chaser)
            lend(self._trial, ship, self._pilot, foe)

    def _orders(self) -> tuple[Order, ...]:
        """What the pilot added to the ship's own orders. Pasted in, they play the turn as it was advised."""
        engine, name, end = self._engine, self._ship.name, end_of_turn(self._tick)
        own_pilot, turn = engine.state.ship(name).entry.pilot, turn_of(end)
        orders, later = _steps_flown(self._trial, name), []
        if self._goal is not None:
            orders.insert(0, Order(ship=name, turn=turn, speed=self._goal))
            later = [Order(ship=name, turn=turn + 1, speed="pilot")] * bool(own_pilot)
        if (
            own_pilot
            and orders
            and _steps_flown(played_with(engine, as_given_now(engine, orders + later), end), name)
        ):
            # A pilot plans round orders, and here it would add to them. So it rests for the turn.
            orders, later = [handover(name, self._tick, None), *orders], [handover(name, end + 1, own_pilot)]
        return as_given_now(engine, orders + later * (end < engine.last_tick))

    def _risks(self) -> tuple[Risk, ...]:
        """The rolls of this turn, but for those that come even if the ship holds its speed and course."""
        rolls = list(risks_in(self._state.log.since(0)))
        idle = [handover(self._ship.name, self._tick, None)] * bool(self._ship.entry.pilot)
        held = played_with(self._engine, idle, end_of_turn(self._tick)) if rolls else self._trial
        anyway = set(risks_in(held.state.log.since(0)))
        return tuple(each for each in rolls if each not in anyway)


def _first_to_arrive(engine: FlightEngine) -> ShipState:
    """The first ship that has another in tow or is flown to tow it, or else the first that a goal names."""
    for ship in engine.state.ships:
        is_tug = ship.entry.pilot or any(holder is ship for holder, _ in engine.state.links)
        if is_tug and (errand := errand_of(engine, ship)) and errand.pilot == "tow":
            return ship
    return next(iter(engine.schedule.goals.ships or engine.state.ships))


def _steps_flown(engine: FlightEngine, ship: str) -> list[Order]:
    """The orders that a ship's pilot has given, but for speed."""
    return [each for each in engine.state.log.flown.since(0) if each.ship == ship and each.speed is None]
