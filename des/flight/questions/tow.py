"""The tow: who rolls as two ships link side by side, and how long the haul then takes."""

from typing import NamedTuple

from attrs import evolve

from des.core import limits
from des.core.clock import Moment
from des.core.dice import Dice, LowestDice
from des.core.errors import InputError
from des.core.log import Log
from des.flight.engine import FlightEngine, play
from des.flight.geometry.hexes import FACINGS, Hex, ahead, axial, offset, place_of
from des.flight.geometry.warp import IMPULSES, pseudo
from des.flight.result import FlightResult
from des.flight.rules.contact import who_rolls
from des.flight.scenario import Flight
from des.flight.state import ShipState
from des.flight.tables import Arrive, Catch, Link, Order, rated_maximum, starting_speed

_TURNS_TO_MATCH = 200
_TOO_LONG = f"it would take more than the limit of {limits.TURNS:,} turns"


class Trip(NamedTuple):
    """Where the target is to be brought, from the hex of the contact."""

    distance: int
    toward: str
    stopped: bool


class Haul(NamedTuple):
    rule: str
    why: str
    # Each ship that must roll at contact, with its rating.
    rollers: dict[str, int | None]
    pseudo_speeds: dict[str, int]
    pseudo_maximums: dict[str, int]
    trip: Trip
    # The haul once the link has formed, as the tow pilot flies it. If none can form, the attempt.
    result: FlightResult
    # Why it cannot be done, or None if the haul arrives.
    hindrance: str | None


class SafeWay(NamedTuple):
    linked: Moment
    tug_speed: int
    arrived: Moment


def haul(pair: Flight, trip: Trip) -> Haul:
    """The tug and the target share a hex and head A."""
    tug, target = pair.ships
    flight = evolve(_towing(pair, trip), links=[Link(holder=tug.name, held=target.name)])
    holder, held = FlightEngine(flight, Dice(), Log(record=False)).state.ships
    case = who_rolls(holder, held, flight.rules, mutual=False)
    hindrance = _plain_hindrance(holder, held, trip)
    if held.cloaked:
        flight = _attempt(pair)
    elif case.rollers:
        flight = evolve(flight, title=f"{flight.title}, starting after the rolls at contact")
    result = play(evolve(flight, turns=1) if hindrance else flight, LowestDice(), Log(record=False))
    if result.rolls and not hindrance:
        raise InputError(
            "--set: the haul itself would roll dice. Write it as a scenario, and ask `des odds`."
        )
    return Haul(
        rule=case.rule,
        why=case.why,
        rollers={ship.name: ship.rating for ship in case.rollers},
        pseudo_speeds={ship.name: ship.rate for ship in (holder, held)},
        pseudo_maximums={ship.name: pseudo(ship.top, ship.share) for ship in (holder, held)},
        trip=trip,
        result=result,
        hindrance=None if result.outcome == "arrived" else hindrance or _TOO_LONG,
    )


def contact(pair: Flight) -> Flight:
    """The tug's one try, in the first impulse. The target starts where their moves bring them together."""
    tug, target = pair.ships
    engine = FlightEngine(pair, Dice(), Log(record=False))
    engine.state.clock.run_through(1)
    moved = engine.result(pair, halted=True).ships
    start = offset(axial(moved[target.name].at), axial(moved[tug.name].at))
    return evolve(
        pair,
        turns=1,
        ships=[tug, evolve(target, at=place_of(start))],
        orders=[Order(ship=tug.name, turn=1, tractor=target.name)],
        catch=Catch(chaser=tug.name, target=target.name, by="tractor"),
    )


def safe_way(pair: Flight, trip: Trip) -> SafeWay | None:
    """The tow pilot matches speed, links, and tows the whole distance from there. None if it has to roll."""
    tug, target = pair.ships
    catch = Catch(chaser=tug.name, target=target.name, by="tractor")
    far_off = _towing(pair, Trip(limits.COORDINATE // 2, "A", stopped=False))
    linked = play(evolve(far_off, turns=_TURNS_TO_MATCH, catch=catch), LowestDice(), Log(record=False))
    if linked.outcome != "caught" or linked.rolls:
        return None
    speeds = [evolve(ship, speed=linked.ships[ship.name].speed, warp=None) for ship in pair.ships]
    if haul(evolve(pair, ships=speeds), trip).hindrance:
        return None
    whole = play(_towing(pair, trip, axial(linked.ships[target.name].at)), LowestDice(), Log(record=False))
    if whole.outcome != "arrived" or whole.rolls or not whole.links:
        return None
    return SafeWay(
        Moment(linked.turn, linked.impulse), linked.ships[tug.name].speed, Moment(whole.turn, whole.impulse)
    )


def _towing(pair: Flight, trip: Trip, start: Hex = (0, 0)) -> Flight:
    tug, target = pair.ships
    # Unless it must stop there, past the place is as good, so the goal is a disc that no impulse can cross.
    fastest = sum(rated_maximum(ship, ship.allocated_speed) for ship in pair.ships)
    radius = 0 if trip.stopped else fastest // IMPULSES + 1
    place = place_of(ahead(start, FACINGS.index(trip.toward), trip.distance + radius))
    brakes = trip.stopped and target.willing and starting_speed(target)
    way = "" if trip.toward == "A" else f" toward {trip.toward}"
    return evolve(
        pair,
        title=f"{tug.name} tows {target.name} for {trip.distance:,} hexes{way}",
        turns=limits.TURNS,
        ships=[evolve(tug, pilot="tow", target=target.name), target],
        orders=[Order(ship=target.name, turn=1, speed=0)] if brakes else [],
        arrive=Arrive(ship=target.name, at=place, within=radius, stopped=trip.stopped),
    )


def _attempt(pair: Flight) -> Flight:
    """It has no place to reach, since the target could fly there by itself."""
    tug, target = pair.ships
    return evolve(
        pair,
        title=f"{tug.name} tries to get a tractor on {target.name}, which is cloaked",
        ships=[evolve(tug, pilot="pursue"), target],
        catch=Catch(chaser=tug.name, target=target.name, by="tractor"),
    )


def _plain_hindrance(tug: ShipState, target: ShipState, trip: Trip) -> str | None:
    """What can be seen to rule the tow out, without playing it to the last turn."""
    if target.cloaked:
        return f"{target.name} is cloaked, so no tractor locks on"
    brakes = trip.stopped and target.willing and (target.allocated or target.ultrawarp)
    if trip.stopped and target.speed and not brakes:
        return f"{target.name} holds its speed of {target.speed:,}, so the two never come to rest"
    pull, drift = pseudo(tug.top, tug.share), 0 if brakes else target.rate
    # To go any way but the target's own, the tug must outpull it.
    if pull + (drift if target.heading == FACINGS.index(trip.toward) else -drift) <= 0:
        return f"at its pseudo-maximum of {pull:,}, {tug.name} makes no headway"
    return _TOO_LONG if (pull + target.rate) * limits.TURNS < trip.distance else None
