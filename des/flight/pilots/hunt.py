"""The `hunt` pilot: a chaser for a target that dodges.

It flies `pursue`'s course until it is near. Then it picks each turn's speed to force a catch, or else for the
dodges that it could answer. It chooses whether to turn only as its ship moves.
"""

from bisect import bisect_left
from copy import copy
from functools import lru_cache

from des.flight.geometry.duel import ESCAPE, Duel, Mover, Turn, catch_times
from des.flight.geometry.forcing import Sequel
from des.flight.geometry.hexes import FACINGS, LEFT, RIGHT, distance
from des.flight.geometry.warp import IMPULSES, end_of_turn, pseudo, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning import contest
from des.flight.pilots.planning.grapple import grapple
from des.flight.pilots.planning.own_orders import own_orders
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.pilots.pursue import pursue
from des.flight.pilots.tow import tow
from des.flight.pilots.traits import traits_of
from des.flight.rules.contact import could_roll
from des.flight.rules.duels import LATER_TURNS, SPEEDS, as_turn_starts, next_speed, speeds_open_to
from des.flight.state import ShipState

_SPEEDS_IN_FORMAT_1 = 64
# At how many hexes of the target's turn it supposes a dodge.
_DODGES = 8


def hunt(view: Observation) -> Plan:
    if _has_prize(view):
        return tow(view)
    plan = grapple(view, flies_on=True) if view.is_caught else pursue(view)
    pose, ship, target = view.pose, view.ship, view.target
    reach = 2 * (abs(ship.speed) + abs(target.speed) + ship.allocated + target.allocated)
    spare_turns = (distance(ship.at, target.at) - reach) // max(ship.top + target.top, 1)
    # A way round solid terrain takes turns to fly, and a new search in each might never finish one.
    if view.is_format_1 or not _is_among_solids(view):
        wake = end_of_turn(pose.tick + 1) + max(spare_turns, 0) * IMPULSES
        plan = plan._replace(wake=min(plan.wake, wake))
    if spare_turns > 0:
        return plan
    if pose.speed_is_set:
        return _with_beam_ready(view, plan)
    if (speed := _best_speed(view)) is None:
        # Which contacts are safe is known only once both speeds are set.
        return plan._replace(wake=pose.tick) if _is_by_tractor(view) else plan
    # The course was for another speed, so it plans again once this one is set.
    return Plan(((pose.free_turn, speed),), wake=pose.tick)


def _has_prize(view: Observation) -> bool:
    """Whether the catch is made, and the target is not dodging about with no beam on it."""
    target = view.target
    runs_free = traits_of(target.entry.pilot).swerves and target.top and not target.group
    return view.is_caught and (view.is_format_1 or not runs_free)


def _is_among_solids(view: Observation) -> bool:
    """Whether it could come to any in one turn."""
    ship, solids = view.ship, view.terrain.solids
    return bool(solids.discs) and solids.room(ship.at) <= abs(next_speed(ship, view.flight.rules, ship.top))


def _is_by_tractor(view: Observation) -> bool:
    return contest.caught_by(view) == "tractor" and view.is_the_catch(view.ship, view.target)


def _is_range_enough(view: Observation, speed: int, target_speed: int) -> bool:
    """Whether, at these speeds, to come near is to catch. A careful pilot will not roll for a tractor."""
    if contest.caught_by(view) == "range" or view.ship.entry.reckless:
        return True
    is_slow = max(abs(speed), abs(target_speed)) < view.flight.rules.safe_speed
    return _is_by_tractor(view) and (is_slow or not could_roll(view.ship, view.target))


def _with_beam_ready(view: Observation, plan: Plan) -> Plan:
    """A dodge moves the moment of contact, so it stands ready to tractor in every impulse of the turn."""
    if not (_is_by_tractor(view) and _is_range_enough(view, view.ship.speed, view.target.speed)):
        return plan
    ticks = range(view.pose.tick + 1, end_of_turn(view.pose.tick + 1) + 1)
    others = (step for step in plan.steps if step.action != "tractor" or step.tick not in ticks)
    return plan._replace(steps=(*others, *(Step(tick, "tractor", view.target.name) for tick in ticks)))


def _as_one_ship(view: Observation) -> ShipState:
    """The target. One that is in tow is taken for a lone ship that flies as the fastest of its group does."""
    target = view.target
    if not target.group or view.ship in target.group or view.is_format_1 or _is_by_tractor(view):
        return target
    speeds = {
        ship: ship.speed if view.pose.speed_is_set else next_speed(ship, view.flight.rules)
        for ship in target.group
    }
    rates = {ship: pseudo(abs(speed), ship.share) for ship, speed in speeds.items()}
    tug = max(rates, key=rates.__getitem__)
    lone = copy(tug)
    lone.name, lone.at, lone.group, lone.members = target.name, target.at, (), (lone,)
    lone.speed = rates[tug] if speeds[tug] > 0 else -rates[tug]
    lone.standing_order = lone.pilot_goal = None
    return lone


def _only_flees(view: Observation) -> bool:
    """No speed or turn catches such a ship sooner than those of `pursue`."""
    target = view.target
    has_turned = target.facing != FACINGS.index(target.entry.facing) or target.group
    return (
        target.entry.pilot == "flee" and not view.has_orders_to_come and (view.is_format_1 or not has_turned)
    )


def _sequel(view: Observation, ship: ShipState, target: ShipState) -> Sequel | None:
    sequel = None if _only_flees(view) else contest.sequel_of(view, ship, target, LATER_TURNS)
    if sequel and own_orders(view).goal(ship.this_turn.turn + 1) is not None:
        # Its speed is not its own to choose.
        is_steady = ship.speed == own_orders(view).goal(ship.this_turn.turn + 1)
        return sequel._replace(matchup=sequel.matchup._replace(change=0)) if is_steady else None
    return sequel


def _best_speed(view: Observation) -> int | None:
    """The one that forces a catch soonest, or else that answers the most dodges that no other chaser does."""
    rules, ship, target, now = view.flight.rules, view.ship, _as_one_ship(view), view.pose.tick
    is_hemmed_in = view.options.has_solids if view.is_format_1 else _is_among_solids(view)
    is_free = view.options.slowest < view.options.fastest and not is_hemmed_in
    if _only_flees(view) or not (is_free and contest.can_duel(ship, target)):
        return None
    runner = as_turn_starts(target, next_speed(target, rules), now)
    speeds = [
        speed
        for speed in speeds_open_to(ship, rules, _SPEEDS_IN_FORMAT_1 if view.is_format_1 else SPEEDS)
        if speed <= view.options.fastest and _is_range_enough(view, speed, runner.speed)
    ]
    if not speeds:
        return None
    hunter = as_turn_starts(ship, speeds[0], now)
    sequel = _sequel(view, hunter, runner)
    duels = dict(zip(speeds, contest.duels_by_speed(view, hunter, runner, speeds), strict=True))
    times = catch_times(duels, sequel)
    if min(times.values()) < ESCAPE:
        return min(times, key=times.__getitem__)
    if view.options.has_solids or not traits_of(target.entry.pilot).steers:
        return None
    dodges = _dodges(duels[speeds[0]].target)
    for other in view.chasers[: view.chasers.index(ship)] if ship in view.chasers else ():
        if dodges and contest.can_duel(other):
            theirs = contest.duel_between(
                view, as_turn_starts(other, next_speed(other, rules), now), runner, now + 1
            )
            answers = _answers(theirs)
            dodges = [each for each in dodges if each not in answers]
    answered = {
        speed: sum(map(_answers(duels[speed]).__contains__, dodges)) for speed in speeds[::4] if dodges
    }
    return max(answered, key=answered.__getitem__) if any(answered.values()) else None


def _dodges(target: Mover) -> list[Turn]:
    return [Turn(side, n * target.flown[-1] // _DODGES) for n in range(_DODGES + 1) for side in (LEFT, RIGHT)]


@lru_cache(256)
def _answers(duel: Duel) -> set[Turn]:
    """The dodges to which the chaser has an answer. Each ship of a pack asks this of those before it."""
    dodges = _dodges(duel.target) if duel.is_in_reach else []
    times = (bisect_left(duel.target.flown, each.after) for each in dodges)
    return {
        each
        for each, time in zip(dodges, times, strict=True)
        if duel.after_turn(each, time, by_chaser=False) < ESCAPE
    }


def _duel(view: Observation, ship: ShipState, tick: int) -> tuple[Duel, int] | None:
    """The duel with the time of its catch. It goes on into later turns only if none is forced in this one."""
    target = _as_one_ship(view)
    is_solvable = _is_range_enough(view, ship.speed, target.speed) and contest.can_duel(ship, target)
    if not (ship.in_warp and is_solvable) or _has_prize(view):
        return None
    duel = contest.duel_between(view, ship, target, tick)
    if (time := duel.catch_time()) == ESCAPE and (duel := duel.then(_sequel(view, ship, target))).sequel:
        time = duel.catch_time()
    return duel, time


def helm(view: Observation, tick: int, planned: Turn | None) -> Turn | None:
    """The turn to make in this impulse's move, if any."""
    if not (found := _duel(view, view.ship, tick)):
        return planned
    duel, soonest = found
    if soonest < ESCAPE:
        if planned and duel.after_turn(planned, 0, by_chaser=True) == soonest:
            return planned
        if duel.catch_time(first_waits=True) == soonest:
            return None
        turns = contest.turns_now(view, duel.chaser.turns_in(0))
        return min(turns, key=lambda turn: duel.after_turn(turn, 0, by_chaser=True), default=None)
    if duel.impulses == 1:
        return _for_next_turn(view, duel, tick, planned)
    if planned and duel.target.may_turn and _another_drives_it(view, duel, tick):
        return None
    return planned


def merit(view: Observation, ship: ShipState, tick: int) -> int:
    """How well its ship would stand in the duel: the sooner a forced catch, the better."""
    found = _duel(view, ship, tick)
    return -found[1] if found else 0


def _another_drives_it(view: Observation, duel: Duel, tick: int) -> bool:
    """Whether another chaser will make the target turn sooner. This one then keeps its hexside."""
    own, target = (duel.reply(None), view.ship.index), _as_one_ship(view)
    others = (other for other in view.chasers if other is not view.ship and contest.can_duel(other))
    times = ((contest.duel_between(view, other, target, tick).reply(None), other.index) for other in others)
    return any(time < ESCAPE and (time, index) < own for time, index in times)


def _for_next_turn(view: Observation, duel: Duel, tick: int, planned: Turn | None) -> Turn | None:
    """A hexside that is not used now is lost, so it is spent if that may set up a forced catch."""
    first, target = view.pose.first_side, _as_one_ship(view)
    turns = (Turn(side, after) for after in (duel.chaser.flown[-1], 0) for side in (first, -first))
    for turn in dict.fromkeys([planned, None, *turns]) if turn_of(tick) < view.flight.turns else ():
        if contest.is_forced_next_turn(view, view.ship, target, duel, (turn, None)):
            return turn
    return planned
