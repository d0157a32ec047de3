"""Step 1 of an impulse: who moves how far, in what order, and what they run into."""

from collections.abc import Sequence
from typing import NamedTuple

from des.flight.damage import take_hit
from des.flight.events import Hazard, Move, Slip, Steer, Wreck
from des.flight.game import Game, helpless
from des.flight.hexes import FACINGS, SIDES, ahead, place_of, turned
from des.flight.links import cut_loose
from des.flight.scenario import Order, Rules
from des.flight.ship import ShipState
from des.flight.terrain import Passage
from des.flight.turning import Refusal, slip_refusal, steer_refusal
from des.flight.warp import IMPULSES, WARP_10, hexes_between

_DRIVE_ORDER = {"ultrawarp": 0, "transwarp": 1, "warp": 2}
_ONCE_AN_IMPULSE = Refusal("R-helm", "it has already steered or slipped in this impulse")


class Allowance(NamedTuple):
    """A ship's move over the ticks after `since`, fixed before any ship moves."""

    since: int
    hexes: int
    # The speed whose column of the impulse chart it follows, or None if it follows a pace.
    speed: int | None
    jump: bool


def is_jump(speed: int, paced_hexes: int = 0) -> bool:
    """W11: a move made at a rate beyond warp 10."""
    return speed > WARP_10 or paced_hexes * IMPULSES > WARP_10


def allowance(ship: ShipState, since: int, until: int) -> Allowance:
    """W10: the ship's own move after one tick, up to and including another."""
    turn, rate = ship.this_turn, ship.rate
    if turn.pace is not None:
        hexes = turn.pace[since % IMPULSES]
        return Allowance(since, hexes, None, is_jump(rate, hexes))
    hexes = hexes_between(rate, since, until)
    if turn.rationed:
        return Allowance(since, max(min(hexes, ship.speed - turn.hexes), 0), None, is_jump(rate))
    return Allowance(since, hexes, rate, is_jump(rate))


def move_order(ships: Sequence[ShipState], since: int, rules: Rules) -> list[ShipState]:
    """W10: better drives first, then the longer move, then the higher speed, then the order of the file."""

    def rank(ship: ShipState) -> tuple[int, int, int]:
        drive = _DRIVE_ORDER[ship.entry.drive] if rules.move_order == "drive" else 0
        return drive, -allowance(ship, since, since + 1).hexes, -abs(ship.speed)

    return sorted(ships, key=rank)


def helm_refusal(ship: ShipState, order: Order, hexes: int) -> Refusal | None:
    """Whether the ship may steer or slip as ordered, in an impulse in which it moves so many hexes."""
    if order.steer:
        return helpless(ship) or steer_refusal(ship.helm, hexes, order.after or 0)
    return helpless(ship) or slip_refusal(ship.in_warp, hexes, ship.has_just_slipped)


def move(game: Game, ship: ShipState, allowed: Allowance, orders: Sequence[Order]) -> None:
    """The ship's whole move, with the first of its orders to steer or slip that is legal."""
    order = None
    for given in orders:
        if refusal := _ONCE_AN_IMPULSE if order else helm_refusal(ship, given, allowed.hexes):
            game.refuse(given, refusal)
        else:
            order = given
    if ship.destroyed:
        return
    group, hexes = ship.group or (ship,), allowed.hexes
    if order is None:
        _fly(game, ship, group, allowed, hexes)
    elif order.steer:
        _steer(game, ship, group, allowed, order)
    else:
        _slip(game, ship, group, allowed, order)
    if hexes and game.log.every_impulse:
        game.log.add(Move(game.now, "W11" if allowed.jump else "W10", ship.name, hexes, place_of(ship.at)))
    # A wreck's links end only now, because the others of its group finish the move.
    for member in group if game.chart.discs else ():
        if member.destroyed:
            cut_loose(game, member, f"{member.name} is destroyed")


def _steer(game: Game, ship: ShipState, group: Sequence[ShipState], allowed: Allowance, order: Order) -> None:
    assert order.steer
    after, heading, side = order.after or 0, ship.heading, SIDES[order.steer]
    if after:
        _fly(game, ship, group, allowed, after, ends_move=after == allowed.hexes)
    if not ship.destroyed:
        ship.facing = turned(ship.facing, side)
        ship.hexes_since_turn = 0
        ship.this_turn.steered, ship.this_turn.steered_at = side, game.clock.tick
        ship.surprises += 1
        rule = "W3" if ship.in_warp else "B-turn"
        game.log.add(Steer(game.now, rule, ship.name, order.steer, after, FACINGS[ship.facing]))
    if heading is not None:
        rest = allowed._replace(speed=None) if after else allowed
        _fly(game, ship, group, rest, allowed.hexes - after, turned(heading, side))


def _slip(game: Game, ship: ShipState, group: Sequence[ShipState], allowed: Allowance, order: Order) -> None:
    heading = ship.heading
    assert order.slip
    assert heading is not None
    ship.surprises += 1
    game.log.add(Slip(game.now, "B-slip", ship.name, order.slip))
    off_chart = allowed._replace(speed=None)
    _fly(game, ship, group, off_chart, 1, turned(heading, SIDES[order.slip]), ends_move=allowed.hexes == 1)
    ship.has_just_slipped = True
    _fly(game, ship, group, off_chart, allowed.hexes - 1, heading)


def _fly(
    game: Game,
    ship: ShipState,
    group: Sequence[ShipState],
    allowed: Allowance,
    hexes: int,
    heading: int | None = None,
    *,
    ends_move: bool = True,
) -> None:
    """One straight part of a ship's own move."""
    heading = ship.heading if heading is None else heading
    if heading is None:
        return
    if hexes:
        ship.this_turn.hexes += hexes
        ship.hexes_since_turn += hexes
        ship.has_just_slipped = False
    first_entered = 1
    if allowed.jump:
        # A jump enters only the last hex of the whole move, so an earlier part of it enters none.
        first_entered = hexes if ends_move else hexes + 1
    part = allowed if hexes == allowed.hexes else allowed._replace(hexes=hexes)
    carry(game, ship, group, heading, part, first_entered)


def carry(
    game: Game, ship: ShipState, group: Sequence[ShipState], heading: int, part: Allowance, first_entered: int
) -> None:
    """Take a ship, and each member of its group that is not yet a wreck, along a straight line."""
    members = [member for member in group if not member.destroyed]
    chart, hexes = game.chart, part.hexes
    if not members:
        return
    passages = (
        [chart.passage(each.at, heading, hexes, first_entered) for each in members] if chart.discs else []
    )
    if game.log.record and (hexes or part.speed):
        # A lone ship's leg ends at its wreck. A group's runs on for the others.
        length = passages[0].hexes if passages and not ship.group else hexes
        game.legs.add(ship, part.since, heading, length, part.speed, part.jump)
    for n, member in enumerate(members):
        gone = passages[n].hexes if passages else hexes
        member.at = ahead(member.at, heading, gone)
        member.moved += gone
    for n, passage in enumerate(passages):
        _suffer(game, members[n], passage)


def _suffer(game: Game, ship: ShipState, passage: Passage) -> None:
    if passage.damage:
        game.log.add(Hazard(game.now, "R-terrain", ship.name, passage.hazard_hexes, passage.damage))
        take_hit(game, ship, passage.damage)
    if passage.wrecked:
        ship.halt()
        ship.destroyed, ship.tumbling, ship.recovers_at = True, False, None
        game.log.add(Wreck(game.now, "R-terrain", ship.name, place_of(ship.at)))
