"""When a catch is *forced*: the chaser can fly to it however the target steers."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from itertools import accumulate
from typing import Protocol

from des.flight.geometry.duel import Duel, Haven, Mover, moves_of
from des.flight.geometry.forcing import MATCHUPS_KEPT, Matchup, Sequel
from des.flight.geometry.hexes import Hex, axial, turned
from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.warp import IMPULSES, WARP_10, chart, end_of_turn, turn_of
from des.flight.rules.activities import DISPLACEMENT
from des.flight.rules.goals import haven_at
from des.flight.rules.sequence import move_priority
from des.flight.rules.speed import engines_of, rolls_to_enter_warp
from des.flight.scenario import Flight
from des.flight.state import Journey, ShipState, ThisTurn
from des.flight.tables import Arrive, Rules

# A forced catch is looked for in the present turn, and in so many after it.
LATER_TURNS = 2
# The work of a duel grows with the ships' speeds, so past this none is solved.
FASTEST_DUEL = 8_000
# That of later turns grows with the range of a catch, and with the changes of speed to choose from.
_LONGEST_RANGE = 32
_MOST_CHANGE = 31
# Of a chaser with more speeds than this to choose from, a sample is tried.
SPEEDS = 256


def mover_of(ship: ShipState, tick: int) -> Mover:
    """The ship for the rest of a turn, from a tick in which it may or may not have moved yet."""
    flown = _flown(ship.this_turn.pace or ship.rate, (tick - 1) % IMPULSES, ship.moved_through >= tick)
    heading = ship.facing if ship.heading is None else ship.heading
    is_done = ship.moved_through >= end_of_turn(tick) or (ship.in_warp and not ship.hexsides_left)
    return Mover(ship.at, heading, flown, bool(ship.speed) and not (is_done or ship.recovering))


@lru_cache(4_096)
def _flown(pace: tuple[int, ...] | int, played: int, has_moved: bool) -> tuple[int, ...]:
    first, *rest = (chart(pace) if isinstance(pace, int) else pace)[played:]
    return tuple(accumulate(rest, initial=0 if has_moved else first))


def haven_of(arrive: Arrive) -> Haven | None:
    """The fixed place, if there is one, at which its ship would end play merely by ending an impulse."""
    if arrive.at is None or arrive.after_catch or arrive.stopped:
        return None
    return haven_at(axial(arrive.at), arrive)


def _is_first(chaser: ShipState, target: ShipState, rules: Rules) -> tuple[bool, ...]:
    """W10: whether the chaser moves first if its move is as long as the target's, longer, and shorter."""
    theirs = move_priority(target, 1, rules)
    return tuple(move_priority(chaser, hexes, rules) < theirs for hexes in (1, 2, 0))


@lru_cache(4_096)
def _order_of_moves(
    own: Sequence[int], theirs: Sequence[int], is_first: tuple[bool, ...]
) -> tuple[bool, ...]:
    moves = zip(moves_of(own), moves_of(theirs), strict=True)
    return tuple(is_first[(hexes > other) - (hexes < other)] for hexes, other in moves)


def duel_of(flight: Flight, chaser: ShipState, target: ShipState, within: int, tick: int) -> Duel:
    """It is exact only for ships that have no more than a hexside to turn, and no other choice."""
    own, theirs, rules = mover_of(chaser, tick), mover_of(target, tick), flight.rules
    chaser_first = _order_of_moves(own.flown, theirs.flown, _is_first(chaser, target, rules))
    if chaser.moved_through != target.moved_through:
        # The one that has yet to move is the first to choose.
        chaser_first = (chaser.moved_through < target.moved_through, *chaser_first[1:])
    havens = filter(None, map(haven_of, flight.arrivals_of(target.name)))
    haven = min(havens, key=lambda haven: haven.hexes_from(target.at), default=None)
    is_in_reach = haven and haven.hexes_from(target.at) <= theirs.flown[-1]
    return Duel(own, theirs, within, chaser_first, haven if is_in_reach else None)


def next_speed(ship: ShipState, rules: Rules, goal: int | None = None) -> int:
    """The speed that it will have in the next turn, if it makes for this goal or else for its own."""
    goal = ship.goal if goal is None else goal
    if goal is None or ship.recovering:
        return ship.speed
    return engines_of(ship.entry, ship.allocated, rules).next_speed(ship.speed, goal)


def speeds_open_to(ship: ShipState, rules: Rules, most: int = SPEEDS) -> list[int]:
    """Up to so many of the speeds in warp that it could have in the next turn, from the highest."""
    lowest, highest = max(next_speed(ship, rules, 0), ship.allocated + 1), next_speed(ship, rules, ship.top)
    speeds = range(min(highest, FASTEST_DUEL), lowest - 1, -((highest - lowest) // most + 1) or -1)[:most]
    # A full sample also has each speed that the turn before may have counted on.
    near = range(max(lowest, ship.speed - _MOST_CHANGE), min(highest, ship.speed + _MOST_CHANGE, WARP_10) + 1)
    return sorted({*speeds, *near}, reverse=True) if most == SPEEDS else list(speeds)


def as_turn_starts(ship: ShipState, speed: int, tick: int, at: Hex | None = None, side: int = 0) -> ShipState:
    """A copy of the ship as it would begin the turn after this tick's."""
    then = copy(ship)
    then.members = ship.group or (then,)
    then.speed, then.in_warp, then.facing = speed, speed > ship.allocated, turned(ship.facing, side)
    then.at, then.moved_through, then.this_turn = at or ship.at, tick, ThisTurn(turn_of(tick) + 1)
    return then


def at_each_speed(ship: ShipState, speeds: Iterable[int]) -> Iterable[ShipState]:
    """A copy from `as_turn_starts` in warp at each speed in turn. It is the same copy each time."""
    for ship.speed in speeds:
        ship.in_warp = True
        yield ship


class Scene(Protocol):
    """What lies round a duel. Both a game's state and a pilot's view of it have these."""

    @property
    def flight(self) -> Flight: ...
    @property
    def terrain(self) -> TerrainMap: ...
    @property
    def journeys(self) -> Sequence[Journey]: ...
    @property
    def chasers(self) -> Sequence[ShipState]: ...


def sequel_of(
    scene: Scene, chaser: ShipState, target: ShipState, most: int
) -> tuple[Sequel | None, str | None]:
    """Up to so many turns after the one that the two are in, and if fewer can be solved, why."""
    flight, catch = scene.flight, scene.flight.catch
    assert catch
    if (most := min(most, flight.turns - chaser.this_turn.turn)) <= 0:
        return None, None
    speed = next_speed(target, flight.rules)
    if why := _why_no_sequel(chaser, target, speed, catch.within) or _why_left_out(scene, chaser, target):
        return None, why
    goal = speed if target.goal is None else target.goal
    matchup = _matchup(chaser, target, min(max(speed, goal), WARP_10), catch.within, flight.rules)
    if goal != speed:
        # Each of its speeds is solved afresh, so more turns would be too much work.
        most, why = 1, f"{target.name} is still changing speed" if most > 1 else None
    elif speed > 2 * catch.within * IMPULSES:
        # It moves twice the range of a catch in an impulse. A further turn has not been seen to add a start.
        most = min(most, LATER_TURNS)
    for turns in range(most, 0, -1):
        if not (in_the_way := _obstacle(scene, chaser, target, turns)):
            return Sequel(matchup, chaser.speed, turns, speed), why
        why = in_the_way
    return None, why


def _why_left_out(scene: Scene, chaser: ShipState, target: ShipState) -> str | None:
    """Chasers that are alike share the solver's work. A pack of many kinds has it only for the first few."""
    *kinds, own = (
        (ship.allocated, ship.top, ship.entry.drive, ship.strained, ship.index < target.index)
        for ship in (*scene.chasers, chaser)
    )
    return None if own in list(dict.fromkeys(kinds))[:MATCHUPS_KEPT] else "the chasers are of too many kinds"


def _why_no_sequel(chaser: ShipState, target: ShipState, speed: int, within: int) -> str | None:
    """Why a duel of these ships cannot go on into turns that the target flies at this speed, if it cannot."""
    reasons = (
        (speed <= target.allocated, f"{target.name} is not in warp"),
        (target.entry.drive != "warp" or target.entry.displacer, f"{target.name} may pace or displace"),
        (target.warp_hexsides > 1, "ships turn more than one hexside"),
        (speed > WARP_10, f"{target.name} is past warp 10"),
        (within > _LONGEST_RANGE, f"the range of a catch is over {_LONGEST_RANGE} hexes"),
        (chaser.damage_due or target.damage_due, "damage is about to slow a ship"),
    )
    return next((reason for applies, reason in reasons if applies), None)


def _matchup(chaser: ShipState, target: ShipState, speed: int, within: int, rules: Rules) -> Matchup:
    """For a target that comes to hold this speed, and a chaser that stays between warp and warp 10."""
    # A strained chaser that dropped below high warp would have to roll on its way back up.
    floor = rules.high_warp if rolls_to_enter_warp(chaser.entry, chaser.strained) else 0
    return Matchup(
        speed,
        speeds=range(max(chaser.allocated, floor) + 1, min(chaser.top, WARP_10) + 1),
        change=min(chaser.allocated, _MOST_CHANGE),
        within=within,
        has_better_drive=chaser.entry.drive != "warp" and rules.move_order == "drive",
        wins_ties=chaser.index < target.index,
        may_turn=target.warp_hexsides > 0,
    )


def _obstacle(scene: Scene, chaser: ShipState, target: ShipState, turns: int) -> str | None:
    """What could turn a ship aside, or end play, in the rest of this turn and so many more."""
    terrain = scene.terrain

    def reach(ship: ShipState) -> int:
        return sum(_most_hexes(each, turns, is_free=each is not target) for each in ship.members)

    for ship in (chaser, target) if terrain.discs else ():
        if terrain.room(ship.at) <= reach(ship):
            return f"{ship.name} has terrain in reach"
    for journey in scene.journeys:
        for ship in journey.ships if terrain.solids.discs else ():
            if terrain.solids.room(ship.at) <= reach(ship):
                return f"{ship.name} might be wrecked first"
        to_go = haven_at(journey.centre, journey.arrive).hexes_from(journey.ship.at)
        if not journey.arrive.after_catch and to_go <= sum(map(reach, journey.ships)):
            return f"{journey.ship.name} might arrive first"
    return None


def _most_hexes(ship: ShipState, turns: int, *, is_free: bool) -> int:
    """Its own, in the rest of this turn and so many more. One that is not free keeps to its goal."""
    speed, top = abs(ship.speed), ship.top if is_free else max(ship.speed, ship.goal or 0)
    gain = top if ship.ultrawarp else ship.allocated
    later = sum(min(speed + gain * turn, top) for turn in range(1, turns + 1))
    return max(speed - ship.this_turn.hexes, 0) + later + DISPLACEMENT * ship.entry.displacer * (turns + 1)
