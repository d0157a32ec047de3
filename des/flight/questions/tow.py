"""The tow: who rolls as two ships link side by side, and how long the haul then takes."""

from typing import NamedTuple

from attrs import evolve

from des.core import limits
from des.core.clock import Moment
from des.core.dice import Dice, LowestDice
from des.core.errors import InputError
from des.core.log import Log
from des.flight.engine import FlightEngine, play
from des.flight.geometry.hexes import FACINGS, Hex, ahead, axial, place_of
from des.flight.geometry.warp import IMPULSES, pseudo
from des.flight.result import FlightResult
from des.flight.rules.contact import who_rolls
from des.flight.scenario import Flight, FlightPlay
from des.flight.state import ShipState
from des.flight.tables import Arrive, Catch, Link, Order, Ship, rated_maximum, starting_speed

_TURNS_TO_MATCH = 200
_TOO_LONG = f"it would take more than the limit of {limits.TURNS:,} turns"
_NO_WAY = f"the tow pilot finds no way within the limit of {limits.TURNS:,} turns"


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
    # The tow as its pilot flies it when every roll passes. If no link can form, the attempt.
    result: FlightResult
    # Why it cannot be done, or None if the haul arrives.
    hindrance: str | None
    # The same with its contact, and with the turns to arrive in however the dice fall.
    scenario: Flight


class SafeWay(NamedTuple):
    linked: Moment
    tug_speed: int
    arrived: Moment


def haul(pair: Flight, trip: Trip) -> Haul:
    """The tug and the target share a hex and head A."""
    holder, held = _linked(pair)
    case, hindrance = who_rolls(holder, held, pair.rules, mutual=False), _plain_hindrance(holder, held, trip)
    if held.cloaked:
        flight = _attempt(pair)
    elif case.rollers:
        flight = _with_contact(pair, trip)
    else:
        link = Link(holder=holder.name, held=held.name, matched=case.rule == "W5c")
        flight = evolve(_towing(pair, trip), links=[link])
    result = play(evolve(flight, turns=2) if hindrance else flight, LowestDice(), Log(record=False))
    if len(result.rolls) > len(case.rollers) and result.outcome == "arrived":
        raise InputError(
            "--set: the haul itself would roll dice. Write it as a scenario, and ask `des odds`."
        )
    turns = [result.turn if result.outcome == "arrived" else 2]
    if held in case.rollers and not held.cloaked:
        # A target that breaks down but does not tumble is still held, and is towed from rest.
        held.speed, dice = 0, LowestDice([1] * (holder in case.rollers) + [6, 6])
        if not _plain_hindrance(holder, held, trip):
            from_rest = play(flight, dice, Log(record=False))
            turns += [from_rest.turn] * (from_rest.outcome == "arrived")
    return Haul(
        rule=case.rule,
        why=case.why,
        rollers={ship.name: ship.rating for ship in case.rollers},
        pseudo_speeds={ship.name: ship.rate for ship in _linked(pair)},
        pseudo_maximums={ship.name: pseudo(ship.top, ship.share) for ship in (holder, held)},
        trip=trip,
        result=result,
        hindrance=None if result.outcome == "arrived" else hindrance or _NO_WAY,
        scenario=evolve(flight, turns=max(*turns, *(order.turn for order in flight.orders), 1)),
    )


def _linked(pair: Flight) -> list[ShipState]:
    tug, target = pair.ships
    flight = evolve(pair, links=[Link(holder=tug.name, held=target.name)])
    return FlightEngine(flight, Dice(), Log(record=False)).state.ships


def _with_contact(pair: Flight, trip: Trip) -> Flight:
    """The tug has one try, in the first impulse, and the target can arrive only if that holds."""
    flight, ships = _towing(pair, trip, brakes_on=2), _linked(pair)
    # They meet where that impulse would have brought them, had they been linked all through it.
    meeting = sum(_first_move(ship.speed, ship.rate) for ship in ships)
    tug, target = (
        evolve(entry, at=place_of(ahead((0, 0), 0, meeting - _first_move(ship.speed, abs(ship.speed)))))
        for entry, ship in zip(flight.ships, ships, strict=True)
    )
    orders = [
        Order(ship=tug.name, turn=1, speed=starting_speed(tug)),
        Order(ship=tug.name, turn=1, tractor=target.name, power=tug.tractor_power),
        Order(ship=tug.name, turn=2, speed="pilot"),
    ]
    return evolve(
        flight,
        title=f"{flight.title}, with one try at the contact",
        # With no power for its own beams, the pilot cannot try again.
        ships=[evolve(tug, tractor_power=0), target],
        orders=[*orders, *flight.orders],
        catch=Catch(chaser=tug.name, target=target.name, by="tractor"),
        arrive=evolve(flight.arrive, after_catch=True),
    )


def _first_move(speed: int, rate: int) -> int:
    """The hexes toward A in the first impulse."""
    return rate // IMPULSES * (-1 if speed < 0 else 1)


def safe_way(pair: Flight, trip: Trip) -> SafeWay | None:
    """The tow pilot matches speed, links, and tows the whole distance from there. None if it has to roll."""
    tug, target = pair.ships
    catch, log = Catch(chaser=tug.name, target=target.name, by="tractor"), Log(record=False)
    far_off = _towing(pair, Trip(limits.COORDINATE // 2, "A", stopped=False))
    linked = play(evolve(far_off, turns=_TURNS_TO_MATCH, catch=catch), LowestDice(), log)
    if linked.outcome != "caught" or linked.rolls:
        return None
    speeds = [evolve(ship, speed=linked.ships[ship.name].speed, warp=None) for ship in pair.ships]
    holder, held = _linked(evolve(pair, ships=speeds))
    if _plain_hindrance(holder, held, trip):
        return None
    # Up to the link it flies as before, since the distance counts from there.
    rest = _towing(pair, trip, axial(linked.ships[target.name].at), brakes_on=linked.turn + 1)
    played, past = Moment(linked.turn, linked.impulse), FlightPlay(flown=tuple(log.flown.since(0)))
    arrive = evolve(rest.arrive, after_catch=True)
    whole = play(
        evolve(rest, played=played, play=past, catch=catch, arrive=arrive), LowestDice(), Log(record=False)
    )
    if whole.outcome != "arrived" or whole.rolls:
        return None
    return SafeWay(played, linked.ships[tug.name].speed, Moment(whole.turn, whole.impulse))


def _towing(pair: Flight, trip: Trip, start: Hex = (0, 0), brakes_on: int = 1) -> Flight:
    tug, target = pair.ships
    # Unless it must stop there, past the place is as good, so the goal is a disc that no impulse can cross.
    fastest = sum(rated_maximum(ship, ship.allocated_speed) for ship in pair.ships)
    radius = 0 if trip.stopped else fastest // IMPULSES + 1
    place = place_of(ahead(start, FACINGS.index(trip.toward), trip.distance + radius))
    brakes = _brakes(target, trip) and starting_speed(target)
    way = "" if trip.toward == "A" else f" toward {trip.toward}"
    return evolve(
        pair,
        title=f"{tug.name} tows {target.name} for {trip.distance:,} hexes{way}",
        turns=limits.TURNS,
        ships=[evolve(tug, pilot="tow", target=target.name), target],
        orders=[Order(ship=target.name, turn=brakes_on, speed=0)] if brakes else [],
        arrive=Arrive(ship=target.name, at=place, within=radius, stopped=trip.stopped),
    )


def _brakes(target: Ship, trip: Trip) -> bool:
    """A willing target brakes if the tow is to end at rest, or to go any way but its own."""
    can_brake = bool(target.allocated_speed) or target.drive == "ultrawarp"
    return target.willing and can_brake and (trip.stopped or trip.toward != "A")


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
    brakes = _brakes(target.entry, trip)
    if trip.stopped and target.speed and not brakes:
        return f"{target.name} holds its speed of {target.speed:,}, so the two never come to rest"
    pull, drift = pseudo(tug.top, tug.share), 0 if brakes else target.rate
    # To go any way but the target's own the tug must outpull it, though an equal pull can go one hexside off.
    hexsides = (FACINGS.index(trip.toward) - (target.heading or 0)) % len(FACINGS)
    spare = pull - drift if hexsides else pull + drift
    if spare < 0 or not (spare or (pull and hexsides in (1, 5))):
        return f"at its pseudo-maximum of {pull:,}, {tug.name} makes no headway"
    return _TOO_LONG if (pull + target.rate) * limits.TURNS < trip.distance else None
