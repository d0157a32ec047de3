"""From a course to a plan, and what a pilot does with no course or no catch to make."""

from des.flight.geometry.hexes import RIGHT, bearing, components, distance, offset
from des.flight.geometry.warp import IMPULSES, end_of_turn, pseudo
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.cruise import cruise
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.intercept import intercept, soonest
from des.flight.pilots.planning.own_orders import own_orders
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.pilots.planning.route import find_route
from des.flight.pilots.planning.stages import Chase
from des.flight.pilots.planning.wedge import Approach, Course
from des.flight.pilots.traits import traits_of
from des.flight.tables import CATCH_RANGE


def course_to(view: Observation, target: Forecast, approach: Approach) -> Course | None:
    if view.pose.tick < view.searches_from:
        return None
    if traits_of(view.target.entry.pilot).swerves:
        approach = approach._replace(flies_on=True, hangs_back=True)
    elif course := _round_own_steers(view, target, approach):
        return course
    displaces = view.ship.entry.displacer and not view.ship.group
    course = intercept(view.pose, view.options, target, approach, displaces=displaces)
    is_hard_to_turn = view.options.has_solids or not view.options.hexsides
    if course or view.is_format_1 or target.run.moves() or not is_hard_to_turn:
        return course
    # Courses in warp can use up a whole search, where a slow one is easy to find.
    secured = view.options.secured()
    course = intercept(view.pose, secured, target, approach) if secured != view.options else None
    return course and course._replace(is_soonest=False)


def _round_own_steers(view: Observation, target: Forecast, approach: Approach) -> Course | None:
    """Only a route allows for the ship's own orders to steer, and picks speeds at which they are legal."""
    if view.is_format_1 or approach.accepts or not any(own_orders(view).steers.values()):
        return None
    route = find_route(view, Chase(view, approach, target))
    return Course(route.tick, route.goals, route.steps) if route and route.is_whole else None


def follow(
    view: Observation, target: Forecast, course: Course | None, *on_arrival: tuple[str, object]
) -> Plan:
    """Fly the course, or with none stay on the target's tail."""
    if course:
        steps = course.steps + tuple(Step(course.tick, *action) for action in on_arrival)
        plan = Plan(course.goals, steps, course.tick, is_soonest=course.is_soonest)
    else:
        plan = _trail(view, target)._replace(has_no_course=True)
    if target.rough:
        plan = plan._replace(wake=min(plan.wake, end_of_turn(view.pose.tick + 1)))
    return plan


def _trail(view: Observation, target: Forecast) -> Plan:
    pose, options = view.pose, view.options
    end = end_of_turn(pose.tick + 1)
    mine, theirs = pseudo(options.fastest, options.share), target.run.speed(target.run.settled())
    vector = offset(pose.at, target.position(end))
    along, aside = components(vector, target.heading, RIGHT)
    is_astern = theirs > 0 and min(along, along + aside) >= 0
    heading = target.heading if is_astern else bearing(vector, pose.facing)
    goal, will_not_change = options.fastest, not mine or (is_astern and mine <= theirs)
    if mine > theirs and soonest(pose, options, target, 0, end + 2 * IMPULSES):
        # It is close and still has no course, so it is too fast to turn, or the way is shut.
        goal = max(min(target.run.speed(pose.free_turn), options.fastest), options.slowest)
    plan = cruise(pose, options, heading, goal)
    return plan if will_not_change else plan._replace(wake=min(plan.wake, end))


def shadow(view: Observation) -> Plan:
    """With no catch to end play, come alongside at the target's own speed and stay there."""
    pose, options, target = view.pose, view.options, view.forecast(view.target)
    if view.target in view.ship.group and not view.is_format_1:
        # Linked ships keep their places, and a change of speed or course could only strain the link.
        return Plan(((pose.free_turn, view.ship.speed),), watches=frozenset([view.target.index]))

    def alongside(turn: int, heading: int) -> range:
        speed = target.run.speed(turn)
        return range(speed, speed + (heading == target.heading or not speed))

    final_speed = target.run.speed(target.run.settled())
    is_level = view.ship.speed == abs(view.target.speed) and (
        not final_speed or pose.facing == target.heading
    )
    if is_level and distance(pose.at, target.at) <= CATCH_RANGE:
        plan = cruise(pose, options, pose.facing, min(final_speed, options.fastest))
        is_steady = view.ship.speed == final_speed and not target.rough
        return plan if is_steady else plan._replace(wake=min(plan.wake, end_of_turn(pose.tick + 1)))
    # There is no matching a ship whose own pilot is weaving.
    is_steady = not traits_of(view.target.entry.pilot).steers
    course = course_to(view, target, Approach(CATCH_RANGE, alongside, flies_on=True)) if is_steady else None
    plan = follow(view, target, course or course_to(view, target, Approach(CATCH_RANGE, flies_on=True)))
    return (
        plan if options.has_solids else plan._replace(wake=end_of_turn(plan.wake), replans_between_turns=True)
    )
