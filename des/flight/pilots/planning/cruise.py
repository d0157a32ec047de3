"""Flying with no catch in view: come round to a heading, and keep out of solid terrain."""

from des.flight.geometry.hexes import LEFT, RIGHT, hexsides_between
from des.flight.geometry.terrain import Disc
from des.flight.geometry.warp import end_of_turn
from des.flight.pilots.planning.options import Options
from des.flight.pilots.planning.plan import NO_TICK, Plan, Step
from des.flight.pilots.planning.pose import Pose


def cruise(pose: Pose, options: Options, heading: int, goal: int) -> Plan:
    """One turn's plan. It sleeps on if the ship is on its heading with nothing ahead."""
    hexsides = hexsides_between(pose.facing, heading)
    if hexsides and not options.hexsides:
        # It can turn only out of warp.
        goal = options.secured().fastest
    if hexsides == 3:
        hexsides *= -pose.first_side
    if not hexsides and options.lookout.is_clear_ahead(pose.at, pose.facing):
        return Plan(((pose.free_turn, goal),), wake=NO_TICK)
    end = end_of_turn(pose.tick + 1)
    toward = LEFT if hexsides < 0 else RIGHT if hexsides else -pose.first_side
    turns = dict.fromkeys((hexsides, *range(hexsides, 0, -toward), 0, toward, -toward))
    for speed in dict.fromkeys((goal, options.slowest)):
        for turn in turns:
            if (flown := _fly_turn(pose, options, speed, turn, end)) and flown.has_way_out(options):
                return Plan(((pose.free_turn, speed),), flown.steps, end)
    return _last_resort(pose, options, end)


def _fly_turn(pose: Pose, options: Options, goal: int, hexsides: int, end: int) -> Pose | None:
    """The pose at the end of this turn, having turned as much of so many hexsides as it may."""
    for _ in range(abs(hexsides)):
        turned = pose.turned(options, goal, LEFT if hexsides < 0 else RIGHT)
        if isinstance(turned, Pose) and turned.tick <= end:
            pose = turned
        elif isinstance(turned, Disc):
            return None
    flown = pose.flown(options, goal, end) if pose.tick < end else pose
    return flown if isinstance(flown, Pose) else None


def _last_resort(pose: Pose, options: Options, end: int) -> Plan:
    """Brake, and stop dead in the last impulse before the crash: a breakdown is better than a wreck."""
    goals = ((pose.free_turn, options.slowest),)
    for tick in range(pose.tick + 2, end + 2):
        if isinstance(pose.flown(options, options.slowest, tick), Disc):
            return Plan(goals, (Step(tick - 1, "stop", True),), tick - 1)
    return Plan(goals, wake=end)
