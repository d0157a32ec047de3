"""The `travel` pilot: fly to a hex or a ship. It is a tow's way home, with nothing in tow."""

from des.flight.geometry.hexes import axial
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.follow import shadow
from des.flight.pilots.planning.journey import haul, journey_of, own_journey
from des.flight.pilots.planning.plan import Plan
from des.flight.rules.goals import haven_at
from des.flight.scenario import destination_of
from des.flight.state import Journey, ShipState
from des.flight.tables import CATCH_RANGE, Arrive


def travel(view: Observation) -> Plan:
    ship, to = view.ship, destination_of(view.ship.entry, view.flight)
    if to is None:
        return haul(view, own_journey(view))
    place = view.named(to) if isinstance(to, str) else axial(to)
    visit = Journey(Arrive(ship=ship.name, stopped=True), ship, place)
    for journey in (journey_of(view, each) for each in view.flight.arrivals_of(ship.name)):
        if not journey.arrive.after_catch and haven_at(journey.centre, journey.arrive).holds(visit.centre):
            # Play will end there, so it need stop only if the arrival says so.
            is_same = journey.centre == visit.centre and not journey.arrive.border
            arrive = journey.arrive if is_same else Arrive(ship=ship.name, stopped=journey.arrive.stopped)
            return haul(view, Journey(arrive, ship, place))
    if isinstance(place, ShipState) and any(member.speed or member.goal for member in place.members):
        # A pace would bring it alongside for only a moment of each turn.
        plan = shadow(view._replace(target=place, options=view.options._replace(pacing=None)))
        if not plan.has_no_course:
            return plan._replace(watches=frozenset({place.index}))
        return haul(view, Journey(Arrive(ship=ship.name, within=CATCH_RANGE), ship, place))
    return haul(view, visit)
