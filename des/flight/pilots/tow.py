"""The `tow` pilot: link to the target, and bring it to the place of arrival."""

from des.flight.hexes import axial, distance, offset
from des.flight.pilots.cruise import cruise
from des.flight.pilots.follow import course_to, follow
from des.flight.pilots.forecast import Quarry
from des.flight.pilots.grapple import grapple
from des.flight.pilots.plan import Plan, Step
from des.flight.pilots.seat import Seat
from des.flight.pilots.wedge import Approach
from des.flight.scenario import Arrive
from des.flight.warp import end_of_turn


def tow(seat: Seat) -> Plan:
    game, tug, arrive = seat.game, seat.ship, seat.game.flight.arrive
    assert arrive
    # Two pilots would pull against each other, so the first to get its beam on has the tow.
    tugs = [
        link.holder for link in game.links if link.held is seat.target and link.holder.entry.pilot == "tow"
    ]
    if not tugs:
        return grapple(seat)
    if tugs[0] is not tug:
        return (
            _let_go(seat)
            if tug in tugs
            else cruise(seat.pose, seat.gear, seat.pose.facing, seat.gear.slowest)
        )
    plan = _haul(seat, arrive)
    return plan._replace(watches=(*tug.group, *([game.ship(arrive.to)] if arrive.to else [])))


def _let_go(seat: Seat) -> Plan:
    tick = seat.pose.tick + 1
    return Plan(((seat.pose.free_turn, 0),), (Step(tick, {"release": seat.target.name}),), tick)


def _haul(seat: Seat, arrive: Arrive) -> Plan:
    game, tug = seat.game, seat.ship
    cargo = game.ship(arrive.ship) if game.ship(arrive.ship) in tug.group else seat.target
    # Linked ships keep their places, so the tug aims to be where it would then lie.
    quarry = seat.forecast(game.ship(arrive.to) if arrive.to else axial(arrive.at or (0, 0)))
    quarry = quarry._replace(at=offset(offset(tug.at, cargo.at), quarry.at))
    is_still = not tug.speed and not quarry.run.speed(quarry.run.settled())
    if is_still and distance(tug.at, quarry.at) <= arrive.within:
        return Plan(((seat.pose.free_turn, 0),))

    stops = arrive.stopped and all(member is tug or 0 in (member.speed, member.goal) for member in tug.group)
    # A secured ship stops for nothing, so it need only be out of warp as it arrives.
    secured = range(tug.allocated + 1)
    approach = Approach(
        arrive.within, (lambda turn, heading: secured) if stops and not tug.ultrawarp else None
    )
    plan = _without_strain(seat, quarry, approach, [{"stop": True}] if stops else [])
    is_too_wide = seat.gear.has_solids and seat.target.at != tug.at and not seat.target.speed
    if plan.has_no_course and is_too_wide and not tug.in_warp:
        # It will link again in the target's own hex, where the two need no more room than one.
        return _let_go(seat)
    return plan


def _without_strain(
    seat: Seat, quarry: Quarry, approach: Approach, on_arrival: list[dict[str, object]]
) -> Plan:
    """To speed up and turn in one turn strains a link made at matched speeds, so it turns first."""
    tug, link = seat.ship, seat.game.link(seat.ship, seat.target)
    course = course_to(seat, quarry, approach)
    if course and course.steps and link and link.case == "W5c" and not tug.entry.reckless:
        pose = seat.pose._replace(has_steered=seat.pose.has_steered or tug.this_turn.speed_change > 0)
        gear = seat.gear._replace(fastest=max(pose.speed, seat.gear.slowest))
        if gentle := course_to(seat._replace(pose=pose, gear=gear), quarry, approach):
            plan = follow(seat, quarry, gentle, *on_arrival)
            turned_by = max((end_of_turn(step.tick) for step in gentle.steps), default=plan.wake)
            return plan._replace(wake=min(plan.wake, turned_by))
    return follow(seat, quarry, course, *on_arrival)
