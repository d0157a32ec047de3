"""The ways to steer through one turn at one speed, each with the row of hexes in which it could end.

The hex at which the ship makes its last turn is left open, so that a search can settle it afterward.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from des.flight.geometry.hexagon import Hexagon, just, row
from des.flight.geometry.hexes import LEFT, RIGHT, SIDES, STEPS, Hex, ahead, offset, turned
from des.flight.geometry.turn_modes import FREE_TO_TURN
from des.flight.geometry.warp import IMPULSES, hexes_between
from des.flight.pilots.planning.options import Options
from des.flight.pilots.planning.pose import Pose
from des.flight.rules.turning import Helm, steer_refusal
from des.flight.tables import Order

# Three hexsides one way or the other reach every heading.
_MOST_HEXSIDES = 3


class Corner(NamedTuple):
    """A turn to one side, after so many hexes of the manoeuvre."""

    hexes: int
    side: int


class Manoeuvre(NamedTuple):
    corners: tuple[Corner, ...]
    # The last corner may be put off by up to so many hexes.
    slack: int
    hexes: int
    # As it ends.
    facing: int
    # Where it ends with no corner put off, and everywhere that it could.
    end: Hex
    ends: Hexagon

    @property
    def first_facing(self) -> int:
        return turned(self.facing, -sum(side for _, side in self.corners))

    @property
    def shift(self) -> Hex:
        """How its end moves for each hex that the last corner is put off."""
        side = self.corners[-1].side if self.corners else 0
        return offset(STEPS[self.facing], STEPS[turned(self.facing, -side)])

    def settled(self, starts: Hexagon, at: Hex) -> tuple["Manoeuvre", Hex]:
        """With its last corner fixed so that it ends in this hex, and the one of `starts` that it is from."""
        (q, r), (shift_q, shift_r) = offset(self.end, at), self.shift
        reaches = zip(just((q, r)), starts, just(self.shift), strict=True)
        delay = max([0, *(reach - most for reach, most, gain in reaches if gain > 0)])
        start = q - delay * shift_q, r - delay * shift_r
        last = [Corner(hexes + delay, side) for hexes, side in self.corners[-1:]]
        return self._replace(corners=(*self.corners[:-1], *last)), start

    def with_slack(self, slack: int) -> "Manoeuvre":
        return _manoeuvre(self.first_facing, self.corners, slack, self.hexes)

    def hexes_since_turn(self, before: int) -> int:
        """As it ends, wherever its last corner is."""
        since = self.hexes - self.corners[-1].hexes - self.slack if self.corners else before + self.hexes
        return min(since, FREE_TO_TURN)


def _manoeuvre(facing: int, corners: Sequence[Corner], slack: int, hexes: int) -> Manoeuvre:
    at, flown, before = (0, 0), 0, facing
    for turns_at, side in corners:
        at, flown, before, facing = (
            ahead(at, facing, turns_at - flown),
            turns_at,
            facing,
            turned(facing, side),
        )
    end, latest = (ahead(ahead(at, before, delay), facing, hexes - flown - delay) for delay in (0, slack))
    return Manoeuvre(tuple(corners), slack, hexes, facing, end, row(end, latest))


@lru_cache(maxsize=1 << 14)
def manoeuvres(facing: int, helm: Helm, hexsides: int, since: int, until: int) -> tuple[Manoeuvre, ...]:
    """After one impulse of a turn and through another, for a ship with so many hexsides left if in warp."""
    hexes = hexes_between(helm.speed, since, until)
    found, points = [_manoeuvre(facing, (), 0, hexes)], []
    for point in _soonest_corners(helm, hexsides, since, until):
        points.append(point)
        # A secured ship turns only before a move.
        slack = max(hexes - point - (not helm.in_warp), 0)
        for side in (LEFT, RIGHT):
            found.append(_manoeuvre(facing, [Corner(each, side) for each in points], slack, hexes))
        if len(points) == _MOST_HEXSIDES:
            break
    return tuple(found)


def _soonest_corners(helm: Helm, hexsides: int, since: int, until: int) -> Iterator[int]:
    """The hexes after which it would turn, if it turned whenever it may."""
    for impulse in range(since, until):
        if helm.in_warp and not hexsides:
            return
        move = hexes_between(helm.speed, impulse, impulse + 1)
        if not steer_refusal(helm, move, 0):
            yield hexes_between(helm.speed, since, impulse)
            hexsides -= 1
            helm = helm._replace(hexes_since_turn=0, has_steered=not helm.in_warp)
        helm = helm._replace(hexes_since_turn=helm.hexes_since_turn + move)


def as_ordered(
    facing: int, helm: Helm, hexsides: int, steers: Sequence[Order], since: int, until: int
) -> tuple[Manoeuvre, bool]:
    """What the ship's own orders to steer make of those impulses, and whether all are legal at that speed."""
    corners, is_legal, flown_before = list[Corner](), True, helm.hexes_since_turn
    for order in (each for each in steers if each.steer and since < each.impulse <= until):
        hexes, after = hexes_between(helm.speed, since, order.impulse - 1), order.after or 0
        move = hexes_between(helm.speed, order.impulse - 1, order.impulse)
        if steer_refusal(helm._replace(hexes_since_turn=flown_before + hexes), move, after):
            is_legal = False
        else:
            corners.append(Corner(hexes + after, SIDES[str(order.steer)]))
            flown_before = -hexes
            helm = helm._replace(has_steered=not helm.in_warp or len(corners) >= hexsides)
    return _manoeuvre(facing, corners, 0, hexes_between(helm.speed, since, until)), is_legal


def fly(pose: Pose, options: Options, speed: int, corners: Sequence[Corner], until: int) -> Pose | None:
    """The pose at a tick of this turn. None if a corner proves illegal, or terrain is in the way."""
    turn, flown = pose.tick // IMPULSES + 1, 0
    in_warp = speed > options.engines.allocated
    for hexes, side in corners:
        run, straight = pose.run(options, speed), max(hexes - flown, 0)
        tick = run.first_past(straight - in_warp, until) or until
        before, after = run.at(tick - 1), run.at(tick)
        straight = straight if in_warp else before
        if tick <= pose.tick or not pose.may_steer(
            options, turn, speed, before, after - before, straight - before
        ):
            return None
        found = pose.after(options, run, tick, straight, side, turns_at=tick)
        if not isinstance(found, Pose):
            return None
        pose, flown = found, flown + after
    if pose.tick == until:
        return pose
    run = pose.run(options, speed)
    found = pose.after(options, run, until, run.at(until), 0)
    return found if isinstance(found, Pose) else None
