"""One ship's pilot: the plan that it is flying, and when it must make another."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType

from attrs import define

from des.core.clock import Moment
from des.core.events import Event
from des.flight.events import Damage, Repair, Speed
from des.flight.geometry.duel import Turn
from des.flight.geometry.hexes import SIDES, distance
from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.contest import after_order
from des.flight.pilots.planning.options import safe_top
from des.flight.pilots.planning.own_orders import own_orders
from des.flight.pilots.planning.plan import NO_TICK, Plan
from des.flight.pilots.planning.pose import steer
from des.flight.pilots.planning.struggle import struggle
from des.flight.pilots.traits import PILOTS, traits_of
from des.flight.rules.contact import grip, who_rolls
from des.flight.scenario import target_of
from des.flight.state import ShipState, State
from des.flight.tables import Order, Rules

ACTIVITY_ACTIONS = ("displace", "tractor", "release", "stop", "resist")
# A pilot that finds no course tries again at once, and from then on doubles its wait each time.
_PROMPT_RETRIES = 2
# No search counts against its budget for more than so many ticks.
_LONGEST_COUNTED = 3_000


@cache
def _module_of(pilot: str) -> ModuleType:
    """Found by name, since a scenario is checked against the pilots' records, and their code reads it."""
    return import_module(f"des.flight.pilots.{pilot}")


def upsets_plans(change: Event) -> bool:
    """Whether a change to a ship upsets a plan. Plans allow for acceleration, and damage bites only later."""
    return not isinstance(change, Speed | Damage | Repair)


@define(eq=False)
class Pilot:
    name: str
    ship: ShipState
    # The ship that it steers by, or with none, its own.
    target: ShipState
    # Its place in the order in which pilots plan.
    rank: int
    # What is left of its plan.
    plan: Plan = Plan(wake=0)
    # Changes to its ship since it planned. One that it orders is taken off in advance, so it should be 0.
    surprises: int = 0
    # Whether a ship that it watches has changed since it planned.
    target_changed: bool = False
    failed_searches: int = 0
    searches_from: int = 0
    # Each pose that it has tried counts against its budget for one more tick. This is the last of them.
    budget_spent_until: int = 0
    has_surrendered: bool = False

    def notice(self, changed: ShipState, now: int) -> bool:
        """Take note of a change to a ship. True if the pilot cares."""
        if changed is self.ship:
            self.surprises += 1
        elif changed.index in self.plan.watches:
            self.target_changed = True
            if self.plan.replans_between_turns:
                self._replan_by(end_of_turn(now + 1))
        else:
            return False
        return True

    def expect_own_change(self) -> None:
        self.surprises -= 1

    def replans_at(self) -> int:
        """It plans again once this tick has been played."""
        is_upset = self.surprises or (self.target_changed and not self.plan.replans_between_turns)
        return 0 if is_upset else self.plan.wake

    def next_busy_tick(self) -> int:
        """The first tick for which it must plan again, set a speed or give an order."""
        goals, steps = self.plan.goals, self.plan.steps
        next_goal = (goals[0][0] - 1) * IMPULSES + 1 if goals else NO_TICK
        return min(self.replans_at() + 1, next_goal, steps[0].tick if steps else NO_TICK)

    def take_goal(self, turn: int) -> int | None:
        """The speed to make for in this turn."""
        goal, goals = self.ship.pilot_goal, self.plan.goals
        while goals and goals[0][0] <= turn:
            goal, goals = goals[0][1], goals[1:]
        self.plan = self.plan._replace(goals=goals)
        return goal

    def has_due(self, tick: int, *actions: str) -> bool:
        return any(step.tick <= tick and step.action in actions for step in self.plan.steps)

    def take_orders(self, tick: int, *actions: str) -> list[Order]:
        """Its orders of these kinds that are due by a tick."""
        due = [step for step in self.plan.steps if step.tick <= tick and step.action in actions]
        if due:
            self.plan = self.plan._replace(steps=tuple(step for step in self.plan.steps if step not in due))
        return [step.order(self.ship.entry) for step in due]

    def may_react(self, terrain: TerrainMap) -> bool:
        """Whether its ship is under way, with the room to leave its planned course at any hex."""
        ship, solids = self.ship, terrain.solids
        if not ship.speed or ship.recovering or self.has_surrendered:
            return False
        return not solids.discs or solids.room(ship.at) > abs(ship.speed) - ship.this_turn.hexes

    def react(self, view: Observation, tick: int, orders: list[Order]) -> list[Order]:
        """Its order to steer in this move, in place of any that it planned."""
        planned = next((Turn(SIDES[order.steer], order.after or 0) for order in orders if order.steer), None)
        if (turn := _module_of(self.name).helm(view, tick, planned)) == planned:
            return orders
        self._replan_by(tick)
        return [steer(tick, *turn).order(self.ship.entry)] if turn else []

    def spoils_duel(self, view: Observation, tick: int, order: Order) -> bool:
        """Plans suppose that other ships fly straight, so a pace or displacement in one may be a blunder."""
        merit: Callable[[Observation, ShipState, int], int] = _module_of(self.name).merit
        return merit(view, after_order(self.ship, order), tick) < merit(view, self.ship, tick)

    def is_unwise(self, order: Order, target: ShipState, rules: Rules) -> bool:
        strength = grip(self.ship.entry.tractor_power, distance(self.ship.at, target.at))
        if order.tractor and traits_of(self.name).reacts and strength <= target.resist:
            # A beam has one try in a turn, and this would waste it.
            return True
        if order.tractor and self.plan.needs_safe_contact:
            return bool(who_rolls(self.ship, target, rules, mutual=False).rollers)
        return order.stop and not self.ship.speed

    def give_up(self, order: Order, *, is_illegal: bool) -> None:
        """An order of its plan cannot be given."""
        tick = Moment(order.turn, order.impulse).tick(IMPULSES)
        # What the ship's own orders overrule stays so for the turn, and a beam has one try in a turn.
        self._replan_by(tick if is_illegal and not order.tractor else end_of_turn(tick))

    def _replan_by(self, tick: int) -> None:
        self.plan = self.plan._replace(wake=min(self.plan.wake, tick))

    def replan(self, view: Observation) -> None:
        ship, planner = self.ship, getattr(_module_of(self.name), self.name)
        self.has_surrendered |= ship.entry.surrenders and view.is_held
        if not view.options.has_solids and (self.target_changed or self.surprises):
            # In open space a search is cheap enough to repeat whenever something has changed.
            self.failed_searches = self.searches_from = 0
        if ship.destroyed or ship.recovering:
            self.plan = Plan()
        elif self.has_surrendered:
            self.plan = Plan(((view.pose.free_turn, 0),))
        elif not traits_of(self.name).steers:
            self.plan = planner(view)
        else:
            budget, now = view.options.budget, view.pose.tick
            budget.spent = max(self.budget_spent_until - now, 0)
            plan = _either_way(
                struggle if self._is_in_tow(view) else planner,
                view._replace(searches_from=self.searches_from),
            )
            steps = tuple(sorted(plan.steps, key=lambda step: step.tick))
            # A target in tow goes where its tug steers.
            watched = (self.target,) if view.is_format_1 else self.target.members
            self.plan = plan._replace(steps=steps, watches=plan.watches | {each.index for each in watched})
            self._count_search(plan, now)
            self.budget_spent_until = budget.spent and now + min(budget.spent, _LONGEST_COUNTED)
        self.surprises, self.target_changed = 0, False

    def _is_in_tow(self, view: Observation) -> bool:
        """Whether it is held by the ship that it runs from, and has no answer of its own to that."""
        traits, is_held = traits_of(self.name), (self.target, self.ship) in view.links
        return is_held and traits.swerves and not (traits.reacts or view.is_format_1)

    def _count_search(self, plan: Plan, now: int) -> None:
        if now >= self.searches_from:
            self.failed_searches = self.failed_searches + 1 if plan.has_no_course else 0
            if self.failed_searches > _PROMPT_RETRIES:
                self.searches_from = now + 2 ** (self.failed_searches - _PROMPT_RETRIES) * IMPULSES


def pilots_of(state: State) -> list[Pilot]:
    ships = [ship for name in PILOTS for ship in state.ships if ship.entry.pilot == name]
    names = (traits_of(ship.entry.pilot).has_target and target_of(ship.entry, state.flight) for ship in ships)
    targets = (state.ship(name) if name else ship for name, ship in zip(names, ships, strict=True))
    return list(map(Pilot, (str(ship.entry.pilot) for ship in ships), ships, targets, range(len(ships))))


def _either_way(planner: Callable[[Observation], Plan], view: Observation) -> Plan:
    """The planners think only of going forward, so a ship in reverse is shown to them back to front."""
    ship, pose, options = view.ship, view.pose, view.options
    if _has_speed_back_next_turn(view):
        if not pose.speed_is_set:
            return Plan(wake=pose.tick)
        return planner(
            view._replace(options=options._replace(slowest=0, fastest=safe_top(ship, view.flight.rules)))
        )
    is_ordered_back = (ship.standing_order or 0) < 0
    if pose.speed_is_set:
        is_reversing = pose.speed < 0 or (pose.speed == 0 and is_ordered_back)
    else:
        is_reversing = (
            is_ordered_back and options.engines.next_speed(pose.speed, ship.standing_order or 0) <= 0
        )
    if is_reversing == is_ordered_back:
        return planner(view._replace(pose=pose.mirrored()) if is_reversing else view)
    # It is about to go the other way, so this plan is for the present turn alone.
    braking = view._replace(
        pose=pose.mirrored() if is_reversing else pose, options=options._replace(slowest=0, fastest=0)
    )
    plan = planner(braking)
    return plan._replace(goals=(), wake=min(plan.wake, end_of_turn(pose.tick + 1)))


def _has_speed_back_next_turn(view: Observation) -> bool:
    """Whether a standing order that takes it forward is to be lifted as the next turn starts."""
    ship, turn = view.ship, turn_of(view.pose.tick + 1)
    if view.is_format_1 or ship.standing_order is None or min(ship.standing_order, ship.speed) < 0:
        return False
    return not ship.anchored and own_orders(view).goal(turn + 1) is None
