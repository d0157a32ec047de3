"""The earliest catch from a pose by flying straight, or by flying straight and then turning once.

Two neighbouring headings reach any hex of the wedge between them by a shortest path, so for a target in
that wedge no other course is sooner.
"""

from collections.abc import Callable
from typing import NamedTuple

from des.flight.geometry.hexes import STEPS, components, length, offset, turned
from des.flight.geometry.meeting import Condition, Line, at_least, at_most, first_tick, lines_of
from des.flight.geometry.terrain import Disc
from des.flight.geometry.trajectory import first_true
from des.flight.geometry.turn_modes import turn_mode
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.options import Options
from des.flight.pilots.planning.plan import Step
from des.flight.pilots.planning.pose import Pose
from des.flight.pilots.planning.throttle import Throttle, Trim

# How many ticks of arrival are tried.
_TRIES = 3 * IMPULSES
# How many turning points may prove illegal or unsafe before the search gives up.
_BAD_CORNERS = 12


class Approach(NamedTuple):
    """How a pilot wants to arrive."""

    within: int
    # By the turn of arrival and the heading then, the speeds that will do.
    speeds: Callable[[int, int], range] | None = None
    # Whether this range will do in that turn, where some within `within` will not.
    accepts: Callable[[int, int], bool] | None = None
    # Play may go on afterward, so it must arrive with room to keep out of solid terrain.
    flies_on: bool = False
    # It stays as far astern as will do, so as to follow a target that dodges.
    hangs_back: bool = False


class Course(NamedTuple):
    tick: int
    goals: tuple[tuple[int, int], ...]
    steps: tuple[Step, ...]
    is_soonest: bool = False


def could_enter_wedge(pose: Pose, target: Forecast, within: int, side: int) -> bool:
    """A quick test that rules out most wedges: those that the target is outside of, and is not nearing."""
    along, aside = components(offset(pose.at, target.at), pose.facing, side or -pose.first_side)
    along_rate, aside_rate = components(STEPS[target.heading], pose.facing, side or -pose.first_side)
    if not any(speed or step for _, speed, step in target.run.stretches):
        along_rate = aside_rate = 0
    return (
        (along + within >= 0 or along_rate > 0)
        and (aside + within >= abs(side) or aside_rate > 0)
        and (along + aside + within >= abs(side) or along_rate + aside_rate > 0)
        and (side != 0 or aside <= within or aside_rate < 0)
    )


class Wedge:
    """Courses of `x` hexes straight on and then `y` to one side. With side 0, `y` is 0."""

    def __init__(
        self,
        pose: Pose,
        options: Options,
        throttle: Throttle,
        target: Forecast,
        approach: Approach,
        side: int,
    ) -> None:
        self.pose, self.options, self.throttle = pose, options, throttle
        self.target, self.approach, self.side = target, approach, side
        self.heading = turned(pose.facing, side)
        self.lines = lines_of(
            offset(pose.at, target.at), target.heading, pose.facing, side or -pose.first_side
        )
        self.least_x = self._hexes_before_turning() if side else 0
        self.least_y = abs(side)
        self.obstacles: list[Disc] = []
        # The faster a secured ship may go, the fewer the hexes at which it can turn.
        self._corners_to_try = _BAD_CORNERS * (1 + options.engines.allocated // IMPULSES)

    def earliest(self, first: int, last: int) -> Course | None:
        conditions = self._conditions()
        for _ in range(_TRIES):
            tick = first_tick(conditions, first, last)
            if tick is None or self.obstacles or self._corners_to_try < 0:
                break
            lengths = self._lengths(tick)
            if isinstance(lengths, range) and (course := self._plot(tick, lengths)):
                return course
            first = tick + 1 if isinstance(lengths, range) else self._next_try(tick, lengths, last)
        return None

    def _hexes_before_turning(self) -> int:
        pose, run = self.pose, self.throttle.slowest
        turn = turn_of(pose.tick + 1)
        if run.speed(turn) > self.options.engines.allocated:
            return run.at(turn * IMPULSES) if pose.has_steered and not pose.spare_hexsides else 0
        if pose.speed_is_set and run.rate(turn) > 1:
            mode = turn_mode(self.options.turn_class, run.rate(turn))
            return max(min(mode - pose.hexes_since_turn, run.at(turn * IMPULSES)), 0)
        return 0

    def _conditions(self) -> list[Condition]:
        """What must hold at any speed of arrival, for a target `along` ahead and `aside` to the side."""
        along, aside, both = self.lines
        within, x, y, run = self.approach.within, self.least_x, self.least_y, self.target.run
        in_wedge = [
            along.minus().plus(x - within),
            aside.minus().plus(y - within),
            both.minus().plus(x + y - within),
        ]
        shortest = [both.plus(-within), along.plus(y - within), aside.plus(x - within), Line(x + y, 0)]
        longest = [both.plus(within)]
        if not self.side:
            in_wedge.append(aside.plus(-within))
            longest.append(along.plus(within))
        return [
            *(at_least(None, line, run) for line in in_wedge),
            *(at_least(self.throttle.fastest, line, run) for line in dict.fromkeys(shortest)),
            *(at_most(self.throttle.slowest, line, run) for line in dict.fromkeys(longest)),
        ]

    def _speeds(self, tick: int) -> range | None:
        return self.approach.speeds(turn_of(tick), self.heading) if self.approach.speeds else None

    def _box(self, tick: int) -> tuple[range, range, int, int]:
        """The `x` and the `y` that come within range, and the target's own."""
        gone, within = self.target.run.at(tick), self.approach.within
        along, aside = self.lines[0].after(gone), self.lines[1].after(gone)
        xs = range(max(along - within, self.least_x), along + within + 1)
        ys = range(
            max(aside - within, self.least_y), (aside + within if self.side else min(aside + within, 0)) + 1
        )
        return xs, ys, along, aside

    def _lengths(self, tick: int) -> range | str:
        """The lengths of path that arrive at this tick, or else why there is none."""
        xs, ys, along, aside = self._box(tick)
        span = self.throttle.span(tick, self._speeds(tick))
        if span is None:
            return "speed"
        shortest = max(along + aside - self.approach.within, xs.start + ys.start)
        longest = min(along + aside + self.approach.within, xs.stop + ys.stop - 2)
        if span[1] < shortest or span[0] > longest:
            return "short" if span[1] < shortest else "long"
        return range(max(shortest, span[0]), min(longest, span[1]) + 1) if xs and ys else range(0)

    def _next_try(self, tick: int, trouble: str, last: int) -> int:
        """Leap over the turns that end with the same trouble: the speed of arrival is what holds it up."""
        end = end_of_turn(tick)
        turns = first_true(
            lambda n: self._lengths(end + n * IMPULSES) != trouble, 0, (last - end) // IMPULSES + 1
        )
        if turns is None:
            return last + 1
        start = max(end + (turns - 1) * IMPULSES, tick)
        return (
            first_true(lambda tick: self._lengths(tick) != trouble, start + 1, end + turns * IMPULSES)
            or last + 1
        )

    def _plot(self, tick: int, lengths: range) -> Course | None:
        xs, ys, along, aside = self._box(tick)
        accepts, turn = self.approach.accepts, turn_of(tick)
        # Dead on the target is best, and else as near as it can get.
        choices = [_clamped(along + aside, lengths), lengths[0], lengths[-1]] if lengths else []
        for hexes in sorted(set(choices)) if self.approach.hangs_back else dict.fromkeys(choices):
            fitting = range(max(ys.start, hexes - xs[-1]), min(ys.stop, hexes - xs.start + 1))
            turns = [_clamped(aside, fitting), fitting[0], fitting[-1]]
            turns = [y for y in turns if not accepts or accepts(turn, length((along - hexes + y, aside - y)))]
            self.options.count_work()
            if turns and (trim := self.throttle.trim(tick, hexes, self._speeds(tick))):
                courses = (self._course(tick, trim, hexes - y) for y in dict.fromkeys(turns))
                if course := next(filter(None, courses), None):
                    return course
        return None

    def _course(self, tick: int, trim: Trim, x: int) -> Course | None:
        pose, options, run = self.pose, self.options, trim.run
        turns_at = run.first_past(x, tick) or 0
        turn, flown = turn_of(turns_at), run.at(turns_at - 1)
        move = run.at(turns_at) - flown
        if self.side and not pose.may_steer(options, turn, run.speed(turn), flown, move, x - flown):
            self._corners_to_try -= 1
            return None
        end = pose.after(options, run, tick, x, self.side, *trim.goals, turns_at=turns_at)
        if isinstance(end, Disc):
            self.obstacles.append(end)
            return None
        if self.approach.flies_on and not end.has_way_out(options):
            self._corners_to_try -= 1
            return None
        return Course(tick, end.goals, end.steps + trim.steps)


def _clamped(number: int, choices: range) -> int:
    return max(choices[0], min(number, choices[-1]))
