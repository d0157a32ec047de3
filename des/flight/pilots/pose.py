"""A pilot's own ship as it could be after some manoeuvres, which must keep clear of solid terrain."""

from typing import NamedTuple

from des.flight.game import Game
from des.flight.hexes import LEFT, RIGHT, Hex, turned
from des.flight.pilots.gear import Gear
from des.flight.pilots.lookout import Path
from des.flight.pilots.plan import HORIZON, Step
from des.flight.runs import Run, Stretch, ramp
from des.flight.ship import ShipState, pseudo
from des.flight.terrain import Disc
from des.flight.turning import Helm, steer_refusal
from des.flight.warp import IMPULSES, end_of_turn

# A ship that can turn at all can do so within this many ticks of wanting to.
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

    @property
    def free_turn(self) -> int:
        """The first turn whose speed the pilot may still choose."""
        return self.tick // IMPULSES + self.speed_is_set

    def mirrored(self) -> "Pose":
        """Reversing is flying forward as a ship that faces the other way would."""
        return self._replace(facing=turned(self.facing, 3), speed=-self.speed)

    def run(self, gear: Gear, goal: int) -> Run:
        turn = self.tick // IMPULSES
        present = (Stretch(turn, self.speed),) if self.speed_is_set else ()
        speeds = present + ramp(gear.engines, self.free_turn, self.speed, goal)
        paces = ((turn, self.pace),) if self.pace else ()
        return Run(self.tick, speeds, gear.share, self.hexes_this_turn, paces, None, gear.hop)

    def may_steer(self, gear: Gear, run: Run, tick: int, after: int) -> bool:
        """Whether it may turn in this tick, having flown straight until then."""
        turn, before = (tick - 1) // IMPULSES, run.at(tick - 1)
        speed, has_steered = run.speed(turn), self.has_steered and turn == self.tick // IMPULSES
        in_warp = speed > gear.engines.allocated
        helm = Helm(
            in_warp, pseudo(speed, gear.share), gear.turn_class, self.hexes_since_turn + before, has_steered
        )
        return not steer_refusal(helm, run.at(tick) - before, after)

    def flown(self, gear: Gear, goal: int, tick: int) -> "Pose | Disc":
        """The pose after flying straight until a tick, or the disc that is in the way."""
        run = self.run(gear, goal)
        return self.after(gear, run, tick, run.at(tick), 0, (self.free_turn, goal))

    def turned(self, gear: Gear, goal: int, side: int, hexes: int = 0) -> "Pose | Disc | None":
        """The pose after turning as soon as it may, once it has gone so many hexes. None if it never may."""
        run = self.run(gear, goal)
        first = run.first_past(hexes, HORIZON) if hexes else self.tick + 1
        tick = first or 0
        while first and tick < first + _PATIENCE:
            in_warp = run.speed((tick - 1) // IMPULSES) > gear.engines.allocated
            after = max(hexes - run.at(tick - 1), 0) if in_warp else 0
            if run.at(tick - 1) + after >= hexes and self.may_steer(gear, run, tick, after):
                return self.after(
                    gear, run, tick, run.at(tick - 1) + after, side, (self.free_turn, goal), turns_at=tick
                )
            tick = end_of_turn(tick) + 1 if in_warp else tick + 1
        return None

    def after(
        self,
        gear: Gear,
        run: Run,
        tick: int,
        straight: int,
        side: int,
        *goals: tuple[int, int],
        turns_at: int = 0,
    ) -> "Pose | Disc":
        """The pose at a tick of a run that goes `straight` for so many hexes, and then turns to one side."""
        path = Path(run, tick, self.at, self.facing, straight, side)
        if disc := gear.lookout.obstacle(path):
            return disc
        # The turn in which the next impulse falls, and whether it has begun.
        turn, has_begun = tick // IMPULSES, tick % IMPULSES > 0
        is_same_turn = has_begun and turn == self.tick // IMPULSES
        return Pose(
            tick=tick,
            at=path.at(tick),
            facing=turned(self.facing, side),
            speed=run.speed((tick - 1) // IMPULSES),
            speed_is_set=has_begun,
            hexes_this_turn=run.at(tick) - run.at(turn * IMPULSES) + self.hexes_this_turn * is_same_turn,
            hexes_since_turn=run.at(tick) - straight if side else self.hexes_since_turn + straight,
            has_steered=(self.has_steered and is_same_turn) or turns_at > turn * IMPULSES,
            pace=dict(run.paces).get(turn) if has_begun else None,
            goals=self.goals + goals,
            steps=(*self.steps, steer(turns_at, side, straight - run.at(turns_at - 1)))
            if side
            else self.steps,
        )

    def has_way_out(self, gear: Gear, turns: int = _TURNS_TO_ESCAPE) -> bool:
        """Whether the ship could still brake short of solid terrain, or turn away from it."""
        if not gear.has_solids:
            return True
        stopped = (self.run(gear, gear.slowest).settled() + 2) * IMPULSES
        # A ship that is being carried along is not safe merely for having stopped.
        for goal in {gear.slowest, gear.fastest} if gear.lookout.drift else {gear.slowest}:
            ways = (self.turned(gear, goal, side) for side in (LEFT, RIGHT) if turns)
            if isinstance(self.flown(gear, goal, stopped), Pose) or any(
                isinstance(way, Pose) and way.has_way_out(gear, turns - 1) for way in ways
            ):
                return True
        return False


def steer(tick: int, side: int, after: int = 0) -> Step:
    return Step(tick, {"steer": "left" if side == LEFT else "right", "after": after})


def spread(hexes: int, impulses: int) -> list[int]:
    """Hexes shared as evenly as they can be among some impulses."""
    return [(n + 1) * hexes // impulses - n * hexes // impulses for n in range(impulses)]


def pose_of(game: Game, ship: ShipState, *, speed_is_set: bool, may_steer: bool) -> Pose:
    turn = ship.this_turn
    has_steered = bool(turn.steered) or not may_steer
    return Pose(
        game.clock.tick,
        ship.at,
        ship.facing,
        ship.speed,
        speed_is_set,
        turn.hexes,
        ship.hexes_since_turn,
        has_steered,
        turn.pace,
    )
