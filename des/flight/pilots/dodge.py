"""The `dodge` pilot: it runs for its place, or else away, and keeps its hexside until it needs it."""

from collections.abc import Iterable
from functools import partial

from des.flight.geometry.duel import ESCAPE, Duel, Turn
from des.flight.geometry.hexes import LEFT, RIGHT, distance
from des.flight.pilots.evade import evade
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning import contest
from des.flight.pilots.planning.journey import distance_to_go, make_for_place
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.pilots.planning.weave import weave
from des.flight.rules.duels import LATER_TURNS
from des.flight.state import ShipState

# How many of the turns that are safe for now it weighs for the next turn too.
_LOOK_AHEADS = 6


def dodge(view: Observation) -> Plan:
    ship, tick = view.ship, view.pose.tick
    threats = _threats(view)
    nearest = min(threats, key=lambda threat: distance(threat.at, ship.at), default=view.target)
    plan = evade(view._replace(target=nearest), make_for_place(view) if _has_place(view) else None)
    if view.is_held and ship.resist < ship.entry.tractor_power:
        plan = plan._replace(steps=(*plan.steps, Step(tick + 1, "resist", ship.entry.tractor_power)))
    return plan._replace(watches=frozenset(threat.index for threat in threats))


def _threats(view: Observation) -> list[ShipState]:
    is_chased = view.chasers and view.is_the_catch(view.chasers[0], view.ship)
    return [ship for ship in (view.chasers if is_chased else [view.target]) if not ship.destroyed]


def _has_place(view: Observation) -> bool:
    return any(not arrive.after_catch for arrive in view.flight.arrivals_of(view.ship.name))


def _duels(view: Observation, ship: ShipState, tick: int) -> dict[ShipState, Duel]:
    """It looks as far ahead as a chaser will from the start of the next turn."""
    duels = {}
    for threat in _threats(view):
        if contest.can_duel(threat, ship):
            sequel = contest.sequel_of(view, threat, ship, LATER_TURNS + 1)
            duels[threat] = contest.duel_between(view, threat, ship, tick).then(sequel)
    return duels


def merit(view: Observation, ship: ShipState, tick: int) -> int:
    """How well its ship would stand in its duels: the later the first forced catch, the better."""
    return min((duel.catch_time() for duel in _duels(view, ship, tick).values()), default=0)


def helm(view: Observation, tick: int, planned: Turn | None) -> Turn | None:
    """The turn to make in this impulse's move, if any. It puts off the catch for as long as can be."""
    if not (duels := _duels(view, view.ship, tick)):
        return planned
    if not view.ship.in_warp:
        return weave(view.ship, list(duels.values()), planned, view.pose.first_side)
    mover, is_last_impulse = next((duel.target, duel.impulses == 1) for duel in duels.values())

    caught_at = partial(_caught_at, duels.values())
    waiting = caught_at(None)
    if not is_last_impulse:
        if planned and caught_at(planned) == ESCAPE and not _is_trapped_next(view, duels, planned, tick):
            return planned
        if waiting == ESCAPE and (len(duels) == 1 or _has_later_way_out(list(duels.values()))):
            return None
    turns = contest.turns_now(view, mover.turns_in(0))
    times: dict[Turn | None, int] = {None: waiting} | {turn: caught_at(turn) for turn in turns}
    latest = max(times.values())
    best = [turn for turn, time in times.items() if time == latest]
    if latest < ESCAPE:
        # It can no longer be sure of getting away, so it hopes that the chasers will fly straight on.
        hopes = [duel._replace(chaser=duel.chaser._replace(may_turn=False)) for duel in duels.values()]
        return max(best, key=lambda turn: _caught_at(hopes, turn))
    if is_last_impulse:
        # It would rather keep to its plan, or else fly straight, or else turn as late as it can.
        best.sort(key=lambda turn: (turn != planned, turn is not None, turn and -turn.after))
    else:
        # Against a pack, waiting may be safe from each alone and not from all.
        best = [turn for turn in best if turn] or best
        best.sort(key=lambda turn: _cost(view, list(duels.values()), turn))
    safe = (turn for turn in best[:_LOOK_AHEADS] if not _is_trapped_next(view, duels, turn, tick))
    return next(safe, best[0])


def _caught_at(duels: Iterable[Duel], turn: Turn | None) -> int:
    """The first catch that any one chaser could force, if it made this turn now, or waited."""
    return min(
        duel.after_turn(turn, 0, by_chaser=False) if turn else duel.catch_time(first_waits=True)
        for duel in duels
    )


def _has_later_way_out(duels: list[Duel]) -> bool:
    """Whether some later turn, or none, would get past every chaser if they all waited for it."""
    mover = duels[0].target
    if all(duel.reply(None) == ESCAPE for duel in duels):
        return True
    later = (
        (Turn(side, mover.before(time)), time)
        for time in range(1, duels[0].impulses)
        for side in (LEFT, RIGHT)
    )
    return any(all(duel.reply(turn, time) == ESCAPE for duel in duels) for turn, time in later)


def _cost(view: Observation, duels: list[Duel], turn: Turn | None) -> int:
    """How far the turn's end is from its place, or with none, how near to the nearest chaser."""
    end = duels[0].target.path(turn)[-1]
    if _has_place(view):
        return distance_to_go(view, end)
    return -min(distance(end, duel.chaser.path()[-1]) for duel in duels)


def _is_trapped_next(view: Observation, duels: dict[ShipState, Duel], turn: Turn | None, tick: int) -> bool:
    """Whether a chaser could force a catch in the next turn, if it flew on or followed this turn at once."""
    for threat, duel in duels.items():
        follows = (
            [Turn(turn.side, 0)]
            if turn and duel.chaser.may_turn and threat.moved_through < tick + (duel.impulses > 1)
            else []
        )
        for reply in (None, *follows):
            if contest.is_forced_next_turn(view, threat, view.ship, duel, (reply, turn)):
                return True
    return False
