"""A plain cause, where there is one, of a goal that was not met."""

from des.flight.game import Game
from des.flight.goals import Goals
from des.flight.links import has_spare_beam
from des.flight.scenario import TRACTOR_POWER
from des.flight.ship import ShipState, pseudo


def hindrance(game: Game, goals: Goals) -> str | None:
    catch, arrive = game.flight.catch, game.flight.arrive
    if catch and goals.chase:
        return _to_the_catch(game, catch.by, *goals.chase)
    if arrive and goals.journey:
        return _to_the_journey(game, goals.journey[0], stopped=arrive.stopped)
    return None


def _to_the_catch(game: Game, by: str, chaser: ShipState, target: ShipState) -> str | None:
    if by == "weapons" and not chaser.entry.weapons:
        return f"{chaser.name} has no weapons"
    if by == "tractor" and (why := _to_a_tractor(chaser, target)):
        return why
    if not chaser.allocated and not chaser.ultrawarp and not chaser.speed:
        return f"{chaser.name} has no allocated speed to move with"
    has_orders = any(game.ship(order.ship) is chaser for order in game.flight.orders)
    if chaser.entry.pilot not in ("pursue", "tow") and not has_orders:
        return f'{chaser.name} has no orders, and no pilot = "pursue"'
    return None


def _to_the_journey(game: Game, ship: ShipState, *, stopped: bool) -> str | None:
    tugs = [tug for tug in game.ships if tug.entry.pilot == "tow"]
    if tugs and not any(tug.group for tug in tugs) and ship not in tugs:
        return _to_a_tractor(tugs[0], ship)
    if ship.group and not any(pseudo(member.top, member.share) for member in ship.group):
        return "the pseudo-maximum of its group is 0"
    for member in ship.group if stopped else ():
        if member.speed and member not in tugs:
            return f"its whole group must be at rest, and {member.name} is at speed {member.speed:,}"
    return None


def _to_a_tractor(holder: ShipState, target: ShipState) -> str | None:
    if not has_spare_beam(holder):
        return f"{holder.name} has no tractor beam free"
    if target.cloaked:
        return f"{target.name} is cloaked, so no tractor locks on"
    if holder.entry.pilot and target.resist >= TRACTOR_POWER:
        return f"{target.name} resists at {target.resist:,}, and a pilot's beam has power {TRACTOR_POWER}"
    return None
