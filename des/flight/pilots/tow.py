"""The `tow` pilot: link to the target, and bring it to the place of arrival."""

from des.flight.hexes import axial, distance, offset
from des.flight.pilots.follow import course_to, follow
from des.flight.pilots.grapple import grapple
from des.flight.pilots.plan import Plan
from des.flight.pilots.seat import Seat
from des.flight.pilots.wedge import Approach
from des.flight.warp import end_of_turn


def tow(seat: Seat) -> Plan:
    game, tug, arrive = seat.game, seat.ship, seat.game.flight.arrive
    assert arrive
    link = game.link(tug, seat.target)
    if link is None:
        return grapple(seat)
    cargo = game.ship(arrive.ship) if game.ship(arrive.ship) in tug.group else seat.target
    place = game.ship(arrive.to) if arrive.to else axial(arrive.at or (0, 0))
    # Linked ships keep their places, so the tug aims to be where it would then lie.
    quarry = seat.forecast(place)
    quarry = quarry._replace(at=offset(offset(tug.at, cargo.at), quarry.at))
    watches = (*tug.group, *((game.ship(arrive.to),) if arrive.to else ()))
    if (
        distance(tug.at, quarry.at) <= arrive.within
        and not quarry.run.speed(quarry.run.settled())
        and not tug.speed
    ):
        return Plan(watches=watches)

    # A secured ship stops for nothing, so it need only be out of warp as it arrives.
    secured = range(tug.allocated + 1)
    must_slow = arrive.stopped and not tug.ultrawarp
    approach = Approach(arrive.within, (lambda turn, heading: secured) if must_slow else None)
    course = course_to(seat, quarry, approach)
    wake = None
    if link.case == "W5c" and course and course.steps and not tug.entry.reckless:
        # To speed up and turn in one turn would strain this link, so do the turning first.
        pose = seat.pose._replace(has_steered=seat.pose.has_steered or tug.this_turn.speed_change > 0)
        steady = seat._replace(pose=pose, gear=seat.gear._replace(fastest=max(tug.speed, seat.gear.slowest)))
        if gentle := course_to(steady, quarry, approach):
            course, wake = gentle, gentle.steps and end_of_turn(gentle.steps[-1].tick)
    plan = follow(seat, quarry, course, {"stop": True}) if arrive.stopped else follow(seat, quarry, course)
    return plan._replace(wake=min(plan.wake, wake or plan.wake), watches=watches)
