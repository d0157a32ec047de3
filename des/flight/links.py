"""Making and ending links, and the groups that they join. A link holds one of its ship's beams."""

from fractions import Fraction

from des.flight.events import Linked, Stop, Unlinked
from des.flight.game import Game, Hold
from des.flight.scenario import is_immobile
from des.flight.ship import ShipState


def has_spare_beam(ship: ShipState) -> bool:
    """Whether a beam is free, even if it has been tried in this turn."""
    return ship.beams is not None and ship.beams.count < ship.beams.capacity


def ready_beams(game: Game, ship: ShipState) -> int:
    """Beams that are free, and have made no attempt in this turn."""
    if ship.beams is None:
        return 0
    new_links = sum(link.holder is ship and link.turn == game.now.turn for link in game.links)
    tried_but_free = ship.this_turn.tractor_attempts - new_links
    return ship.entry.tractors - ship.beams.count - tried_but_free


def make_link(game: Game, holder: ShipState, held: ShipState, case: str, power: int, turn: int) -> None:
    # A beam is asked for only when one is free, so a request never waits in the queue.
    assert holder.beams is not None
    link = game.links_by_ends[holder, held] = Hold(holder, held, case, power, turn, holder.beams.request())
    game.holds.append(link)
    for ship in (holder, held):
        if ship.this_turn.pace is not None:
            ship.this_turn.pace, ship.this_turn.rationed = None, True
    _regroup(game, holder)
    speeds = {ship.name: ship.rate for ship in (holder, held)}
    game.log.add(Linked(game.now, "B-tractor", holder.name, held.name, speeds))
    if holder.anchored:
        for member in holder.group:
            if member.in_warp:
                game.log.add(Stop(game.now, "W5e", member.name, member.speed, anchored=True))
                member.halt()


def end_links(game: Game, links: list[Hold], why: str) -> None:
    """End links at once. This never waits, so nothing can end one twice."""
    for link in links:
        assert link.holder.beams is not None
        assert link.beam is not None
        link.holder.beams.release(link.beam)
        del game.links_by_ends[link.holder, link.held]
        game.holds[:] = [hold for hold in game.holds if hold is not link and not _hangs_on(hold, link)]
        game.log.add(Unlinked(game.now, "B-tractor", link.holder.name, link.held.name, why))
        _regroup(game, link.holder)
        _regroup(game, link.held)


def cut_loose(game: Game, ship: ShipState, why: str) -> None:
    """End every link that the ship is part of."""
    if ship.group:
        end_links(game, [link for link in game.links if ship in (link.holder, link.held)], why)


def _hangs_on(pair: Hold, link: Hold) -> bool:
    """A pair lasts only while its hub holds both of its ships."""
    return pair.hub is link.holder and link.held in (pair.holder, pair.held)


def _regroup(game: Game, ship: ShipState) -> None:
    """Find the ship's group afresh, and give each member its share of the move cost."""
    neighbours: dict[ShipState, list[ShipState]] = {}
    for link in game.links:
        neighbours.setdefault(link.holder, []).append(link.held)
        neighbours.setdefault(link.held, []).append(link.holder)
    joined, unvisited = {ship}, [ship]
    while unvisited:
        found = set(neighbours.get(unvisited.pop(), ())) - joined
        joined |= found
        unvisited += found
    group = tuple(member for member in game.ships if member in joined)
    linked = len(group) > 1
    anchored = linked and any(is_immobile(member.entry) for member in group)
    total = sum(member.entry.move_cost for member in group)
    for member in group:
        member.group = group if linked else ()
        member.share = Fraction(0) if anchored else member.entry.move_cost / total
        member.surprises += 1
