"""Making for the place or the border of a journey, alone or with other ships in tow."""

from collections.abc import Callable, Iterable
from functools import partial

from des.flight.geometry.hexes import Hex, axial, distance, offset
from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.warp import end_of_turn
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.border import run_for_border
from des.flight.pilots.planning.follow import course_to, follow
from des.flight.pilots.planning.forecast import Forecast
from des.flight.pilots.planning.lookout import lookout_of
from des.flight.pilots.planning.options import Options
from des.flight.pilots.planning.plan import HORIZON, Plan
from des.flight.pilots.planning.route import find_route, until_next_search
from des.flight.pilots.planning.stages import Haul, haul_under_way
from des.flight.pilots.planning.wedge import Approach
from des.flight.rules.contact import is_strained_by_breaking_away
from des.flight.rules.goals import haven_at
from des.flight.state import Journey, ShipState
from des.flight.tables import Arrive


def journey_of(view: Observation, arrive: Arrive) -> Journey:
    place = view.named(arrive.to) if arrive.to else axial(arrive.at or (0, 0))
    return Journey(arrive, view.named(arrive.ship), place)


def nearest_journey(view: Observation, arrivals: Iterable[Arrive]) -> Journey:
    return min((journey_of(view, each) for each in arrivals), key=lambda each: _to_go(each, each.ship.at))


def _to_go(journey: Journey, at: Hex) -> int:
    return haven_at(journey.centre, journey.arrive).hexes_from(at)


def own_journey(view: Observation) -> Journey:
    """The nearest of the ship's own. It makes for one that comes after its catch only if it has no other."""
    arrivals = view.flight.arrivals_of(view.ship.name)
    return nearest_journey(view, [each for each in arrivals if not each.after_catch] or arrivals)


def distance_to_go(view: Observation, at: Hex) -> int:
    return _to_go(own_journey(view), at)


def make_for_place(view: Observation) -> Plan:
    """The plan of a ship that runs for its own place, and expects to be driven off its course."""
    return (_run if view.is_format_1 else partial(round_hazards, plan_for=_run))(view, own_journey(view))


def _run(view: Observation, journey: Journey) -> Plan:
    arrive, place, secured = journey.arrive, view.forecast(journey.place), range(view.ship.allocated + 1)
    if arrive.border:
        return run_for_border(view, journey.centre, arrive.border)
    approach = Approach(arrive.within, (lambda turn, heading: secured) if arrive.stopped else None)
    return follow(view, place, course_to(view, place, approach), *[("stop", True)] * arrive.stopped)


def round_hazards(
    view: Observation, journey: Journey, plan_for: Callable[[Observation, Journey], Plan]
) -> Plan:
    """A plan that shuns hazards as it does solid terrain. With no way round, it flies through them."""
    ends = [journey.centre, journey.ship.at, *(member.at for member in view.ship.members)]
    discs = [
        disc._replace(solid=True)
        for disc in view.terrain.discs
        if disc.solid or all(distance(disc.centre, at) > disc.radius for at in ends)
    ]
    if len(discs) > len(view.terrain.solids.discs):
        lookout = lookout_of(view.ship, TerrainMap(discs), view.pose.tick, view.flight.rules)
        plan = plan_for(view._replace(options=view.options._replace(lookout=lookout)), journey)
        # To stop dead is better than a wreck, but not than a hazard.
        stops_dead = journey.arrive.border and any(step.action == "stop" for step in plan.steps)
        if not (plan.has_no_course or stops_dead):
            return plan
    return plan_for(view, journey)


def haul(view: Observation, journey: Journey) -> Plan:
    """Bring the journey's ship, which is the pilot's own or one of its group, to its place."""
    plan = _haul(view, journey) if view.is_format_1 else round_hazards(view, journey, _haul)
    watched = (*view.ship.group, *([journey.place] if isinstance(journey.place, ShipState) else []))
    return plan._replace(watches=frozenset(ship.index for ship in watched))


def _haul(view: Observation, journey: Journey) -> Plan:
    """A chaser's course is quick to find, but allows only roughly for a load that moves, or for strain."""
    tug, arrive, place = view.ship, journey.arrive, view.forecast(journey.place)
    # Linked ships keep their places, so the tug aims to be where it would then lie.
    place = place._replace(at=offset(offset(tug.at, journey.ship.at), place.at))
    is_still = not tug.speed and not place.run.speed(place.run.settled())
    if is_still and not arrive.border and distance(tug.at, place.at) <= arrive.within:
        return Plan(((view.pose.free_turn, 0),))
    stops = arrive.stopped and all(member is tug or 0 in (member.speed, member.goal) for member in tug.group)
    # A secured ship stops for nothing, so it need only be out of warp as it arrives.
    secured = range(tug.allocated + 1)
    approach = Approach(
        arrive.within, (lambda turn, heading: secured) if stops and not tug.ultrawarp else None
    )
    on_arrival: list[tuple[str, object]] = [("stop", True)] * stops
    if not (view.is_format_1 or journey.place in tug.group):
        if tug.this_turn.pace_was_cut and view.pose.speed_is_set and not view.options.has_solids:
            # It has only the rest of its speed to fly in this turn, which a route would not allow for.
            return Plan(wake=end_of_turn(view.pose.tick))
        stage = haul_under_way(view, journey)
        is_plain = not (stage.is_intricate or arrive.border)
        course = course_to(view, place, approach) if is_plain else None
        last = course.tick - view.options.budget.slack - 1 if course else HORIZON
        if not (course and course.is_soonest) and (route := find_route(view, stage, last)):
            return route.plan(*[("stop", True)] * stage.stops)
        if is_plain:
            return until_next_search(view, follow(view, place, course, *on_arrival))
        view = view._replace(options=_with_the_load(view, stage))
    if arrive.border:
        return _run(view, journey)
    return _without_strain(view, place, approach, on_arrival)


def _with_the_load(view: Observation, stage: Haul) -> Options:
    """While its load changes speed one way, the tug does not change its own the other way."""
    options, turn = view.options, view.pose.free_turn
    speed = min(max(view.pose.speed, options.slowest), options.fastest)
    for ship, _, run in stage.partners:
        if run.speed(turn) < abs(ship.speed):
            options = options._replace(fastest=speed)
        elif run.speed(turn) > abs(ship.speed):
            options = options._replace(slowest=speed)
    return options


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
