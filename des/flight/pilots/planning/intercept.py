"""The search for the earliest course to a target: some turns to come about or round terrain, then a wedge."""

import heapq
from itertools import count, product
from typing import NamedTuple

from des.core import limits
from des.flight.geometry.hexes import (
    FACINGS,
    LEFT,
    RIGHT,
    bearing,
    components,
    distance,
    hexsides_between,
    offset,
)
from des.flight.geometry.meeting import first_tick, in_reach
from des.flight.geometry.terrain import Disc
from des.flight.geometry.trajectory import first_true
from des.flight.geometry.turn_modes import TURN_MODES
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.options import Options
from des.flight.pilots.planning.plan import HORIZON, Step
from des.flight.pilots.planning.pose import Pose
from des.flight.pilots.planning.throttle import Throttle
from des.flight.pilots.planning.wedge import Approach, Course, Wedge, could_enter_wedge
from des.flight.rules.activities import DISPLACEMENT

_LAST_TURN = limits.TURNS + 1
_HEXSIDES_TO_COME_ABOUT = 5
_HEXSIDES_TO_CIRCLE = 18
# The top speed at which every class has a turn mode of 1.
_CRAWL = min(speeds[0] for speeds in TURN_MODES.values())
# Budgets for the search round terrain. They are counts, so every machine flies the same course.
_POSES = 400
_POSES_AFTER_A_FIND = 25
_OBSTACLES = 6
# Among obstacles, how much more a hex still to go counts than one flown.
_GREED = 3


def soonest(pose: Pose, options: Options, target: Forecast, within: int, last: int = HORIZON) -> int | None:
    """No course from this pose is within range before this tick."""
    fastest = pose.run(options, options.fastest).paced(options.pacing)
    conditions = in_reach(fastest, offset(pose.at, target.at), target.heading, target.run, within)
    return first_tick(conditions, pose.tick + 1, last)


def intercept(
    pose: Pose, options: Options, target: Forecast, approach: Approach, *, displaces: bool = False
) -> Course | None:
    course = _Search(options, target, approach).run(pose)
    if options.slowest < options.fastest:
        if not (course or options.budget.is_used_up):
            course = _at_a_crawl(pose, options, target, approach)
        # No ship backs faster than it could fly forward, unless its pilot is holding it back.
        is_unbeatable = course and course.is_soonest and options.fastest >= options.engines.allocated
        for manoeuvre in [_in_reverse] * (not is_unbeatable) + [_by_displacing] * displaces:
            last = course.tick - 1 if course else HORIZON
            course = manoeuvre(pose, options, target, approach, last) or course
    return course


def _straight(pose: Pose, options: Options, target: Forecast, approach: Approach, last: int) -> Course | None:
    return Wedge(pose, options, Throttle(pose, options), target, approach, 0).earliest(pose.tick + 1, last)


def _at_a_crawl(pose: Pose, options: Options, target: Forecast, approach: Approach) -> Course | None:
    """A target at rest can lie inside the ship's turning circle at any but the lowest speeds."""
    if target.run.speed(target.run.settled()) or distance(pose.at, target.at) > IMPULSES:
        return None
    part, whole = options.share
    crawl = min(-(-_CRAWL * whole // part), options.fastest) if part else 0
    return _Search(options._replace(fastest=crawl), target, approach).run(pose)


def _in_reverse(
    pose: Pose, options: Options, target: Forecast, approach: Approach, last: int
) -> Course | None:
    """Brake, and back straight onto a target that is astern."""
    allocated, braking = options.engines.allocated, pose.run(options, 0)
    if approach.flies_on or not allocated:
        return None
    start: Pose | Disc = pose
    if pose.speed_is_set or (pose.speed > allocated and not options.engines.ultrawarp):
        turn = first_true(lambda turn: braking.speed(turn) <= allocated, turn_of(pose.tick + 1), _LAST_TURN)
        start = pose.flown(options, 0, (turn or _LAST_TURN) * IMPULSES)
    if isinstance(start, Disc) or start.tick >= last:
        return None
    mirror = start.mirrored()._replace(goals=())
    course = _straight(mirror, options._replace(fastest=allocated, pacing=None), target, approach, last)
    return course and course._replace(goals=start.goals + tuple((turn, -goal) for turn, goal in course.goals))


def _by_displacing(
    pose: Pose, options: Options, target: Forecast, approach: Approach, last: int
) -> Course | None:
    """Straight on, with a displacement at the start of every turn."""
    if options.has_solids:
        return None
    course = _straight(pose, options._replace(displacement=DISPLACEMENT, pacing=None), target, approach, last)
    ticks = range(end_of_turn(pose.tick) + 1, course.tick + 1 if course else 0, IMPULSES)
    return course and course._replace(
        steps=tuple(Step(tick, "displace", FACINGS[pose.facing]) for tick in ticks)
    )


class _Node(NamedTuple):
    # A guess at the tick of a catch from here. The lowest is tried first.
    estimate: int
    # Breaks ties in the order found, so that poses are never compared.
    serial: int
    pose: Pose
    # How it is coming about: the side, the goal of speed, and the hexsides so far.
    side: int = 0
    goal: int = 0
    hexsides: int = 0


class _Search:
    def __init__(self, options: Options, target: Forecast, approach: Approach) -> None:
        self.options, self.target, self.approach = options, target, approach
        self.best: Course | None = None
        self.obstacles: list[Disc] = []
        # Secured and at no more than a hex an impulse, a ship can turn often and at any hex.
        self.agile_speed = max(min(options.engines.allocated, IMPULSES, options.fastest), options.slowest)
        self._nodes: list[_Node] = []
        self._serials = count()
        self._stretches: set[tuple[int, int, int, int]] = set()

    def run(self, start: Pose) -> Course | None:
        bound = soonest(start, self.options, self.target, self.approach.within)
        if bound is None:
            return None
        self._try(start, bound)
        if self.best and self._is_good_enough(start, self.best, bound):
            return self.best._replace(is_soonest=self.best.tick == bound)
        self._branch(_Node(0, 0, start))
        self._brake_first(start)
        left, tried, budget = _POSES, 0, self.options.budget
        while (
            self._nodes and left > 0 and tried < budget.limit and not (self.best and self.best.tick == bound)
        ):
            node = heapq.heappop(self._nodes)
            if first := soonest(node.pose, self.options, self.target, self.approach.within, self._last):
                self._try(node.pose, first)
                self._branch(node)
                self.options.count_work()
                tried += 1
                left = (min(left, _POSES_AFTER_A_FIND) if self.best and self.obstacles else left) - 1
        budget.spent += 0 if self.best or self.options.has_solids else tried
        return self.best

    @property
    def _last(self) -> int:
        return self.best.tick - 1 if self.best else HORIZON

    def _is_good_enough(self, start: Pose, course: Course, bound: int) -> bool:
        """Whether it meets the bound, or is within a turn of what the speed of arrival allows."""
        speeds, tick = self.approach.speeds, course.tick - IMPULSES
        if course.tick == bound or not speeds:
            return course.tick == bound
        if tick <= start.tick:
            return True
        span = Throttle(start, self.options).span(tick, speeds(turn_of(tick), self.target.heading))
        gap = distance(start.at, self.target.position(tick)) - self.approach.within
        return span is not None and span[1] < gap

    def _try(self, pose: Pose, first: int) -> None:
        sides = [
            side
            for side in (0, pose.first_side, -pose.first_side)
            if could_enter_wedge(pose, self.target, self.approach.within, side)
        ]
        choices = [self.options]
        if self.options.engines.allocated > IMPULSES and self.agile_speed < self.options.fastest:
            # Secured at over a hex an impulse, a ship can miss the one hex at which it should turn.
            choices.append(self.options._replace(fastest=self.agile_speed))
        for options in choices if sides else ():
            throttle = Throttle(pose, options)
            for side in sides:
                wedge = Wedge(pose, options, throttle, self.target, self.approach, side)
                self.best = wedge.earliest(first, self._last) or self.best
                for disc in wedge.obstacles:
                    self._add(disc)
                if self.best and self.best.tick == first:
                    return

    def _brake_first(self, start: Pose) -> None:
        """A ship that is too fast to turn onto a slow target can fly past it, and come back."""
        braking = start.run(self.options, self.agile_speed)
        if braking.speed(turn_of(start.tick + 1)) > self.agile_speed:
            self._add(start.flown(self.options, self.agile_speed, (braking.settled() - 1) * IMPULSES))

    def _branch(self, node: _Node) -> None:
        """A ship comes about one way, and rounds terrain, at one goal of speed."""
        pose = node.pose
        goals = [node.goal] if node.side else [self.options.fastest, self.agile_speed, self.options.slowest]
        for side, goal in product((pose.first_side, -pose.first_side), dict.fromkeys(goals)):
            corners = self._corners(pose, side) if self.obstacles else set()
            if node.side in (0, side) and node.hexsides < _HEXSIDES_TO_COME_ABOUT:
                corners.discard(0)
                hexsides = node.hexsides if self._is_circling(node) else node.hexsides + 1
                self._add(pose.turned(self.options, goal, side), side, goal, hexsides)
            elif self.obstacles and self._side_of_target(pose) == side:
                corners.add(0)
            for hexes in sorted(corners):
                # A turn round terrain ends the coming about.
                self._add(pose.turned(self.options, goal, side, hexes), side, goal, _HEXSIDES_TO_COME_ABOUT)

    def _is_circling(self, node: _Node) -> bool:
        """In open space, a ship that is shedding speed may go round and round until it has."""
        is_slowing = node.goal == self.agile_speed < node.pose.speed
        return is_slowing and not self.obstacles and 0 < len(node.pose.steps) < _HEXSIDES_TO_CIRCLE

    def _side_of_target(self, pose: Pose) -> int:
        hexsides = hexsides_between(pose.facing, bearing(offset(pose.at, self.target.position(pose.tick))))
        return -pose.first_side if hexsides == 3 else max(LEFT, min(hexsides, RIGHT))

    def _corners(self, pose: Pose, side: int) -> set[int]:
        """How far to fly before turning, so that the new heading just clears an obstacle."""
        nearest = sorted(self.obstacles, key=lambda disc: distance(pose.at, disc.centre) - disc.radius)
        corners = set()
        for disc in nearest[:_OBSTACLES]:
            along, aside = components(offset(pose.at, disc.centre), pose.facing, side)
            if aside >= -disc.radius and along >= -disc.radius - IMPULSES:
                corners |= {max(along - disc.radius - 1, 0), max(along + disc.radius + 1, 0)}
        return corners

    def _add(self, found: Pose | Disc | None, side: int = 0, goal: int = 0, hexsides: int = 0) -> None:
        if isinstance(found, Disc):
            if found not in self.obstacles:
                self.obstacles.append(found)
        elif found and found.tick < self._last and self._is_new(found, goal):
            # Among obstacles, the poses nearest the target are tried first.
            estimate = found.tick
            if self.obstacles:
                gap = distance(found.at, self.target.position(found.tick))
                rate = max(found.run(self.options, self.options.fastest).rate(found.free_turn + 2), 1)
                estimate += _GREED * gap * IMPULSES // rate
            heapq.heappush(self._nodes, _Node(estimate, next(self._serials), found, side, goal, hexsides))

    def _is_new(self, pose: Pose, goal: int) -> bool:
        """Among obstacles, one pose on each open stretch of a line is enough."""
        if not self.obstacles:
            return True
        _, line = components(pose.at, pose.facing, RIGHT)
        stretch = (pose.facing, line, len(self.options.lookout.solids.spans(pose.at, pose.facing)), goal)
        is_new = stretch not in self._stretches
        self._stretches.add(stretch)
        return is_new
