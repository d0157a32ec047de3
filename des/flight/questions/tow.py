"""The tow: who rolls as two ships link side by side, and how long the haul then takes."""

from typing import NamedTuple

from attrs import evolve

from des.core import limits
from des.core.dice import Dice
from des.core.log import Log
from des.flight.engine import FlightEngine, play
from des.flight.geometry.warp import IMPULSES, pseudo
from des.flight.result import FlightResult
from des.flight.rules.contact import who_rolls
from des.flight.scenario import Flight
from des.flight.state import ShipState
from des.flight.tables import Arrive, Catch, Link, Ship, rated_maximum

_TOO_LONG = f"it would take more than the limit of {limits.TURNS:,} turns"


class Tow(NamedTuple):
    rule: str
    why: str
    # Each ship that must roll at contact, with its rating.
    rollers: dict[str, int | None]
    pseudo_speeds: dict[str, int]
    pseudo_maximums: dict[str, int]
    distance: int
    # The haul once the link has formed, as the tow pilot flies it. If none can form, the attempt.
    haul: FlightResult
    # Why it cannot be done, or None if the haul arrives.
    hindrance: str | None


def tow(tug: Ship, target: Ship, distance: int, *, stopped: bool = False) -> Tow:
    """The ships share a hex and head the same way, and the place to reach is dead ahead."""
    # Unless it must stop there, past the place is as good, so the goal is a disc that no impulse can cross.
    fastest = sum(rated_maximum(ship, ship.allocated_speed) for ship in (tug, target))
    radius = 0 if stopped else fastest // IMPULSES + 1
    flight = Flight(
        title=f"{tug.name} tows {target.name} for {distance:,} hexes",
        turns=limits.TURNS,
        ships=[evolve(tug, pilot="tow", target=target.name), target],
        links=[Link(holder=tug.name, held=target.name)],
        arrive=Arrive(ship=target.name, at=(0, -distance - radius), within=radius, stopped=stopped),
    )
    holder, held = FlightEngine(flight, Dice(), Log(record=False)).state.ships
    case = who_rolls(holder, held, flight.rules, mutual=False)
    hindrance = _plain_hindrance(holder, held, distance, stopped=stopped)
    if held.cloaked:
        flight = _attempt(tug, target)
    elif case.rollers:
        flight = evolve(flight, title=f"{flight.title}, starting after the rolls at contact")
    haul = play(evolve(flight, turns=1) if hindrance else flight, Dice(), Log(record=False))
    return Tow(
        rule=case.rule,
        why=case.why,
        rollers={ship.name: ship.rating for ship in case.rollers},
        pseudo_speeds={ship.name: ship.rate for ship in (holder, held)},
        pseudo_maximums={ship.name: pseudo(ship.top, ship.share) for ship in (holder, held)},
        distance=distance,
        haul=haul,
        hindrance=hindrance or (None if haul.outcome == "arrived" else _TOO_LONG),
    )


def _attempt(tug: Ship, target: Ship) -> Flight:
    """It has no place to reach, since the target could fly there by itself."""
    return Flight(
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
