"""Is a catch forced in what is left of the turn? It answers exactly, or says why it cannot."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from des.flight.forms import NO_PILOT
from des.flight.geometry.duel import ESCAPE, Duel, Turn
from des.flight.geometry.hexes import LEFT, RIGHT, Hex, distance, offset
from des.flight.geometry.warp import IMPULSES, end_of_turn
from des.flight.orders import orders_to_come
from des.flight.pilots.traits import traits_of
from des.flight.rules.activities import DISPLACEMENT
from des.flight.rules.duels import FASTEST_DUEL, duel_of, haven_of
from des.flight.rules.goals import haven_at
from des.flight.state import ShipState, State
from des.flight.tables import action_of, declared

# The most hexes that a map of forced catches may consider as starts.
_HEXES_LISTED = 4_000_000
# Solving one start takes work in step with the two ships' speeds. This is the most for a whole map.
_MAP_WORK = 800_000


class Solution(NamedTuple):
    # None if it is not known, and `why` then says why not.
    forced: bool | None
    why: str | None = None
    # If it is forced: by whom, and the impulse by which best play catches.
    chaser: str | None = None
    impulse: int | None = None
    duel: Duel | None = None


def solve(
    state: State, chasers: Sequence[ShipState], target: ShipState, tick: int, within: int | None = None
) -> Solution:
    """For ships whose speeds are set, before anything moves in this tick. `within` replaces the catch's."""
    solutions = [_solve_pair(state, each, target, tick, within) for each in chasers if not each.destroyed]
    if forced := [each for each in solutions if each.forced]:
        return min(forced, key=lambda each: each.impulse or 0)
    # Chasers that are out of reach cannot help one that is in reach.
    threats = [each for each in solutions if each.duel is None or each.duel.is_in_reach] or solutions[:1]
    if len(threats) == 1:
        return threats[0]
    unsolved = Solution(None, "no chaser can force it alone, and a pack is not solved as one")
    return next((each for each in threats if each.forced is None), unsolved)


def _solve_pair(
    state: State, chaser: ShipState, target: ShipState, tick: int, within: int | None
) -> Solution:
    catch = state.flight.catch
    assert catch
    if catch.by != "range":
        return Solution(None, f"the catch is by {catch.by}, and only a catch by range is solved")
    if why := _unsolved_ship(state, chaser, tick) or _unsolved_ship(state, target, tick):
        return Solution(None, why)
    if why := _masters_order(state, tick):
        return Solution(None, why)
    duel = duel_of(state.flight, chaser, target, catch.within if within is None else within, tick)
    if (time := duel.catch_time()) == ESCAPE:
        if _may_displace(chaser) and duel._replace(within=duel.within + DISPLACEMENT).is_in_reach:
            return Solution(None, f"{chaser.name} may displace")
        return Solution(False, duel=duel)
    if _may_displace(target):
        return Solution(None, f"{target.name} may displace")
    if why := interference(state, tick) or _earlier_ending(state, target, duel, time):
        return Solution(None, why)
    return Solution(True, None, chaser.name, _impulse_of(duel, time), duel)


def _impulse_of(duel: Duel, time: int) -> int:
    """A duel counts its times from 0, through the impulses that are left."""
    return IMPULSES - duel.impulses + time + 1


def _unsolved_ship(state: State, ship: ShipState, tick: int) -> str | None:
    """What gives the ship more to choose, or to risk, than its one hexside."""
    reasons = (
        (ship.group, "is linked"),
        (ship.recovering, "has broken down"),
        (ship.speed and ship.entry.drive != "warp", f"has {ship.entry.drive} drive, and may pace"),
        (ship.speed and not ship.in_warp, "is not in warp, and may turn many times"),
        (ship.speed and ship.hexsides_left > 1, "has more than one hexside to turn"),
        (ship.speed > FASTEST_DUEL, f"makes more than {FASTEST_DUEL:,} hexes a turn"),
        (state.terrain.discs and state.terrain.room(ship.at) <= _hexes_left(ship), "has terrain in reach"),
    )
    return next((f"{ship.name} {reason}" for applies, reason in reasons if applies), None)


def _hexes_left(ship: ShipState) -> int:
    return abs(ship.speed) - ship.this_turn.hexes


def _may_displace(ship: ShipState) -> bool:
    return ship.entry.displacer and not ship.this_turn.displaced


def _masters_order(state: State, tick: int) -> str | None:
    """A `set` that is to come, or a `roll` in this turn, could turn either verdict round."""
    for ship in state.ships:
        for each in orders_to_come(state, ship):
            if each.order.set or (each.order.roll and each.slot[0] <= end_of_turn(tick)):
                return f"{ship.name} has a {action_of(each.order)} order to come"
    return None


def interference(state: State, tick: int, later_turns: int = 0) -> str | None:
    """An order or a pilot that would do more than steer, in this turn or so many more."""
    for ship in state.ships:
        orders = [
            each.order for each in orders_to_come(state, ship, end_of_turn(tick) + later_turns * IMPULSES)
        ]
        pilots = ship.entry.pilot, *(order.pilot for order in orders if order.pilot != NO_PILOT)
        if any(traits_of(pilot).tows for pilot in pilots) and not ship.destroyed:
            return f"{ship.name}'s pilot may use its tractor"
        for order in orders:
            # Damage slows a ship only as the next turn starts.
            if declared(order).spoils_duel or (later_turns and (order.fire or order.damage)):
                return f"{ship.name} has a {action_of(order)} order to come"
    return None


def _earlier_ending(state: State, target: ShipState, duel: Duel, time: int) -> str | None:
    """How an [arrive] could end play, in a way that the duel leaves out, before its catch at this time."""
    for journey in state.journeys:
        arrive, ships = journey.arrive, journey.ships
        for ship in ships if state.terrain.solids.discs else ():
            if state.terrain.solids.room(ship.at) <= _most_hexes(ship, time + 1):
                return f"{ship.name} might be wrecked first"
        is_in_duel = journey.ship is target and duel.haven and duel.haven == haven_of(arrive)
        if arrive.after_catch or not time or (is_in_duel and not arrive.passing):
            continue
        to_go = haven_at(journey.centre, arrive).hexes_from(journey.ship.at)
        if to_go <= sum(_most_hexes(ship, time) for ship in ships):
            return f"{journey.ship.name} might arrive first"
    return None


def _most_hexes(ship: ShipState, impulses: int) -> int:
    """How far it could go, or be carried. A ship that can pace may make all of a turn's hexes first."""
    return sum(
        -(-abs(member.speed) * (impulses if member.entry.drive == "warp" else IMPULSES) // IMPULSES)
        + DISPLACEMENT * _may_displace(member)
        for member in ship.members
    )


class ForcedMap(NamedTuple):
    """The hexes from which the chaser, with its own facing and speed, would force the catch."""

    duel: Duel
    # For each, the impulse of the catch.
    hexes: dict[Hex, int]
    # If the whole map is too much work, it covers only the hexes within this range of the chaser.
    radius: int | None


def forced_map(duel: Duel) -> ForcedMap | None:
    """None if the ships are too fast, or the range too long, for one to be made."""
    chaser, target, span = duel.chaser, duel.target, range(-duel.within, duel.within + 1)
    if 2 * (sum(chaser.flown) + duel.impulses) * len(span) ** 2 > _HEXES_LISTED:
        return None
    near = [step for step in product(span, span) if distance((0, 0), step) <= duel.within]
    # Every hex, from a start at the origin, in which the chaser could end each impulse.
    from_origin = chaser._replace(at=(0, 0))
    turns = [Turn(side, after) for side in (LEFT, RIGHT) for after in range(chaser.flown[-1] + 1)]
    reached = {
        (time, at)
        for turn in [None, *turns * chaser.may_turn]
        for time, at in enumerate(from_origin.path(turn))
    }

    def starts_that_meet(path: list[Hex]) -> set[Hex]:
        centres = {offset(at, path[time]) for time, at in reached}
        return {(q + dq, r + dr) for q, r in centres for dq, dr in near}

    # To force a catch it must at least be able to meet each of these courses.
    courses = [None, *[Turn(LEFT, 0), Turn(RIGHT, 0)] * target.may_turn]
    starts = set.intersection(*(starts_that_meet(target.path(turn)) for turn in courses))
    ranges = sorted(distance(at, chaser.at) for at in starts)
    most = _MAP_WORK // (chaser.flown[-1] + target.flown[-1] + IMPULSES)
    radius = ranges[most] if len(ranges) > most else None
    times = {
        at: duel._replace(chaser=chaser._replace(at=at)).catch_time()
        for at in sorted(starts)
        if radius is None or distance(at, chaser.at) <= radius
    }
    return ForcedMap(
        duel, {at: _impulse_of(duel, time) for at, time in times.items() if time < ESCAPE}, radius
    )
