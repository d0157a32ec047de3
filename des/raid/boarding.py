"""Boarding parties: who is aboard which ship, and which of them an order means."""

from collections.abc import Iterable

from des.core import limits
from des.core.words import listed
from des.raid import demolition
from des.raid import events as ev
from des.raid.books import PRESENT, Party, ShipState
from des.raid.orders import DEMOLISH, Order
from des.raid.ships import FEDERATION, KLINGON
from des.raid.state import Impossible, State


def board(state: State, order: Order, side: str) -> None:
    origin = state.commanded(order.ship[0], side).name if order.ship else None
    ship, size = state.ship(order.named[0]), order.party or demolition.LEAST_PARTY
    if ship.name == origin:
        raise Impossible("T2", "a ship cannot board itself")
    _check_transporters(state, side)
    state.present(ship.name, side)
    if sum(party.side == side for party in state.books.parties.values()) == limits.SHIPS:
        raise Impossible("T2", f"the side has its limit of {limits.SHIPS} parties away")
    arms = None
    if order.purpose == DEMOLISH:
        demolition.check_party(state, side, size, ship)
        arms = demolition.a_turn_after(state.now)
    number = state.books.parties_sent[side] + 1
    rule = "D1" if arms else "T2"
    state.record(
        ev.Boarded(state.now, rule, ship.name, side, number, origin, size, order.purpose, arms), [side]
    )
    state.look_round(ship)
    if arms:
        state.clock.start(demolition.charge(state, state.books.parties[side, number], arms))


def beam_off(state: State, order: Order, side: str) -> None:
    parties = _parties(state, order, side)
    _check_transporters(state, side)
    _take(state, parties, order.party or sum(party.size for party in parties), ev.BeamedOff)


def casualties(state: State, order: Order, side: str) -> None:
    assert order.casualties
    _take(state, _parties(state, order, side), order.casualties, ev.Casualties)


def _take(state: State, parties: list[Party], people: int, how: type[ev.BeamedOff | ev.Casualties]) -> None:
    """T2: the party that came last is the first to go."""
    ship = state.ship(parties[0].aboard)
    if people > (there := sum(party.size for party in parties)):
        raise Impossible("T2", f"there are only {there:,} of them aboard {ship.name}")
    for party in reversed(parties):
        if gone := min(people, party.size):
            people, left = people - gone, party.size - gone
            state.record(how(state.now, "T2", ship.name, party.side, party.number, gone, left), [party.side])
            demolition.check_strength(state, party, left)
    state.look_round(ship)


def trapped(state: State, order: Order, side: str) -> None:
    _trap(state, _parties(state, order, side))


def strand(state: State) -> None:
    """D5: with no Federation ship left to beam to, its parties are trapped."""
    if _federation_has_left(state):
        _trap(state, [party for party in state.books.parties.values() if party.side == FEDERATION])


def _federation_has_left(state: State) -> bool:
    """Whether it brought ships, and holds none of them on the table now."""
    fleet = [ship for ship in state.books.ships.values() if ship.side == FEDERATION]
    return bool(fleet) and not any(ship.holder == FEDERATION and ship.status == PRESENT for ship in fleet)


def _check_transporters(state: State, side: str) -> None:
    if side == FEDERATION and _federation_has_left(state):
        raise Impossible("T2", "the Federation has no ship left on the table to beam anyone")


def _trap(state: State, parties: Iterable[Party]) -> None:
    for party in parties:
        if not party.trapped:
            state.record(ev.Trapped(state.now, "T2", party.aboard, party.side, party.number), [party.side])
            demolition.save_the_trapped(state, state.ship(party.aboard))


def disarm(state: State, order: Order, side: str) -> None:
    demolition.disarm(state, side, _site(state, order, side))


def reset(state: State, order: Order, side: str) -> None:
    demolition.reset(state, side, _site(state, order, side))


def side_meant(state: State, order: Order) -> str:
    """Whose people an order means when it names one ship and no side."""
    ship = state.ship(order.subject)
    if not order.named and _sites_of(state, ship, ship.holder):
        return ship.holder
    if order.action == "disarm":
        return FEDERATION if state.sides_aboard(ship) == [FEDERATION] else KLINGON
    sides = {party.side for party in state.books.aboard(ship.name)}
    return KLINGON if sides == {KLINGON} else FEDERATION


def _site(state: State, order: Order, side: str) -> ShipState:
    """Where it happens: on the ship that the action names, or where `ship` sent people, or on `ship`."""
    ship = state.ship(order.subject)
    sites = [] if order.named else _sites_of(state, ship, side)
    if len(sites) > 1:
        raise Impossible("T2", f"{ship.name} has parties aboard {listed(sites)}, so the order must name one")
    return state.ship(sites[0]) if sites else ship


def _sites_of(state: State, origin: ShipState, side: str) -> list[str]:
    """The ships that a side's parties from this one are aboard."""
    parties = state.books.parties.values()
    return sorted({party.aboard for party in parties if (party.origin, party.side) == (origin.name, side)})


def _parties(state: State, order: Order, side: str) -> list[Party]:
    site = _site(state, order, side)
    origin = state.ship(order.ship[0]).name if order.ship else site.name
    parties = [
        party
        for party in state.books.aboard(site.name, side)
        if (origin == site.name or party.origin in (origin, None)) and order.purpose in (None, party.purpose)
    ]
    if not parties:
        raise Impossible(
            "T2", f"no such {side} party is {'aboard' if order.named else 'from or aboard'} {site.name}"
        )
    return parties
