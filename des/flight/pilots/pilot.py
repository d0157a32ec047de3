"""One ship's pilot: the plan that it is flying, and when it must make another."""

from collections.abc import Callable

from attrs import Factory, define

from des.flight.game import Game
from des.flight.pilots.evade import evade
from des.flight.pilots.gear import gear_of
from des.flight.pilots.plan import Plan, Step
from des.flight.pilots.pose import pose_of
from des.flight.pilots.pursue import pursue
from des.flight.pilots.seat import Seat
from des.flight.pilots.tow import tow
from des.flight.scenario import Order
from des.flight.ship import ShipState
from des.flight.terrain import Chart
from des.flight.warp import IMPULSES, end_of_turn

_PLANNERS: dict[str, Callable[[Seat], Plan]] = {"evade": evade, "pursue": pursue, "tow": tow}
# A pilot that finds no course tries again at once, and from then on doubles its wait each time.
_PROMPT_RETRIES = 2


@define(eq=False)
class Pilot:
    ship: ShipState
    target: ShipState | None
    plan: Plan = Plan(wake=0)
    # What is still to do, with the next last.
    goals: list[tuple[int, int]] = Factory(list)
    steps: list[Step] = Factory(list)
    # The counts of surprises, its own ship's and the others', that its plan allows for.
    own_surprises: int = 0
    others_surprises: int = 0
    failed_searches: int = 0
    searches_from: int = 0

    def due(self, now: int) -> int:
        """The tick at which it must plan again."""
        news = self._has_news()
        if self.ship.surprises != self.own_surprises or (news and not self.plan.is_leisurely):
            return now
        return min(self.plan.wake, end_of_turn(now + 1)) if news else self.plan.wake

    def wake_by(self, tick: int) -> None:
        self.plan = self.plan._replace(wake=min(self.plan.wake, tick))

    def expect_own_manoeuvre(self) -> None:
        """What it does itself surprises the others, but not it."""
        self.own_surprises += 1

    def take(self, tick: int, *actions: str) -> list[Order]:
        """Its orders of these kinds that are due by a tick."""
        if not self.steps or self.steps[-1].tick > tick:
            return []
        due = [step for step in self.steps if step.tick <= tick and next(iter(step.action)) in actions]
        self.steps = [step for step in self.steps if step not in due]
        return [step.order(self.ship) for step in reversed(due)]

    def replan(
        self, game: Game, solids: Chart, *, speed_is_set: bool, may_steer: bool, may_pace: bool
    ) -> None:
        ship, target, now = self.ship, self.target, game.clock.tick
        if not solids.discs and (self._has_news() or ship.surprises != self.own_surprises):
            # In open space a search is cheap enough to repeat whenever something has changed.
            self.failed_searches = self.searches_from = 0
        planner = _PLANNERS.get(ship.entry.pilot or "")
        if ship.destroyed or ship.recovering:
            plan = Plan()
        elif planner is None or target is None:
            plan = Plan(((now // IMPULSES + speed_is_set, ship.top),))
        else:
            pose = pose_of(game, ship, speed_is_set=speed_is_set, may_steer=may_steer)
            gear = gear_of(game, ship, solids, may_pace=may_pace)
            plan = _either_way(planner, Seat(game, ship, target, pose, gear, self.searches_from))
            plan = plan._replace(watches=tuple({target, *plan.watches} - {ship}))
            self._count_search(plan, now)
        self.plan, self.goals = plan, list(reversed(plan.goals))
        self.steps = sorted(plan.steps, key=lambda step: step.tick)[::-1]
        self.own_surprises = ship.surprises
        self.others_surprises = sum(watched.surprises for watched in plan.watches)

    def _has_news(self) -> bool:
        seen = self.others_surprises
        for watched in self.plan.watches:
            seen -= watched.surprises
        return seen != 0

    def _count_search(self, plan: Plan, now: int) -> None:
        if now >= self.searches_from:
            self.failed_searches = self.failed_searches + 1 if plan.has_no_course else 0
            if self.failed_searches > _PROMPT_RETRIES:
                self.searches_from = now + 2 ** (self.failed_searches - _PROMPT_RETRIES) * IMPULSES


def _either_way(planner: Callable[[Seat], Plan], seat: Seat) -> Plan:
    """The planners think only of going forward, so a ship in reverse is shown to them back to front."""
    ship, pose, gear = seat.ship, seat.pose, seat.gear
    is_ordered_back = (ship.standing_order or 0) < 0
    if pose.speed_is_set:
        is_reversing = pose.speed < 0 or (pose.speed == 0 and is_ordered_back)
    else:
        is_reversing = is_ordered_back and gear.engines.next_speed(pose.speed, ship.standing_order or 0) <= 0
    if is_reversing == is_ordered_back:
        return planner(seat._replace(pose=pose.mirrored()) if is_reversing else seat)
    # It is about to go the other way, so this plan is for the present turn alone.
    braking = seat._replace(
        pose=pose.mirrored() if is_reversing else pose, gear=gear._replace(slowest=0, fastest=0)
    )
    plan = planner(braking)
    return plan._replace(goals=(), wake=min(plan.wake, end_of_turn(pose.tick + 1)))
