"""A plain cause, where there is one, of a goal that was not met."""

from des.core.words import listed
from des.flight.geometry.warp import pseudo
from des.flight.pilots.traits import traits_of
from des.flight.rules.goals import Goals
from des.flight.scenario import Flight
from des.flight.state import ShipState, State


def hindrance(state: State, goals: Goals, flight: Flight) -> str | None:
    """`flight` is the scenario with the orders given in play."""
    if (chase := goals.chase) and not state.caught:
        causes = [
            _to_the_catch(state, flight, chase.catch.by, chaser, chase.target) for chaser in chase.chasers
        ]
        return "; ".join(filter(None, causes)) if all(causes) else None
    causes = [_to_the_journey(state, each.ship, stopped=each.arrive.stopped) for each in state.journeys]
    return "; ".join(dict.fromkeys(filter(None, causes))) or None


def _to_the_catch(state: State, flight: Flight, by: str, chaser: ShipState, target: ShipState) -> str | None:
    if by == "weapons" and not chaser.entry.weapons:
        return f"{chaser.name} has no weapons"
    if by == "tractor" and (why := _to_a_tractor(state, chaser, target)):
        return why
    if holders := [holder.name for holder, held in state.links if held is target and holder is not chaser]:
        return f"{target.name} is held by {listed(holders)}, but only a catch by {chaser.name} counts"
    if flight.catch and by == "range" and state.terrain.depth(target.at) > flight.catch.within:
        return f"{target.name} lies too deep in solid terrain for {chaser.name} to reach"
    if not chaser.allocated and not chaser.ultrawarp and not chaser.speed:
        return f"{chaser.name} has no allocated speed to move with"
    has_orders = any(state.ship(order.ship) is chaser for order in flight.orders)
    if not traits_of(chaser.entry.pilot).chases and not has_orders:
        return f'{chaser.name} has no orders, and no pilot = "pursue"'
    return None


def _to_the_journey(state: State, ship: ShipState, *, stopped: bool) -> str | None:
    if state.terrain.depth(ship.at) and not ship.speed:
        return f"{ship.name} lies in solid terrain, and would be wrecked by entering any more of it"
    tugs = [tug for tug in state.ships if traits_of(tug.entry.pilot).tows]
    if tugs and not any(tug.group for tug in tugs) and ship not in tugs:
        return _to_a_tractor(state, tugs[0], ship)
    if ship.group and not any(pseudo(member.top, member.share) for member in ship.group):
        return "the pseudo-maximum of its group is 0"
    holders = {holder for holder, _ in state.links}
    # A load that is under way is the likelier cause.
    for member in sorted(ship.group, key=holders.__contains__) if stopped else ():
        if member.speed and member not in tugs:
            return f"its whole group must be at rest, and {member.name} is at speed {member.speed:,}"
    return None


def _to_a_tractor(state: State, holder: ShipState, target: ShipState) -> str | None:
    power = holder.entry.tractor_power
    if not state.free_beams(holder):
        return f"{holder.name} has no tractor beam free"
    if state.terrain.depth(target.at) > min(state.rules.tractor_range, power):
        return f"{target.name} lies too deep in solid terrain for a beam to reach"
    if target.cloaked:
        return f"{target.name} is cloaked, so no tractor locks on"
    if holder.entry.pilot and target.resist >= power:
        return f"{target.name} resists at {target.resist:,}, and a pilot's beam has power {power:,}"
    return None
