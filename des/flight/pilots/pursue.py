"""The `pursue` pilot: catch the target as early as it can."""

from collections.abc import Callable, Iterator
from functools import partial

from des.flight.geometry.warp import WARP_10
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.follow import course_to, follow, shadow
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.grapple import grapple
from des.flight.pilots.planning.plan import Plan
from des.flight.pilots.planning.wedge import Approach
from des.flight.rules.fire import Sights, longest_shot, reaches, sights
from des.flight.state import is_cloaked
from des.flight.tables import Ship


def pursue(view: Observation) -> Plan:
    catch = view.flight.catch
    if catch is None or not view.is_the_catch(view.ship, view.target):
        return shadow(view)
    if catch.by == "tractor":
        return grapple(view)
    target = view.forecast(view.target)
    approaches = list(_firing_approaches(view, target)) if catch.by == "weapons" else [Approach(catch.within)]
    courses = filter(None, (course_to(view, target, approach) for approach in approaches))
    return follow(view, target, min(courses, key=lambda course: course.tick, default=None))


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
