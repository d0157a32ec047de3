"""The earliest tick at which any play by the chaser could catch, or a proof that none could.

The chaser cannot be nearer than the most hexes that it could have moved, in any directions, would bring it.
That is compared with where the target will be if its flight is certain, and else with the most that the
target could have moved toward the chaser. Where some other ship could move either, nothing is claimed.
"""

from des.core.words import fold_name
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
from des.flight.tables import Ship, actions_of, is_immobile, rated_maximum, starting_speed

_LAST_TICK = FOREVER * IMPULSES


def bound_of(flight: Flight, chaser: Ship, target: Ship) -> int | None:
    """No play catches before this tick. None proves that no play ever does."""
    catch, rules = flight.catch, flight.rules
    assert catch
    if (catch.by == "tractor" and not chaser.tractors) or (catch.by == "weapons" and not chaser.weapons):
        return None
    if not _are_left_alone(flight, chaser, target):
        return 1
    # The argument holds only until one ship can tractor the other, or the chaser can shoot.
    fleeing = forced_run(flight, target)
    reach = max(
        catch.within if catch.by == "range" else 0,
        rules.tractor_range if chaser.tractors or (target.tractors and not fleeing) else 0,
        longest_range(chaser),
    )
    start, end, most = axial(chaser.at), axial(target.at), most_hexes(chaser, rules)
    if fleeing:
        conditions = in_reach(most, offset(start, end), FACINGS.index(target.facing), fleeing, reach)
    else:
        conditions = [Condition((most, most_hexes(target, rules)), (), distance(start, end) - reach)]
    return first_tick(conditions, 1, _LAST_TICK)


def forced_run(flight: Flight, ship: Ship) -> Trajectory | None:
    """The ship's straight run, if nothing but another ship could change it."""
    speed, allocated = starting_speed(ship), ship.allocated_speed
    orders = [order for order in flight.orders if fold_name(order.ship) == fold_name(ship.name)]
    if (
        traits_of(ship.pilot).has_target
        or speed < 0
        or rolls_to_enter_warp(ship, ship.strained)
        or any(actions_of(order)[0] not in ("speed", "warp") or (goal_of(order) or 0) < 0 for order in orders)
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


def _are_left_alone(flight: Flight, chaser: Ship, target: Ship) -> bool:
    """Whether no other ship could tow, hold or damage either of them."""
    pair = {fold_name(chaser.name), fold_name(target.name)}
    meddles = any(order.tractor or order.fire for order in flight.orders if fold_name(order.ship) not in pair)
    tows = any(traits_of(ship.pilot).tows for ship in flight.ships if ship is not chaser)
    linked = any({fold_name(link.holder), fold_name(link.held)} & pair for link in flight.links)
    # Either could also tractor a passing ship, and ride along with it.
    passing = any(fold_name(ship.name) not in pair and not is_immobile(ship) for ship in flight.ships)
    rides = passing and (chaser.tractors or any(order.tractor for order in flight.orders))
    return not (meddles or tows or linked or rides)
