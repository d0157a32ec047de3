"""What now? The solver's verdict on the rest of a flight's turn, a pilot's orders for it, and whole plans."""

from typing import Any

from attrs import frozen

from des.analysis.questions.plans import Plan, as_given_now, plans_for
from des.analysis.questions.risks import Risk, played_with, risks_in
from des.core.clock import Moment, Process, Tick
from des.core.errors import InputError
from des.core.scenario import Scenario, known_name
from des.core.tables import Table
from des.flight.engine import FlightEngine
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.questions.solver import Solution, solve
from des.flight.questions.ways import Way, errand_of, fly, handover, lend
from des.flight.rules import duels
from des.flight.rules.coasting import catch_up
from des.flight.rules.sequence import SPEED_ORDERS, STARTING_STATUS
from des.flight.rules.speed import is_at_high_warp, rolls_to_enter_warp
from des.flight.state import ShipState
from des.flight.tables import Order
from des.game import Game

# How many of a chaser's speeds are tried at a turn's start.
_SPEEDS = 256


@frozen(kw_only=True)
class Advice:
    """For one ship. All but the `plans` is for what is left of one turn."""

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
    pilot: str | None
    orders: tuple[Order, ...]
    # The rolls that those orders force.
    risks: tuple[Risk, ...]
    # The ship that it is to bring in, which may be itself, and its ways to do so.
    load: str | None
    plans: tuple[Plan, ...]
    _chaser: str | None
    _solution: Solution

    def to_dict(self) -> dict[str, Any]:
        """What `des advise --json` prints."""
        keys = ("ship", "turn", "forced", "why", "impulse", "pilot")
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
    return _LookAhead(engine.known_to(engine.side_of(name), with_masters_orders=True), name).advice()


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
        self._solution = Solution(None, "there is no [catch]")
        self._speeds: tuple[int, ...] | None = None
        self._goal: int | None = None

    def advice(self) -> Advice:
        clock, ship, errand = self._state.clock, self._ship, errand_of(self._trial, self._ship)
        plans = plans_for(self._engine, ship.name, errand) if errand else ()
        is_in_chase = ship is self._chaser or (errand and errand.pilot == "dodge")
        if errand and not self._pilot and (self._state.caught or not is_in_chase):
            way = plans[0]._way if plans else Way("", None)
            self._pilot = way.pilot or errand.pilot
            clock.start(fly(self._trial, ship, errand, way))
        clock.start(self._watch())
        clock.run_through(end_of_turn(self._tick))
        solution = self._solution
        return Advice(
            ship=self._ship.name,
            target=self._chase.target.name if self._chase else None,
            turn=turn_of(self._tick),
            first_impulse=Moment.of_tick(self._tick, IMPULSES).impulse,
            forced=solution.forced,
            why=solution.why,
            impulse=solution.impulse,
            speeds=self._speeds,
            pilot=self._pilot,
            orders=self._orders(),
            risks=self._risks(),
            load=errand and errand.load,
            plans=plans,
            chaser=self._chaser.name if self._chaser else None,
            solution=solution,
        )

    def _watch(self) -> Process:
        """Solve the turn once its speeds are set, and lend a pilot to a duellist that has none."""
        state, chase, ship = self._state, self._chase, self._ship
        # Damage has had its effect by now, and no speed order has yet.
        yield Tick(state.clock, (self._tick, SPEED_ORDERS))
        speeds = self._speeds_open_to(self._chaser) if self._chaser and self._starts_turn else []
        yield Tick(state.clock, (self._tick, STARTING_STATUS))
        for each in state.ships:
            catch_up(state, each)
        if self._starts_turn and self._pilot and ship.standing_order is None:
            self._goal = ship.goal
        if not (chase and self._chaser):
            return
        if state.caught:
            self._solution = Solution(None, "the catch has been made")
        elif len(state.dice.rolls):
            self._solution = Solution(None, "a roll for breakdown comes first")
        else:
            self._solution = solve(state, chase.chasers, chase.target, self._tick)
            self._speeds = self._forcing_speeds(self._chaser, chase.target, speeds)
        if not self._pilot and ship in (self._chaser, chase.target):
            self._pilot, foe = ("hunt", chase.target) if ship is self._chaser else ("dodge", self._chaser)
            lend(self._trial, ship, self._pilot, foe)

    def _speeds_open_to(self, chaser: ShipState) -> list[int]:
        """The speeds in warp that it could choose for this turn with no roll, from the highest."""
        state = self._state
        catch_up(state, chaser)
        would_roll = rolls_to_enter_warp(chaser.entry, chaser.strained) and not is_at_high_warp(
            chaser, state.rules
        )
        if would_roll or chaser.this_turn.speed_is_held:
            return []
        return duels.speeds_open_to(chaser, state.rules, _SPEEDS)

    def _forcing_speeds(
        self, chaser: ShipState, target: ShipState, speeds: list[int]
    ) -> tuple[int, ...] | None:
        """Each is solved against the speed that the target has set."""
        state, played = self._state, self._tick - 1
        forced = {
            speed: solve(state, [duels.as_turn_starts(chaser, speed, played)], target, self._tick).forced
            for speed in sorted(speeds)
        }
        is_whole = speeds and speeds[0] - speeds[-1] < len(speeds) and None not in forced.values()
        found = tuple(speed for speed in forced if forced[speed])
        return found if found or is_whole else None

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
