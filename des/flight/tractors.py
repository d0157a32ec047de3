"""W5 in play: attempts, the contest, hubs, changes of mind and strain."""

from collections.abc import Callable, Sequence

from des.core.clock import Process
from des.flight.breakdown import breakdown, fails_roll, roll_for_breakdown
from des.flight.contact import Case, both_slow, grip, matched, rolls_for_tractors, who_rolls
from des.flight.events import Contact, NoLink, Resist, Strain
from des.flight.game import Game, Hold, gone, helpless
from des.flight.hexes import distance
from des.flight.links import end_links, make_link, ready_beams
from des.flight.scenario import TRACTOR_POWER, Order
from des.flight.ship import ShipState
from des.flight.turning import Refusal


def power_of(order: Order) -> int:
    return TRACTOR_POWER if order.power is None else order.power


def tractor_refusal(game: Game, holder: ShipState, order: Order) -> Refusal | None:
    target = game.target(order)
    apart = distance(holder.at, target.at)
    if refusal := helpless(holder) or gone(target):
        return refusal
    if target.cloaked:
        return Refusal("W8", f"{target.name} is cloaked")
    if apart > game.rules.tractor_range:
        why = f"range {apart:,} is over {game.rules.tractor_range:,}"
    elif not grip(power_of(order), apart):
        why = f"power {power_of(order):,} has no grip at range {apart:,}"
    elif target.tumbling:
        why = f"{target.name} is tumbling"
    elif game.link(holder, target):
        why = f"it already holds {target.name}"
    elif not ready_beams(game, holder):
        why = "it has no beam that is free and untried in this turn"
    else:
        return None
    return Refusal("B-tractor", why)


def attempt(game: Game, orders: Sequence[Order]) -> Process[None]:
    """One contact: a legal order to tractor, and the target's own order in return if it is mutual."""
    tries = [(game.ship(order.ship), game.target(order), power_of(order)) for order in orders]
    holder, target, _ = tries[0]
    for ship, _, _ in tries:
        ship.this_turn.tractor_attempts += 1
    mutual = len(tries) > 1
    case = who_rolls(holder, target, game.rules, mutual=mutual or game.link(target, holder) is not None)
    yield from _contact(game, holder, target, case, mutual=mutual)
    # Both links of a mutual contact form before any hub's pair rolls.
    new_spokes = []
    for ship, held, power in tries:
        if why := _lost_contest(ship, held, power):
            game.log.add(NoLink(game.now, "B-tractor", ship.name, held.name, why))
            continue
        if not ship.in_warp:
            new_spokes.append((ship, held, [link.held for link in game.links if link.holder is ship]))
        make_link(game, ship, held, case.rule, power, game.now.turn)
    for hub, spoke, earlier in new_spokes:
        yield from _pair_up(game, hub, spoke, earlier)


def _contact(
    game: Game, holder: ShipState, target: ShipState, case: Case, *, mutual: bool, hub: str | None = None
) -> Process[None]:
    apart, rollers = distance(holder.at, target.at), tuple(ship.name for ship in case.rollers)
    game.log.add(
        Contact(game.now, case.rule, holder.name, target.name, apart, mutual, hub, rollers, case.why)
    )
    if case.rule != "W5d":
        for ship in case.rollers:
            yield from roll_for_breakdown(game, ship, case.rule, "contact")
    elif fails_roll(game, case.rollers, case.rule, "contact"):
        for ship in case.rollers:
            yield game.clock.env.process(breakdown(game, ship, must_tumble=True))


def _lost_contest(holder: ShipState, target: ShipState, power: int) -> str | None:
    if holder.recovering:
        return f"{holder.name} has broken down"
    if target.tumbling:
        return f"{target.name} is tumbling"
    return _too_weak(holder, target, power)


def _too_weak(holder: ShipState, target: ShipState, power: int) -> str | None:
    strength = grip(power, distance(holder.at, target.at))
    if strength <= target.resist:
        return f"a grip of {strength:,} does not beat a resistance of {target.resist:,}"
    return None


def _pair_up(game: Game, hub: ShipState, spoke: ShipState, earlier: list[ShipState]) -> Process[None]:
    """A hub's new ship meets each that it already holds. A roll may end either link on the way."""
    for other in earlier:
        if game.link(hub, other) and game.link(hub, spoke):
            case = who_rolls(other, spoke, game.rules, mutual=False, pair=True)
            game.holds.append(Hold(other, spoke, case.rule, hub=hub))
            yield from _contact(game, other, spoke, case, mutual=False, hub=hub.name)


def resist(game: Game, ship: ShipState, order: Order) -> Process[None]:
    """Negative tractor. A willing ship that is held rolls as it changes its mind."""
    ship.resist = order.resist or 0
    ship.surprises += 1
    game.log.add(Resist(game.now, "B-tractor", ship.name, ship.resist))
    if ship.resist and ship.willing:
        ship.willing = False
        holders = [link.holder for link in game.links if link.held is ship]
        safe = all(
            both_slow(holder, ship, game.rules) or matched(holder, ship, game.rules) for holder in holders
        )
        if not safe and rolls_for_tractors(ship):
            yield from roll_for_breakdown(game, ship, "W5b", "resist")
    for link in game.links:
        if link.held is ship and (why := _too_weak(link.holder, ship, link.power)):
            end_links(game, [link], why)


def strain(game: Game, cause: Callable[[Hold], str | None], done: set[frozenset[ShipState]]) -> Process[None]:
    """Roll for each link that this cause strains, in the order made. Pairs in `done` have already rolled."""
    for hold in list(game.holds):
        pair = frozenset((hold.holder, hold.held))
        if (why := cause(hold)) and pair not in done and hold in game.holds:
            done.add(pair)
            game.log.add(Strain(game.now, "W5", hold.holder.name, hold.held.name, why))
            for ship in filter(rolls_for_tractors, (hold.holder, hold.held)):
                yield from roll_for_breakdown(game, ship, "W5", "strain")
