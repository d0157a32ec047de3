"""Logs movement as straight legs, which are the same whether a ship sleeps or wakes in every impulse."""

from des.core.clock import Moment, Slot
from des.core.log import Entry
from des.flight.events import Leg
from des.flight.geometry.hexes import FACINGS, Place, ahead, place_of
from des.flight.geometry.warp import IMPULSES
from des.flight.state import OpenLeg, ShipState, State


def add_to_leg(
    state: State,
    ship: ShipState,
    slot: Slot,
    last_tick: int,
    heading: int,
    hexes: int,
    speed: int | None,
    jump: bool,
) -> None:
    """Note a move about to be made, from a slot through a tick. With no speed it is off the impulse chart."""
    leg = ship.leg
    course = heading, speed, tuple(member.name for member in ship.group if member is not ship)
    if leg and speed and (leg.course, leg.jump) == (course, jump) and leg.last_tick == slot[0] - 1:
        ship.leg = OpenLeg(leg.place, leg.start, course, leg.jump, last_tick, leg.hexes + hexes)
        return
    end_leg(state, ship)
    ship.leg = OpenLeg(state.log.keep_place(slot), ship.at, course, jump, last_tick, hexes)


def end_leg(state: State, ship: ShipState) -> None:
    if entry := leg_so_far(ship):
        state.log.add_at(*entry)
    ship.leg = None


def leg_so_far(ship: ShipState) -> Entry | None:
    """The ship's open leg as the log would have it if it ended here."""
    if ship.leg is None or not ship.leg.hexes:
        return None
    place, start, (heading, speed, carries), jump, last_tick, hexes = ship.leg
    ends: tuple[Place | None, Place | None] = (
        (None, None) if carries else (place_of(start), place_of(ahead(start, heading, hexes)))
    )
    first, last = Moment.of_tick(place[0], IMPULSES), Moment.of_tick(last_tick, IMPULSES)
    rule = "W11" if jump else "W10"
    return place, Leg(first, rule, ship.name, FACINGS[heading], hexes, speed, last, *ends, carries, jump)
