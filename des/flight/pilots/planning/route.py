"""The search for the soonest way to a place, or to a ship and then on to a place with that ship in tow.

It is best-first, a turn at a time, over a few speeds and every way to steer. Where in a turn the ship
steers is left open, so one node stands for a whole hexagon of hexes. Once a hexagon holds the place, the
corners are settled backward from there, and the route is flown by the rules.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from des.flight.geometry.hexagon import Hexagon, covers, just, plus
from des.flight.geometry.hexes import RIGHT, STEPS, Hex, offset, turned
from des.flight.geometry.turn_modes import FREE_TO_TURN
from des.flight.geometry.warp import IMPULSES, end_of_turn, hexes_between, pseudo, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.clearance import Passage, passages
from des.flight.pilots.planning.manoeuvres import Manoeuvre, as_ordered, fly, manoeuvres
from des.flight.pilots.planning.options import SearchBudget
from des.flight.pilots.planning.own_orders import OwnOrders
from des.flight.pilots.planning.plan import HORIZON, NO_TICK, Plan, Step
from des.flight.pilots.planning.pose import Pose
from des.flight.pilots.planning.stages import Grab, Haul, Meeting, Motion, Stage
from des.flight.rules.speed import Engines
from des.flight.rules.turning import Helm

# A stage is searched for so many turns, and left there if as many again are still to go.
FAR = 8
# Budgets are counts, so that every machine flies the same route. These are in poses, as a chaser's are:
# the most for one search, and what it leaves unspent.
_MOST = 450
_KEPT = 100
# Its work is counted in steps, each about the time that it takes to measure one range.
_STEPS_AN_OBSTACLE = 10
_STEPS_A_POSE = 350
# How many nodes may share a turn, a facing and a speed.
_BREADTH = 3
# So many routes may prove to run into terrain.
_BLOCKED = 8
_TURNS_TO_COME_ABOUT = 4


class Route(NamedTuple):
    """The goals of speed and the steps that fly its first stage, through a tick."""

    goals: tuple[tuple[int, int], ...]
    steps: tuple[Step, ...]
    tick: int
    # Whether the stage ends then. If not, the pilot must plan the rest when it gets there.
    is_whole: bool
    # When its last stage ends.
    arrival: int

    def plan(self, *on_arrival: tuple[str, object]) -> Plan:
        steps = (Step(self.tick, *action) for action in on_arrival if self.is_whole)
        return Plan(self.goals, (*self.steps, *steps), self.tick)


class _Node(NamedTuple):
    stage: Stage
    motion: Motion
    # Where the ship's own moves could have brought it.
    hexes: Hexagon
    facing: int
    # Its speed before the last one was set, and the hexsides that it has turned in the turn under way.
    speed_before: int
    steers: int
    hexes_since_turn: int
    # The stage cannot end before this tick.
    soonest: int = 0
    parent: "_Node | None" = None
    # How it came from its parent. With none, it is the start of a stage.
    passage: Passage | None = None
    # The turns since its stage began.
    depth: int = 0


def find_route(view: Observation, stage: Stage, last: int = HORIZON, start: Hex = (0, 0)) -> Route | None:
    """The soonest route that the search finds to arrive by a tick."""
    if view.pose.pace or view.pose.tick < view.searches_from:
        return None
    # It allows for the ship's own steers, so it needs the hexes that have truly been flown.
    view = view._replace(pose=view.pose._replace(hexes_since_turn=view.ship.hexes_since_turn))
    return None if stage.orders.reverses else _Search(view, stage.orders, last).run(stage, start)


def can_search(budget: SearchBudget) -> bool:
    return budget.spent < budget.most - 2 * _KEPT


def guess_arrival(view: Observation, stage: Stage) -> int:
    """For when no search can be afforded: the soonest that it could be, and time to come about."""
    motion = Motion(view.pose.tick, view.pose.speed, view.pose.speed_is_set)
    arrival = stage.soonest(just((0, 0)), motion)
    if arrival and isinstance(stage, Grab):
        arrival = stage.soonest_arrival(arrival, motion)
    return arrival + _TURNS_TO_COME_ABOUT * IMPULSES if arrival else NO_TICK


def until_next_search(view: Observation, plan: Plan) -> Plan:
    """A plan that stands in for a route. If the budget ran out, the pilot looks again once it has some."""
    budget = view.options.budget
    if budget.spent < _MOST and can_search(budget):
        return plan
    return plan._replace(wake=min(plan.wake, end_of_turn(view.pose.tick + FAR * IMPULSES)))


class _Search:
    def __init__(self, view: Observation, orders: OwnOrders, last: int) -> None:
        self._view, self._last, self._orders = view, last, orders
        # By when it could arrive, ends before nodes to follow up, the later first, and as they were found.
        self._queue: list[tuple[int, bool, int, int, int, _Node]] = []
        # The time that a node has still to go counts so many quarters more than it is.
        self._haste = 0 if view.options.hexsides else 2
        self._serials = count()
        self._followed: defaultdict[Hashable, list[Hexagon]] = defaultdict(list)
        self._links: set[Hashable] = set()
        # Those near the node that is being followed up.
        self._obstacles: list[Hexagon] = []

    def run(self, stage: Stage, start: Hex) -> Route | None:
        pose, this_turn, budget = self._view.pose, self._view.ship.this_turn, self._view.options.budget
        motion, before = Motion(pose.tick, pose.speed, pose.speed_is_set), pose.speed - this_turn.speed_change
        self._add(
            _Node(stage, motion, just(start), pose.facing, before, this_turn.steers, pose.hexes_since_turn)
        )
        # Some of the budget is left for a chaser's course if no route is found, and for the haul if one is.
        kept = _KEPT * (1 + isinstance(stage, Meeting))
        began, most_spent, blocked = budget.spent, min(budget.spent + _MOST, budget.most - kept), 0
        while self._queue and blocked < _BLOCKED:
            _, goes_on, _, _, _, node = heapq.heappop(self._queue)
            if not goes_on:
                if route := self._route(node):
                    return route
                blocked += 1
            elif budget.spent < most_spent and self._is_worth_following(node):
                self._peers(node).append(node.hexes)
                self._follow(node)
                poses, budget.steps = divmod(budget.steps, _STEPS_A_POSE)
                budget.spent += poses
                # It hurries once it has spent a third of what it may, and more with each further twelfth.
                if 12 * (budget.spent - began) > (4 + self._haste) * (most_spent - began):
                    self._hurry()
        return None

    def _hurry(self) -> None:
        """Favour the nodes that are nearer their end. A good route is better than none."""
        queue, self._queue, self._haste = self._queue, [], self._haste + 1
        for _, goes_on, _, _, arrival, node in queue:
            self._queue_up(node, arrival, is_end=not goes_on)

    def _add(self, node: _Node) -> None:
        stage, motion = node.stage, node.motion
        arrival = soonest = stage.soonest(node.hexes, motion, node.soonest, self._last)
        if soonest and (braked := stage.braked_to_turn(node.hexes, motion, node.facing, soonest)):
            hexes, motion = braked
            arrival = stage.soonest(hexes, motion, soonest, self._last)
        if arrival and isinstance(stage, Grab):
            arrival = stage.soonest_arrival(arrival, motion)
        if soonest and arrival and arrival <= self._last:
            node = node._replace(soonest=soonest)
            self._queue_up(node, arrival, is_end=self._is_far(node))

    def _queue_up(self, node: _Node, arrival: int, *, is_end: bool) -> None:
        tick, slack = node.motion.tick, self._view.options.budget.slack
        # The time after a link that is still to be made is the most underrated.
        to_go = arrival - tick + 4 * IMPULSES * isinstance(node.stage, Grab)
        rank = arrival - slack if is_end else arrival + to_go * self._haste // 4
        heapq.heappush(self._queue, (rank, not is_end, -tick, next(self._serials), arrival, node))

    def _is_far(self, node: _Node) -> bool:
        """Whether it has come about, and has so far to go that the rest can be planned later."""
        if node.depth < FAR or node.soonest - node.motion.tick < FAR * IMPULSES:
            return False
        stage, farther = node.stage, plus(node.hexes, just(STEPS[node.facing]))
        return stage.gap(farther, node.soonest) < stage.gap(node.hexes, node.soonest)

    def _peers(self, node: _Node) -> list[Hexagon]:
        """The nodes like this one that have been followed up."""
        tick, speed, is_set = node.motion
        return self._followed[
            isinstance(node.stage, Grab), tick // IMPULSES, speed, is_set, node.steers, node.facing
        ]

    def _is_worth_following(self, node: _Node) -> bool:
        peers = self._peers(node)
        is_covered = not node.motion.speed_is_set and any(covers(each, node.hexes) for each in peers)
        return len(peers) < _BREADTH and not is_covered

    def _follow(self, node: _Node) -> None:
        stage, end, speeds = node.stage, end_of_turn(node.motion.tick + 1), self._speeds(node)
        self._obstacles = stage.obstacles(node.hexes, node.motion.tick, max(speeds, default=0))
        if ticks := range(node.soonest, min(end, stage.last, self._last) + 1):
            (self._link if isinstance(stage, Grab) else self._arrive)(node, speeds, ticks)
        for speed in speeds:
            for manoeuvre in self._manoeuvres(node, speed)(end):
                for passage in self._passages(node, manoeuvre):
                    child = _after(node, speed, passage, end)
                    if self._is_worth_following(child):
                        self._add(child)

    def _speeds(self, node: _Node) -> list[int]:
        """Flat out, holding, braking, just secured, and those that brake evenly to the speed to end at."""
        stage, (tick, speed, is_set) = node.stage, node.motion
        options, turn, step = stage.options, turn_of(tick + 1), stage.options.engines.allocated
        if is_set:
            return [speed]
        if (goal := self._orders.goal(turn)) is not None:
            return [max(options.engines.next_speed(speed, goal), 0)]
        low, high = (options.engines.next_speed(speed, goal) for goal in (0, options.fastest))
        choices = [high, speed, low, step]
        # A safe link may be faster on the target's own heading than on any other.
        for heading in stage.heading, turned(stage.heading, RIGHT):
            if step and (final := stage.speeds(node.soonest, heading)):
                even = high - (high - final[-1]) % step
                choices += final[-1], even, even - step
        return [each for each in dict.fromkeys(choices) if max(low, 0) <= each <= high]

    def _manoeuvres(self, node: _Node, speed: int) -> Callable[[int], Sequence[Manoeuvre]]:
        """By a tick of the coming turn, those that strain no link, unless orders leave no choice."""
        stage, (tick, _, is_set) = node.stage, node.motion
        options, turn, since = stage.options, turn_of(tick + 1), tick % IMPULSES
        rate, in_warp = pseudo(speed, options.share), speed > options.engines.allocated
        left = max(options.hexsides - node.steers, 0)
        flown, has_steered = (FREE_TO_TURN, not left) if in_warp else (node.hexes_since_turn, node.steers > 0)
        helm = Helm(in_warp, rate, options.turn_class, flown, has_steered)
        is_bound, steers = is_set or self._orders.goal(turn) is not None, self._orders.steers.get(turn)
        # A speed that was set for the link is the search's own choice.
        is_forced = is_bound and not (is_set and node.parent)

        def through(until: int) -> Sequence[Manoeuvre]:
            if steers is None:
                return manoeuvres(node.facing, helm, left, since, since + until - tick)
            ordered, is_legal = as_ordered(node.facing, helm, left, steers, since, since + until - tick)
            return [ordered] * (is_legal or is_forced)

        if not (isinstance(stage, Haul) and stage.partners):
            return through
        before = _speed_before(node)

        def safely_through(until: int) -> Sequence[Manoeuvre]:
            safe = [
                each for each in through(until) if not stage.is_strained_by_turning(turn, before, speed, each)
            ]
            return safe or (through(until) if is_forced else ())

        return (
            safely_through
            if is_bound or not stage.is_strained_by_speed(turn, before, speed)
            else lambda _: ()
        )

    def _ends(
        self, node: _Node, speed: int, gaps: Iterable[tuple[int, int]]
    ) -> Iterator[tuple[Manoeuvre, int]]:
        """The ways to end the stage at this speed, given some ticks of the coming turn with their gaps."""
        stage, start = node.stage, node.motion.tick
        rate, through = pseudo(speed, stage.options.share), None
        least = stage.hexes_after_braking if speed < node.motion.speed else 0
        for tick, gap in gaps:
            if gap <= hexes_between(rate, start, tick):
                if through is None:
                    through = self._manoeuvres(node, speed)
                    facings = {each for each in range(len(STEPS)) if stage.may_end(tick, each, speed)}
                for each in through(tick):
                    is_ready = each.facing in facings and each.hexes >= least
                    if is_ready and stage.gap(plus(node.hexes, each.ends), tick) <= 0:
                        yield each, tick

    def _first_clear(self, node: _Node, speed: int, ends: Iterable[tuple[Manoeuvre, int]]) -> _Node | None:
        """The first of some ways to end the stage that keeps out of terrain."""
        for manoeuvre, tick in ends:
            for passage in self._passages(node, manoeuvre):
                if node.stage.gap(passage.ends, tick) <= 0:
                    return _after(node, speed, passage, tick)
        return None

    def _passages(self, node: _Node, manoeuvre: Manoeuvre) -> Iterator[Passage]:
        node.stage.options.budget.steps += len(self._obstacles) * _STEPS_AN_OBSTACLE
        return passages(node.hexes, manoeuvre, self._obstacles)

    def _arrive(self, node: _Node, speeds: list[int], ticks: range) -> None:
        stage, (part, whole) = node.stage, node.stage.options.share
        for tick in ticks:
            gap = stage.gap(node.hexes, tick)
            # The speed that covers just the hexes that are left.
            rate = -(-gap * IMPULSES // (tick - node.motion.tick))
            exact = -(-rate * whole // part) if part else 0
            for speed in [*speeds, exact] if speeds and min(speeds) < exact < max(speeds) else speeds:
                if end := self._first_clear(node, speed, self._ends(node, speed, [(tick, gap)])):
                    self._queue_up(end, tick, is_end=True)
                    return

    def _link(self, node: _Node, speeds: list[int], ticks: range) -> None:
        """On each facing, the first link leaves the most of the turn to the haul, and the last the least."""
        stage = node.stage
        assert isinstance(stage, Grab)
        links: defaultdict[tuple[int, int], list[tuple[Manoeuvre, int]]] = defaultdict(list)
        speeds = [speed for speed in speeds if stage.may_end(ticks[0], stage.heading, speed)]
        gaps = [(tick, stage.gap(node.hexes, tick)) for tick in ticks] if speeds else []
        for speed in speeds:
            for manoeuvre, tick in self._ends(node, speed, gaps):
                links[speed, manoeuvre.facing].append((manoeuvre, tick))
        firsts_and_lasts = (
            self._first_clear(node, speed, ends[::way])
            for (speed, _), ends in links.items()
            for way in (1, -1)
        )
        for end in filter(None, firsts_and_lasts):
            # Whatever way it came, the haul starts from the target's hex.
            key = end.motion, end.facing, end.steers, end.motion.speed > end.speed_before
            if key not in self._links:
                self._links.add(key)
                haul, start = stage.haul_from(end.motion.tick, end.motion.speed)
                self._add(
                    end._replace(stage=haul, hexes=just(start), soonest=0, parent=end, passage=None, depth=0)
                )

    def _route(self, end: _Node) -> Route | None:
        """Fly each stage by the rules. None if that fails."""
        pose, poses = self._view.pose, []
        for start, turns in reversed(list(_settled(end))):
            last, began = turns[-1], pose
            for node in turns:
                if (flown := self._fly(pose, node, began.tick)) is None:
                    return None
                pose = flown
            if self._is_far(last):
                is_sound = pose.has_way_out(last.stage.options_after(began.tick, pose.tick))
            else:
                # A secured ship that moves several hexes at a time may have had to turn a little early.
                hexes = plus(just(start), just(offset(began.at, pose.at)))
                is_sound = last.stage.gap(hexes, pose.tick) <= 0
            if not is_sound:
                return None
            poses.append(pose)
        first, is_far = poses[0], self._is_far(end)
        goals = _fewest_goals(self._view.options.engines, self._view.pose.speed, first.goals)
        return Route(
            goals, first.steps, first.tick, len(poses) > 1 or not is_far, end.soonest if is_far else pose.tick
        )

    def _fly(self, pose: Pose, node: _Node, began: int) -> Pose | None:
        assert node.passage
        corners = node.passage.manoeuvre.corners
        (tick, speed, _), options = node.motion, node.stage.options_after(began, pose.tick)
        if not pose.speed_is_set:
            pose = pose._replace(goals=(*pose.goals, (pose.free_turn, speed)))
        if turn_of(tick) not in self._orders.steers:
            return fly(pose, options, speed, corners, tick)
        flown = fly(pose._replace(has_steered=False), options, speed, corners, tick)
        return flown and flown._replace(steps=pose.steps)


def _speed_before(node: _Node) -> int:
    """Its speed in the turn before the one that comes next from this node."""
    return node.speed_before if node.motion.speed_is_set else node.motion.speed


def _after(node: _Node, speed: int, passage: Passage, tick: int) -> _Node:
    is_mid_turn, manoeuvre = tick % IMPULSES > 0, passage.manoeuvre
    return _Node(
        node.stage,
        Motion(tick, speed, is_mid_turn),
        passage.ends,
        manoeuvre.facing,
        _speed_before(node),
        node.steers + len(manoeuvre.corners) if is_mid_turn else 0,
        manoeuvre.hexes_since_turn(node.hexes_since_turn),
        max(node.soonest, tick),
        node,
        passage,
        node.depth + 1,
    )


def _settled(end: _Node) -> Iterator[tuple[Hex, list[_Node]]]:
    """Each stage from the last: the hex that it starts from, and its turns with their corners fixed."""
    node: _Node | None = end
    while node:
        at, turns = node.stage.best_of(node.hexes, node.soonest), []
        while node.parent and node.passage:
            manoeuvre, at = node.passage.manoeuvre.settled(node.passage.starts, at)
            turns.append(node._replace(passage=node.passage._replace(manoeuvre=manoeuvre)))
            node = node.parent
        yield at, turns[::-1]
        node = node.parent


def _fewest_goals(
    engines: Engines, start: int, speeds: Sequence[tuple[int, int]]
) -> tuple[tuple[int, int], ...]:
    """Goals that give these turns their speeds, with one goal for each run of speeding up or braking."""
    goals: list[tuple[int, int]] = []
    for n, (turn, speed) in reversed(list(enumerate(speeds))):
        if goals and engines.next_speed(speeds[n - 1][1] if n else start, goals[-1][1]) == speed:
            speed = goals.pop()[1]
        goals.append((turn, speed))
    return tuple(reversed(goals))
