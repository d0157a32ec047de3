"""The stern chase: the commonest question, set up from two ships and a gap."""

from collections.abc import Collection
from typing import NamedTuple

from attrs import evolve

from des.core import limits
from des.core.tables import with_keys
from des.core.words import fold_name
from des.flight.forms import NO_PILOT
from des.flight.geometry.hexes import FACINGS, ahead, axial, place_of
from des.flight.geometry.trajectory import Trajectory
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.pilots.traits import traits_of
from des.flight.questions.bounds import bound_of, certain_run
from des.flight.rules.speed import engines_of
from des.flight.scenario import DEFAULT_TURNS, Flight
from des.flight.tables import (
    CATCH_RANGE,
    Arrive,
    Catch,
    Ship,
    chasers_of,
    declared,
    is_immobile,
    is_read,
    rated_maximum,
    starting_speed,
)

# The allocated speed of a ship that is known only by its warp.
ALLOCATED_SPEED = 31
# Enough to give a chase that cannot be foreseen a fair run.
_TURNS_TO_TRY = 200
_TURNS_TO_DODGE = 30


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
        turns=turns,
    )
    return after_head_start(flight, head_start)


def chased_ship(flight: Flight) -> Ship:
    assert flight.catch
    return flight.ships[flight.indexes[fold_name(flight.catch.target)]]


class Flying(NamedTuple):
    """What an answer supposes of how the ships are flown."""

    # Each ship that has a pilot, or is handed to one, with that pilot.
    pilots: tuple[tuple[str, str], ...] = ()
    # It is a chase of a target that flies straight, in which no third ship has a pilot.
    is_straight: bool = False


def flying_of(flight: Flight, users_pilots: Collection[str] = ()) -> Flying:
    """`users_pilots` are the ships that users' own functions fly."""
    pilots = [(ship.name, ship.pilot) for ship in flight.ships if ship.pilot]
    handed_over = (order for order in flight.orders if is_read(order))
    pilots += [(order.ship, order.pilot) for order in handed_over if order.pilot and order.pilot != NO_PILOT]
    pilots += [(name, "your own") for name in users_pilots]
    if users_pilots or not flight.catch or flight.plays_on_after_catch or not target_flies_straight(flight):
        return Flying(tuple(pilots))
    in_chase = set(map(fold_name, (flight.catch.target, *chasers_of(flight.catch))))
    return Flying(tuple(pilots), all(fold_name(name) in in_chase for name, _ in pilots))


def target_flies_straight(flight: Flight) -> bool:
    """Whether it can move, and has neither a pilot nor an order that would take it off its line."""
    ship = chased_ship(flight)
    swerves = any(
        declared(order).duty in ("helm", "displace")
        or (order.pilot != NO_PILOT and traits_of(order.pilot).steers)
        or order.set
        for order in flight.orders
        if is_read(order) and fold_name(order.ship) == fold_name(ship.name)
    )
    return not (swerves or traits_of(ship.pilot).steers or is_immobile(ship))


def after_head_start(flight: Flight, turns: int) -> Flight:
    """The chase once its target has fled straight ahead for some turns, with nothing in its way."""
    ship = chased_ship(flight)
    if not turns or is_immobile(ship):
        return flight
    allocated = ship.allocated_speed
    engines = engines_of(ship, allocated, flight.rules)
    run = Trajectory(0, engines.speeds_toward(rated_maximum(ship, allocated), 1, starting_speed(ship)))
    at = place_of(ahead(axial(ship.at), FACINGS.index(ship.facing), run.at(turns * IMPULSES)))
    fled = evolve(ship, at=at, speed=run.speed(turns), warp=None)
    return evolve(flight, ships=[fled if each is ship else each for each in flight.ships])


def with_border(flight: Flight, hexes: int) -> Flight:
    """The chase with a border for its target to cross, so many hexes dead ahead of it."""
    ship = chased_ship(flight)
    at = place_of(ahead(axial(ship.at), FACINGS.index(ship.facing), hexes))
    return evolve(flight, arrive=Arrive(ship=ship.name, at=at, border=ship.facing))


def with_dodging(flight: Flight) -> Flight:
    """The same chase, with every chaser hunting and the target dodging."""
    assert flight.catch
    pilots = dict.fromkeys(map(fold_name, chasers_of(flight.catch)), "hunt")
    pilots[fold_name(flight.catch.target)] = "dodge"
    ships = [
        evolve(ship, pilot=pilots[key], target=None) if key in pilots and not is_immobile(ship) else ship
        for ship in flight.ships
        for key in [fold_name(ship.name)]
    ]
    turns = with_length(flight).turns
    if flight.is_open_ended and certain_run(flight, chased_ship(flight)):
        # The straight chase may have any number of turns to spare, which a dodging one would play.
        straight = min(turn_of(bound_of(flight) or turns * IMPULSES), turns)
        turns = max(min(straight + _TURNS_TO_DODGE, most_turns(flight)), flight.turns)
    return evolve(flight, ships=ships, turns=turns, expect=None)


def with_hunting(flight: Flight) -> Flight:
    """The same chase, with `hunt` for each chaser's pilot that supposes that its target will fly straight."""
    assert flight.catch
    chasers = set(map(fold_name, chasers_of(flight.catch)))
    ships = [
        evolve(ship, pilot="hunt") if fold_name(ship.name) in chasers and ship.pilot == "pursue" else ship
        for ship in flight.ships
    ]
    return evolve(flight, ships=ships)


def most_turns(flight: Flight) -> int:
    return min(limits.TURNS, limits.SHIP_TURNS // len(flight.ships))


def with_length(flight: Flight) -> Flight:
    """The flight as every command plays it: an open-ended chase gets the turns that its answer needs."""
    if not flight.is_open_ended:
        return flight
    return with_keys(flight, turns=max(_turns_needed(flight), flight.turns))


def _turns_needed(flight: Flight) -> int:
    """Enough turns to answer a chase. Play ends at the catch, so turns to spare cost nothing."""
    most, bound = most_turns(flight), bound_of(flight)
    if bound is None or turn_of(bound) > most:
        return DEFAULT_TURNS
    if certain_run(flight, chased_ship(flight)):
        return most
    return min(_TURNS_TO_TRY + 4 * turn_of(bound), most)
