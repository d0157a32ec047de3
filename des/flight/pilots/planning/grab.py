"""Getting a tractor on a ship that is then to be towed: the link is chosen for the way home as well."""

from des.flight.geometry.hexes import LEFT, RIGHT, components, offset, turned
from des.flight.geometry.warp import end_of_turn, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.grapple import approach_to_link, can_grapple, grapple, is_careful
from des.flight.pilots.planning.journey import round_hazards
from des.flight.pilots.planning.own_orders import own_orders
from des.flight.pilots.planning.plan import NO_TICK, Plan
from des.flight.pilots.planning.route import Route, find_route, until_next_search
from des.flight.pilots.planning.stages import Grab
from des.flight.pilots.traits import traits_of
from des.flight.state import Journey


def grab(view: Observation, journey: Journey) -> Plan:
    if view.is_format_1:
        return grapple(view, flies_on=True)
    plan = round_hazards(view, journey, _grab)
    return plan._replace(watches=frozenset(member.index for member in view.target.members))


def _grab(view: Observation, journey: Journey) -> Plan:
    """A chaser's course to the target will do where it cannot be beaten, or where no route is found."""
    target = view.target
    # A target that swerves would spoil any route long before the link.
    if traits_of(target.entry.pilot).swerves and target.top:
        options, secured = view.options, min(view.ship.allocated, view.options.fastest)
        if abs(target.speed) >= secured and not options.has_solids:
            # It has no use for a lower speed, so the search need not try any.
            options = options._replace(slowest=max(options.slowest, secured))
        return grapple(view._replace(options=options), flies_on=True)
    if own_orders(view).tractor:
        route = _route_by_grab(view, journey)
        return route.plan() if route else grapple(view, flies_on=True)
    plan = grapple(view, flies_on=True) if _lies_on_the_way(view, journey) else None
    if plan and _is_flat_out(view, plan):
        return plan
    if not (route := _route_by_grab(view, journey)):
        return until_next_search(view, plan or grapple(view, flies_on=True))
    # The search plans no pace, with which a chaser may link far sooner.
    if view.options.pacing and _beats(view, journey, paced := plan or grapple(view, flies_on=True), route):
        return paced
    return route.plan(("tractor", target.name))._replace(needs_safe_contact=is_careful(view))


def _beats(view: Observation, journey: Journey, plan: Plan, route: Route) -> bool:
    """Whether a chaser's plan links sooner, and a haul that starts only in the next turn arrives sooner."""
    link = next((step.tick for step in plan.steps if step.action == "tractor"), NO_TICK)
    is_safe = plan.needs_safe_contact or not is_careful(view)
    if link >= route.tick or not is_safe or not (stage := grab_stage(view, journey)):
        return False
    pose, tick, goals = view.pose, end_of_turn(link), dict(plan.goals)
    speed, goal = pose.speed, view.ship.goal
    for turn in range(pose.free_turn, turn_of(link) + 1):
        goal = goals.get(turn, goal)
        speed = speed if goal is None else view.options.engines.next_speed(speed, goal)
    haul, start = stage.haul_from(tick, speed)
    at, facing = offset(offset(stage.place(tick), (0, 0)), view.ship.at), turned(pose.facing, plan.hexsides)
    pose = pose._replace(tick=tick, at=at, facing=facing, speed=speed, speed_is_set=False, has_steered=False)
    return find_route(view._replace(pose=pose), haul, route.arrival - 1, start) is not None


def _route_by_grab(view: Observation, journey: Journey) -> Route | None:
    stage = grab_stage(view, journey)
    return find_route(view, stage) if stage else None


def grab_stage(view: Observation, journey: Journey) -> Grab | None:
    """None if the ship could never link."""
    tug, target = view.ship, view.target
    if not can_grapple(view, view.forecast(target)) or journey.place in (*tug.members, *target.members):
        return None
    # Another pilot that has the target in tow will let go.
    leaving = [
        holder for holder, held in view.links if held is target and traits_of(holder.entry.pilot).chases
    ]
    load = [each for each in dict.fromkeys(tug.members + target.members) if each not in (tug, *leaving)]
    return Grab(view, approach_to_link(view), journey, load)


def _lies_on_the_way(view: Observation, journey: Journey) -> bool:
    """Whether the target is at rest, and the place no more than a hexside off the tug's bow from there."""
    target, vector = view.target, offset(journey.ship.at, journey.centre)
    is_ahead = any(min(components(vector, view.pose.facing, side)) >= 0 for side in (LEFT, RIGHT))
    is_still = not (target.speed or target.goal or target.group or journey.place_can_move)
    return is_ahead and is_still and view.options.hexsides > 0 and not view.options.has_solids


def _is_flat_out(view: Observation, plan: Plan) -> bool:
    """Whether it flies straight to the link, and makes it as fast as it safely could."""
    most = view.pose.run(view.options, view.options.fastest).speed(turn_of(plan.wake))
    if is_careful(view):
        most = min(most, view.flight.rules.safe_speed - 1)
    is_straight = [step.action for step in plan.steps] == ["tractor"]
    return is_straight and any((goal or 0) >= most for _, goal in plan.goals[-1:])
