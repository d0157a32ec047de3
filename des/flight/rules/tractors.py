"""W5: whether a beam may be tried, and the contest between its grip and the target's resistance."""

from des.core.orders import Refusal
from des.flight.events import Resist
from des.flight.geometry.hexes import distance
from des.flight.rules.breakdown import helpless, wreck_refusal
from des.flight.rules.contact import both_slow, grip, matched, rolls_for_tractors
from des.flight.rules.links import end_links
from des.flight.state import LinkState, ShipState, State
from des.flight.tables import TRACTOR_POWER, Order


def power_of(order: Order) -> int:
    return TRACTOR_POWER if order.power is None else order.power


def tractor_refusal(state: State, holder: ShipState, order: Order) -> Refusal | None:
    target = state.target(order)
    apart = distance(holder.at, target.at)
    if refusal := helpless(holder) or wreck_refusal(target):
        return refusal
    if target.cloaked:
        return Refusal("W8", f"{target.name} is cloaked")
    if apart > state.rules.tractor_range:
        why = f"range {apart:,} is over {state.rules.tractor_range:,}"
    elif not grip(power_of(order), apart):
        why = f"power {power_of(order):,} has no grip at range {apart:,}"
    elif target.tumbling:
        why = f"{target.name} is tumbling"
    elif (holder, target) in state.links:
        why = f"it already holds {target.name}"
    elif not state.has_ready_beam(holder):
        why = "it has no beam that is free and untried in this turn"
    else:
        return None
    return Refusal("B-tractor", why)


def lost_contest(link: LinkState) -> str | None:
    """Why a link does not form, once the rolls of its contact are made."""
    if link.holder.recovering:
        return f"{link.holder.name} has broken down"
    if link.held.tumbling:
        return f"{link.held.name} is tumbling"
    return _too_weak(link)


def _too_weak(link: LinkState) -> str | None:
    strength = grip(link.power, distance(link.holder.at, link.held.at))
    if strength <= link.held.resist:
        return f"a grip of {strength:,} does not beat a resistance of {link.held.resist:,}"
    return None


def resist(state: State, ship: ShipState, power: int) -> bool:
    """Set its negative tractor. True if it must roll, as a willing ship that changes its mind while held."""
    ship.resist = power
    state.record(Resist(state.now, "B-tractor", ship.name, power))
    if not (power and ship.willing):
        return False
    ship.willing = False
    holders = [holder for holder, held in state.links if held is ship]
    safe = all(both_slow(each, ship, state.rules) or matched(each, ship, state.rules) for each in holders)
    return not safe and rolls_for_tractors(ship)


def break_free(state: State, ship: ShipState) -> None:
    """End each link on the ship whose grip no longer beats its resistance."""
    for link in list(state.links.values()):
        if link.held is ship and (why := _too_weak(link)):
            end_links(state, [link], why)
