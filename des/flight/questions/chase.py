"""The stern chase: the commonest question, set up from two ships and a gap."""

from attrs import evolve

from des.core import limits
from des.core.words import fold_name
from des.flight.geometry.trajectory import Trajectory
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.questions.bounds import bound_of, forced_run
from des.flight.rules.speed import engines_of
from des.flight.scenario import Flight
from des.flight.tables import CATCH_RANGE, Catch, Ship, rated_maximum, starting_speed

# The allocated speed of a ship that is known only by its warp.
ALLOCATED_SPEED = 31
# Enough to show a chase that no game is long enough for, and to give one that cannot be foreseen a fair run.
_TURNS_TO_SHOW = 20
_TURNS_TO_TRY = 200


def stern_chase(
    chaser: Ship,
    target: Ship,
    *,
    gap: int,
    head_start: int = 0,
    within: int = CATCH_RANGE,
    turns: int | None = None,
) -> Flight:
    """The target flees dead ahead. With a head start it has fled for so many turns before play begins."""
    target = evolve(target, at=(0, -gap), facing="A", pilot="flee")
    flight = Flight(
        ships=[evolve(chaser, at=(0, 0), facing="A", pilot="pursue"), target],
        catch=Catch(chaser=chaser.name, target=target.name, within=within),
    )
    if head_start:
        flight = evolve(flight, ships=[flight.ships[0], after_fleeing(target, head_start, flight)])
    return evolve(flight, turns=turns or turns_needed(flight))


def after_fleeing(ship: Ship, turns: int, flight: Flight) -> Ship:
    """The ship as it is after fleeing up the map for some turns."""
    allocated = ship.allocated_speed
    engines = engines_of(ship, allocated, flight.rules)
    run = Trajectory(0, engines.speeds_toward(rated_maximum(ship, allocated), 1, starting_speed(ship)))
    column, row = ship.at
    return evolve(ship, at=(column, row - run.at(turns * IMPULSES)), speed=run.speed(turns), warp=None)


def turns_needed(flight: Flight) -> int:
    """Enough turns to answer a chase. Play ends at the catch, so turns to spare cost nothing."""
    assert flight.catch
    ships = {fold_name(ship.name): ship for ship in flight.ships}
    chaser, target = ships[fold_name(flight.catch.chaser)], ships[fold_name(flight.catch.target)]
    most = min(limits.TURNS, limits.SHIP_TURNS // len(ships))
    bound = bound_of(flight, chaser, target)
    if bound is None or turn_of(bound) > most:
        return _TURNS_TO_SHOW
    if forced_run(flight, target):
        return most
    return min(_TURNS_TO_TRY + 4 * turn_of(bound), most)
