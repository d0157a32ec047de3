"""Straight flight through open space, which a ship sleeps through: its place then follows from the time."""

from collections.abc import Iterable

from des.flight.geometry.hexes import STEPS, Hex, ahead, offset
from des.flight.geometry.separation import Drift, Separation
from des.flight.geometry.warp import IMPULSES, hexes_between
from des.flight.legs import add_to_leg
from des.flight.rules.movement import count_own_hexes, is_jump
from des.flight.rules.sequence import MOVED, move_priority
from des.flight.state import ShipState, State, ThisTurn


def catch_up(state: State, ship: ShipState) -> None:
    """Bring a ship and its group up to the present. Call this before reading or changing one."""
    tick, priority = state.clock.slot
    moved_through, turn = tick - (priority < MOVED), (tick - 1) // IMPULSES + 1
    for member in ship.members:
        is_behind = member.moved_through < moved_through
        has_coasted = is_behind and member.speed and is_linear(member)
        if member.this_turn.turn < turn:
            member.this_turn = ThisTurn(turn)
        if has_coasted:
            _coast(state, member, moved_through)
        if is_behind:
            member.moved_through = moved_through


def catch_all_up(state: State) -> None:
    """Each pilot of a pack asks for this as it moves, so it is done only when time has passed."""
    tick, priority = state.clock.slot
    if state.all_caught_up != (now := (tick, priority < MOVED)):
        state.all_caught_up = now
        for ship in state.ships:
            catch_up(state, ship)


def _coast(state: State, ship: ShipState, tick: int) -> None:
    since, heading, rate = ship.moved_through, ship.heading, ship.rate
    assert heading is not None
    hexes = hexes_between(rate, since, tick)
    if rate and state.log.record:
        first_move = hexes_between(rate, since, since + 1)
        slot = since + 1, move_priority(ship, first_move, state.rules)
        add_to_leg(state, ship, slot, tick, heading, hexes, rate, is_jump(rate, first_move, state.rules))
    turn_began = (ship.this_turn.turn - 1) * IMPULSES
    count_own_hexes(ship, hexes, hexes if since >= turn_began else (tick - turn_began) * rate // IMPULSES)
    for member in ship.members:
        member.at = ahead(member.at, heading, hexes)
        member.moved += hexes


def is_linear(ship: ShipState) -> bool:
    """Whether it follows the impulse chart. If not, it wakes for each move, and then lies still."""
    return ship.this_turn.pace is None and not ship.this_turn.pace_was_cut


def drifts_of(group: Iterable[ShipState], sign: int = 1) -> list[Drift]:
    """What these ships add to the movement of their group as they coast."""
    drifts = []
    for member in group:
        if member.speed and is_linear(member) and (rate := member.rate):
            (q, r), way = STEPS[member.facing], sign if member.speed > 0 else -sign
            drifts.append((way * q, way * r, rate))
    return drifts


def separation(ship: ShipState, other: ShipState | Hex, tick: int) -> Separation:
    """How the other will lie from the ship, as they coast on from this tick."""
    drifts = drifts_of(ship.members, -1)
    if isinstance(other, ShipState):
        for q, r, speed in drifts_of(other.members):
            if (-q, -r, speed) in drifts:
                drifts.remove((-q, -r, speed))
            else:
                drifts.append((q, r, speed))
        other = other.at
    return Separation.through(offset(ship.at, other), tick, drifts)


def first_near_terrain(state: State, ship: ShipState) -> int | None:
    """A tick before which its group cannot coast into terrain or its destination. None if it never can."""
    group = ship.members
    drifts = drifts_of(group)
    maps = [(member, state.terrain) for member in group if state.terrain.discs]
    maps += [(journey.ship, journey.disc()) for journey in state.watched_journeys(group)]
    steps = {(q, r) for q, r, _ in drifts}
    if len(steps) == 1:
        heading = STEPS.index(steps.pop())
        lines = (terrain.spans(member.at, heading) for member, terrain in maps)
        room = min((spans[0].first for spans in lines if spans), default=None)
    else:
        room = min(terrain.room(member.at) for member, terrain in maps) if steps else None
    if room is None:
        return None
    # Each drift can run up to a hex ahead of its average.
    safe_ticks = (room - len(drifts)) * IMPULSES // sum(speed for _, _, speed in drifts)
    return ship.moved_through + max(safe_ticks, 0) + 1
