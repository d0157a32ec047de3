"""What `hunt` and `dodge` share: the duel of this turn, and how it goes on in later ones."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from attrs import evolve

from des.flight.geometry.duel import ESCAPE, Duel, Turn
from des.flight.geometry.forcing import Line, Sequel
from des.flight.geometry.hexes import FACINGS, STEPS, ahead, distance, offset
from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.observation import Observation
from des.flight.rules import duels
from des.flight.rules.activities import DISPLACEMENT
from des.flight.rules.fire import longest_shot, sights
from des.flight.rules.pace import whole_turn
from des.flight.state import ShipState
from des.flight.tables import CATCH_RANGE, Order

# How many of a chaser's speeds are weighed where a sample will do.
FEW_SPEEDS = 8
_OPEN_SPACE = TerrainMap(())


def caught_by(view: Observation) -> str:
    """What the chaser is trying for. A prize that has got away again must be tractored."""
    catch = view.flight.catch
    return "tractor" if view.is_caught and not view.is_format_1 else catch.by if catch else "range"


def _catch_range(view: Observation, chaser: ShipState, target: ShipState) -> int:
    """How near the chaser must come, as things stand. Negative if no range will do."""
    flight, by = view.flight, caught_by(view)
    if by == "range":
        return flight.catch.within if flight.catch else CATCH_RANGE
    if by == "weapons":
        return longest_shot(chaser.entry, sights(chaser.entry, chaser.speed, chaser.in_warp, target.cloaked))
    reach = chaser.entry.tractor_power // (target.resist + 1)
    return min(reach, flight.rules.tractor_range) if reach and chaser.entry.tractors else -1


def can_duel(*ships: ShipState) -> bool:
    return not any(ship.group or ship.destroyed or abs(ship.speed) > duels.FASTEST_DUEL for ship in ships)


def duel_between(view: Observation, chaser: ShipState, target: ShipState, tick: int) -> Duel:
    return duels.duel_of(view.flight, chaser, target, _catch_range(view, chaser, target), tick)


def duels_by_speed(
    view: Observation, chaser: ShipState, target: ShipState, speeds: Iterable[int]
) -> Iterator[Duel]:
    """For two ships from `as_turn_starts`."""
    for each in duels.at_each_speed(chaser, speeds):
        yield duel_between(view, each, target, each.moved_through + 1)


def sequel_of(view: Observation, chaser: ShipState, target: ShipState, most: int) -> Sequel | None:
    """Up to so many turns after the one that the two are in, if those can be solved."""
    original = view.named(target.name)
    if view.is_format_1 or caught_by(view) != "range" or original.group:
        return None
    is_the_catch = view.is_the_catch(view.named(chaser.name), original)
    # A pilot needs no proof. Hazards turn no ship aside, and a target must fear a catch even among rocks.
    scene = view._replace(terrain=_OPEN_SPACE if original is view.ship else view.terrain.solids)
    return duels.sequel_of(scene, chaser, target, most)[0] if is_the_catch else None


def turns_now(view: Observation, turns: Iterable[Turn]) -> list[Turn]:
    """From the earliest, and with the side that the pilot tries first before the other."""
    return sorted(turns, key=lambda turn: (turn.after, turn.side != view.pose.first_side))


def after_order(ship: ShipState, order: Order) -> ShipState:
    """A copy of the ship as an order to pace or displace would leave it."""
    then = copy(ship)
    if order.displace:
        then.at = ahead(ship.at, FACINGS.index(order.displace), DISPLACEMENT)
    else:
        then.this_turn = evolve(ship.this_turn, pace=whole_turn(order))
    return then


def is_forced_next_turn(
    view: Observation, chaser: ShipState, target: ShipState, duel: Duel, turns: Sequence[Turn | None]
) -> bool:
    """Whether a catch is forced from where the two would start the next turn, if they made these turns."""
    (own, heading), (theirs, target_heading) = duel.chaser.end(turns[0]), duel.target.end(turns[1])
    if (sequel := duel.sequel) and distance(own, theirs) <= sequel.matchup.radius:
        return bool(
            sequel.forced(Line(offset(theirs, own), STEPS[0], 1, heading, target_heading), sequel.turns)
        )
    rules, end = view.flight.rules, chaser.this_turn.turn * IMPULSES
    own_side, side = (turn.side if turn else 0 for turn in turns)
    runner = duels.as_turn_starts(target, duels.next_speed(target, rules), end, theirs, side)
    hunter = duels.as_turn_starts(chaser, chaser.speed, end, own, own_side)
    # A ship that is being chased cannot afford to overlook any speed.
    is_thorough = target is view.ship and not view.is_format_1
    speeds = duels.speeds_open_to(chaser, rules, duels.SPEEDS if is_thorough else FEW_SPEEDS)
    return any(each.catch_time() < ESCAPE for each in duels_by_speed(view, hunter, runner, speeds))
