"""Making for the place or the border that an [arrive] names."""

from des.flight.geometry.hexes import FACINGS, Hex, axial
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.cruise import cruise
from des.flight.pilots.planning.follow import course_to, follow
from des.flight.pilots.planning.plan import Plan
from des.flight.pilots.planning.wedge import Approach
from des.flight.rules.goals import haven_at
from des.flight.state import ShipState


def place_of_arrival(view: Observation) -> ShipState | Hex:
    arrive = view.flight.arrive
    assert arrive
    return view.named(arrive.to) if arrive.to else axial(arrive.at or (0, 0))


def make_for_place(view: Observation) -> Plan:
    """The plan of a ship that flies there by itself."""
    arrive, ship = view.flight.arrive, view.ship
    assert arrive
    if arrive.border:
        return cruise(view.pose, view.options, FACINGS.index(arrive.border), view.options.fastest)
    place, secured = view.forecast(place_of_arrival(view)), range(ship.allocated + 1)
    approach = Approach(arrive.within, (lambda turn, heading: secured) if arrive.stopped else None)
    return follow(view, place, course_to(view, place, approach), *[("stop", True)] * arrive.stopped)


def distance_to_go(view: Observation, at: Hex) -> int:
    arrive, place = view.flight.arrive, place_of_arrival(view)
    assert arrive
    place = place.at if isinstance(place, ShipState) else place
    return haven_at(place, arrive).hexes_from(at)
