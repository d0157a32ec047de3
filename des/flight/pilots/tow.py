"""The `tow` pilot: link to the target, and bring it to the place of arrival."""

from des.flight.geometry.hexes import ahead, turned
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.cruise import cruise
from des.flight.pilots.planning.grab import grab
from des.flight.pilots.planning.journey import haul, nearest_journey
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.pilots.planning.tugs import best_tug, has_in_tow
from des.flight.pilots.traits import traits_of
from des.flight.state import Journey
from des.flight.tables import side_of

# A tug that stands off looks again as turns 4, 8, 16 and so on end, so that all do so together.
_FIRST_LOOK = 4 * IMPULSES
# A step of a search costs more with a load, so it takes fewer than a chaser.
_SEARCH_BUDGET = 700


def tow(view: Observation) -> Plan:
    if not view.is_format_1:
        view.options.budget.most = _SEARCH_BUDGET
        if traits_of(view.target.entry.pilot).swerves:
            # Its next turn will spoil any route, so there is no use in finding the very soonest.
            view.options.budget.slack = IMPULSES
    tug, target, journey = view.ship, view.target, _journey(view)
    if best_tug(view, journey) is not tug:
        if (tug, target) in view.links:
            return _let_go(view)
        plan, look = _stand_off(view), max(_FIRST_LOOK, 2 ** view.pose.tick.bit_length())
        return plan if view.is_format_1 else plan._replace(wake=min(plan.wake, look))
    if not has_in_tow(view, tug):
        if not (tug.entry.tractor_power or view.is_format_1):
            return _stand_off(view)
        plan = grab(view, journey)
        return _stand_off(view) if _would_drag_through_solid(view, plan) else plan
    plan = haul(view, journey)
    is_too_wide = view.options.has_solids and target.at != tug.at and not target.speed
    if plan.has_no_course and is_too_wide and not tug.in_warp and (tug, target) in view.links:
        # It will link again in the target's own hex, where the two need no more room than one.
        return _let_go(view)._replace(watches=plan.watches)
    return plan


def _journey(view: Observation) -> Journey:
    """Of the target's arrivals, a captor makes for one that follows a catch, and a rescuer for another."""
    flight, tug, target = view.flight, view.ship, view.target
    is_friend = target.willing or side_of(target.entry) == side_of(tug.entry)
    is_captor = view.is_the_catch(tug, target) or not is_friend
    aboard = [each for each in flight.arrivals if view.named(each.ship) in (tug, *target.members)]
    arrivals = flight.arrivals_of(target.name) or aboard or flight.arrivals
    if is_captor:
        # Its own place is better than one to which the target is running.
        own = [each for each in aboard if each.after_catch] or flight.arrivals_of(tug.name)
    else:
        own = [each for each in arrivals if not each.after_catch]
    journey = nearest_journey(view, own or arrivals)
    return journey if journey.arrive in aboard else Journey(journey.arrive, target, journey.place)


def _stand_off(view: Observation) -> Plan:
    return cruise(view.pose, view.options, view.pose.facing, view.options.slowest)


def _would_drag_through_solid(view: Observation, plan: Plan) -> bool:
    """A target that lies in solid terrain can be towed only if its first hex takes it out."""
    solids, target = view.options.lookout.solids, view.target
    if target.speed or not solids.depth(target.at):
        return False
    return solids.depth(ahead(target.at, turned(view.pose.facing, plan.hexsides), 1)) > 0


def _let_go(view: Observation) -> Plan:
    tick = view.pose.tick + 1
    return Plan(((view.pose.free_turn, 0),), (Step(tick, "release", view.target.name),), tick)
