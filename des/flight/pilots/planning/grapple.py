"""Getting a tractor on the target, as early as can be."""

from functools import partial

from des.flight.geometry.warp import turn_of
from des.flight.orders import tick_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.follow import course_to, follow, shadow
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.own_orders import own_orders
from des.flight.pilots.planning.plan import Plan
from des.flight.pilots.planning.route import can_search, find_route
from des.flight.pilots.planning.stages import Meeting, mover_of
from des.flight.pilots.planning.wedge import Approach
from des.flight.pilots.traits import traits_of
from des.flight.rules.contact import could_roll, matching_speeds
from des.flight.rules.tractors import power_of
from des.flight.state import is_cloaked
from des.flight.tables import Order


def grapple(view: Observation, *, flies_on: bool) -> Plan:
    """It comes in with no rolls if it can, unless it is reckless. With `flies_on`, play then goes on."""
    ship, target = view.ship, view.target
    forecast = view.forecast(target)
    if not can_grapple(view, forecast):
        return shadow(view)
    if not view.is_format_1 and (order := own_orders(view).tractor) and (plan := _for_order(view, order)):
        return plan
    tractor = "tractor", target.name
    approach = Approach(_beam_range(view), flies_on=flies_on)
    if approach.flies_on and view.options.has_solids and not target.speed:
        # In one hex the two need no more room than one, and secured the tug can stop for nothing.
        slowly = range(min(ship.allocated + 1, view.flight.rules.safe_speed))
        if course := course_to(
            view, forecast, approach._replace(within=0, speeds=lambda turn, heading: slowly)
        ):
            return follow(view, forecast, course, tractor)

    if is_careful(view):
        careful = approach._replace(speeds=partial(_safe_speeds, view, forecast))
        is_cut_short = flies_on and not (view.is_format_1 or can_search(view.options.budget))
        if course := course_to(view, forecast, careful):
            return follow(view, forecast, course, tractor)._replace(needs_safe_contact=True)
        if is_cut_short:
            # There may yet be a safe course, so it keeps near until it can afford to look for one.
            return follow(view, forecast, None)
    if is_cloaked(target.entry, target.top):
        approach = approach._replace(speeds=partial(_any_speed, view, forecast))
    return follow(view, forecast, course_to(view, forecast, approach), tractor)


def _for_order(view: Observation, order: Order) -> Plan | None:
    """The pilot leaves the grab to the ship's own order, and only brings the ship there."""
    is_steady = not traits_of(view.target.entry.pilot).swerves
    approach = approach_to_link(view)
    if is_steady and (route := find_route(view, Meeting(view, approach))):
        return route.plan()
    if order.within is None:
        # A route is never paced, so an order may be for a time that only a chaser's course can meet.
        course = course_to(view, forecast := view.forecast(view.target), approach)
        if course and course.tick == tick_of(order):
            return follow(view, forecast, course)
        alongside = shadow(view)
        return alongside._replace(wake=min(alongside.wake, tick_of(order)))
    return None


def approach_to_link(view: Observation) -> Approach:
    """For a route: within the beam's range, and with no roll unless the ship is reckless."""
    _, heading, run = mover_of(view, view.target)

    def speeds(turn: int, own_heading: int) -> range:
        if is_careful(view):
            return _speeds_with_no_roll(view, run.speed(turn), heading == own_heading)
        return range(0 if is_cloaked(view.target.entry, run.speed(turn)) else view.ship.top + 1)

    return Approach(_beam_range(view), speeds)


def can_grapple(view: Observation, forecast: Forecast) -> bool:
    """Whether it has a beam that could ever hold the target."""
    target, turns = view.target, (turn_of(view.pose.tick + 1), forecast.run.settled())
    stays_cloaked = all(is_cloaked(target.entry, _target_speed(view, forecast, turn)) for turn in turns)
    return view.has_free_beam and not stays_cloaked and target.resist < view.ship.entry.tractor_power


def _beam_range(view: Observation) -> int:
    """The range at which the beam's grip still beats the target's resistance, and an order to wait is met."""
    power, most = view.ship.entry.tractor_power, view.flight.rules.tractor_range
    if (order := own_orders(view).tractor) and order.within is not None:
        power, most = power_of(order), min(order.within, most)
    return min(power // (view.target.resist + 1), most)


def is_careful(view: Observation) -> bool:
    """Whether there could be a roll at the contact, and the pilot minds that."""
    return could_roll(view.ship, view.target) and not view.ship.entry.reckless


def _target_speed(view: Observation, forecast: Forecast, turn: int) -> int:
    """W5 goes by a ship's own speed, which is not the speed at which a group moves."""
    return abs(view.target.speed) if view.target.group or view.ship.group else forecast.run.speed(turn)


def _any_speed(view: Observation, forecast: Forecast, turn: int, heading: int) -> range:
    """Every speed will do, unless the target is then cloaked."""
    return range(
        0 if is_cloaked(view.target.entry, _target_speed(view, forecast, turn)) else view.options.fastest + 1
    )


def _safe_speeds(view: Observation, forecast: Forecast, turn: int, heading: int) -> range:
    return _speeds_with_no_roll(view, _target_speed(view, forecast, turn), heading == forecast.heading)


def _speeds_with_no_roll(view: Observation, speed: int, is_same_heading: bool) -> range:
    """Those at which case (a) or case (c) would fit, with the target at this speed."""
    rules = view.flight.rules
    if is_cloaked(view.target.entry, speed):
        return range(0)
    slow = range(rules.safe_speed if speed < rules.safe_speed else 0)
    if not (speed and is_same_heading):
        return slow
    matched = matching_speeds(speed, rules)
    return range(0 if slow else matched.start, max(matched.stop, slow.stop))
