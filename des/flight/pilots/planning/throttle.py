"""Choosing speeds and a pace so as to have gone exactly so many hexes at a tick.

Between the hardest braking and the hardest acceleration every whole distance can be had, since changing
one turn's speed by 1 changes the distance by at most 1. The pilot goes flat out, and trims as late as it can.
"""

from collections.abc import Iterator
from typing import NamedTuple

from des.flight.geometry.trajectory import Stretch, Trajectory, first_true
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.pilots.planning.options import Options
from des.flight.pilots.planning.plan import Step
from des.flight.pilots.planning.pose import Pose
from des.flight.rules.pace import spread


class Trim(NamedTuple):
    """A run that goes the distance, and the goals and orders that fly it."""

    run: Trajectory
    goals: tuple[tuple[int, int], ...]
    steps: tuple[Step, ...]


class Throttle:
    """The distances open to a ship. `speeds`, where given, are those that it may have in the last turn."""

    def __init__(self, pose: Pose, options: Options) -> None:
        self._pose, self._options, self._first = pose, options, pose.free_turn
        self._found: dict[tuple[int, range], tuple[Trajectory, Trajectory]] = {}
        self._late = options.pacing and options.pacing._replace(early=False)
        # An ultrawarp drive can make any change in one turn.
        self._step = (
            max(options.fastest, pose.speed) if options.engines.ultrawarp else options.engines.allocated
        )
        self.fastest = pose.run(options, options.fastest).paced(options.pacing)
        self.slowest = pose.run(options, options.slowest).paced(self._late)

    def span(self, tick: int, speeds: range | None) -> tuple[int, int] | None:
        """The fewest and the most hexes by a tick, or None if it cannot have one of the speeds by then."""
        if speeds is None:
            return self.slowest.at(tick), self.fastest.at(tick)
        turn = turn_of(tick)
        if not speeds or self.slowest.speed(turn) > speeds[-1] or self.fastest.speed(turn) < speeds[0]:
            return None
        low, high = self._extremes(turn, speeds)
        return low.at(tick), high.at(tick)

    def _extremes(self, last: int, speeds: range) -> tuple[Trajectory, Trajectory]:
        """The shortest and the longest ways to have one of these speeds in the last turn."""
        if (last, speeds) not in self._found:
            high = _ending_at(self.fastest, self._first, last, speeds[-1], -self._step)
            self._found[last, speeds] = self._low(self.slowest, self._first, last, speeds), high
        return self._found[last, speeds]

    def trim(self, tick: int, hexes: int, speeds: range | None) -> Trim | None:
        last_turn = turn_of(tick)
        run = (self.fastest if speeds is None else self._extremes(last_turn, speeds)[1]).paced(self._late)
        if run.at(tick) > hexes:
            run = self._braked(run, tick, hexes, speeds)
        if speeds is not None and run.speed(last_turn) not in speeds:
            return None
        if not run.at(tick) <= hexes <= run._replace(pacing=self._options.pacing).at(tick):
            return None
        run = run.paced(None)
        steps: tuple[Step, ...] = ()
        if run.at(tick) != hexes:
            since = max(run.now, (last_turn - 1) * IMPULSES)
            early, late = hexes - run.at(since), run.at(last_turn * IMPULSES) - hexes
            if min(early, late) < 0:
                # A ship that was towed in this turn has more left to pace than the chart would move it.
                return None
            pace = (*spread(early, tick - since), *spread(late, -tick % IMPULSES))
            run = run._replace(paces=((last_turn, (0,) * (since % IMPULSES) + pace), *run.paces))
            steps = (Step(since + 1, "pace", pace),)
        return Trim(run, tuple(self._goals(run, last_turn)), steps)

    def _braked(self, flat_out: Trajectory, tick: int, hexes: int, speeds: range | None) -> Trajectory:
        """Keep to `flat_out` while it can, then take in each turn the top speed that does not overshoot."""
        first, last = self._first, turn_of(tick)

        def at_speed(run: Trajectory, turn: int, speed: int) -> Trajectory:
            return self._low(run.then((Stretch(turn, speed),)), turn + 1, last, speeds)

        def raised(run: Trajectory, turn: int) -> Trajectory:
            least = run.speed(turn)
            most = self._options.engines.next_speed(self._speed_before(run, turn), self._options.fastest)
            most = min(most, flat_out.speed(turn))
            too_fast = first_true(lambda speed: at_speed(run, turn, speed).at(tick) > hexes, least + 1, most)
            best = most if too_fast is None else too_fast - 1
            return run if best == least else at_speed(run, turn, best)

        def first_with_room(run: Trajectory, start: int) -> int:
            """One more speed while braking adds a hex to each turn of it to come, so it fits only late."""
            braking = next((each.turn for each in run.stretches if each.turn > start), start)
            turn = first_true(
                lambda turn: at_speed(run, turn, run.speed(turn) + 1).at(tick) <= hexes,
                start,
                min(braking, last) - 2,
            )
            return turn or max(min(braking, last) - 1, start)

        # Searched backward from the last turn, since a trim is seldom long.
        back = first_true(
            lambda n: self._low(flat_out, last - n, last, speeds).at(tick) <= hexes, 0, last - first
        )
        if back is None:
            return flat_out
        run, turn = self._low(flat_out, last - back, last, speeds), last - back
        while turn <= last and run.at(tick) != hexes:
            turn = first_with_room(run, turn)
            run, turn = raised(run, turn), turn + 1
        return run

    def _speed_before(self, run: Trajectory, turn: int) -> int:
        return run.speed(turn - 1) if turn > self._first else self._pose.speed

    def _low(self, run: Trajectory, first: int, last: int, speeds: range | None) -> Trajectory:
        """The run, braking from the turn `first` as hard as the speeds of arrival allow."""
        engines, floor = self._options.engines, self._options.slowest
        if speeds and engines.gradual_start and not engines.ultrawarp:
            # From any slower, a gradual start could not make the speed up again in time.
            floor = max(floor, min(speeds[0], engines.allocated))
        run = run.then(engines.speeds_toward(floor, first, self._speed_before(run, first)))
        return _ending_at(run, first, last, speeds[0], self._step) if speeds else run

    def _goals(self, run: Trajectory, last: int) -> Iterator[tuple[int, int]]:
        """The standing goals of speed that fly a run: for each stretch, the speed that it ends at."""
        stretches = [stretch for stretch in run.stretches if self._first <= stretch.turn <= last]
        ends = [stretch.turn - 1 for stretch in stretches[1:]] + [last]
        for (turn, speed, _), end in zip(stretches, ends, strict=False):
            goal = run.speed(end)
            if self._options.engines.next_speed(self._speed_before(run, turn), goal) != speed:
                yield turn, speed
                turn += 1
            yield turn, goal


def _ending_at(run: Trajectory, first: int, last: int, speed: int, step: int) -> Trajectory:
    """The run, until it must change speed by `step` each turn so as to reach `speed` in the last."""

    # The turns in which it is in time to leave the run, searched backward from the last.
    back = first_true(lambda n: (speed - step * n - run.speed(last - n)) * step <= 0, 0, last - first)
    turn = first if back is None else last - back + 1
    if turn > last:
        return run
    return run.then((Stretch(turn, speed - step * (last - turn), step), Stretch(last + 1, speed)))
