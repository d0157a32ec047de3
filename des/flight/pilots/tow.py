"""The `tow` pilot: link to the target, and bring it to the place of arrival."""

from des.flight.geometry.hexes import SIDES, ahead, distance, offset, turned
from des.flight.geometry.warp import end_of_turn
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.cruise import cruise
from des.flight.pilots.planning.follow import course_to, follow
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.grapple import grapple
from des.flight.pilots.planning.journey import make_for_place, place_of_arrival
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.pilots.planning.wedge import Approach
from des.flight.rules.contact import is_strained_by_breaking_away
from des.flight.tables import Arrive


def tow(view: Observation) -> Plan:
    tug, arrive = view.ship, view.flight.arrive
    assert arrive
    # Two pilots would pull against each other, so the first to get its beam on has the tow.
    tugs = [
        holder for holder, held in view.links if held is view.target and holder.entry.pilot in ("tow", "hunt")
    ]
    if not tugs:
        plan = grapple(view, flies_on=True)
        return _stand_off(view) if _would_drag_through_solid(view, plan) else plan
    if tugs[0] is not tug:
        return _let_go(view) if tug in tugs else _stand_off(view)
    plan = _haul(view, arrive)
    watched = (*tug.group, *([view.named(arrive.to)] if arrive.to else []))
    return plan._replace(watches=frozenset(ship.index for ship in watched))


def _stand_off(view: Observation) -> Plan:
    return cruise(view.pose, view.options, view.pose.facing, view.options.slowest)


def _would_drag_through_solid(view: Observation, plan: Plan) -> bool:
    """A target that lies in solid terrain can be towed only if its first hex takes it out."""
    solids, target = view.options.lookout.solids, view.target
    if target.speed or not solids.depth(target.at):
        return False
    hexsides = sum(SIDES[str(step.value)] for step in plan.steps if step.action == "steer")
    return solids.depth(ahead(target.at, turned(view.pose.facing, hexsides), 1)) > 0


def _let_go(view: Observation) -> Plan:
    tick = view.pose.tick + 1
    return Plan(((view.pose.free_turn, 0),), (Step(tick, "release", view.target.name),), tick)


def _haul(view: Observation, arrive: Arrive) -> Plan:
    tug = view.ship
    if arrive.border:
        return make_for_place(view)
    cargo = view.named(arrive.ship) if view.named(arrive.ship) in tug.group else view.target
    # Linked ships keep their places, so the tug aims to be where it would then lie.
    place = view.forecast(place_of_arrival(view))
    place = place._replace(at=offset(offset(tug.at, cargo.at), place.at))
    is_still = not tug.speed and not place.run.speed(place.run.settled())
    if is_still and distance(tug.at, place.at) <= arrive.within:
        return Plan(((view.pose.free_turn, 0),))

    stops = arrive.stopped and all(member is tug or 0 in (member.speed, member.goal) for member in tug.group)
    # A secured ship stops for nothing, so it need only be out of warp as it arrives.
    secured = range(tug.allocated + 1)
    approach = Approach(
        arrive.within, (lambda turn, heading: secured) if stops and not tug.ultrawarp else None
    )
    plan = _without_strain(view, place, approach, [("stop", True)] if stops else [])
    is_too_wide = view.options.has_solids and view.target.at != tug.at and not view.target.speed
    if plan.has_no_course and is_too_wide and not tug.in_warp:
        # It will link again in the target's own hex, where the two need no more room than one.
        return _let_go(view)
    return plan


def _without_strain(
    view: Observation, place: Forecast, approach: Approach, on_arrival: list[tuple[str, object]]
) -> Plan:
    """To speed up and turn in one turn strains a link made at matched speeds, so it turns first."""
    tug, link = view.ship, view.links.get((view.ship, view.target))
    course = course_to(view, place, approach)
    could_strain = link and is_strained_by_breaking_away(link, view.flight.rules)
    if course and course.steps and could_strain and not tug.entry.reckless:
        pose = view.pose._replace(has_steered=view.pose.has_steered or tug.this_turn.speed_change > 0)
        options = view.options._replace(fastest=max(pose.speed, view.options.slowest))
        if gentle := course_to(view._replace(pose=pose, options=options), place, approach):
            plan = follow(view, place, gentle, *on_arrival)
            turned_by = max((end_of_turn(step.tick) for step in gentle.steps), default=plan.wake)
            return plan._replace(wake=min(plan.wake, turned_by))
    return follow(view, place, course, *on_arrival)
