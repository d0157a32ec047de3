"""How things stand, worked out from events alone.

The game master's books have every ship and every event. A side's books start from its own ships and have
only the events that it was told, so they cannot hold anything that it has not learnt.
"""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import starmap
from typing import Any, NamedTuple

from attrs import astuple, define

from des.core.clock import Moment
from des.core.events import Event
from des.core.log import Log
from des.raid import events as ev
from des.raid.ships import FEDERATION, SIDES, Ship, enemy_of

PRESENT, WARPED_OUT, DESTROYED = "present", "warped out", "destroyed"


@define
class ShipState:
    """One ship. Its enemy's books have no `listed`, and no `current` until it is hit as their prize."""

    name: str
    side: str
    holder: str
    listed: Ship | None = None
    current: Fraction | None = None
    status: str = PRESENT
    # It lost its crew when it was first taken, whoever holds it now.
    captured: bool = False
    warped_out_in: int | None = None
    finding: str = "no lock-on"
    charge: str | None = None
    blows: Moment | None = None


@define
class Party:
    side: str
    number: int
    aboard: str
    origin: str | None
    size: int
    purpose: str | None
    arms: Moment | None
    trapped: bool = False


class Due(NamedTuple):
    when: Moment
    what: str
    ship: str


class Books:
    def __init__(self, ships: Iterable[Ship], side: str | None = None) -> None:
        self.side = side
        self.events = Log()
        self.ships = {ship.name: _at_start(ship) for ship in ships if side in (None, ship.side)}
        self.knows: dict[str, set[str]] = {each: set() for each in SIDES if side in (None, each)}
        self.parties: dict[tuple[str, int], Party] = {}
        self.parties_sent = dict.fromkeys(SIDES, 0)
        self.sighted: dict[str, int] = {}
        self.chases: dict[tuple[int, frozenset[str], frozenset[str]], ev.Chased] = {}

    def save(self) -> Hashable:
        """All but the events, as values that never change."""
        rows = (
            tuple(astuple(each, recurse=False) for each in table.values())
            for table in (self.ships, self.parties)
        )
        knows = tuple((side, frozenset(secrets)) for side, secrets in self.knows.items())
        return (
            *rows,
            knows,
            *(tuple(table.items()) for table in (self.parties_sent, self.sighted, self.chases)),
        )

    def restore(self, saved: Any, events: Log) -> None:
        ships, parties, knows, *tables = saved
        self.events = events.copy()
        self.ships = {ship.name: ship for ship in starmap(ShipState, ships)}
        self.parties = {(party.side, party.number): party for party in starmap(Party, parties)}
        self.knows = {side: set(secrets) for side, secrets in knows}
        self.parties_sent, self.sighted, self.chases = map(dict, tables)

    def copy(self) -> "Books":
        other = Books((), self.side)
        other.restore(self.save(), self.events)
        return other

    @property
    def scouted(self) -> int:
        return sum(ship.finding == "counts" for ship in self.ships.values())

    @property
    def due(self) -> list[Due]:
        arming = [Due(party.arms, "arms", party.aboard) for party in self.parties.values() if party.arms]
        blowing = [Due(ship.blows, "blows", ship.name) for ship in self.ships.values() if ship.blows]
        return sorted(arming + blowing)

    def aboard(self, ship: str, side: str | None = None) -> list[Party]:
        return [each for each in self.parties.values() if each.aboard == ship and side in (None, each.side)]

    def boarders(self, ship: str, side: str) -> int:
        if self.side == enemy_of(side):
            return self.sighted.get(ship, 0)
        return sum(party.size for party in self.aboard(ship, side))

    def enter(self, event: Event) -> None:
        self.events.add(event.when, event)
        match event:
            case ev.Asked():
                self.knows[event.side].add(event.secret)
            case ev.Chased():
                self.chases[event.turn, frozenset(event.chasers), frozenset(event.targets)] = event
                for name in event.targets if event.outcome == "caught" else ():
                    self._ship(name).status = PRESENT
            case ev.ShipEvent():
                ship = self._ship(event.ship)
                self._enter_ship(event, ship)
                self._enter_party(event)
                _enter_charge(event, ship)

    def _ship(self, name: str) -> ShipState:
        if name not in self.ships:
            assert self.side, "the game master's books have every ship"
            self.ships[name] = ShipState(name, enemy_of(self.side), enemy_of(self.side))
        return self.ships[name]

    def _enter_ship(self, event: ev.ShipEvent, ship: ShipState) -> None:
        match event:
            case ev.LockedOn():
                ship.finding = event.finding
            case ev.Damaged():
                ship.current = event.current
            case ev.Captured():
                ship.holder, ship.captured = event.side, True
            case ev.WarpedOut():
                ship.status, ship.warped_out_in = WARPED_OUT, event.turn
            case ev.Overtaken():
                ship.status = PRESENT
            case ev.Sighted():
                self.sighted[ship.name] = event.people
            case ev.Destroyed():
                ship.status = DESTROYED
                self.sighted.pop(ship.name, None)
                for party in self.aboard(ship.name):
                    del self.parties[party.side, party.number]

    def _enter_party(self, event: ev.ShipEvent) -> None:
        match event:
            case ev.Boarded(side=side, party=number):
                self.parties_sent[side] = number
                party = Party(side, number, event.ship, event.origin, event.size, event.purpose, event.arms)
                self.parties[side, number] = party
            case ev.BeamedOff(left=0) | ev.Casualties(left=0):
                del self.parties[event.side, event.party]
            case ev.BeamedOff() | ev.Casualties():
                self.parties[event.side, event.party].size = event.left
            case ev.Trapped():
                self.parties[event.side, event.party].trapped = True
            case ev.Armed() | ev.Abandoned() if (event.side, event.party) in self.parties:
                self.parties[event.side, event.party].arms = None
            case ev.Reset():
                # Nobody sets a timer running without a way off the ship.
                for party in self.aboard(event.ship, FEDERATION):
                    party.trapped = False


def _enter_charge(event: ev.ShipEvent, ship: ShipState) -> None:
    match event:
        case ev.Armed() | ev.Reset() | ev.Found():
            ship.charge, ship.blows = "armed" if event.blows else "disarmed", event.blows
        case ev.Disarmed() | ev.Silence():
            ship.charge, ship.blows = "disarmed", None
        case ev.Destroyed():
            ship.charge, ship.blows = "blown" if isinstance(event, ev.Blown) else None, None


def _at_start(ship: Ship) -> ShipState:
    status = DESTROYED if ship.destroyed else PRESENT
    return ShipState(ship.name, ship.side, ship.side, ship, ship.stands_at, status)
