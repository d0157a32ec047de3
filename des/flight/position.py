"""A flight at the end of an impulse as plain values, from which every process can be started afresh."""

from collections.abc import Hashable, Sequence
from operator import attrgetter
from typing import Any

from attrs import fields

from des.core.engine import Snapshot
from des.flight.geometry.warp import IMPULSES
from des.flight.orders import duties_ordered
from des.flight.pilots.pilot import Pilot, pilots_of
from des.flight.pilots.traits import traits_of
from des.flight.processes.link import spent_beam
from des.flight.processes.schedule import Schedule
from des.flight.rules.links import add_link, regroup
from des.flight.scenario import Flight
from des.flight.state import LinkState, ShipState, State, ThisTurn
from des.flight.tables import declared

# Of a ship's fields, these only the reports read, and these others follow from the scenario, time or links.
_TALLIES = ("breakdowns", "moved", "leg")
_DERIVED = ("entry", "name", "index", "this_turn", "moved_through", "group", "members", "share")
_SHIP = tuple(field.name for field in fields(ShipState) if field.name not in _TALLIES + _DERIVED)
_PILOT = tuple(field.name for field in fields(Pilot) if field.name not in ("name", "ship", "target", "rank"))
_AT = _SHIP.index("at")
_of_ship, _tallies_of, _of_pilot = attrgetter(*_SHIP), attrgetter(*_TALLIES), attrgetter(*_PILOT)
_of_turn = attrgetter(*(field.name for field in fields(ThisTurn)))


def save(schedule: Schedule, closest: tuple[int | None, ...]) -> tuple[Hashable, Any]:
    """The position and the tallies. Every ship must have caught up."""
    state, played = schedule.state, schedule.clock.played
    # Once a turn is over, what was done in it no longer matters.
    is_mid_turn = played % IMPULSES > 0
    ships = tuple((_of_ship(ship), is_mid_turn and _of_turn(ship.this_turn)) for ship in state.ships)
    links = tuple(
        (link.holder.index, link.held.index, link.power, link.turn, link.case, link.hub and link.hub.index)
        for link in state.link_order
    )
    spent = tuple(sorted((ship.index, count) for ship, count in state.spent_beams())) if is_mid_turn else ()
    pilots = tuple(
        (
            _of_pilot(pilot),
            is_mid_turn and frozenset(duties_ordered(state, pilot.ship, state.now, played)),
        )
        for pilot in schedule.pilots
    )
    return (ships, links, spent, pilots, state.caught, state.arrival, state.outcome), (
        tuple(map(_tallies_of, state.ships)),
        closest,
        tuple(journey.entered_at for journey in state.journeys),
    )


def restore(state: State, snapshot: Snapshot) -> tuple[list[Pilot], tuple[int | None, ...]]:
    """Put a new state as it was saved. Gives its pilots, and the closest that each chaser had come."""
    (ships, links, spent, plans, state.caught, state.arrival, state.outcome), (tallies, closest, entered) = (
        snapshot.position,
        snapshot.tallies,
    )
    for ship, (values, this_turn), tally in zip(state.ships, ships, tallies, strict=True):
        _set(ship, _SHIP + _TALLIES, values + tally)
        ship.this_turn = ThisTurn(*this_turn) if this_turn else ThisTurn(state.clock.turn)
        ship.moved_through = snapshot.played
        if ship.pilot_order:
            state.hand_over(ship, ship.pilot_order)
    for index, count in spent:
        for _ in range(count):
            state.clock.start(spent_beam(state.clock, state.beams(state.ships[index]).request()))
    for holder, held, power, turn, case, hub in links:
        ends = state.ships[holder], state.ships[held]
        add_link(state, LinkState(*ends, power, turn, case, None if hub is None else state.ships[hub]))
    for holder, _ in state.links:
        if not holder.group:
            regroup(state, holder)
    pilots = pilots_of(state)
    for pilot, (values, _) in zip(pilots, plans, strict=True):
        _set(pilot, _PILOT, values)
    for journey, tick in zip(state.journeys, entered, strict=True):
        journey.entered_at = tick
    if state.outcome:
        state.clock.end = snapshot.played
    return pilots, closest


def places_matter(flight: Flight) -> bool:
    """If not, each ship is alone in empty space, and its hex is only a running total of its moves."""
    return bool(
        flight.terrain
        or flight.catch
        or flight.arrive
        or flight.links
        or any(traits_of(ship.pilot).steers for ship in flight.ships)
        or any(declared(order).spoils_merge for order in flight.orders)
    )


def without_places(position: Any) -> Hashable:
    ships, *rest = position
    return tuple((values[:_AT] + values[_AT + 1 :], this_turn) for values, this_turn in ships), *rest


def _set(thing: object, names: Sequence[str], values: Sequence[Any]) -> None:
    for name, value in zip(names, values, strict=True):
        setattr(thing, name, value)
