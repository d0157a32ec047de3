"""Proofs that an outcome is out of reach, in a flight and in all that differ from it only in places."""

from collections.abc import Collection

from des.core.tables import with_keys
from des.core.words import fold_name
from des.flight.geometry.hexes import axial
from des.flight.geometry.warp import IMPULSES
from des.flight.questions.bounds import bound_of, is_corrected
from des.flight.questions.chase import most_turns
from des.flight.questions.most_hexes import most_hexes
from des.flight.rules.goals import haven_at
from des.flight.scenario import Flight
from des.flight.tables import is_immobile


def hexes_apart(one: Flight, other: Flight) -> int | None:
    """How far the places of one flight are from those of the other, at most. None if more differs."""
    if _without_places(one) != _without_places(other):
        return None
    pairs = zip(_places(one), _places(other), strict=True)
    return sum(abs(here[0] - there[0]) + abs(here[1] - there[1]) for here, there in pairs)


def _places(flight: Flight) -> list[tuple[int, int]]:
    return [ship.at for ship in flight.ships] + [arrive.at for arrive in flight.arrivals if arrive.at]


def _without_places(flight: Flight) -> Flight:
    ships = [with_keys(ship, at=(0, 0)) for ship in flight.ships]
    arrivals = [with_keys(arrive, at=arrive.at and (0, 0)) for arrive in flight.arrivals]
    return with_keys(flight, ships=ships, arrive=arrivals or None)


def is_out_of_reach(flight: Flight, outcome: str, margin: int, users_pilots: Collection[str]) -> bool:
    """Whether no play could have this outcome, even if a ship or a place were moved by the margin."""
    turns = most_turns(flight) if flight.is_open_ended else flight.turns
    if outcome == "caught" and flight.catch:
        flown = set(map(fold_name, users_pilots))
        bound = bound_of(flight, [ship for ship in flight.ships if fold_name(ship.name) in flown], margin)
        return bound is None or bound > turns * IMPULSES
    if outcome == "arrived":
        return not is_corrected(flight) and _is_too_far(flight, turns, margin)
    return outcome == "caught"


def _is_too_far(flight: Flight, turns: int, margin: int) -> bool:
    """Any ship might carry the one that is to arrive, so every ship's hexes count."""
    # In a link a ship is slower, but the chart may give it a hex in an impulse in which it had none.
    movers = (ship for ship in flight.ships if not is_immobile(ship))
    most = margin + sum(
        most_hexes(ship, flight.rules).at(turns * IMPULSES) + turns * IMPULSES for ship in movers
    )
    at = {fold_name(ship.name): axial(ship.at) for ship in flight.ships}
    for arrive in flight.arrivals:
        centre = axial(arrive.at) if arrive.at else at[fold_name(arrive.to or "")]
        if haven_at(centre, arrive).hexes_from(at[fold_name(arrive.ship)]) <= most:
            return False
    return True
