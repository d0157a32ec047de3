"""The `evade` pilot: run from the target, and at the last moment turn or pace to make it miss."""

from collections.abc import Iterator

from des.flight.fire import longest_range
from des.flight.hexes import LEFT, RIGHT, ahead, bearing, distance, length, offset
from des.flight.pilots.cruise import cruise
from des.flight.pilots.forecast import Quarry
from des.flight.pilots.plan import Plan, Step
from des.flight.pilots.pose import Pose, spread
from des.flight.pilots.seat import Seat
from des.flight.scenario import CATCH_RANGE
from des.flight.warp import IMPULSES, end_of_turn


def evade(seat: Seat) -> Plan:
    pose, gear = seat.pose, seat.gear
    threat, danger = seat.forecast(seat.target), _danger_range(seat)
    away = offset(threat.at, pose.at)
    is_opening = length(ahead(away, pose.facing, 1)) > length(away)
    plan = cruise(pose, gear, pose.facing if is_opening else bearing(away, pose.facing), gear.fastest)

    end = end_of_turn(pose.tick + 1)
    safe_turns = (length(away) - danger) // max(seat.ship.top + seat.target.top, 1)
    if safe_turns > 0:
        return plan._replace(wake=min(plan.wake, end + (safe_turns - 1) * IMPULSES))
    if not pose.speed_is_set:
        # Look again once every ship's speed for the turn is known.
        return plan._replace(wake=pose.tick)
    run = pose.run(gear, gear.fastest)
    for tick in range(pose.tick + 1, min([end, *(step.tick for step in plan.steps)]) + 1):
        if distance(ahead(pose.at, pose.facing, run.at(tick)), threat.position(tick)) <= danger:
            if tick > pose.tick + 1:
                return plan._replace(wake=min(plan.wake, tick - 1))
            return _dodge(seat, threat, danger) or plan._replace(wake=tick)
    return plan._replace(wake=min([plan.wake, end, *(step.tick for step in plan.steps)]))


def _danger_range(seat: Seat) -> int:
    catch = seat.game.flight.catch
    if catch is None or not seat.is_the_catch(seat.target, seat.ship):
        return CATCH_RANGE
    if catch.by == "weapons":
        return longest_range(seat.target.entry) // (2 if seat.target.in_warp else 1)
    return seat.game.rules.tractor_range if catch.by == "tractor" else catch.within


def _dodge(seat: Seat, threat: Quarry, danger: int) -> Plan | None:
    """The best next impulse: out of range, by one trick and not two, and as near its even pace as may be."""
    tick = seat.pose.tick + 1

    def merit(pose: Pose) -> tuple[bool, bool, int, int]:
        apart = distance(pose.at, threat.position(tick))
        return apart > danger, len(pose.steps) < 2, -abs(pose.hexes_this_turn - even_pace), apart

    even_pace = seat.pose.hexes_this_turn + seat.pose.run(seat.gear, seat.gear.fastest).at(tick)
    best = max(
        (pose for pose in _next_impulses(seat) if pose.has_way_out(seat.gear)), key=merit, default=None
    )
    return best and Plan(((seat.pose.free_turn, seat.gear.fastest),), best.steps, tick)


def _next_impulses(seat: Seat) -> Iterator[Pose]:
    gear, tick = seat.gear, seat.pose.tick + 1
    for pose in _paces(seat):
        turns = (pose.turned(gear, gear.fastest, side) for side in (LEFT, RIGHT))
        for option in (pose.flown(gear, gear.fastest, tick), *turns):
            if isinstance(option, Pose) and option.tick == tick:
                yield option


def _paces(seat: Seat) -> Iterator[Pose]:
    """The ship as it is, and with the next impulse's move as long and as short as it may be."""
    pose, gear, tick = seat.pose, seat.gear, seat.pose.tick + 1
    yield pose
    if gear.pacing and gear.pacing.limit(pose.tick // IMPULSES, pose.speed):
        for early in (True, False):
            hexes = pose.run(gear, gear.fastest)._replace(pacing=gear.pacing._replace(early=early)).at(tick)
            pace = (hexes, *spread(pose.speed - pose.hexes_this_turn - hexes, -tick % IMPULSES))
            yield pose._replace(
                pace=(0,) * (pose.tick % IMPULSES) + pace, steps=(Step(tick, {"pace": pace}),)
            )
