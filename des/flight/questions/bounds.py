"""The earliest tick at which any play by the chaser could catch, or a proof that none could.

The chaser cannot be nearer than the most hexes that it could have moved, in any directions, would bring it.
That is compared with where the target will be if its flight is certain, and else with the most that the
target could have moved toward the chaser. Where some other ship could move either, nothing is claimed.
"""

from collections.abc import Collection, Iterator
from itertools import combinations

from des.core.words import fold_name
from des.flight.forms import NO_PILOT
from des.flight.geometry.hexes import FACINGS, axial, distance, offset
from des.flight.geometry.meeting import Condition, first_tick, in_reach
from des.flight.geometry.trajectory import FOREVER, Trajectory
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.traits import traits_of
from des.flight.questions.most_hexes import most_hexes
from des.flight.rules.fire import longest_range
from des.flight.rules.speed import engines_of, goal_of, goal_refusal, rolls_to_enter_warp
from des.flight.scenario import Flight
from des.flight.state import terrain_map
from des.flight.tables import (
    ACTIONS,
    Order,
    Ship,
    chasers_of,
    declared,
    is_immobile,
    is_read,
    rated_maximum,
    starting_speed,
)

_LAST_TICK = FOREVER * IMPULSES


def bound_of(flight: Flight, unknown: Collection[Ship] = (), margin: int = 0) -> int | None:
    """No play catches before this tick. None proves that none ever does. `unknown` ships may do anything.

    It holds too if any one ship starts up to `margin` hexes from its place.
    """
    catch, rules = flight.catch, flight.rules
    assert catch
    target, *chasers = (
        flight.ships[flight.indexes[fold_name(name)]] for name in (catch.target, *chasers_of(catch))
    )
    if is_corrected(flight):
        return 1
    if all(
        (catch.by == "tractor" and not each.tractors) or (catch.by == "weapons" and not each.weapons)
        for each in chasers
    ):
        return None
    if not _are_left_alone(flight, chasers, target, unknown):
        return 1
    target_run = None if target in unknown or (margin and flight.terrain) else certain_run(flight, target)

    def soonest(chaser: Ship) -> int | None:
        # The argument holds only until one ship can tractor the other, or the chaser can shoot.
        reach = margin + max(
            catch.within if catch.by == "range" else 0,
            rules.tractor_range if chaser.tractors or (target.tractors and not target_run) else 0,
            longest_range(chaser),
        )
        start, end, most = axial(chaser.at), axial(target.at), most_hexes(chaser, rules)
        if target_run:
            conditions = in_reach(most, offset(start, end), FACINGS.index(target.facing), target_run, reach)
        else:
            conditions = [Condition((most, most_hexes(target, rules)), (), distance(start, end) - reach)]
        return first_tick(conditions, 1, _LAST_TICK)

    times = [soonest(chaser) for chaser in chasers]
    return min(filter(None, [*times, _first_link(flight, chasers, margin)]), default=None)


def is_corrected(flight: Flight) -> bool:
    """Whether the game master changes a ship in play, so that nothing can be proved from how it starts."""
    spoilers = [name for name, action in ACTIONS.items() if action.spoils_bound]
    return any(getattr(order, name) and is_read(order) for name in spoilers for order in flight.orders)


def _orders_read(flight: Flight) -> Iterator[Order]:
    return filter(is_read, flight.orders)


def _first_link(flight: Flight, chasers: list[Ship], margin: int) -> int | None:
    """Chasers could tow each other. Nothing is claimed from the first tick at which two could be linked."""
    pairs = (
        Condition(
            (most_hexes(one, flight.rules), most_hexes(other, flight.rules)),
            (),
            distance(axial(one.at), axial(other.at)) - flight.rules.tractor_range - margin,
        )
        for one, other in combinations(chasers, 2)
        if one.tractors or other.tractors
    )
    return min(filter(None, (first_tick([pair], 1, _LAST_TICK) for pair in pairs)), default=None)


def certain_run(flight: Flight, ship: Ship) -> Trajectory | None:
    """The ship's straight run, if nothing but another ship could change it."""
    speed, allocated = starting_speed(ship), ship.allocated_speed
    orders = [order for order in _orders_read(flight) if fold_name(order.ship) == fold_name(ship.name)]
    if (
        traits_of(ship.pilot).steers
        or speed < 0
        or rolls_to_enter_warp(ship, ship.strained)
        or any(declared(order).step != "speed" or (goal_of(order) or 0) < 0 for order in orders)
        or (
            not is_immobile(ship)
            and terrain_map(flight.terrain).spans(axial(ship.at), FACINGS.index(ship.facing))
        )
    ):
        return None
    engines = engines_of(ship, allocated, flight.rules)
    flees = bool(ship.pilot) and not is_immobile(ship)
    top = rated_maximum(ship, allocated)
    run = Trajectory(0, engines.speeds_toward(top if flees else speed, 1, speed))
    for order in sorted(orders, key=lambda order: order.turn):
        if not goal_refusal(ship, allocated, goal := goal_of(order)):
            was = run.speed(order.turn - 1) if order.turn > 1 else speed
            run = run.then(
                engines.speeds_toward((top if flees else was) if goal is None else goal, order.turn, was)
            )
    return run


def _are_left_alone(flight: Flight, chasers: list[Ship], target: Ship, unknown: Collection[Ship]) -> bool:
    """Whether no other ship could tow, hold or damage any of them."""
    named = {fold_name(ship.name) for ship in (*chasers, target)}
    others = [ship for ship in flight.ships if fold_name(ship.name) not in named]
    orders = list(_orders_read(flight))
    pilots = [(ship.name, ship.pilot) for ship in flight.ships]
    pilots += [(order.ship, order.pilot) for order in orders if order.pilot != NO_PILOT]
    tugs = {fold_name(name) for name, pilot in pilots if traits_of(pilot).tows}
    is_ordered_to = any(order.tractor or order.fire for order in orders if fold_name(order.ship) not in named)
    is_free_to = any(ship in unknown for ship in others) or tugs - {fold_name(ship.name) for ship in chasers}
    is_linked = any({fold_name(link.holder), fold_name(link.held)} & named for link in flight.links)
    # Any of them could also tractor a passing ship, and ride along with it.
    may_tractor = any(ship.tractors for ship in (*chasers, *unknown)) or any(each.tractor for each in orders)
    may_ride = may_tractor and not all(map(is_immobile, others))
    return not (is_ordered_to or is_free_to or is_linked or may_ride)
