"""What `hunt` and `dodge` share: who is after whom, and the duels of this turn and the next."""

from collections.abc import Iterable, Sequence
from copy import copy

from attrs import evolve

from des.flight.geometry.duel import Duel, Turn
from des.flight.geometry.hexes import FACINGS, Hex, ahead, turned
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.rules.activities import DISPLACEMENT
from des.flight.rules.duels import duel_of
from des.flight.rules.fire import longest_shot, sights
from des.flight.rules.pace import whole_turn
from des.flight.rules.speed import engines_of
from des.flight.scenario import Flight
from des.flight.state import ShipState, ThisTurn
from des.flight.tables import CATCH_RANGE, Order, Rules

# The work of a duel grows with the ships' speeds, so past this a pilot flies by its plan alone.
FASTEST_DUEL = 8_000


def catch_range(flight: Flight, chaser: ShipState, target: ShipState) -> int:
    """How near the chaser must come, as things stand. Negative if no range will do."""
    if flight.catch is None or flight.catch.by == "range":
        return flight.catch.within if flight.catch else CATCH_RANGE
    if flight.catch.by == "weapons":
        return longest_shot(chaser.entry, sights(chaser.entry, chaser.speed, chaser.in_warp, target.cloaked))
    reach = chaser.entry.tractor_power // (target.resist + 1)
    return min(reach, flight.rules.tractor_range) if reach and chaser.entry.tractors else -1


def duel_between(flight: Flight, chaser: ShipState, target: ShipState, tick: int) -> Duel:
    return duel_of(flight, chaser, target, catch_range(flight, chaser, target), tick)


def can_duel(*ships: ShipState) -> bool:
    return not any(ship.group or ship.destroyed or abs(ship.speed) > FASTEST_DUEL for ship in ships)


def next_speed(ship: ShipState, rules: Rules, goal: int | None = None) -> int:
    """The speed that it will have in the next turn, if it makes for this goal or else for its own."""
    goal = ship.goal if goal is None else goal
    if goal is None or ship.recovering:
        return ship.speed
    return engines_of(ship.entry, ship.allocated, rules).next_speed(ship.speed, goal)


def speeds_open_to(ship: ShipState, rules: Rules, most: int) -> list[int]:
    """Up to so many of the speeds in warp that it could have in the next turn, from the highest."""
    lowest, highest = max(next_speed(ship, rules, 0), ship.allocated + 1), next_speed(ship, rules, ship.top)
    return list(range(min(highest, FASTEST_DUEL), lowest - 1, -((highest - lowest) // most + 1) or -1))[:most]


def as_turn_starts(ship: ShipState, speed: int, tick: int, at: Hex | None = None, side: int = 0) -> ShipState:
    """A copy of the ship as it would begin the turn after this tick's."""
    then = copy(ship)
    then.members = ship.group or (then,)
    then.speed, then.in_warp, then.facing = speed, speed > ship.allocated, turned(ship.facing, side)
    then.at, then.moved_through, then.this_turn = at or ship.at, tick, ThisTurn(turn_of(tick) + 1)
    return then


def after_order(ship: ShipState, order: Order) -> ShipState:
    """A copy of the ship as an order to pace or displace would leave it."""
    then = copy(ship)
    if order.displace:
        then.at = ahead(ship.at, FACINGS.index(order.displace), DISPLACEMENT)
    else:
        then.this_turn = evolve(ship.this_turn, pace=whole_turn(order))
    return then


def duel_next_turn(flight: Flight, chaser: ShipState, target: ShipState) -> Duel:
    """For two ships from `as_turn_starts`."""
    return duel_between(flight, chaser, target, chaser.moved_through + 1)


def is_forced_next_turn(
    flight: Flight, chaser: ShipState, target: ShipState, duel: Duel, turns: Sequence[Turn | None], tick: int
) -> bool:
    """Whether some speed of the chaser's would force a catch, once the two have made these turns."""
    end, rules = turn_of(tick) * IMPULSES, flight.rules
    own, theirs = (
        (mover.path(turn)[-1], turn.side if turn else 0) for mover, turn in zip(duel[:2], turns, strict=True)
    )
    runner = as_turn_starts(target, next_speed(target, rules), end, *theirs)
    hunters: Iterable[ShipState] = (
        as_turn_starts(chaser, speed, end, *own) for speed in speeds_open_to(chaser, rules, 8)
    )
    return any(duel_next_turn(flight, hunter, runner).catch_time() < IMPULSES for hunter in hunters)
