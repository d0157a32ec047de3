"""Step 3 of an impulse. Each activity has a test that may refuse it, and a deed."""

from collections.abc import Callable
from typing import NamedTuple

from des.core.clock import Process
from des.flight.breakdown import breakdown, roll_for_breakdown
from des.flight.damage import damage_engines
from des.flight.events import Displace, Repair, SnapTurn, Stop
from des.flight.fire import fire, fire_refusal
from des.flight.game import WRECKED, Game, gone, helpless
from des.flight.hexes import FACINGS, distance
from des.flight.links import cut_loose, end_links
from des.flight.movement import Allowance, carry
from des.flight.scenario import Order, actions_of, is_immobile
from des.flight.ship import ShipState
from des.flight.tractors import attempt, resist, tractor_refusal
from des.flight.turning import Refusal

# W11: warp 15 for an eighth of an impulse.
DISPLACEMENT = 15**3 // (32 * 8)
_FIRST_SNAP_TURN = -2
_REPAIR_RANGE = 1


def refusal_of(game: Game, order: Order) -> Refusal | None:
    ship = game.ship(order.ship)
    return WRECKED if ship.destroyed else _ACTIVITIES[actions_of(order)[0]].refusal(game, ship, order)


def carry_out(game: Game, order: Order, later: list[Order]) -> Process[None]:
    """Do a legal activity. A tractor takes the target's legal answer out of the `later` orders."""
    if order.tractor and (answer := _answer(game, order, later)):
        later.remove(answer)
        yield from attempt(game, [order, answer])
    else:
        yield from _ACTIVITIES[actions_of(order)[0]].deed(game, game.ship(order.ship), order) or ()


def _answer(game: Game, order: Order, later: list[Order]) -> Order | None:
    """The target's first legal order to tractor the holder in return."""
    holder, target = game.ship(order.ship), game.target(order)
    own = (other for other in later if other.tractor and game.ship(other.ship) is target)
    return next(
        (other for other in own if game.target(other) is holder and not refusal_of(game, other)), None
    )


def _stop(game: Game, ship: ShipState, order: Order) -> Process[None]:
    game.log.add(Stop(game.now, "W9" if ship.ultrawarp else "W1", ship.name, ship.speed))
    if ship.in_warp and not ship.ultrawarp:
        yield game.clock.env.process(breakdown(game, ship, automatic=True))
    else:
        ship.halt()


def _snap_turn_refusal(game: Game, ship: ShipState, order: Order) -> Refusal | None:
    if ship.in_warp:
        return Refusal("W3", "a ship in warp cannot make a snap turn")
    if ship.group or is_immobile(ship.entry):
        return Refusal("B-snap", "it is linked" if ship.group else "it is immobile")
    return helpless(ship)


def _snap_turn(game: Game, ship: ShipState, order: Order) -> Process[None]:
    assert order.snap_turn
    modifier = 0 if ship.has_snap_turned else _FIRST_SNAP_TURN
    ship.facing = FACINGS.index(order.snap_turn)
    ship.hexes_since_turn, ship.has_snap_turned = 0, True
    ship.surprises += 1
    game.log.add(SnapTurn(game.now, "B-snap", ship.name, order.snap_turn))
    yield from roll_for_breakdown(game, ship, "B-snap", "snap_turn", modifier)


def _release_refusal(game: Game, ship: ShipState, order: Order) -> Refusal | None:
    held = game.target(order)
    return (
        None if game.link(ship, held) else gone(held) or Refusal("B-tractor", f"it does not hold {held.name}")
    )


def _release(game: Game, ship: ShipState, order: Order) -> None:
    link = game.link(ship, game.target(order))
    assert link
    end_links(game, [link], "it lets go")


def _dock(game: Game, ship: ShipState) -> ShipState | None:
    bases = (base for base in game.ships if base.entry.starbase and not base.destroyed)
    return next((base for base in bases if distance(ship.at, base.at) <= _REPAIR_RANGE), None)


def _repair_refusal(game: Game, ship: ShipState, order: Order) -> Refusal | None:
    if ship.speed:
        return Refusal("W7", "it must be at speed 0")
    return None if _dock(game, ship) else Refusal("W7", "no star base is within 1 hex")


def _repair(game: Game, ship: ShipState, order: Order) -> None:
    base = _dock(game, ship)
    assert base
    ship.strained, ship.rating = False, ship.entry.breakdown
    game.log.add(Repair(game.now, "W7", ship.name, base.name))


def _displace_refusal(game: Game, ship: ShipState, order: Order) -> Refusal | None:
    if not ship.entry.displacer:
        return Refusal("W11", "it has no displacer")
    return Refusal("W11", "it has already displaced in this turn") if ship.this_turn.displaced else None


def _displace(game: Game, ship: ShipState, order: Order) -> None:
    assert order.displace
    ship.this_turn.displaced = True
    ship.surprises += 1
    game.log.add(Displace(game.now, "W11", ship.name, order.displace, DISPLACEMENT))
    cut_loose(game, ship, f"{ship.name} has displaced")
    jump = Allowance(game.clock.tick - 1, DISPLACEMENT, None, jump=True)
    carry(game, ship, [ship], FACINGS.index(order.displace), jump, first_entered=DISPLACEMENT)


class _Activity(NamedTuple):
    # A deed that can cause a breakdown is a process. The others return nothing.
    deed: Callable[[Game, ShipState, Order], Process[None] | None]
    refusal: Callable[[Game, ShipState, Order], Refusal | None] = lambda game, ship, order: None


_ACTIVITIES = {
    "tractor": _Activity(lambda game, ship, order: attempt(game, [order]), tractor_refusal),
    "release": _Activity(_release, _release_refusal),
    "resist": _Activity(resist),
    "stop": _Activity(_stop, lambda game, ship, order: helpless(ship)),
    "snap_turn": _Activity(_snap_turn, _snap_turn_refusal),
    "fire": _Activity(fire, fire_refusal),
    "damage": _Activity(lambda game, ship, order: damage_engines(game, ship, order.damage or 0)),
    "repair": _Activity(_repair, _repair_refusal),
    "displace": _Activity(_displace, _displace_refusal),
}
