"""Boarding parties: who is aboard which ship, and which of them an order means."""

from collections.abc import Iterable

from des.core import limits
from des.core.words import listed
from des.raid import demolition
from des.raid import events as ev
from des.raid.books import PRESENT, Party, Standing
from des.raid.orders import DEMOLISH, Order
from des.raid.referee import Impossible, Referee
from des.raid.ships import FEDERATION, KLINGON


def board(referee: Referee, order: Order, side: str) -> None:
    origin = referee.commanded(order.ship[0], side).name if order.ship else None
    ship, size = referee.ship(order.named[0]), order.party or demolition.LEAST_PARTY
    if ship.name == origin:
        raise Impossible("T2", "a ship cannot board itself")
    _check_transporters(referee, side)
    referee.present(ship.name, side)
    if sum(party.side == side for party in referee.books.parties.values()) == limits.SHIPS:
        raise Impossible("T2", f"the side has its limit of {limits.SHIPS} parties away")
    arms = None
    if order.purpose == DEMOLISH:
        demolition.check_party(referee, side, size, ship)
        arms = demolition.a_turn_after(referee.now)
    number = referee.books.parties_sent[side] + 1
    rule = "D1" if arms else "T2"
    referee.record(
        ev.Boarded(referee.now, rule, ship.name, side, number, origin, size, order.purpose, arms), [side]
    )
    referee.look_round(ship)
    if arms:
        referee.clock.env.process(demolition.charge(referee, referee.books.parties[side, number], ship))


def beam_off(referee: Referee, order: Order, side: str) -> None:
    parties = _parties(referee, order, side)
    _check_transporters(referee, side)
    _take(referee, parties, order.party or sum(party.size for party in parties), ev.BeamedOff)


def casualties(referee: Referee, order: Order, side: str) -> None:
    assert order.casualties
    _take(referee, _parties(referee, order, side), order.casualties, ev.Casualties)


def _take(
    referee: Referee, parties: list[Party], people: int, how: type[ev.BeamedOff | ev.Casualties]
) -> None:
    """T2: the party that came last is the first to go."""
    ship = referee.ship(parties[0].aboard)
    if people > (there := sum(party.size for party in parties)):
        raise Impossible("T2", f"there are only {there:,} of them aboard {ship.name}")
    for party in reversed(parties):
        if gone := min(people, party.size):
            people, left = people - gone, party.size - gone
            referee.record(
                how(referee.now, "T2", ship.name, party.side, party.number, gone, left), [party.side]
            )
            demolition.check_strength(referee, party, left)
    referee.look_round(ship)


def trapped(referee: Referee, order: Order, side: str) -> None:
    _trap(referee, _parties(referee, order, side))


def strand(referee: Referee) -> None:
    """D5: with no Federation ship left to beam to, its parties are trapped."""
    if _federation_has_left(referee):
        _trap(referee, [party for party in referee.books.parties.values() if party.side == FEDERATION])


def _federation_has_left(referee: Referee) -> bool:
    """Whether it brought ships, and holds none of them on the table now."""
    fleet = [ship for ship in referee.books.ships.values() if ship.side == FEDERATION]
    return bool(fleet) and not any(ship.holder == FEDERATION and ship.status == PRESENT for ship in fleet)


def _check_transporters(referee: Referee, side: str) -> None:
    if side == FEDERATION and _federation_has_left(referee):
        raise Impossible("T2", "the Federation has no ship left on the table to beam anyone")


def _trap(referee: Referee, parties: Iterable[Party]) -> None:
    for party in parties:
        if not party.trapped:
            referee.record(
                ev.Trapped(referee.now, "T2", party.aboard, party.side, party.number), [party.side]
            )
            demolition.save_the_trapped(referee, referee.ship(party.aboard))


def disarm(referee: Referee, order: Order, side: str) -> None:
    demolition.disarm(referee, side, _site(referee, order, side))


def reset(referee: Referee, order: Order, side: str) -> None:
    demolition.reset(referee, side, _site(referee, order, side))


def side_meant(referee: Referee, order: Order) -> str:
    """Whose people an order means when it names one ship and no side."""
    ship = referee.ship(order.subject)
    if not order.named and _sites_of(referee, ship, ship.holder):
        return ship.holder
    if order.action == "disarm":
        return FEDERATION if referee.sides_aboard(ship) == [FEDERATION] else KLINGON
    sides = {party.side for party in referee.books.aboard(ship.name)}
    return KLINGON if sides == {KLINGON} else FEDERATION


def _site(referee: Referee, order: Order, side: str) -> Standing:
    """Where it happens: on the ship that the action names, or where `ship` sent people, or on `ship`."""
    ship = referee.ship(order.subject)
    sites = [] if order.named else _sites_of(referee, ship, side)
    if len(sites) > 1:
        raise Impossible("T2", f"{ship.name} has parties aboard {listed(sites)}, so the order must name one")
    return referee.ship(sites[0]) if sites else ship


def _sites_of(referee: Referee, origin: Standing, side: str) -> list[str]:
    """The ships that a side's parties from this one are aboard."""
    parties = referee.books.parties.values()
    return sorted({party.aboard for party in parties if (party.origin, party.side) == (origin.name, side)})


def _parties(referee: Referee, order: Order, side: str) -> list[Party]:
    site = _site(referee, order, side)
    origin = referee.ship(order.ship[0]).name if order.ship else site.name
    parties = [
        party
        for party in referee.books.aboard(site.name, side)
        if (origin == site.name or party.origin in (origin, None)) and order.purpose in (None, party.purpose)
    ]
    if not parties:
        raise Impossible(
            "T2", f"no such {side} party is {'aboard' if order.named else 'from or aboard'} {site.name}"
        )
    return parties
