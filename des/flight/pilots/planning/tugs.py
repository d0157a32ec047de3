"""Which of several tugs has the tow. Each works that out alike from what all can see, so they agree."""

from fractions import Fraction

from attrs import evolve

from des.flight.geometry.hexes import distance
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.grab import grab_stage
from des.flight.pilots.planning.options import SearchBudget, options_of
from des.flight.pilots.planning.own_orders import own_orders
from des.flight.pilots.planning.plan import HORIZON, NO_TICK
from des.flight.pilots.planning.pose import pose_of
from des.flight.pilots.planning.route import can_search, find_route, guess_arrival
from des.flight.pilots.planning.stages import Stage, haul_under_way
from des.flight.pilots.traits import traits_of
from des.flight.scenario import target_of
from des.flight.state import Journey, ShipState

# So many tugs are weighed against each other: the nearest, and the strongest of the rest.
_WEIGHED = 3
# Less than a tug's whole budget, so that the one that is chosen can still search for its route.
_WEIGHING_BUDGET = 380
# One tug relieves another only if that gains so many impulses.
_WORTH_A_RELIEF = IMPULSES


def has_in_tow(view: Observation, tug: ShipState) -> bool:
    """Whether it moves the target. In a train that needs no beam of its own on it, but for a catch."""
    needs_beam = view.is_format_1 or (view.is_the_catch(tug, view.target) and not view.is_caught)
    return (tug, view.target) in view.links or (tug in view.target.group and not needs_beam)


def best_tug(view: Observation, journey: Journey) -> ShipState:
    """The one that is to tow the target. While it runs free and swerves, each goes after it."""
    ship, target = view.ship, view.target
    holders = [holder for holder, held in view.links if held is target and _tows(holder)]
    if view.is_format_1:
        return next(iter(holders), ship)
    tugs = [each for each in view.ships.values() if each is ship or _is_after_it(view, each)]
    if len(tugs) == 1 or (own_orders(view).tractor and ship not in holders):
        return ship
    # Two pilots would pull against each other, so the strongest has the tow, or of those the first to link.
    linked = [each for each in (*holders, *tugs) if each in tugs and has_in_tow(view, each)]
    holder = max(linked, key=lambda each: _pull(each, target), default=None)
    stronger = [each for each in tugs if not holder or _pull(each, target) > _pull(holder, target)]
    if ship not in stronger:
        return holder or ship
    if not holder and traits_of(target.entry.pilot).swerves:
        return ship
    budget = evolve(view.options.budget, most=_WEIGHING_BUDGET, slack=_WORTH_A_RELIEF)
    best = _soonest(view, journey, stronger, holder, budget) or holder or ship
    view.options.budget.spent = budget.spent
    return best


def _tows(ship: ShipState) -> bool:
    traits = traits_of(ship.entry.pilot)
    return traits.tows or traits.takes_prize


def _is_after_it(view: Observation, ship: ShipState) -> bool:
    is_towing = traits_of(ship.entry.pilot).tows or (_tows(ship) and view.is_caught)
    if not is_towing or ship.destroyed or (ship.recovering and not ship.group):
        return False
    return view.named(target_of(ship.entry, view.flight) or ship.name) is view.target


def _pull(tug: ShipState, target: ShipState) -> Fraction:
    """How fast it could move the target if that were at rest."""
    return tug.top * tug.entry.move_cost / (tug.entry.move_cost + target.entry.move_cost)


def _soonest(
    view: Observation, journey: Journey, tugs: list[ShipState], holder: ShipState | None, budget: SearchBudget
) -> ShipState | None:
    """The one that would arrive first with no roll, if any would do so well before the holder."""
    ship, target, best, last = view.ship, view.target, None, HORIZON
    nearest = min(tugs, key=lambda each: distance(each.at, target.at))
    weighed = sorted(tugs, key=lambda each: (each is not nearest, -_pull(each, target)))[:_WEIGHED]
    if ship not in weighed:
        return nearest
    if holder:
        seen = _as_seen_by(view, holder, budget)
        last = _arrival(seen, haul_under_way(seen, journey), last, may_guess=True) - _WORTH_A_RELIEF
    # It guesses only at its own route, so that two tugs never stand off each for a guess about the other.
    for tug in sorted(weighed, key=lambda each: each is not ship):
        seen = _as_seen_by(view, tug, budget)
        arrival = _arrival(seen, grab_stage(seen, journey), min(last, HORIZON), may_guess=tug is ship)
        if (arrival, tug.index) < (min(last, HORIZON), best.index if best else len(view.ships)):
            best, last = tug, arrival
    return best


def _arrival(view: Observation, stage: Stage | None, last: int, *, may_guess: bool) -> int:
    if stage and (route := find_route(view, stage, last)):
        return route.arrival
    is_cut_short = not can_search(view.options.budget)
    return guess_arrival(view, stage) if stage and may_guess and is_cut_short else NO_TICK


def _as_seen_by(view: Observation, tug: ShipState, budget: SearchBudget) -> Observation:
    """With no orders to come, since those may be known to only one of the pilots."""
    tick, solids = view.pose.tick, view.terrain.solids
    return view._replace(
        ship=tug,
        pose=pose_of(tug, tick, speed_is_set=view.pose.speed_is_set, may_steer=True),
        options=options_of(tug, tick, view.flight.rules, solids, may_pace=False)._replace(budget=budget),
        has_free_beam=sum(holder is tug for holder, _ in view.links) < tug.entry.tractors,
        has_helm=True,
        orders_to=lambda ship: iter(()),
    )
