"""The search for the earliest course to a quarry: some turns to come about or round terrain, then a wedge."""

import heapq
from collections.abc import Iterator
from itertools import count

from des.core import limits
from des.flight.activities import DISPLACEMENT
from des.flight.hexes import FACINGS, LEFT, RIGHT, components, distance, offset
from des.flight.pilots.forecast import Quarry
from des.flight.pilots.plan import Step
from des.flight.pilots.pose import Gear, Pose
from des.flight.pilots.throttle import Throttle
from des.flight.pilots.wedge import Approach, Course, Wedge
from des.flight.race import first_tick, in_reach
from des.flight.terrain import Disc
from des.flight.warp import IMPULSES, end_of_turn

HORIZON = limits.TURNS * IMPULSES
_TURNS_TO_COME_ABOUT = 5
# Budgets for the search round terrain. They are counts, so every machine flies the same course.
_POSES = 400
_POSES_AFTER_A_FIND = 25
_OBSTACLES = 4


def soonest(pose: Pose, gear: Gear, quarry: Quarry, within: int, last: int = HORIZON) -> int | None:
    """No course from this pose is within range before this tick."""
    fastest = pose.run(gear, gear.fastest)._replace(pacing=gear.pacing)
    conditions = in_reach(fastest, offset(pose.at, quarry.at), quarry.heading, quarry.run, within)
    return first_tick(conditions, pose.tick + 1, last)


def intercept(
    pose: Pose, gear: Gear, quarry: Quarry, approach: Approach, *, displaces: bool = False
) -> Course | None:
    course = _Search(gear, quarry, approach).run(pose)
    if displaces and not gear.solids.discs:
        return _by_displacing(pose, gear, quarry, approach, course.tick - 1 if course else HORIZON) or course
    return course


def _by_displacing(pose: Pose, gear: Gear, quarry: Quarry, approach: Approach, last: int) -> Course | None:
    """Straight on, with a displacement at the start of every turn."""
    gear = gear._replace(hop=DISPLACEMENT, pacing=None)
    course = Wedge(pose, gear, Throttle(pose, gear), quarry, approach, 0).earliest(pose.tick + 1, last)
    if course is None:
        return None
    ticks = range(end_of_turn(pose.tick) + 1, course.tick + 1, IMPULSES)
    return course._replace(steps=tuple(Step(tick, {"displace": FACINGS[pose.facing]}) for tick in ticks))


class _Search:
    def __init__(self, gear: Gear, quarry: Quarry, approach: Approach) -> None:
        self.gear, self.quarry, self.approach = gear, quarry, approach
        self.best: Course | None = None
        self.obstacles: list[Disc] = []
        # Flat out, secured so as to turn quickly, and braking.
        nimble = max(min(gear.engines.allocated, IMPULSES, gear.fastest), gear.slowest)
        self.goals = tuple(dict.fromkeys((gear.fastest, nimble, gear.slowest)))
        self.nimble = nimble

    def run(self, start: Pose) -> Course | None:
        bound = soonest(start, self.gear, self.quarry, self.approach.within)
        if bound is None:
            return None
        self._try(start, bound)
        if self.best and self._is_good_enough(start, self.best, bound):
            return self.best
        order = count()
        poses = [
            (self._promise(pose), next(order), pose, *how) for pose, how in self._next_poses(start, None)
        ]
        heapq.heapify(poses)
        budget = _POSES
        while poses and budget > 0 and not (self.best and self.best.tick == bound):
            _, _, pose, side, goal = heapq.heappop(poses)
            budget = min(budget, _POSES_AFTER_A_FIND) - 1 if self.best else budget - 1
            if first := soonest(pose, self.gear, self.quarry, self.approach.within, self._last):
                self._try(pose, first)
                for child, how in self._next_poses(pose, (side, goal)):
                    heapq.heappush(poses, (self._promise(child), next(order), child, *how))
        return self.best

    @property
    def _last(self) -> int:
        return self.best.tick - 1 if self.best else HORIZON

    def _is_good_enough(self, start: Pose, course: Course, bound: int) -> bool:
        """Whether turning first could not be sooner: it meets the bound, or only its braking keeps it from that."""
        if course.tick == bound or not self.approach.speeds:
            return course.tick == bound
        span = Throttle(start, self.gear).span(
            course.tick - IMPULSES, self._widest_speeds(course.tick - IMPULSES)
        )
        gap = distance(start.at, self.quarry.position(course.tick - IMPULSES)) - self.approach.within
        return course.tick <= start.tick + IMPULSES or (span is not None and span[1] < gap)

    def _widest_speeds(self, tick: int) -> range | None:
        return (
            self.approach.speeds((tick - 1) // IMPULSES, self.quarry.heading)
            if self.approach.speeds
            else None
        )

    def _try(self, pose: Pose, first: int) -> None:
        gears = [self.gear]
        if self.gear.engines.allocated > IMPULSES and self.nimble < self.gear.fastest:
            # Secured at over a hex an impulse, a ship can miss the one hex at which it should turn.
            gears.append(self.gear._replace(fastest=self.nimble))
        for gear in gears:
            throttle = Throttle(pose, gear)
            for side in (0, LEFT, RIGHT):
                wedge = Wedge(pose, gear, throttle, self.quarry, self.approach, side)
                self.best = wedge.earliest(first, self._last) or self.best
                for disc in wedge.obstacles:
                    self._note(disc)
                if self.best and self.best.tick == first:
                    return

    def _note(self, disc: Disc) -> None:
        if disc not in self.obstacles:
            self.obstacles.append(disc)

    def _next_poses(
        self, pose: Pose, came_by: tuple[int, int] | None
    ) -> Iterator[tuple[Pose, tuple[int, int]]]:
        """In open space a ship comes about one way at one goal of speed. Terrain calls for any turn."""
        if came_by and not self.obstacles:
            choices = [came_by] if len(pose.steps) < _TURNS_TO_COME_ABOUT else []
        else:
            choices = [(side, goal) for goal in self.goals for side in (LEFT, RIGHT)]
        for side, goal in choices:
            for hexes in self._corners(pose, side):
                child = pose.turned(self.gear, goal, side, hexes)
                if isinstance(child, Disc):
                    self._note(child)
                elif child and child.tick < self._last:
                    yield child, (side, goal)

    def _corners(self, pose: Pose, side: int) -> list[int]:
        """How far to fly before turning: not at all, or so that the new heading just clears an obstacle."""
        corners = {0}
        for disc in sorted(self.obstacles, key=lambda disc: distance(pose.at, disc.centre) - disc.radius)[
            :_OBSTACLES
        ]:
            along, _ = components(offset(pose.at, disc.centre), pose.facing, side)
            corners |= {max(along - disc.radius - 1, 0), max(along + disc.radius + 1, 0)}
        return sorted(corners)

    def _promise(self, pose: Pose) -> int:
        """A guess at when a pose could catch, to try the likely ones first."""
        gap = distance(pose.at, self.quarry.position(pose.tick))
        rate = max(pose.run(self.gear, self.gear.fastest).rate(pose.free_turn + 2), 1)
        return pose.tick + gap * IMPULSES // rate + len(pose.steps) * IMPULSES // 2
