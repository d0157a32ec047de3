"""The `pursue` pilot: catch the target as early as it can."""

from collections.abc import Callable, Iterator
from functools import partial

from des.flight.fire import Sights, longest_shot, reaches, sights
from des.flight.pilots.follow import course_to, follow, shadow
from des.flight.pilots.forecast import Quarry
from des.flight.pilots.grapple import grapple
from des.flight.pilots.plan import Plan
from des.flight.pilots.seat import Seat
from des.flight.pilots.wedge import Approach
from des.flight.scenario import Ship
from des.flight.ship import is_cloaked
from des.flight.warp import WARP_10


def pursue(seat: Seat) -> Plan:
    catch = seat.game.flight.catch
    if catch is None or not seat.is_the_catch(seat.ship, seat.target):
        return shadow(seat)
    if catch.by == "tractor":
        return grapple(seat)
    quarry = seat.forecast(seat.target)
    approaches = list(_firing_approaches(seat, quarry)) if catch.by == "weapons" else [Approach(catch.within)]
    courses = filter(None, (course_to(seat, quarry, approach) for approach in approaches))
    return follow(seat, quarry, min(courses, key=lambda course: course.tick, default=None))


def _firing_approaches(seat: Seat, quarry: Quarry) -> Iterator[Approach]:
    """A slower ship sees farther, so there is an approach for each band of speed."""
    entry, allocated, top = seat.ship.entry, seat.ship.allocated, seat.gear.fastest
    secured, in_warp = range(allocated + 1), range(allocated + 1, min(WARP_10, top) + 1)
    beyond_warp_10 = range(max(WARP_10, allocated) + 1, top + 1)
    turns = seat.pose.free_turn, quarry.run.settled()
    for speeds in filter(None, (secured, in_warp, beyond_warp_10)):
        sights_in = partial(_sights, seat, quarry, speeds.start)
        for aim in sorted(set(map(sights_in, turns))):
            if (within := longest_shot(entry, aim)) >= 0:
                yield Approach(within, partial(_always, speeds), partial(_bears, entry, sights_in))


def _sights(seat: Seat, quarry: Quarry, speed: int, turn: int) -> Sights:
    cloaked = is_cloaked(seat.target.entry, quarry.run.speed(turn))
    return sights(seat.ship.entry, speed, speed > seat.ship.allocated, cloaked)


def _bears(ship: Ship, sights_in: Callable[[int], Sights], turn: int, true_range: int) -> bool:
    return reaches(ship, sights_in(turn).effective(true_range))


def _always(speeds: range, turn: int, heading: int) -> range:
    return speeds
