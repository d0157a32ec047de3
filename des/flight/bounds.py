"""The earliest tick at which any play by the chaser could catch, or a proof that none could.

The chaser is given every benefit: it turns as it likes, paces as early as it may and displaces each
turn. The target must have no choice left: it flees, or follows speed orders, with nothing to disturb it.
"""

from des.core.words import fold_name
from des.flight.activities import DISPLACEMENT
from des.flight.fire import longest_range
from des.flight.hexes import FACINGS, axial, distance, offset
from des.flight.race import Condition, first_tick, in_reach
from des.flight.runs import FOREVER, Pacing, Run, first_true, ramp
from des.flight.scenario import Flight, Ship, actions_of, is_immobile, rated_maximum, starting_speed
from des.flight.speed import engines_of, goal_of, goal_refusal, rolls_to_enter_warp
from des.flight.terrain import chart_of
from des.flight.warp import IMPULSES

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
    quarry = offset(axial(chaser.at), axial(target.at)), FACINGS.index(target.facing), fleeing
    flying = first_tick(in_reach(fastest, *quarry, reach), 1, _LAST_TICK)
    last_lurch = min(_last_lurch(chaser, fastest), flying or _LAST_TICK)
    return first_tick(in_reach(fastest, *quarry, reach + 1), 1, last_lurch) or flying


def forced_run(flight: Flight, ship: Ship) -> Run | None:
    """The ship's straight run, if nothing but another ship could change it."""
    speed, allocated = starting_speed(ship), ship.allocated_speed
    orders = [order for order in flight.orders if fold_name(order.ship) == fold_name(ship.name)]
    if (
        ship.pilot not in (None, "flee")
        or speed < 0
        or rolls_to_enter_warp(ship, ship.strained)
        or any(actions_of(order)[0] not in ("speed", "warp") or (goal_of(order) or 0) < 0 for order in orders)
        or (
            not is_immobile(ship)
            and chart_of(flight.terrain).spans(axial(ship.at), FACINGS.index(ship.facing))
        )
    ):
        return None
    engines = engines_of(ship, allocated, flight.rules)
    flees = ship.pilot == "flee" and not is_immobile(ship)
    top = rated_maximum(ship, allocated)
    run = Run(0, ramp(engines, 0, speed, top if flees else speed))
    for order in sorted(orders, key=lambda order: order.turn):
        if not goal_refusal(ship, allocated, goal := goal_of(order)):
            was = run.speed(order.turn - 2) if order.turn > 1 else speed
            run = run.then(
                ramp(engines, order.turn - 1, was, (top if flees else was) if goal is None else goal)
            )
    return run


def _are_left_alone(flight: Flight, chaser: Ship, target: Ship) -> bool:
    """Whether no other ship could tow, hold or damage either of them."""
    pair = {fold_name(chaser.name), fold_name(target.name)}
    meddles = any(order.tractor or order.fire for order in flight.orders if fold_name(order.ship) not in pair)
    tows = any(ship.pilot == "tow" for ship in flight.ships if ship is not chaser)
    linked = any({fold_name(link.holder), fold_name(link.held)} & pair for link in flight.links)
    # Either could also tractor a passing ship, and ride along with it.
    passing = any(fold_name(ship.name) not in pair and not is_immobile(ship) for ship in flight.ships)
    rides = passing and (chaser.tractors or any(order.tractor for order in flight.orders))
    return not (meddles or tows or linked or rides)


def _fastest(flight: Flight, ship: Ship) -> Run:
    allocated = ship.allocated_speed
    top = 0 if is_immobile(ship) else rated_maximum(ship, allocated)
    # Reversing is no faster than going ahead, so one run bounds both.
    speeds = ramp(engines_of(ship, allocated, flight.rules), 0, abs(starting_speed(ship)), top)
    pacing = None if ship.drive == "warp" else Pacing(True, ship.drive, allocated, flight.rules, 0)
    return Run(0, speeds, pacing=pacing, hop=DISPLACEMENT if ship.displacer else 0)


def _last_lurch(chaser: Ship, fastest: Run) -> int:
    """Barely in warp, a ship can gain one hex by tumbling into another column of the chart. Until when?"""
    allocated = chaser.allocated_speed
    # From this speed it moves at least as far in every impulse as a drift could.
    clear = -(-allocated // IMPULSES) * IMPULSES
    if min(rated_maximum(chaser, allocated), clear - 1) <= allocated or fastest.speed(0) >= clear:
        return 0
    turn = first_true(lambda turn: fastest.speed(turn) >= clear, 0, fastest.settled())
    return _LAST_TICK if turn is None else (turn + 1) * IMPULSES


def _could_gain_by_tumbling(chaser: Ship, fastest: Run, fleeing: Run) -> bool:
    """A transwarp ship can spend a whole turn's hexes, stop, and drift on. That can outrun a slow target."""
    allocated = chaser.allocated_speed
    if chaser.drive != "transwarp" or rated_maximum(chaser, allocated) == allocated:
        return False
    into_warp = 0 if fastest.speed(0) > allocated else 1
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
            runs.append(Run(0, ramp(engines_of(ship, 0, flight.rules), 0, ship.allocated_speed, 0)))
    gap = distance(axial(chaser.at), axial(target.at))
    return first_tick([Condition(tuple(runs), (), gap - reach)], 1, _LAST_TICK)
