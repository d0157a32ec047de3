"""Making and ending links, and the groups that they join."""

from collections.abc import Iterable, Mapping, Sequence

from des.flight.events import Linked, Stop, Unlinked
from des.flight.geometry.warp import WHOLE, Share
from des.flight.state import LinkState, ShipState, State
from des.flight.tables import is_immobile


def add_link(state: State, link: LinkState) -> None:
    """Enter a link or a hub's pair, last in the order made."""
    state.link_order[link] = state.links_made
    state.links_made += 1
    if link.hub is None:
        state.links[link.holder, link.held] = link


def make_starting_links(state: State, links: Sequence[LinkState]) -> None:
    """They stand together from the start, so each tells the pseudo-speeds of its whole group."""
    state.links.update({(link.holder, link.held): link for link in links})
    for link in links:
        if not link.holder.group:
            regroup(state, link.holder)
    rates = {ship: ship.rate for ends in state.links for ship in ends}
    state.links.clear()
    for link in links:
        make_link(state, link, rates)


def make_link(state: State, link: LinkState, rates: Mapping[ShipState, int] | None = None) -> None:
    holder, held = link.holder, link.held
    add_link(state, link)
    for ship in (holder, held):
        if ship.this_turn.pace is not None:
            ship.this_turn.pace, ship.this_turn.pace_was_cut = None, True
    regroup(state, holder)
    speeds = {ship.name: rates[ship] if rates else ship.rate for ship in (holder, held)}
    state.record(Linked(state.now, "B-tractor", holder.name, held.name, speeds))
    if holder.anchored:
        for member in holder.group:
            if member.in_warp:
                state.record(Stop(state.now, "W5e", member.name, member.speed, anchored=True))
                member.halt()


def end_links(state: State, links: Iterable[LinkState], why: str) -> None:
    for link in links:
        del state.links[link.holder, link.held]
        for ended in [link, *(pair for pair in state.link_order if _hangs_on(pair, link))]:
            del state.link_order[ended]
        regroup(state, link.holder)
        regroup(state, link.held)
        state.record(Unlinked(state.now, "B-tractor", link.holder.name, link.held.name, why))


def cut_loose(state: State, ship: ShipState, why: str) -> None:
    """End every link that the ship is part of."""
    if ship.group:
        end_links(state, [link for ends, link in state.links.items() if ship in ends], why)


def _hangs_on(pair: LinkState, link: LinkState) -> bool:
    """A pair lasts only while its hub holds both of its ships."""
    return pair.hub is link.holder and link.held in (pair.holder, pair.held)


def regroup(state: State, ship: ShipState) -> None:
    """Find the ship's group afresh, and give each member its share of the move cost."""
    neighbours: dict[ShipState, list[ShipState]] = {}
    for holder, held in state.links:
        neighbours.setdefault(holder, []).append(held)
        neighbours.setdefault(held, []).append(holder)
    joined, unvisited = {ship}, [ship]
    while unvisited:
        found = set(neighbours.get(unvisited.pop(), ())) - joined
        joined |= found
        unvisited += found
    group = tuple(member for member in state.ships if member in joined)
    if len(group) == 1:
        ship.group, ship.members, ship.share = (), group, WHOLE
        return
    anchored = any(is_immobile(member.entry) for member in group)
    total = sum(member.entry.move_cost for member in group)
    for member in group:
        member.group = member.members = group
        member.share = (
            Share(0, 1) if anchored else Share(*(member.entry.move_cost / total).as_integer_ratio())
        )
