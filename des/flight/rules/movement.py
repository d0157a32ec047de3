"""Movement: how far a ship moves, how it turns on the way, and what it runs into."""

from collections.abc import Sequence
from typing import NamedTuple

from des.core.orders import Refusal
from des.flight.events import Hazard, Move, Slip, Steer, Wreck
from des.flight.geometry.hexes import FACINGS, SIDES, ahead, place_of, turned
from des.flight.geometry.terrain import Passage
from des.flight.geometry.turn_modes import FREE_TO_TURN
from des.flight.geometry.warp import IMPULSES, WARP_10, hexes_between
from des.flight.legs import add_to_leg
from des.flight.rules.damage import take_hit
from des.flight.rules.links import cut_loose
from des.flight.rules.turning import helm_refusal
from des.flight.state import ShipState, State
from des.flight.tables import Order, Rules

_ONCE_AN_IMPULSE = Refusal("R-helm", "it has already steered or slipped in this impulse")


class Allowance(NamedTuple):
    """A ship's move in one tick, which is fixed before any ship moves."""

    tick: int
    hexes: int
    # The speed whose column of the impulse chart it follows, or None if it follows a pace.
    speed: int | None
    jump: bool


def is_jump(rate: int, hexes: int, rules: Rules, *, paced: bool = False) -> bool:
    """W11: whether a move of so many hexes, in one impulse of a turn at this rate, is beyond warp 10."""
    is_long = hexes * IMPULSES > WARP_10
    return is_long if rules.jump_by == "impulse" else rate > WARP_10 or (paced and is_long)


def jumps_at_times(ship: ShipState, rules: Rules) -> bool:
    """Whether some of the chart's moves for the ship jump, and others do not."""
    return rules.jump_by == "impulse" and ship.rate // IMPULSES == WARP_10 // IMPULSES


def allowance(ship: ShipState, tick: int, rules: Rules) -> Allowance:
    """W10: the ship's own move in a tick."""
    turn, rate = ship.this_turn, ship.rate
    if turn.pace is not None:
        hexes = turn.pace[(tick - 1) % IMPULSES]
        return Allowance(tick, hexes, None, is_jump(rate, hexes, rules, paced=True))
    hexes = hexes_between(rate, tick - 1, tick)
    if turn.pace_was_cut:
        hexes = max(min(hexes, ship.speed - turn.hexes), 0)
    return Allowance(tick, hexes, None if turn.pace_was_cut else rate, is_jump(rate, hexes, rules))


def count_own_hexes(ship: ShipState, hexes: int, this_turn: int) -> None:
    """Note hexes that the ship flew itself, so many of them in the present turn."""
    if hexes:
        ship.this_turn.hexes += this_turn
        if ship.hexes_since_turn < FREE_TO_TURN:
            ship.hexes_since_turn = min(ship.hexes_since_turn + hexes, FREE_TO_TURN)
        ship.has_just_slipped = False


def move(state: State, ship: ShipState, allowed: Allowance, orders: Sequence[Order]) -> None:
    """The ship's whole move, with the first of its orders to steer or slip that is legal."""
    order, ship.moved_through = None, allowed.tick
    for given in orders:
        if refusal := _ONCE_AN_IMPULSE if order else helm_refusal(ship, given, allowed.hexes):
            state.refuse(given, refusal)
        else:
            order = given
    if ship.destroyed:
        return
    group, hexes = ship.members, allowed.hexes
    if order is None:
        _fly(state, ship, group, allowed, hexes)
    elif order.steer:
        _steer(state, ship, group, allowed, order)
    else:
        _slip(state, ship, group, allowed, order)
    if hexes and state.every_impulse:
        state.record(Move(state.now, "W11" if allowed.jump else "W10", ship.name, hexes, place_of(ship.at)))
    # A wreck's links end only now, because the others of its group finish the move.
    for member in group if state.terrain.discs else ():
        if member.destroyed:
            cut_loose(state, member, f"{member.name} is destroyed")


def _steer(
    state: State, ship: ShipState, group: Sequence[ShipState], allowed: Allowance, order: Order
) -> None:
    assert order.steer
    after, heading, side = order.after or 0, ship.heading, SIDES[order.steer]
    if after:
        _fly(state, ship, group, allowed, after, ends_move=after == allowed.hexes)
    if not ship.destroyed:
        ship.facing = turned(ship.facing, side)
        ship.hexes_since_turn = 0
        ship.this_turn.steered, ship.this_turn.steered_at = side, state.clock.tick
        ship.this_turn.steers += 1
        rule = "W3" if ship.in_warp else "B-turn"
        state.record(Steer(state.now, rule, ship.name, order.steer, after, FACINGS[ship.facing]))
    if heading is not None:
        rest = allowed._replace(speed=None) if after else allowed
        _fly(state, ship, group, rest, allowed.hexes - after, turned(heading, side))


def _slip(
    state: State, ship: ShipState, group: Sequence[ShipState], allowed: Allowance, order: Order
) -> None:
    heading = ship.heading
    assert order.slip
    assert heading is not None
    state.record(Slip(state.now, "B-slip", ship.name, order.slip))
    off_chart = allowed._replace(speed=None)
    _fly(state, ship, group, off_chart, 1, turned(heading, SIDES[order.slip]), ends_move=allowed.hexes == 1)
    ship.has_just_slipped = True
    _fly(state, ship, group, off_chart, allowed.hexes - 1, heading)


def _fly(
    state: State,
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
    count_own_hexes(ship, hexes, hexes)
    first_entered = 1
    if allowed.jump:
        # A jump enters only the last hex of the whole move, so an earlier part of it enters none.
        first_entered = hexes if ends_move else hexes + 1
    part = allowed if hexes == allowed.hexes else allowed._replace(hexes=hexes)
    carry(state, ship, group, heading, part, first_entered)


def carry(
    state: State,
    ship: ShipState,
    group: Sequence[ShipState],
    heading: int,
    part: Allowance,
    first_entered: int,
) -> None:
    """Take a ship, and each member of its group that is not yet a wreck, along a straight line."""
    members = [member for member in group if not member.destroyed]
    terrain, hexes = state.terrain, part.hexes
    if not members:
        return
    passages = (
        [terrain.passage(each.at, heading, hexes, first_entered) for each in members] if terrain.discs else []
    )
    if state.log.record and (hexes or part.speed):
        # A lone ship's leg ends at its wreck. A group's runs on for the others.
        length = passages[0].hexes if passages and not ship.group else hexes
        add_to_leg(state, ship, state.clock.slot, part.tick, heading, length, part.speed, part.jump)
    for n, member in enumerate(members):
        gone = passages[n].hexes if passages else hexes
        if state.journeys:
            _watch_for_places(state, member, heading, gone, first_entered)
        member.at = ahead(member.at, heading, gone)
        member.moved += gone
    for n, passage in enumerate(passages):
        _suffer(state, members[n], passage)


def _watch_for_places(state: State, ship: ShipState, heading: int, hexes: int, first_entered: int) -> None:
    for journey in state.watched_journeys((ship,)):
        is_carried_along = journey.place in ship.group
        if not is_carried_along and journey.disc().passage(ship.at, heading, hexes, first_entered).damage:
            journey.entered_at = state.clock.tick


def _suffer(state: State, ship: ShipState, passage: Passage) -> None:
    if passage.damage:
        state.record(Hazard(state.now, "R-terrain", ship.name, passage.hazard_hexes, passage.damage))
        take_hit(state, ship, passage.damage)
    if passage.wrecked:
        ship.halt()
        ship.destroyed, ship.tumbling, ship.recovers_at = True, False, None
        state.record(Wreck(state.now, "R-terrain", ship.name, place_of(ship.at)))
