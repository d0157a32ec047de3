"""The `pursue` pilot: catch the target as early as it can."""

from collections.abc import Callable, Iterator
from functools import partial

from des.flight.geometry.trajectory import first_true
from des.flight.geometry.warp import IMPULSES, WARP_10, factor, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.follow import course_to, follow, shadow
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.grapple import grapple
from des.flight.pilots.planning.intercept import soonest
from des.flight.pilots.planning.plan import NO_TICK, Plan
from des.flight.pilots.planning.wedge import Approach
from des.flight.pilots.traits import traits_of
from des.flight.rules.fire import Sights, longest_range, longest_shot, reaches, sights
from des.flight.state import is_cloaked
from des.flight.tables import Catch, Ship

# How many lower warps it tries. This is a count, so that every machine flies the same course.
_LOWER_WARPS = 12


def pursue(view: Observation) -> Plan:
    catch = view.flight.catch
    if catch is None or not view.is_the_catch(view.ship, view.target):
        return shadow(view)
    plan = _catch(view, catch)
    if plan.is_soonest or not _is_foreseeable(view):
        return plan
    # The search tries only a few ways of coming about, so a slower ship's course may be the sooner.
    for top in _lower_tops(view, catch, plan):
        other = _catch(view._replace(options=view.options._replace(fastest=top)), catch)
        if (
            _arrival(other) < min(_arrival(plan), view.flight.turns * IMPULSES + 1)
            and other.needs_safe_contact >= plan.needs_safe_contact
        ):
            plan = other
    return plan


def _catch(view: Observation, catch: Catch) -> Plan:
    if catch.by == "tractor":
        return grapple(view, flies_on=view.flight.plays_on_after_catch)
    target = view.forecast(view.target)
    approaches = list(_firing_approaches(view, target)) if catch.by == "weapons" else [Approach(catch.within)]
    courses = filter(None, (course_to(view, target, approach) for approach in approaches))
    return follow(view, target, min(courses, key=lambda course: course.tick, default=None))


def _arrival(plan: Plan) -> int:
    return NO_TICK if plan.has_no_course or plan.replans_between_turns else plan.wake


def _is_foreseeable(view: Observation) -> bool:
    """Whether both ships will fly as planned, so that a sooner plan is sure to be a sooner catch."""
    target, options = view.target, view.options
    is_linked = view.ship.group or target.group
    may_turn = traits_of(target.entry.pilot).has_target or view.has_orders_to_come
    return not (is_linked or may_turn or options.has_solids or view.forecast(target).rough)


def _lower_tops(view: Observation, catch: Catch, plan: Plan) -> list[int]:
    """The top speeds of the whole warps below its own that might beat a plan, from the lowest."""
    pose, options, target = view.pose, view.options, view.forecast(view.target)
    last = min(_arrival(plan) - 1, view.flight.turns * IMPULSES)
    reach = {"range": catch.within, "tractor": view.flight.rules.tractor_range}.get(catch.by)
    reach = longest_range(view.ship.entry) if reach is None else reach
    # A top speed that it would not reach in time makes no difference.
    reached = max(pose.run(options, options.fastest).speed(turn_of(last)), pose.speed)
    warps = range(factor(view.ship.allocated), factor(min(reached, options.fastest) - 1) + 1)
    tops = [max(warp**3, view.ship.allocated) for warp in warps]
    tops = [top for top in tops if options.slowest < top < options.fastest]
    first = first_true(
        lambda n: bool(soonest(pose, options._replace(fastest=tops[n]), target, reach, last)),
        0,
        len(tops) - 1,
    )
    return [] if first is None else tops[first : first + _LOWER_WARPS]


def _firing_approaches(view: Observation, target: Forecast) -> Iterator[Approach]:
    """A slower ship sees farther, so there is an approach for each band of speed."""
    entry, allocated, top = view.ship.entry, view.ship.allocated, view.options.fastest
    secured, in_warp = range(allocated + 1), range(allocated + 1, min(WARP_10, top) + 1)
    beyond_warp_10 = range(max(WARP_10, allocated) + 1, top + 1)
    turns = view.pose.free_turn, target.run.settled()
    for speeds in filter(None, (secured, in_warp, beyond_warp_10)):
        sights_in = partial(_sights, view, target, speeds.start)
        for aim in sorted(set(map(sights_in, turns))):
            if (within := longest_shot(entry, aim)) >= 0:
                yield Approach(within, partial(_always, speeds), partial(_bears, entry, sights_in))


def _sights(view: Observation, target: Forecast, speed: int, turn: int) -> Sights:
    cloaked = is_cloaked(view.target.entry, target.run.speed(turn))
    return sights(view.ship.entry, speed, speed > view.ship.allocated, cloaked)


def _bears(ship: Ship, sights_in: Callable[[int], Sights], turn: int, true_range: int) -> bool:
    return reaches(ship, sights_in(turn).effective(true_range))


def _always(speeds: range, turn: int, heading: int) -> range:
    return speeds
