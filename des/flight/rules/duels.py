"""When a catch is *forced*: with this turn's speeds, the chaser can steer to it however the target steers."""

from itertools import accumulate

from des.flight.geometry.duel import Duel, Haven, Mover
from des.flight.geometry.hexes import axial
from des.flight.geometry.warp import IMPULSES, chart
from des.flight.rules.goals import haven_at
from des.flight.rules.sequence import move_priority
from des.flight.scenario import Flight
from des.flight.state import ShipState
from des.flight.tables import Arrive


def mover_of(ship: ShipState, tick: int) -> Mover:
    """The ship for the rest of a turn, from a tick in which it may or may not have moved yet."""
    hexes = list((ship.this_turn.pace or chart(ship.rate))[(tick - 1) % IMPULSES :])
    hexes[0] *= ship.moved_through < tick
    heading = ship.facing if ship.heading is None else ship.heading
    may_turn = bool(ship.speed) and not (ship.recovering or (ship.in_warp and not ship.hexsides_left))
    return Mover(ship.at, heading, list(accumulate(hexes)), may_turn)


def haven_of(arrive: Arrive) -> Haven | None:
    """The fixed place, if there is one, at which its ship would end play merely by ending an impulse."""
    if arrive.at is None or arrive.after_catch or arrive.stopped:
        return None
    return haven_at(axial(arrive.at), arrive)


def duel_of(flight: Flight, chaser: ShipState, target: ShipState, within: int, tick: int) -> Duel:
    """It is exact only for ships that have no more than a hexside to turn, and no other choice."""
    movers, rules = (mover_of(chaser, tick), mover_of(target, tick)), flight.rules
    chaser_first = [
        move_priority(chaser, own - before, rules) < move_priority(target, theirs - their_before, rules)
        for own, before, theirs, their_before in zip(
            *(each for m in movers for each in (m.flown, [0, *m.flown])), strict=False
        )
    ]
    if chaser.moved_through != target.moved_through:
        # The one that has yet to move is the first to choose.
        chaser_first[0] = chaser.moved_through < target.moved_through
    havens = filter(None, map(haven_of, flight.arrivals_of(target.name)))
    haven = min(havens, key=lambda haven: haven.hexes_from(target.at), default=None)
    is_in_reach = haven and haven.hexes_from(target.at) <= movers[1].flown[-1]
    return Duel(*movers, within, chaser_first, haven if is_in_reach else None)
