"""The `evade` pilot: run from the target, and at the last moment turn or pace to make it miss."""

from collections.abc import Iterator

from des.flight.geometry.hexes import ahead, bearing, distance, length, offset
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.cruise import cruise
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.pilots.planning.pose import Pose
from des.flight.rules.fire import longest_range
from des.flight.rules.pace import spread
from des.flight.tables import CATCH_RANGE


def evade(view: Observation, course: Plan | None = None) -> Plan:
    """With a course it flies that, and not simply away, until it must turn or pace."""
    pose, options = view.pose, view.options
    threat, danger = view.forecast(view.target), _danger_range(view)
    away = offset(threat.at, pose.at)
    first, end = pose.tick + 1, end_of_turn(pose.tick + 1)
    safe_turns = (length(away) - danger) // max(view.ship.top + view.target.top, 1)
    run = pose.run(options, options.fastest)

    def is_in_danger(tick: int) -> bool:
        return distance(ahead(pose.at, pose.facing, run.at(tick)), threat.position(tick)) <= danger

    if (
        safe_turns <= 0
        and pose.speed_is_set
        and is_in_danger(first)
        and (dodge := _dodge(view, threat, danger))
    ):
        return dodge
    is_opening = length(ahead(away, pose.facing, 1)) > length(away)
    plan = course or cruise(
        pose, options, pose.facing if is_opening else bearing(away, pose.facing), options.fastest
    )
    if safe_turns > 0:
        return plan._replace(wake=min(plan.wake, end + (safe_turns - 1) * IMPULSES))
    if not pose.speed_is_set:
        # Look again once every ship's speed for the turn is known.
        return plan._replace(wake=pose.tick)
    last = min([end, *(step.tick for step in plan.steps)])
    if tick := next(filter(is_in_danger, range(first, last + 1)), None):
        return plan._replace(wake=min(plan.wake, tick - 1) if tick > first else tick)
    return plan._replace(wake=min(plan.wake, last))


def _danger_range(view: Observation) -> int:
    catch = view.flight.catch
    if catch is None or not view.is_the_catch(view.target, view.ship):
        return CATCH_RANGE
    if catch.by == "weapons":
        return longest_range(view.target.entry) // (2 if view.target.in_warp else 1)
    return view.flight.rules.tractor_range if catch.by == "tractor" else catch.within


def _dodge(view: Observation, threat: Forecast, danger: int) -> Plan | None:
    """The best next impulse: out of range, by one manoeuvre and not two, and near its even pace."""
    tick = view.pose.tick + 1

    def merit(pose: Pose) -> tuple[bool, bool, int, int]:
        apart = distance(pose.at, threat.position(tick))
        return apart > danger, len(pose.steps) < 2, -abs(pose.hexes_this_turn - even_pace), apart

    even_pace = view.pose.hexes_this_turn + view.pose.run(view.options, view.options.fastest).at(tick)
    poses = sorted(_next_impulses(view), key=merit, reverse=True)
    best = next((pose for pose in poses if pose.has_way_out(view.options)), None)
    return best and Plan(((view.pose.free_turn, view.options.fastest),), best.steps, tick)


def _next_impulses(view: Observation) -> Iterator[Pose]:
    options, tick = view.options, view.pose.tick + 1
    for pose in _paces(view):
        turns = (pose.turned(options, options.fastest, side) for side in (pose.first_side, -pose.first_side))
        for option in (pose.flown(options, options.fastest, tick), *turns):
            if isinstance(option, Pose) and option.tick == tick:
                yield option


def _paces(view: Observation) -> Iterator[Pose]:
    """The ship as it is, and with the next impulse's move as long and as short as it may be."""
    pose, options, tick = view.pose, view.options, view.pose.tick + 1
    yield pose
    has_hexes_left = pose.hexes_this_turn <= pose.speed
    if has_hexes_left and options.pacing and options.pacing.limit(turn_of(pose.tick + 1), pose.speed):
        for early in (True, False):
            hexes = (
                pose.run(options, options.fastest)
                ._replace(pacing=options.pacing._replace(early=early))
                .at(tick)
            )
            pace = (hexes, *spread(pose.speed - pose.hexes_this_turn - hexes, -tick % IMPULSES))
            yield pose._replace(pace=(0,) * (pose.tick % IMPULSES) + pace, steps=(Step(tick, "pace", pace),))
