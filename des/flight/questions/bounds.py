"""The earliest tick at which any play by the chaser could catch, or a proof that none could.

The chaser is given every benefit: it turns as it likes, paces as early as it may and displaces each
turn. The target must have no choice left: it flees, or follows speed orders, with nothing to disturb it.
"""

from des.core.words import fold_name
from des.flight.geometry.hexes import FACINGS, axial, distance, offset
from des.flight.geometry.meeting import Condition, first_tick, in_reach
from des.flight.geometry.trajectory import FOREVER, Pacing, Trajectory, first_true
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.traits import traits_of
from des.flight.rules.activities import DISPLACEMENT
from des.flight.rules.fire import longest_range
from des.flight.rules.pace import pace_share
from des.flight.rules.speed import engines_of, goal_of, goal_refusal, rolls_to_enter_warp
from des.flight.scenario import Flight
from des.flight.state import terrain_map
from des.flight.tables import Ship, actions_of, is_immobile, rated_maximum, starting_speed

_LAST_TICK = FOREVER * IMPULSES


def bound_of(flight: Flight, chaser: Ship, target: Ship) -> int | None:
    """No play catches before this tick. None proves that no play ever does."""
    catch = flight.catch
    assert catch
    if (catch.by == "tractor" and not chaser.tractors) or (catch.by == "weapons" and not chaser.weapons):
        return None
    if not _are_left_alone(flight, chaser, target):
        return 1
    # Once the chaser can tractor or shoot, the target's flight is no longer certain.
    reach = max(
        catch.within if catch.by == "range" else 0,
        flight.rules.tractor_range if chaser.tractors else 0,
        longest_range(chaser),
    )
    fastest, fleeing = _fastest(flight, chaser), forced_run(flight, target)
    if fleeing is None or _could_gain_by_tumbling(chaser, fastest, fleeing):
        return _if_both_close(flight, chaser, target, reach)
    ahead = offset(axial(chaser.at), axial(target.at)), FACINGS.index(target.facing), fleeing
    flying = first_tick(in_reach(fastest, *ahead, reach), 1, _LAST_TICK)
    last_lurch = min(_last_lurch(chaser, fastest), flying or _LAST_TICK)
    return first_tick(in_reach(fastest, *ahead, reach + 1), 1, last_lurch) or flying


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


def _fastest(flight: Flight, ship: Ship) -> Trajectory:
    allocated = ship.allocated_speed
    top = 0 if is_immobile(ship) else rated_maximum(ship, allocated)
    # Reversing is no faster than going ahead, so one run bounds both.
    speeds = engines_of(ship, allocated, flight.rules).speeds_toward(top, 1, abs(starting_speed(ship)))
    pacing = None if ship.drive == "warp" else Pacing(True, pace_share(ship, flight.rules), allocated, 1)
    return Trajectory(0, speeds, pacing=pacing, hop=DISPLACEMENT if ship.displacer else 0)


def _last_lurch(chaser: Ship, fastest: Trajectory) -> int:
    """Barely in warp, a ship can gain one hex by tumbling into another column of the chart. Until when?"""
    allocated = chaser.allocated_speed
    # From this speed it moves at least as far in every impulse as a drift could.
    clear = -(-allocated // IMPULSES) * IMPULSES
    if min(rated_maximum(chaser, allocated), clear - 1) <= allocated or fastest.speed(1) >= clear:
        return 0
    turn = first_true(lambda turn: fastest.speed(turn) >= clear, 1, fastest.settled())
    return _LAST_TICK if turn is None else turn * IMPULSES


def _could_gain_by_tumbling(chaser: Ship, fastest: Trajectory, fleeing: Trajectory) -> bool:
    """A transwarp ship can spend a whole turn's hexes, stop, and drift on. That can outrun a slow target."""
    allocated = chaser.allocated_speed
    if chaser.drive != "transwarp" or rated_maximum(chaser, allocated) == allocated:
        return False
    into_warp = 1 if fastest.speed(1) > allocated else 2
    turns = [into_warp, *(stretch.turn for stretch in fleeing.stretches if stretch.turn > into_warp)]
    return min(map(fleeing.speed, turns)) < 2 * allocated


def _if_both_close(flight: Flight, chaser: Ship, target: Ship, reach: int) -> int | None:
    """A weaker bound, for a target that might do anything: it comes straight at the chaser."""
    if target.tractors:
        reach = max(reach, flight.rules.tractor_range)
    runs = []
    for ship in (chaser, target):
        runs.append(_fastest(flight, ship))
        if ship.drive == "transwarp":
            runs.append(
                Trajectory(0, engines_of(ship, 0, flight.rules).speeds_toward(0, 1, ship.allocated_speed))
            )
    gap = distance(axial(chaser.at), axial(target.at))
    return first_tick([Condition(tuple(runs), (), gap - reach)], 1, _LAST_TICK)
