"""A tractor link is a SimPy process. It holds one of its ship's beams, and starts breakdowns (W5)."""

import simpy
from simpy.resources.resource import Request

from des.core.clock import NEVER, Clock, Process, Slot, Tick
from des.flight.events import Contact, NoLink, Strain
from des.flight.geometry.hexes import distance
from des.flight.processes import breakdown
from des.flight.processes.schedule import Schedule
from des.flight.rules.breakdown import fails_roll
from des.flight.rules.contact import rolls_for_tractors, strain_from_speed, strain_from_turning, who_rolls
from des.flight.rules.links import add_link, make_link
from des.flight.rules.sequence import NEW_TURN, SPEED_STRAIN, TURNING_STRAIN
from des.flight.rules.tractors import lost_contest, power_of
from des.flight.state import LinkState
from des.flight.tables import Order


def attempt(schedule: Schedule, order: Order, answer: Order | None) -> None:
    """Try a beam, on a legal order. With the target's order in answer, the contact is mutual."""
    state = schedule.state
    links = [
        LinkState(state.ship(each.ship), state.target(each), power_of(each), state.clock.turn)
        for each in filter(None, (order, answer))
    ]
    for link in links:
        start(schedule, link, contact=links if link is links[0] else None)


def start(schedule: Schedule, link: LinkState, contact: list[LinkState] | None = None) -> None:
    """Start the process of a link that stands already, or of one whose contact is still to be made."""
    # The rules allow an attempt only with a beam ready, so this request is granted at once.
    beam = None if link.hub else schedule.state.beams(link.holder).request()
    process = schedule.clock.start(
        tractor(schedule, link, beam, contact) if beam else _bear_strain(schedule, link)
    )
    schedule.links[link.holder][link] = schedule.links[link.held][link] = process


def tractor(schedule: Schedule, link: LinkState, beam: Request, contact: list[LinkState] | None) -> Process:
    """One beam, from the attempt until both its link and the attempt's turn have ended."""
    clock = schedule.clock
    with beam:
        yield beam
        if contact:
            _make_contact(schedule, contact)
        yield from _bear_strain(schedule, link)
        if link.turn == clock.turn:
            yield Tick(clock, clock.next_at(1, NEW_TURN))


def spent_beam(clock: Clock, beam: Request) -> Process:
    """What is left of `tractor` for a beam that was tried in this turn, in a game that starts afresh."""
    with beam:
        yield Tick(clock, clock.next_at(1, NEW_TURN))


def _make_contact(schedule: Schedule, links: list[LinkState]) -> None:
    """The rolls, then the contest for each beam, and then a hub's new pairs."""
    state = schedule.state
    case = _roll_for_contact(schedule, links[0], mutual=len(links) > 1)
    pairs = []
    for link in links:
        hub, link.case = link.holder, case
        if why := lost_contest(link):
            state.record(NoLink(state.now, "B-tractor", hub.name, link.held.name, why))
            continue
        if not hub.in_warp:
            pairs += [LinkState(held, link.held, hub=hub) for holder, held in state.links if holder is hub]
        make_link(state, link)
    for pair in pairs:
        # An earlier pair's roll may have ended either of this one's links.
        if (pair.hub, pair.holder) in state.links and (pair.hub, pair.held) in state.links:
            add_link(state, pair)
            start(schedule, pair)
            pair.case = _roll_for_contact(schedule, pair, mutual=False)


def _roll_for_contact(schedule: Schedule, link: LinkState, *, mutual: bool) -> str:
    """Gives the id of the line of W5 that fits, such as W5c."""
    state, holder, held = schedule.state, link.holder, link.held
    both_ways = mutual or (held, holder) in state.links
    rule, rollers, why = who_rolls(holder, held, state.rules, mutual=both_ways, pair=link.hub is not None)
    apart, names = distance(holder.at, held.at), tuple(ship.name for ship in rollers)
    hub = link.hub.name if link.hub else None
    state.record(Contact(state.now, rule, holder.name, held.name, apart, mutual, hub, names, why))
    if rule != "W5d":
        for ship in rollers:
            breakdown.roll(schedule, ship, rule, "contact")
    elif fails_roll(state, rollers, rule, "contact"):
        for ship in rollers:
            breakdown.start(schedule, ship, must_tumble=True)
    return rule


def _bear_strain(schedule: Schedule, link: LinkState) -> Process:
    """For as long as the link stands, test it whenever one of its ships changes speed or steers."""
    while link in schedule.state.link_order:
        slot, step = _next_test(schedule, link)
        try:
            yield Tick(schedule.clock, slot)
        except simpy.Interrupt:
            continue  # One of its ships has changed speed or steered, or the link has ended.
        _test_strain(schedule, link, step)
    del schedule.links[link.holder][link], schedule.links[link.held][link]


def _next_test(schedule: Schedule, link: LinkState) -> tuple[Slot, int]:
    """When in this impulse the link is next tested for strain, and in which step of the sequence."""
    (tick, priority), number = schedule.clock.slot, schedule.state.link_order[link]
    one, other = link.holder.this_turn, link.held.this_turn
    if priority < SPEED_STRAIN + number and one.speed_change and other.speed_change:
        return (tick, SPEED_STRAIN + number), SPEED_STRAIN
    if priority < TURNING_STRAIN + number and tick in (one.steered_at, other.steered_at):
        return (tick, TURNING_STRAIN + number), TURNING_STRAIN
    return NEVER, 0


def _test_strain(schedule: Schedule, link: LinkState, step: int) -> None:
    """Two ships roll at most once a turn for each cause, however many links join them."""
    state, holder, held = schedule.state, link.holder, link.held
    why = (strain_from_speed if step == SPEED_STRAIN else strain_from_turning)(link, state.rules)
    if why and (held.index, step) not in holder.this_turn.strains:
        holder.this_turn.strains += ((held.index, step),)
        held.this_turn.strains += ((holder.index, step),)
        state.record(Strain(state.now, "W5", holder.name, held.name, why))
        for ship in filter(rolls_for_tractors, (holder, held)):
            breakdown.roll(schedule, ship, "W5", "strain")
