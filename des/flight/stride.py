"""How far the clock may stride: to the next tick that matters. When unsure, that is the next impulse."""

from des.flight.game import Game
from des.flight.goals import Goals
from des.flight.hexes import STEPS
from des.flight.separation import drifts_of
from des.flight.ship import ShipState
from des.flight.warp import IMPULSES, end_of_turn


def next_tick(game: Game, goals: Goals, last: int) -> int:
    """The end of the next stride, no later than `last`.

    Within a stride every ship only moves straight, at its present rate. Anything else happens at the
    stride's end, or in a stride of one impulse.
    """
    now = game.clock.tick
    for ship in game.ships:
        last = min(last, _next_change(ship, now, last))
    if game.chart.discs:
        for ship in game.ships:
            if last > now + 1:
                last = min(last, _before_terrain(game, ship, now, last))
    if last > now + 1:
        last = goals.first_chance(now, last)
    # Stop at the start of the turn in which something happens, so that its start is played.
    if last > end_of_turn(now + 1):
        last = end_of_turn(last) - IMPULSES
    return max(last, now + 1)


def _next_change(ship: ShipState, now: int, last: int) -> int:
    turn = ship.this_turn
    if turn.pace is not None or turn.rationed:
        return now + 1 if turn.hexes < ship.speed else end_of_turn(now + 1)
    if ship.recovers_at is not None:
        last = min(last, ship.recovers_at)
    goal = ship.goal
    can_change_speed = goal is not None and goal != ship.speed and (ship.allocated or ship.ultrawarp)
    if can_change_speed or (ship.damage_due and not ship.destroyed):
        last = min(last, end_of_turn(now + 1))
    return last


def _before_terrain(game: Game, ship: ShipState, now: int, last: int) -> int:
    """A tick by which the ship has certainly entered no terrain."""
    drifts = drifts_of(ship.group or (ship,))
    if not drifts:
        return last
    if len(steps := {(q, r) for q, r, _ in drifts}) > 1:
        room = game.chart.room(ship.at)
    elif spans := game.chart.spans(ship.at, STEPS.index(steps.pop())):
        room = spans[0].first
    else:
        return last
    # Each drift can run up to a hex ahead of its average.
    return now + (room - len(drifts)) * IMPULSES // sum(speed for _, _, speed in drifts)
