"""A pilot's own ship as it could be after some manoeuvres, which must keep clear of solid terrain."""

from typing import NamedTuple

from des.flight.geometry.hexes import LEFT, RIGHT, Hex, turned
from des.flight.geometry.terrain import Disc
from des.flight.geometry.trajectory import Stretch, Trajectory
from des.flight.geometry.warp import IMPULSES, pseudo, turn_of
from des.flight.pilots.planning.lookout import Path
from des.flight.pilots.planning.options import Options
from des.flight.pilots.planning.plan import HORIZON, Step
from des.flight.rules.turning import Helm, steer_refusal
from des.flight.state import ShipState

# A ship that can turn at all can do so within this many ticks.
_PATIENCE = 4 * IMPULSES
_TURNS_TO_ESCAPE = 2


class Pose(NamedTuple):
    """The ship at the end of a tick, and the plan that brought it there."""

    tick: int
    at: Hex
    facing: int
    speed: int
    # If not, a turn is about to start and `speed` is that of the one before.
    speed_is_set: bool
    hexes_this_turn: int
    hexes_since_turn: int
    has_steered: bool
    pace: tuple[int, ...] | None = None
    goals: tuple[tuple[int, int], ...] = ()
    steps: tuple[Step, ...] = ()
    # Once it has steered, how many more hexsides it may turn in warp in this turn.
    spare_hexsides: int = 0
    # Of two turns that are as good, it makes the one to this side.
    first_side: int = LEFT

    @property
    def free_turn(self) -> int:
        """The first turn whose speed the pilot may still choose."""
        return turn_of(self.tick + 1) + self.speed_is_set

    def mirrored(self) -> "Pose":
        """Reversing is flying forward as a ship that faces the other way would."""
        return self._replace(facing=turned(self.facing, 3), speed=-self.speed)

    def run(self, options: Options, goal: int) -> Trajectory:
        turn = turn_of(self.tick + 1)
        present = (Stretch(turn, self.speed),) if self.speed_is_set else ()
        speeds = present + options.engines.speeds_toward(goal, self.free_turn, self.speed)
        paces = ((turn, self.pace),) if self.pace else ()
        return Trajectory(
            self.tick, speeds, options.share, self.hexes_this_turn, paces, None, options.displacement
        )

    def may_steer(self, options: Options, turn: int, speed: int, flown: int, move: int, after: int) -> bool:
        """Whether it may turn `after` some hexes of a move, having flown straight for so many until then."""
        has_steered = self.has_steered and turn == turn_of(self.tick + 1)
        in_warp, rate = speed > options.engines.allocated, pseudo(speed, options.share)
        if in_warp:
            has_steered = not (self.spare_hexsides if has_steered else options.hexsides)
        helm = Helm(in_warp, rate, options.turn_class, self.hexes_since_turn + flown, has_steered)
        return not steer_refusal(helm, move, after)

    def flown(self, options: Options, goal: int, tick: int) -> "Pose | Disc":
        """The pose after flying straight until a tick, or the disc that is in the way."""
        run = self.run(options, goal)
        return self.after(options, run, tick, run.at(tick), 0, (self.free_turn, goal))

    def turned(self, options: Options, goal: int, side: int, hexes: int = 0) -> "Pose | Disc | None":
        """The pose after turning as soon as it may, once it has gone so many hexes. None if it never may."""
        run = self.run(options, goal)
        first = run.first_past(hexes, HORIZON) if hexes else self.tick + 1
        if first is None:
            return None
        tick, flown = first, run.at(first - 1)
        while tick < first + _PATIENCE:
            turn, next_flown = turn_of(tick), run.at(tick)
            speed = run.speed(turn)
            in_warp = speed > options.engines.allocated
            after = max(hexes - flown, 0) if in_warp else 0
            if flown + after >= hexes and self.may_steer(
                options, turn, speed, flown, next_flown - flown, after
            ):
                return self.after(
                    options, run, tick, flown + after, side, (self.free_turn, goal), turns_at=tick
                )
            if in_warp or not (speed or options.displacement):
                # Nothing that bears on turning will change before the next turn.
                tick, flown = turn * IMPULSES + 1, run.at(turn * IMPULSES)
            else:
                tick, flown = tick + 1, next_flown
        return None

    def after(
        self,
        options: Options,
        run: Trajectory,
        tick: int,
        straight: int,
        side: int,
        *goals: tuple[int, int],
        turns_at: int = 0,
    ) -> "Pose | Disc":
        """The pose at a tick of a run that goes `straight` for so many hexes, and then turns to one side."""
        path = Path(run, tick, self.at, self.facing, straight, side)
        if disc := options.lookout.obstacle(path, options.count_work):
            return disc
        # The turn in which the next impulse falls, and whether it has begun.
        turn, has_begun = turn_of(tick + 1), tick % IMPULSES > 0
        turn_began, flown = (turn - 1) * IMPULSES, run.at(tick)
        is_same_turn = has_begun and turn == turn_of(self.tick + 1)
        had_steered, steers = self.has_steered and is_same_turn, turns_at > turn_began
        hexsides = self.spare_hexsides if had_steered else options.hexsides * steers
        return Pose(
            tick=tick,
            at=path.at(tick),
            facing=turned(self.facing, side),
            speed=run.speed(turn_of(tick)),
            speed_is_set=has_begun,
            hexes_this_turn=flown - run.at(turn_began) + self.hexes_this_turn * is_same_turn,
            hexes_since_turn=flown - straight if side else self.hexes_since_turn + straight,
            has_steered=had_steered or steers,
            spare_hexsides=max(hexsides - steers, 0),
            first_side=self.first_side,
            pace=dict(run.paces).get(turn) if has_begun else None,
            goals=self.goals + goals,
            steps=(*self.steps, steer(turns_at, side, straight - run.at(turns_at - 1)))
            if side
            else self.steps,
        )

    def has_way_out(self, options: Options, turns: int = _TURNS_TO_ESCAPE) -> bool:
        """Whether the ship could still brake short of solid terrain, or turn away from it."""
        if not options.has_solids:
            return True
        stopped = (self.run(options, options.slowest).settled() + 1) * IMPULSES
        # A ship that is being carried along is not safe merely for having stopped.
        for goal in {options.slowest, options.fastest} if options.lookout.drift else {options.slowest}:
            ways = (self.turned(options, goal, side) for side in (LEFT, RIGHT) if turns)
            if isinstance(self.flown(options, goal, stopped), Pose) or any(
                isinstance(way, Pose) and way.has_way_out(options, turns - 1) for way in ways
            ):
                return True
        return False


def steer(tick: int, side: int, after: int = 0) -> Step:
    return Step(tick, "steer", "left" if side == LEFT else "right", after)


def pose_of(ship: ShipState, now: int, *, speed_is_set: bool, may_steer: bool) -> Pose:
    turn = ship.this_turn
    has_steered = bool(turn.steered) or not may_steer
    return Pose(
        now,
        ship.at,
        ship.facing,
        ship.speed,
        speed_is_set,
        turn.hexes,
        ship.hexes_since_turn,
        has_steered,
        turn.pace,
        spare_hexsides=ship.hexsides_left if turn.steered and may_steer else 0,
    )
