"""Logs movement as straight legs, the same whether the clock strides or ticks."""

from attrs import define

from des.core.clock import Clock, Moment
from des.core.events import Event, Log
from des.flight.events import Leg
from des.flight.hexes import FACINGS, Hex, ahead, place_of
from des.flight.ship import ShipState


@define
class _OpenLeg:
    # A leg takes its place in the log as it begins, and is filled in when its length is known.
    slot: int
    first_tick: int
    last_tick: int
    start: Hex
    heading: int
    speed: int | None
    group: tuple[ShipState, ...]
    jump: bool
    hexes: int


class Legs:
    def __init__(self, log: Log, clock: Clock) -> None:
        self._log, self._clock = log, clock
        self._open: dict[ShipState, _OpenLeg] = {}

    def add(
        self, ship: ShipState, since: int, heading: int, hexes: int, speed: int | None, jump: bool
    ) -> None:
        """Note a move about to be made, over the ticks after `since`. With no speed it is off the chart."""
        leg, course = self._open.get(ship), (since, heading, speed, ship.group)
        if leg and speed and (leg.last_tick, leg.heading, leg.speed, leg.group) == course:
            leg.last_tick = self._clock.tick
            leg.hexes += hexes
            return
        self._close(ship)
        slot = len(self._log.events)
        self._log.events.append(_UNFILLED)
        now = self._clock.tick
        self._open[ship] = _OpenLeg(slot, since + 1, now, ship.at, heading, speed, ship.group, jump, hexes)

    def finish(self) -> None:
        for ship in list(self._open):
            self._close(ship)
        self._log.events[:] = [event for event in self._log.events if event is not _UNFILLED]

    def _close(self, ship: ShipState) -> None:
        leg = self._open.pop(ship, None)
        if leg is None or not leg.hexes:
            return
        alone = not leg.group
        self._log.events[leg.slot] = Leg(
            self._clock.moment_of(leg.first_tick),
            "W11" if leg.jump else "W10",
            ship.name,
            FACINGS[leg.heading],
            leg.hexes,
            leg.speed,
            self._clock.moment_of(leg.last_tick),
            place_of(leg.start) if alone else None,
            place_of(ahead(leg.start, leg.heading, leg.hexes)) if alone else None,
            tuple(member.name for member in leg.group if member is not ship),
            leg.jump,
        )


class _Unfilled(Event):
    quiet = True


_UNFILLED = _Unfilled(Moment(0, 0), "")
