"""What now? The solver's verdict on the rest of a flight's turn, and the orders that a pilot would give."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from des.core.clock import Moment, Process, Tick
from des.core.errors import InputError
from des.core.scenario import Scenario, known_name
from des.core.tables import Table, with_keys
from des.flight.engine import FlightEngine
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.pilots.logged import logged_plan
from des.flight.pilots.pilot import Pilot
from des.flight.pilots.planning import contest
from des.flight.processes import pilot
from des.flight.questions.solver import Solution, solve
from des.flight.rules.coasting import catch_up
from des.flight.rules.sequence import SPEED_ORDERS, STARTING_STATUS
from des.flight.rules.speed import is_at_high_warp, rolls_to_enter_warp
from des.flight.state import ShipState
from des.flight.tables import Order, action_of
from des.game import Game

# How many of a chaser's speeds are tried at a turn's start.
_SPEEDS = 256


@frozen(kw_only=True)
class Advice:
    """For one ship, in what is left of one turn."""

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
    _chaser: str | None
    _solution: Solution

    def to_dict(self) -> dict[str, Any]:
        """What `des advise --json` prints."""
        keys = ("ship", "turn", "forced", "why", "impulse", "pilot")
        return {
            **{key: getattr(self, key) for key in keys},
            "speeds": None if self.speeds is None else list(self.speeds),
            "orders": [Table(Order).write(order) for order in self.orders],
        }


def advise(game: Game | Scenario, ship: str | None = None) -> Advice:
    """Advice for a ship of a flight: by default the first chaser. The game itself is left as it is."""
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
    return _LookAhead(engine, ship).advice()


class _LookAhead:
    """Plays out the turn in a copy of the game, in which every roll passes."""

    def __init__(self, engine: FlightEngine, name: str | None) -> None:
        self._trial = trial = engine.trial()
        self._state, self._chase = trial.state, trial.schedule.goals.chase
        self._now, self._tick = engine.state.now, engine.state.clock.played + 1
        self._starts_turn = self._tick % IMPULSES == 1
        named = None if name is None else self._state.ship(known_name(name, trial.scenario.ships))
        chasers = [ship for ship in self._chase.chasers if not ship.destroyed] if self._chase else []
        self._ship = named or next(iter(chasers or trial.schedule.goals.ships or self._state.ships))
        self._chaser = self._ship if self._ship in chasers else next(iter(chasers), None)
        self._pilot = self._ship.entry.pilot
        self._solution = Solution(None, "there is no [catch]")
        self._speeds: tuple[int, ...] | None = None
        self._goal: int | None = None

    def advice(self) -> Advice:
        clock = self._state.clock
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
            orders=tuple(
                with_keys(each, given=self._now if self._tick > 1 else None) for each in self._orders()
            ),
            chaser=self._chaser.name if self._chaser else None,
            solution=solution,
        )

    def _watch(self) -> Process:
        """Solve the turn once its speeds are set, and lend a pilot to a ship that has none."""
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
            pilot.start(self._trial.schedule, Pilot(self._pilot, ship, foe, len(self._trial.schedule.pilots)))
            # It must see the moves made before its own, so no ship may sleep through one.
            for each in state.ships:
                self._trial.schedule.wake_ship(each)

    def _speeds_open_to(self, chaser: ShipState) -> list[int]:
        """The speeds in warp that it could choose for this turn with no roll, from the highest."""
        state = self._state
        catch_up(state, chaser)
        would_roll = rolls_to_enter_warp(chaser.entry, chaser.strained) and not is_at_high_warp(
            chaser, state.rules
        )
        if would_roll or chaser.this_turn.speed_is_held:
            return []
        return contest.speeds_open_to(chaser, state.rules, _SPEEDS)

    def _forcing_speeds(
        self, chaser: ShipState, target: ShipState, speeds: list[int]
    ) -> tuple[int, ...] | None:
        """Each is solved against the speed that the target has set."""
        state, played = self._state, self._tick - 1
        forced = {
            speed: solve(state, [contest.as_turn_starts(chaser, speed, played)], target, self._tick).forced
            for speed in sorted(speeds)
        }
        is_whole = speeds and speeds[0] - speeds[-1] < len(speeds) and None not in forced.values()
        found = tuple(speed for speed in forced if forced[speed])
        return found if found or is_whole else None

    def _orders(self) -> Iterator[Order]:
        """What the pilot added to the ship's own orders."""
        name, turn, flight = self._ship.name, turn_of(self._tick), self._trial.scenario
        if self._goal is not None:
            yield Order(ship=name, turn=turn, speed=self._goal)
        own = {
            (order.turn, order.impulse, action_of(order))
            for order in self._trial.orders.orders()
            if self._state.ship(order.ship) is self._ship
        }
        events = (event.to_dict() for event in self._state.log.events())
        for step in logged_plan(name, events).steps if self._pilot else ():
            order = step.order(self._ship.entry)
            if (order.turn, order.impulse, action_of(order)) not in own:
                yield order
        if self._goal is not None and turn < flight.turns:
            yield Order(ship=name, turn=turn + 1, speed="pilot")
