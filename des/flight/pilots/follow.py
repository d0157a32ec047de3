"""From a course to a plan, and what a pilot does with no course or no catch to make."""

from des.flight.hexes import RIGHT, bearing, components, distance, offset
from des.flight.pilots.cruise import cruise
from des.flight.pilots.forecast import Quarry
from des.flight.pilots.intercept import intercept, soonest
from des.flight.pilots.plan import Plan, Step
from des.flight.pilots.seat import Seat
from des.flight.pilots.wedge import Approach, Course
from des.flight.scenario import CATCH_RANGE
from des.flight.ship import pseudo
from des.flight.warp import IMPULSES, end_of_turn


def course_to(seat: Seat, quarry: Quarry, approach: Approach) -> Course | None:
    if seat.pose.tick < seat.searches_from:
        return None
    if seat.target.entry.pilot == "evade":
        approach = approach._replace(flies_on=True, hangs_back=True)
    displaces = seat.ship.entry.displacer and not seat.ship.group
    return intercept(seat.pose, seat.gear, quarry, approach, displaces=displaces)


def follow(seat: Seat, quarry: Quarry, course: Course | None, *on_arrival: dict[str, object]) -> Plan:
    """Fly the course, or with none stay on the quarry's tail."""
    if course:
        steps = course.steps + tuple(Step(course.tick, action) for action in on_arrival)
        plan = Plan(course.goals, steps, course.tick)
    else:
        plan = _trail(seat, quarry)._replace(has_no_course=True)
    if quarry.rough:
        plan = plan._replace(wake=min(plan.wake, end_of_turn(seat.pose.tick + 1)))
    return plan


def _trail(seat: Seat, quarry: Quarry) -> Plan:
    pose, gear = seat.pose, seat.gear
    end = end_of_turn(pose.tick + 1)
    mine, theirs = pseudo(gear.fastest, gear.share), quarry.run.speed(quarry.run.settled())
    vector = offset(pose.at, quarry.position(end))
    along, aside = components(vector, quarry.heading, RIGHT)
    is_astern = theirs > 0 and min(along, along + aside) >= 0
    heading = quarry.heading if is_astern else bearing(vector, pose.facing)
    goal, will_not_change = gear.fastest, not mine or (is_astern and mine <= theirs)
    if mine > theirs and soonest(pose, gear, quarry, 0, end + 2 * IMPULSES):
        # It is close and still has no course, so it is too fast to turn, or the way is shut.
        goal = max(min(quarry.run.speed(pose.free_turn), gear.fastest), gear.slowest)
    plan = cruise(pose, gear, heading, goal)
    return plan if will_not_change else plan._replace(wake=min(plan.wake, end))


def shadow(seat: Seat) -> Plan:
    """With no catch to end play, come alongside at the target's own speed and stay there."""
    pose, gear, quarry = seat.pose, seat.gear, seat.forecast(seat.target)

    def alongside(turn: int, heading: int) -> range:
        speed = quarry.run.speed(turn)
        return range(speed, speed + (heading == quarry.heading or not speed))

    final_speed = quarry.run.speed(quarry.run.settled())
    is_level = seat.ship.speed == abs(seat.target.speed) and (
        not final_speed or pose.facing == quarry.heading
    )
    if is_level and distance(pose.at, quarry.at) <= CATCH_RANGE:
        plan = cruise(pose, gear, pose.facing, min(final_speed, gear.fastest))
        is_steady = seat.ship.speed == final_speed and not quarry.rough
        return plan if is_steady else plan._replace(wake=min(plan.wake, end_of_turn(pose.tick + 1)))
    # There is no matching a ship whose own pilot is weaving.
    is_steady = seat.target.entry.pilot in (None, "flee")
    course = course_to(seat, quarry, Approach(CATCH_RANGE, alongside, flies_on=True)) if is_steady else None
    plan = follow(seat, quarry, course or course_to(seat, quarry, Approach(CATCH_RANGE, flies_on=True)))
    return plan if gear.has_solids else plan._replace(wake=end_of_turn(plan.wake), is_leisurely=True)
