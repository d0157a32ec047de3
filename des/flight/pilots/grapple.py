"""Getting a tractor on the target, for the `pursue` and `tow` pilots."""

from functools import partial

from des.flight.contact import matching_speeds, rolls_for_tractors
from des.flight.links import has_spare_beam
from des.flight.pilots.follow import course_to, follow, shadow
from des.flight.pilots.forecast import Quarry
from des.flight.pilots.plan import Plan
from des.flight.pilots.seat import Seat
from des.flight.pilots.wedge import Approach
from des.flight.scenario import TRACTOR_POWER
from des.flight.ship import is_cloaked
from des.flight.warp import IMPULSES


def grapple(seat: Seat) -> Plan:
    """It comes in with no rolls if it can, unless it is reckless."""
    ship, target = seat.ship, seat.target
    quarry = seat.forecast(target)
    speeds = (
        _target_speed(seat, quarry, turn) for turn in (seat.pose.tick // IMPULSES, quarry.run.settled())
    )
    stays_cloaked = all(is_cloaked(target.entry, speed) for speed in speeds)
    if stays_cloaked or not has_spare_beam(ship) or target.resist >= TRACTOR_POWER:
        return shadow(seat)
    tractor: dict[str, object] = {"tractor": target.name}
    # The range at which the beam's grip still beats the target's resistance.
    within = min(TRACTOR_POWER // (target.resist + 1), seat.game.rules.tractor_range)
    approach = Approach(within, flies_on=ship.entry.pilot == "tow")
    if approach.flies_on and seat.gear.has_solids and not target.speed:
        # In one hex the two need no more room than one, and secured the tug can stop for nothing.
        slowly = range(min(ship.allocated + 1, seat.game.rules.safe_speed))
        if course := course_to(
            seat, quarry, approach._replace(within=0, speeds=lambda turn, heading: slowly)
        ):
            return follow(seat, quarry, course, tractor)

    would_roll = rolls_for_tractors(ship) or (rolls_for_tractors(target) and not target.willing)
    if would_roll and not ship.entry.reckless:
        careful = approach._replace(speeds=partial(_safe_speeds, seat, quarry))
        if course := course_to(seat, quarry, careful):
            return follow(seat, quarry, course, tractor)._replace(careful=True)
    if is_cloaked(target.entry, target.top):
        approach = approach._replace(speeds=partial(_any_speed, seat, quarry))
    return follow(seat, quarry, course_to(seat, quarry, approach), tractor)


def _target_speed(seat: Seat, quarry: Quarry, turn: int) -> int:
    """W5 goes by a ship's own speed, which is not the speed at which a group moves."""
    return abs(seat.target.speed) if seat.target.group or seat.ship.group else quarry.run.speed(turn)


def _any_speed(seat: Seat, quarry: Quarry, turn: int, heading: int) -> range:
    """Every speed will do, unless the target is then cloaked."""
    return range(
        0 if is_cloaked(seat.target.entry, _target_speed(seat, quarry, turn)) else seat.gear.fastest + 1
    )


def _safe_speeds(seat: Seat, quarry: Quarry, turn: int, heading: int) -> range:
    """The speeds at which case (a) or case (c) would fit."""
    rules, speed = seat.game.rules, _target_speed(seat, quarry, turn)
    if is_cloaked(seat.target.entry, speed):
        return range(0)
    slow = range(rules.safe_speed if speed < rules.safe_speed else 0)
    if not speed or heading != quarry.heading:
        return slow
    matched = matching_speeds(speed, rules)
    return range(0 if slow else matched.start, max(matched.stop, slow.stop))
