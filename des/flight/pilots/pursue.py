"""The `pursue` pilot: catch the target as early as it can."""

from collections.abc import Iterator

from des.flight.contact import matching_speeds, rolls_for_tractors
from des.flight.fire import longest_range, reaches, sights
from des.flight.hexes import RIGHT, bearing, components, distance, offset
from des.flight.pilots.cruise import cruise
from des.flight.pilots.forecast import Quarry
from des.flight.pilots.intercept import intercept, soonest
from des.flight.pilots.plan import Plan, Step
from des.flight.pilots.seat import Seat
from des.flight.pilots.wedge import Approach, Course
from des.flight.scenario import CATCH_RANGE, TRACTOR_POWER, is_immobile
from des.flight.ship import is_cloaked, pseudo
from des.flight.warp import IMPULSES, WARP_10, end_of_turn


def pursue(seat: Seat) -> Plan:
    catch = seat.game.flight.catch
    if catch is None or not seat.is_the_catch(seat.ship, seat.target):
        return _shadow(seat)
    if catch.by == "tractor":
        return grapple(seat)
    quarry = seat.forecast(seat.target)
    approaches = list(_firing_approaches(seat, quarry)) if catch.by == "weapons" else [Approach(catch.within)]
    courses = filter(None, (course_to(seat, quarry, approach) for approach in approaches))
    return follow(seat, quarry, min(courses, key=lambda course: course.tick, default=None))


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


def _shadow(seat: Seat) -> Plan:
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
    return plan if gear.solids.discs else plan._replace(wake=end_of_turn(plan.wake), is_leisurely=True)


def grapple(seat: Seat) -> Plan:
    """Get a tractor on the target, with no rolls if it can and is not reckless."""
    ship, target, rules = seat.ship, seat.target, seat.game.rules
    quarry = seat.forecast(target)
    # The range at which the beam's grip still beats the target's resistance.
    within = min(TRACTOR_POWER // (target.resist + 1), rules.tractor_range)
    if not ship.entry.tractors or target.resist >= TRACTOR_POWER:
        return _shadow(seat)

    def own_speed(turn: int) -> int:
        return abs(target.speed) if target.group or ship.group else quarry.run.speed(turn)

    def any_speed(turn: int, heading: int) -> range:
        return range(0 if is_cloaked(target.entry, own_speed(turn)) else seat.gear.fastest + 1)

    def safe_speeds(turn: int, heading: int) -> range:
        speed = own_speed(turn)
        slow = range(rules.safe_speed if speed < rules.safe_speed else 0)
        if not speed or heading != quarry.heading or is_immobile(target.entry):
            return slow
        matched = matching_speeds(speed, rules)
        return (
            range(0 if slow else matched.start, max(matched.stop, slow.stop))
            if any_speed(turn, heading)
            else slow
        )

    would_roll = rolls_for_tractors(ship) or (rolls_for_tractors(target) and not target.willing)
    flies_on = ship.entry.pilot == "tow"
    careful = would_roll and not ship.entry.reckless
    course = course_to(seat, quarry, Approach(within, safe_speeds, flies_on=flies_on)) if careful else None
    if course:
        return follow(seat, quarry, course, {"tractor": target.name})._replace(careful=True)
    can_cloak = target.entry.drive == "transwarp" and target.top > WARP_10
    course = course_to(seat, quarry, Approach(within, any_speed if can_cloak else None, flies_on=flies_on))
    return follow(seat, quarry, course, {"tractor": target.name})


def _firing_approaches(seat: Seat, quarry: Quarry) -> Iterator[Approach]:
    """A slower ship sees farther, so there is an approach for each band of speed."""
    entry, allocated, top = seat.ship.entry, seat.ship.allocated, seat.gear.fastest
    bands = (
        range(allocated + 1),
        range(allocated + 1, WARP_10 + 1),
        range(max(WARP_10, allocated) + 1, top + 1),
    )
    cloaks = {
        is_cloaked(seat.target.entry, quarry.run.speed(turn))
        for turn in (seat.pose.free_turn, quarry.run.settled())
    }
    for speeds in bands:
        for cloaked in sorted(cloaks) if speeds and speeds.start <= top else ():
            aim = sights(entry, speeds.start, speeds.start > allocated, cloaked)

            def accepts(turn: int, true_range: int, speed: int = speeds.start) -> bool:
                cloaked = is_cloaked(seat.target.entry, quarry.run.speed(turn))
                return reaches(entry, sights(entry, speed, speed > allocated, cloaked).effective(true_range))

            if (within := (longest_range(entry) - aim.extra) // aim.multiplier) >= 0:
                yield Approach(within, lambda turn, heading, speeds=speeds: speeds, accepts)  # type: ignore[misc]
