"""Choosing speeds and a pace so as to have gone exactly so many hexes at a tick.

Between the hardest braking and the hardest acceleration every whole distance can be had, since changing
one turn's speed by 1 changes the distance by at most 1. The pilot goes flat out, and trims as late as it can.
"""

from collections.abc import Iterator
from typing import NamedTuple

from des.flight.pilots.gear import Gear
from des.flight.pilots.plan import Step
from des.flight.pilots.pose import Pose, spread
from des.flight.runs import Run, Stretch, first_true, ramp
from des.flight.warp import IMPULSES


class Trim(NamedTuple):
    """A run that goes the distance, and the goals and orders that fly it."""

    run: Run
    goals: tuple[tuple[int, int], ...]
    steps: tuple[Step, ...]


class Throttle:
    """The distances open to a ship. `speeds`, where given, are those that it may have in the last turn."""

    def __init__(self, pose: Pose, gear: Gear) -> None:
        self._pose, self._gear = pose, gear
        self._late = gear.pacing and gear.pacing._replace(early=False)
        # An ultrawarp drive can make any change in one turn.
        self._step = max(gear.fastest, pose.speed) if gear.engines.ultrawarp else gear.engines.allocated
        self.fastest = pose.run(gear, gear.fastest)._replace(pacing=gear.pacing)
        self.slowest = pose.run(gear, gear.slowest)._replace(pacing=self._late)

    def span(self, tick: int, speeds: range | None) -> tuple[int, int] | None:
        """The fewest and the most hexes by a tick, or None if it cannot have one of the speeds by then."""
        if speeds is None:
            return self.slowest.at(tick), self.fastest.at(tick)
        turn = (tick - 1) // IMPULSES
        if not speeds or self.slowest.speed(turn) > speeds[-1] or self.fastest.speed(turn) < speeds[0]:
            return None
        return self._low(self.slowest, self._pose.free_turn, turn, speeds).at(tick), self._high(
            turn, speeds
        ).at(tick)

    def trim(self, tick: int, hexes: int, speeds: range | None) -> Trim | None:
        last_turn = (tick - 1) // IMPULSES
        run = self._high(last_turn, speeds)._replace(pacing=self._late)
        if run.at(tick) > hexes:
            run = self._braked(run, tick, hexes, speeds)
        if speeds is not None and run.speed(last_turn) not in speeds:
            return None
        if not run.at(tick) <= hexes <= run._replace(pacing=self._gear.pacing).at(tick):
            return None
        run = run._replace(pacing=None)
        steps: tuple[Step, ...] = ()
        if run.at(tick) != hexes:
            since = max(run.now, last_turn * IMPULSES)
            early, late = hexes - run.at(since), run.at((last_turn + 1) * IMPULSES) - hexes
            pace = (*spread(early, tick - since), *spread(late, -tick % IMPULSES))
            run = run._replace(paces=((last_turn, (0,) * (since % IMPULSES) + pace), *run.paces))
            steps = (Step(since + 1, {"pace": pace}),)
        return Trim(run, tuple(self._goals(run, last_turn)), steps)

    def _braked(self, flat_out: Run, tick: int, hexes: int, speeds: range | None) -> Run:
        """Keep to `flat_out` while it can, then take in each turn the top speed that does not overshoot."""
        first, last = self._pose.free_turn, (tick - 1) // IMPULSES

        def raised(run: Run, turn: int) -> Run:
            def at_speed(speed: int) -> Run:
                return self._low(run.then((Stretch(turn, speed),)), turn + 1, last, speeds)

            least = run.speed(turn)
            most = self._gear.engines.next_speed(self._speed_before(run, turn), self._gear.fastest)
            most = min(most, flat_out.speed(turn))
            too_fast = first_true(lambda speed: at_speed(speed).at(tick) > hexes, least + 1, most)
            best = most if too_fast is None else too_fast - 1
            return run if best == least else at_speed(best)

        # Searched backward from the last turn, since a trim is seldom long.
        back = first_true(
            lambda n: self._low(flat_out, last - n, last, speeds).at(tick) <= hexes, 0, last - first
        )
        if back is None:
            return flat_out
        run = self._low(flat_out, last - back, last, speeds)
        for turn in range(last - back, last + 1):
            if run.at(tick) == hexes:
                break
            run = raised(run, turn)
        return run

    def _speed_before(self, run: Run, turn: int) -> int:
        return run.speed(turn - 1) if turn > self._pose.free_turn else self._pose.speed

    def _high(self, last: int, speeds: range | None) -> Run:
        if speeds is None:
            return self.fastest
        return _ending_at(self.fastest, self._pose.free_turn, last, speeds[-1], -self._step)

    def _low(self, run: Run, first: int, last: int, speeds: range | None) -> Run:
        """The run, braking from the turn `first` as hard as the speeds of arrival allow."""
        engines, floor = self._gear.engines, self._gear.slowest
        if speeds and engines.gradual_start and not engines.ultrawarp:
            # From any slower, a gradual start could not make the speed up again in time.
            floor = max(floor, min(speeds[0], engines.allocated))
        run = run.then(ramp(engines, first, self._speed_before(run, first), floor))
        return _ending_at(run, first, last, speeds[0], self._step) if speeds else run

    def _goals(self, run: Run, last: int) -> Iterator[tuple[int, int]]:
        """The standing goals of speed that fly a run: for each stretch, the speed that it ends at."""
        stretches = [stretch for stretch in run.stretches if self._pose.free_turn <= stretch.turn <= last]
        ends = [stretch.turn - 1 for stretch in stretches[1:]] + [last]
        for (turn, speed, _), end in zip(stretches, ends, strict=False):
            goal = run.speed(end)
            if self._gear.engines.next_speed(self._speed_before(run, turn), goal) != speed:
                yield turn, speed
                turn += 1
            yield turn, goal


def _ending_at(run: Run, first: int, last: int, speed: int, step: int) -> Run:
    """The run, until it must change speed by `step` each turn so as to reach `speed` in the last."""

    def needed(turn: int) -> int:
        return speed - step * (last - turn)

    # The turns in which it is in time to leave the run, searched backward from the last.
    back = first_true(lambda n: (needed(last - n) - run.speed(last - n)) * step <= 0, 0, last - first)
    turn = first if back is None else last - back + 1
    if turn > last:
        return run
    return run.then((Stretch(turn, needed(turn), step), Stretch(last + 1, speed)))
