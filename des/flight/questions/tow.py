"""The tow: who rolls as two ships link side by side, and how long the haul then takes."""

from typing import NamedTuple

from attrs import evolve

from des.core import limits
from des.core.clock import Moment
from des.core.dice import Dice, LowestDice
from des.core.errors import InputError
from des.core.log import Log
from des.flight.engine import FlightEngine, play
from des.flight.geometry.hexes import axial, offset, place_of
from des.flight.geometry.warp import IMPULSES, pseudo
from des.flight.result import FlightResult
from des.flight.rules.contact import who_rolls
from des.flight.scenario import Flight
from des.flight.state import ShipState
from des.flight.tables import Arrive, Catch, Link, Order, rated_maximum

_TURNS_TO_MATCH = 200
_TOO_LONG = f"it would take more than the limit of {limits.TURNS:,} turns"


class Haul(NamedTuple):
    rule: str
    why: str
    # Each ship that must roll at contact, with its rating.
    rollers: dict[str, int | None]
    pseudo_speeds: dict[str, int]
    pseudo_maximums: dict[str, int]
    distance: int
    # The haul once the link has formed, as the tow pilot flies it. If none can form, the attempt.
    result: FlightResult
    # Why it cannot be done, or None if the haul arrives.
    hindrance: str | None


class SafeWay(NamedTuple):
    linked: Moment
    tug_speed: int
    arrived: Moment


def haul(pair: Flight, distance: int, *, stopped: bool) -> Haul:
    """The tug and the target share a hex and head the same way, and the place to reach is dead ahead."""
    tug, target = pair.ships
    flight = evolve(_towing(pair, distance, stopped=stopped), links=[Link(holder=tug.name, held=target.name)])
    holder, held = FlightEngine(flight, Dice(), Log(record=False)).state.ships
    case = who_rolls(holder, held, flight.rules, mutual=False)
    hindrance = _plain_hindrance(holder, held, distance, stopped=stopped)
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
        distance=distance,
        result=result,
        hindrance=hindrance or (None if result.outcome == "arrived" else _TOO_LONG),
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


def safe_way(pair: Flight, distance: int, *, stopped: bool) -> SafeWay | None:
    """The tow pilot matches speed, links, and tows the whole distance from there. None if it has to roll."""
    tug, target = pair.ships
    catch = Catch(chaser=tug.name, target=target.name, by="tractor")
    far_off = _towing(pair, limits.COORDINATE // 2, stopped=stopped)
    linked = play(evolve(far_off, turns=_TURNS_TO_MATCH, catch=catch), LowestDice(), Log(record=False))
    if linked.outcome != "caught" or linked.rolls:
        return None
    speeds = [evolve(ship, speed=linked.ships[ship.name].speed, warp=None) for ship in pair.ships]
    if haul(evolve(pair, ships=speeds), distance, stopped=stopped).hindrance:
        return None
    _, row = linked.ships[target.name].at
    whole = play(_towing(pair, distance - row, stopped=stopped), LowestDice(), Log(record=False))
    if whole.outcome != "arrived" or whole.rolls or not whole.links:
        return None
    return SafeWay(
        Moment(linked.turn, linked.impulse), linked.ships[tug.name].speed, Moment(whole.turn, whole.impulse)
    )


def _towing(pair: Flight, distance: int, *, stopped: bool) -> Flight:
    tug, target = pair.ships
    # Unless it must stop there, past the place is as good, so the goal is a disc that no impulse can cross.
    fastest = sum(rated_maximum(ship, ship.allocated_speed) for ship in pair.ships)
    radius = 0 if stopped else fastest // IMPULSES + 1
    return evolve(
        pair,
        title=f"{tug.name} tows {target.name} for {distance:,} hexes",
        turns=limits.TURNS,
        ships=[evolve(tug, pilot="tow", target=target.name), target],
        arrive=Arrive(ship=target.name, at=(0, -distance - radius), within=radius, stopped=stopped),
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


def _plain_hindrance(tug: ShipState, target: ShipState, distance: int, *, stopped: bool) -> str | None:
    """What can be seen to rule the tow out, without playing it to the last turn."""
    best = pseudo(tug.top, tug.share) + (target.rate if target.speed > 0 else -target.rate)
    if target.cloaked:
        return f"{target.name} is cloaked, so no tractor locks on"
    if stopped and target.speed:
        return f"{target.name} holds its speed of {target.speed:,}, so the two never come to rest"
    if best <= 0:
        return f"at its pseudo-maximum of {pseudo(tug.top, tug.share):,}, {tug.name} makes no headway"
    return _TOO_LONG if best * limits.TURNS < distance else None
