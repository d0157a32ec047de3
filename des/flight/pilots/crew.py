"""The pilots of a game: it wakes each one when its plan needs another look, and hands on its orders."""

from collections.abc import Callable, Mapping

from attrs import Factory, define

from des.flight import activities
from des.flight.checks import target_of
from des.flight.contact import who_rolls
from des.flight.game import Game
from des.flight.movement import allowance, helm_refusal
from des.flight.orders import DUTIES, OrderBook
from des.flight.pace import pace_refusal, set_pace
from des.flight.pilots.evade import evade
from des.flight.pilots.plan import Plan, Step
from des.flight.pilots.pose import gear_of, pose_of
from des.flight.pilots.pursue import pursue
from des.flight.pilots.seat import Seat
from des.flight.pilots.tow import tow
from des.flight.scenario import Order, actions_of, is_immobile
from des.flight.ship import ShipState
from des.flight.terrain import Chart
from des.flight.warp import IMPULSES, end_of_turn, turn_of

# Those that run plan first, so that those that chase can see what they are making for.
_PLANNERS: dict[str, Callable[[Seat], Plan] | None] = {
    "flee": None,
    "evade": evade,
    "pursue": pursue,
    "tow": tow,
}


@define(eq=False)
class _Pilot:
    ship: ShipState
    target: ShipState | None
    plan: Plan = Plan(wake=0)
    # What is still to do, with the next last.
    goals: list[tuple[int, int]] = Factory(list)
    steps: list[Step] = Factory(list)
    # The counts of surprises, its own ship's and the others', that its plan allows for.
    own_surprises: int = 0
    others_surprises: int = 0
    failures: int = 0
    searches_from: int = 0

    def take_up(self, plan: Plan) -> None:
        self.plan, self.goals = plan, list(reversed(plan.goals))
        self.steps = sorted(plan.steps, key=lambda step: step.tick)[::-1]
        self.own_surprises = self.ship.surprises
        self.others_surprises = sum(ship.surprises for ship in plan.watches)

    def due(self, now: int) -> int:
        """The tick at which it must plan again."""
        plan, seen = self.plan, self.others_surprises
        for ship in plan.watches:
            seen -= ship.surprises
        if self.ship.surprises != self.own_surprises or (seen and not plan.is_leisurely):
            return now
        return min(plan.wake, end_of_turn(now + 1)) if seen else plan.wake

    def wake_by(self, tick: int) -> None:
        self.plan = self.plan._replace(wake=min(self.plan.wake, tick))


class Crew:
    def __init__(self, game: Game, orders: OrderBook) -> None:
        self._game, self._duties = game, orders.duties
        self._solids = Chart(disc for disc in game.chart.discs if disc.solid)
        self._pilots = [
            _Pilot(ship, game.ship(target) if (target := target_of(ship.entry, game.flight)) else None)
            for ship in game.ships
            if ship.entry.pilot
        ]
        self._planning_order = sorted(
            self._pilots, key=lambda pilot: list(_PLANNERS).index(pilot.ship.entry.pilot or "")
        )

    def set_speeds(self) -> None:
        """Step 2 of a turn's start."""
        turn = self._game.clock.tick // IMPULSES
        for pilot in self._planning_order:
            self._review(pilot, speed_is_set=False)
            ship, goal = pilot.ship, pilot.ship.pilot_goal
            while pilot.goals and pilot.goals[-1][0] <= turn:
                _, goal = pilot.goals.pop()
            if goal != ship.pilot_goal:
                ship.pilot_goal = goal
                ship.surprises += 1
                pilot.own_surprises += 1

    def next_stop(self, now: int, last: int) -> int:
        """Let the pilots look and pace. Gives the first tick, up to `last`, that one of them needs."""
        for pilot in self._planning_order:
            self._review(pilot, speed_is_set=True)
            for order in self._take(pilot, now + 1, "pace"):
                if self._allows(pilot, order, pace_refusal(pilot.ship, order.pace or (), self._game.rules)):
                    set_pace(self._game, pilot.ship, order)
        for pilot in self._pilots:
            due = pilot.due(now)
            # Kept, since a leisurely pilot that was surprised in this turn is due as the next one starts.
            if now < due < pilot.plan.wake:
                pilot.wake_by(due)
            last = min(last, max(due, now + 1))
            if pilot.goals:
                last = min(last, pilot.goals[-1][0] * IMPULSES)
            if pilot.steps:
                last = min(last, max(pilot.steps[-1].tick - 1, now + 1))
        return last

    def take_helm(self, ordered: Mapping[ShipState, list[Order]]) -> Mapping[ShipState, list[Order]]:
        """This impulse's orders to steer and slip, with the pilots' added."""
        tick = self._game.clock.tick
        for pilot in self._pilots:
            for order in self._take(pilot, tick, "steer"):
                hexes = allowance(pilot.ship, tick - 1, tick).hexes
                if self._allows(pilot, order, helm_refusal(pilot.ship, order, hexes)):
                    ordered = {**ordered, pilot.ship: [order]}
        return ordered

    def activities(self) -> list[Order]:
        """The pilots' activities in this impulse, in the order of the file."""
        game, orders = self._game, []
        for pilot in self._pilots:
            for order in self._take(pilot, game.clock.tick, "displace", "tractor", "stop"):
                if self._allows(
                    pilot, order, activities.refusal_of(game, order) or self._is_unwise(pilot, order)
                ):
                    orders.append(order)
        return orders

    def _is_unwise(self, pilot: _Pilot, order: Order) -> bool:
        game, ship = self._game, pilot.ship
        if order.tractor and pilot.plan.careful:
            return bool(who_rolls(ship, game.ship(order.tractor), game.rules, mutual=False).rollers)
        return order.stop and not ship.speed

    def _take(self, pilot: _Pilot, tick: int, *actions: str) -> list[Order]:
        if not pilot.steps or pilot.steps[-1].tick > tick:
            return []
        due = [step for step in pilot.steps if step.tick <= tick and next(iter(step.action)) in actions]
        pilot.steps = [step for step in pilot.steps if step not in due]
        return [step.order(pilot.ship) for step in reversed(due)]

    def _allows(self, pilot: _Pilot, order: Order, trouble: object) -> bool:
        """A pilot gives no order that is illegal or overruled by the ship's own. It plans again instead."""
        action = actions_of(order)[0]
        if trouble or not self._is_left_to(pilot, DUTIES.get(action, action), order.turn):
            tick = self._game.clock.tick_of(order.turn, order.impulse)
            overruled = not trouble or action == "tractor"
            pilot.wake_by(end_of_turn(tick) if overruled else tick)
            return False
        # Its own manoeuvre is no surprise to it.
        pilot.own_surprises += action in ("steer", "pace", "displace")
        return True

    def _is_left_to(self, pilot: _Pilot, duty: str, turn: int) -> bool:
        return (turn, pilot.ship, duty) not in self._duties

    def _review(self, pilot: _Pilot, *, speed_is_set: bool) -> None:
        now = self._game.clock.tick
        if pilot.due(now) <= now:
            pilot.take_up(self._plan(pilot, speed_is_set))

    def _plan(self, pilot: _Pilot, speed_is_set: bool) -> Plan:
        game, ship, target = self._game, pilot.ship, pilot.target
        now, planner = game.clock.tick, _PLANNERS[ship.entry.pilot or ""]
        next_free_turn = now // IMPULSES + speed_is_set
        if ship.destroyed or ship.recovering:
            return Plan()
        if planner is None or target is None:
            return Plan(((next_free_turn, ship.top),))
        if (ship.standing_order or 0) < 0 or (ship.speed < 0 and speed_is_set):
            # A new plan starts from going forward or from rest, so it waits for the next turn.
            return Plan(((next_free_turn, ship.top),), wake=end_of_turn(now + 1))
        turn = turn_of(now + 1)
        pose = pose_of(game, ship, speed_is_set=speed_is_set, may_steer=self._is_left_to(pilot, "helm", turn))
        gear = gear_of(game, ship, self._solids, may_pace=self._is_left_to(pilot, "pace", turn))
        if is_immobile(ship.entry) or not ship.share:
            pose, gear = pose._replace(speed=0), gear._replace(slowest=0, fastest=0)
        plan = planner(Seat(game, ship, target, pose, gear, pilot.searches_from))
        if self._solids.discs and now >= pilot.searches_from:
            # A search round terrain that fails is costly, so each failure doubles the wait for the next.
            pilot.failures = pilot.failures + 1 if plan.has_no_course else 0
            pilot.searches_from = now + (2**pilot.failures // 4) * IMPULSES
        return plan._replace(watches=tuple({target, *plan.watches} - {ship}))
