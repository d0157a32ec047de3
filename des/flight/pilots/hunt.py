"""The `hunt` pilot: a chaser for a target that dodges.

It flies `pursue`'s course until it is near. Then it picks each turn's speed for the dodges that it could
answer, and chooses whether to turn only as its ship moves.
"""

from des.flight.geometry.duel import Duel, Turn
from des.flight.geometry.hexes import LEFT, RIGHT, distance
from des.flight.geometry.warp import IMPULSES, end_of_turn, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning import contest
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.pilots.pursue import pursue
from des.flight.pilots.tow import tow
from des.flight.pilots.traits import traits_of
from des.flight.rules.contact import could_roll
from des.flight.state import ShipState

# How many of its own speeds it weighs, and at how many hexes of the target's turn it supposes a dodge.
_SPEEDS = 64
_DODGES = 8


def hunt(view: Observation) -> Plan:
    if view.is_caught:
        return tow(view)
    plan, pose, ship, target = pursue(view), view.pose, view.ship, view.target
    reach = 2 * (abs(ship.speed) + abs(target.speed) + ship.allocated + target.allocated)
    spare_turns = (distance(ship.at, target.at) - reach) // max(ship.top + target.top, 1)
    plan = plan._replace(wake=min(plan.wake, end_of_turn(pose.tick + 1) + max(spare_turns, 0) * IMPULSES))
    if spare_turns > 0:
        return plan
    if pose.speed_is_set:
        return _with_beam_ready(view, plan)
    if (speed := _best_speed(view)) is None:
        # Which contacts are safe is known only once both speeds are set.
        return plan._replace(wake=pose.tick) if _is_by_tractor(view) else plan
    # The course was for another speed, so it plans again once this one is set.
    return Plan(((pose.free_turn, speed),), wake=pose.tick)


def _is_by_tractor(view: Observation) -> bool:
    catch = view.flight.catch
    return catch is not None and catch.by == "tractor" and view.is_the_catch(view.ship, view.target)


def _is_range_enough(view: Observation, speed: int, target_speed: int) -> bool:
    """Whether, at these speeds, to come near is to catch. A careful pilot will not roll for a tractor."""
    flight, ship, target = view.flight, view.ship, view.target
    if flight.catch is None or flight.catch.by == "range" or ship.entry.reckless:
        return True
    is_slow = max(abs(speed), abs(target_speed)) < flight.rules.safe_speed
    return _is_by_tractor(view) and (is_slow or not could_roll(ship, target))


def _with_beam_ready(view: Observation, plan: Plan) -> Plan:
    """A dodge moves the moment of contact, so it stands ready to tractor in every impulse of the turn."""
    if not (_is_by_tractor(view) and _is_range_enough(view, view.ship.speed, view.target.speed)):
        return plan
    ticks = range(view.pose.tick + 1, end_of_turn(view.pose.tick + 1) + 1)
    others = (step for step in plan.steps if step.action != "tractor" or step.tick not in ticks)
    return plan._replace(steps=(*others, *(Step(tick, "tractor", view.target.name) for tick in ticks)))


def _best_speed(view: Observation) -> int | None:
    """One that forces a catch, or else that answers the most dodges that no other chaser does."""
    flight, ship, target, now = view.flight, view.ship, view.target, view.pose.tick
    is_free = view.options.slowest < view.options.fastest and not view.options.has_solids
    # No speed catches a ship that only flees sooner than that of `pursue`.
    only_flees = target.entry.pilot == "flee" and not view.has_orders_to_come
    if only_flees or not (is_free and contest.can_duel(ship, target)):
        return None
    runner = contest.as_turn_starts(target, contest.next_speed(target, flight.rules), now)

    def duel(chaser: ShipState, speed: int) -> Duel:
        return contest.duel_next_turn(flight, contest.as_turn_starts(chaser, speed, now), runner)

    speeds = contest.speeds_open_to(ship, flight.rules, _SPEEDS)
    duels = {
        speed: duel(ship, speed)
        for speed in speeds
        if speed <= view.options.fastest and _is_range_enough(view, speed, runner.speed)
    }
    times = {speed: each.catch_time() for speed, each in duels.items()}
    if times and min(times.values()) < IMPULSES:
        return min(times, key=times.__getitem__)
    if not duels or not traits_of(target.entry.pilot).has_target:
        return None
    mover = next(iter(duels.values())).target
    dodges = [
        Turn(side, n * mover.flown[-1] // _DODGES) for n in range(_DODGES + 1) for side in (LEFT, RIGHT)
    ]
    for other in view.chasers[: view.chasers.index(ship)] if ship in view.chasers else ():
        if contest.can_duel(other):
            theirs = duel(other, contest.next_speed(other, flight.rules))
            dodges = [each for each in dodges if not _answers(theirs, each)]
    answered = {speed: sum(_answers(duels[speed], each) for each in dodges) for speed in list(duels)[::4]}
    return max(answered, key=answered.__getitem__) if any(answered.values()) else None


def _answers(duel: Duel, dodge: Turn) -> bool:
    time = next(time for time, flown in enumerate(duel.target.flown) if flown >= dodge.after)
    return duel.after_turn(dodge, time, by_chaser=False) < duel.escape


def helm(view: Observation, tick: int, planned: Turn | None) -> Turn | None:
    """The turn to make in this impulse's move, if any."""
    if not _is_duelling(view):
        return planned
    duel = contest.duel_between(view.flight, view.ship, view.target, tick)
    if (soonest := duel.catch_time()) < duel.escape:
        if planned and duel.after_turn(planned, 0, by_chaser=True) == soonest:
            return planned
        if duel.catch_time(first_waits=True) == soonest:
            return None
        turns = duel.chaser.turns_in(0)
        return min(turns, key=lambda turn: duel.after_turn(turn, 0, by_chaser=True), default=None)
    if duel.escape == 1:
        return _for_next_turn(view, duel, tick, planned)
    if planned and duel.target.may_turn and _another_drives_it(view, duel, tick):
        return None
    return planned


def merit(view: Observation, ship: ShipState, tick: int) -> int:
    """How well its ship would stand in this turn's duel: the sooner a forced catch, the better."""
    if not _is_duelling(view):
        return 0
    return -contest.duel_between(view.flight, ship, view.target, tick).catch_time()


def _is_duelling(view: Observation) -> bool:
    ship, target = view.ship, view.target
    is_solvable = _is_range_enough(view, ship.speed, target.speed) and contest.can_duel(ship, target)
    return ship.in_warp and is_solvable and not view.is_caught


def _another_drives_it(view: Observation, duel: Duel, tick: int) -> bool:
    """Whether another chaser will make the target turn sooner. This one then keeps its hexside."""
    line = duel.target.path()
    others = (other for other in view.chasers if other is not view.ship and contest.can_duel(other))
    times = [
        (contest.duel_between(view.flight, other, view.target, tick).reply(line)[0], other.index)
        for other in others
    ]
    first = min(times, default=(duel.escape, 0))
    return first[0] < duel.escape and first < (duel.reply(line)[0], view.ship.index)


def _for_next_turn(view: Observation, duel: Duel, tick: int, planned: Turn | None) -> Turn | None:
    """A hexside that is not used now is lost, so it is spent if that sets up a forced catch."""
    last_hex = duel.chaser.flown[-1]
    options = [planned, None, *(Turn(side, after) for after in (last_hex, 0) for side in (LEFT, RIGHT))]
    for turn in dict.fromkeys(options) if turn_of(tick) < view.flight.turns else ():
        if contest.is_forced_next_turn(view.flight, view.ship, view.target, duel, (turn, None), tick):
            return turn
    return planned
