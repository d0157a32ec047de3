"""What best play gives over three turns, against a target that holds its speed, and what would better it."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from des.core.clock import Process, Tick
from des.flight.engine import FlightEngine
from des.flight.geometry.duel import ESCAPE, Duel, catch_times
from des.flight.geometry.hexes import ahead
from des.flight.geometry.trajectory import first_true
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.orders import orders_to_come
from des.flight.questions.solver import Solution, interference, solve
from des.flight.rules import duels
from des.flight.rules.coasting import catch_up
from des.flight.rules.sequence import SPEED_ORDERS, STARTING_STATUS
from des.flight.rules.speed import is_at_high_warp, rolls_to_enter_warp
from des.flight.state import ShipState, State
from des.flight.tables import declared

# How much longer a range, and how many speeds and places, are tried for a catch that is not forced.
_MORE_RANGE = 30
_TRIES = 128


class Forcing(NamedTuple):
    """A catch that one chaser can force."""

    turn: int
    chaser: str
    # The speeds for this turn that do so, if it has yet to choose one.
    speeds: tuple[int, ...]


class Remedies(NamedTuple):
    """Changes that would each force the catch in this turn. None where no such change was found."""

    chaser: str
    speed: int | None
    within: int | None
    # A second chaser that is like the first, so many hexes dead astern of the target.
    astern: int | None


class Outlook(NamedTuple):
    turn: int
    # The rest of this turn, at the speeds that the ships set.
    now: Solution
    # At a turn's start, the speeds with which the chaser would force a catch in it. None if not known.
    speeds: tuple[int, ...] | None = None
    forcing: Forcing | None = None
    # The speed that the target is supposed to hold, if any, and any other that it is making for.
    target_speed: int | None = None
    target_goal: int | None = None
    # How many turns after this one were solved, and if not as many as there might be, why.
    later_turns: int = 0
    why: str | None = None
    remedies: Remedies | None = None


def outlook_of(
    engine: FlightEngine,
    chaser: str | None = None,
    *,
    supposes_held_speed: bool = True,
    with_remedies: bool = True,
) -> Outlook:
    """For the next impulse. `speeds` and `remedies` are for this chaser, or else the first.

    Unless it supposes a held speed, a target that is making for another is supposed to go on doing so.
    """
    trial, tick = engine.trial(), engine.state.clock.played + 1
    state, chase = trial.state, trial.schedule.goals.chase
    chasers = [ship for ship in state.chasers if not ship.destroyed]
    if not (chase and chasers):
        return Outlook(turn_of(tick), Solution(None, "there is no [catch]"))
    if state.caught:
        return Outlook(turn_of(tick), Solution(None, "the catch has been made"))
    chasers.sort(key=lambda ship: ship.name != chaser)

    def watch() -> Process:
        # Damage has had its effect by now, and no speed order has yet.
        yield Tick(state.clock, (tick, SPEED_ORDERS))
        choices = [_choice_of(state, ship, tick) for ship in chasers]
        target_speed = None if _has_speed_order(state, chase.target, tick) else chase.target.speed
        yield Tick(state.clock, (tick, STARTING_STATUS))
        for ship in state.ships:
            catch_up(state, ship)
        held = _holding(chase.target, chase.target.speed if target_speed is None else target_speed)
        held = held if supposes_held_speed else chase.target
        found.append(_solved(state, choices, chase.target, held, with_remedies=with_remedies))

    found: list[Outlook] = []
    state.clock.start(watch())
    state.clock.run_through(tick)
    return found[0]


class _Choice(NamedTuple):
    ship: ShipState
    # The speeds in warp that it could take for this turn with no roll, from the highest.
    speeds: list[int]
    # It has an order for this turn's speed, so the choice is made.
    is_made: bool


def _choice_of(state: State, ship: ShipState, tick: int) -> _Choice:
    catch_up(state, ship)
    would_roll = rolls_to_enter_warp(ship.entry, ship.strained) and not is_at_high_warp(ship, state.rules)
    if tick % IMPULSES != 1 or would_roll or ship.this_turn.speed_is_held:
        return _Choice(ship, [], is_made=True)
    return _Choice(ship, duels.speeds_open_to(ship, state.rules), _has_speed_order(state, ship, tick))


def _has_speed_order(state: State, ship: ShipState, tick: int) -> bool:
    orders = (each.order for each in orders_to_come(state, ship, tick))
    return any(declared(order).step == "speed" and order.speed != "pilot" for order in orders)


def _holding(ship: ShipState, speed: int) -> ShipState:
    """The ship as it would be if it held this speed."""
    if ship.speed == speed and ship.goal in (None, speed):
        return ship
    held = copy(ship)
    held.speed, held.in_warp, held.members = speed, speed > ship.allocated, ship.group or (held,)
    held.standing_order = held.pilot_goal = None
    return held


def _solved(
    state: State, choices: list[_Choice], target: ShipState, held: ShipState, *, with_remedies: bool
) -> Outlook:
    """This turn for the target as it flies, and then all three for it as it would if it `held` its speed."""
    turn, tick, first = state.clock.turn, state.clock.slot[0], choices[0]
    if len(state.dice.rolls):
        return Outlook(turn, Solution(None, "a roll for breakdown comes first"))
    now, as_flown = solve(state, state.chasers, target, tick), _by_speed(state, first, target)
    speed = held.speed if held.goal in (None, held.speed) else None
    goal = None if target.goal == speed else target.goal
    outlook = Outlook(turn, now, _forcing_speeds(first, as_flown), target_speed=speed, target_goal=goal)
    if now.forced:
        return outlook._replace(forcing=Forcing(turn, str(now.chaser), ()))
    each_alone = (
        _alone(state, choice, as_flown if choice is first and held is target else None, held, outlook)
        for choice in choices
    )
    outlook = min(each_alone, key=lambda each: each.forcing.turn if each.forcing else turn + ESCAPE)
    if with_remedies and not outlook.forcing and (duel := as_flown[first.ship.speed].duel):
        return outlook._replace(remedies=_remedies(state, first.ship, target, duel, tick))
    return outlook


def _by_speed(state: State, choice: _Choice, target: ShipState) -> dict[int, Solution]:
    """This turn, from the lowest of the chaser's speeds."""
    tick = state.clock.slot[0]
    ships = {speed: duels.as_turn_starts(choice.ship, speed, tick - 1) for speed in choice.speeds}
    ships[choice.ship.speed] = choice.ship
    return {speed: solve(state, [ships[speed]], target, tick) for speed in sorted(ships)}


def _forcing_speeds(choice: _Choice, solutions: dict[int, Solution]) -> tuple[int, ...] | None:
    speeds = choice.speeds
    is_whole = speeds and speeds[0] - speeds[-1] < len(speeds)
    found = tuple(speed for speed in reversed(speeds) if solutions[speed].forced)
    return found if found or (is_whole and all(solutions[each].forced is False for each in speeds)) else None


def _alone(
    state: State, choice: _Choice, solved: dict[int, Solution] | None, target: ShipState, outlook: Outlook
) -> Outlook:
    """The outlook with what one chaser can force. `solved` is this turn by its speed, if that is known."""
    chaser, tick = choice.ship, state.clock.slot[0]
    if choice.is_made or not solved:
        solved = _by_speed(state, choice._replace(speeds=[]) if choice.is_made else choice, target)
    if speeds := tuple(speed for speed, each in solved.items() if each.forced):
        return outlook._replace(forcing=Forcing(outlook.turn, chaser.name, () if choice.is_made else speeds))
    lost = {speed: each.duel for speed, each in solved.items() if each.duel}
    if not lost:
        return outlook._replace(why=solved[chaser.speed].why)
    # Its highest speed has the most in reach.
    fastest = copy(chaser)
    fastest.speed = max(lost)
    sequel, why = duels.sequel_of(state, fastest, target, duels.LATER_TURNS)
    while sequel and (upset := interference(state, tick, sequel.turns)):
        sequel, why = sequel._replace(turns=sequel.turns - 1) if sequel.turns > 1 else None, upset
    if sequel and not any(speed in sequel.matchup.speeds for speed in lost):
        sequel, why = None, f"{chaser.name} is not between warp and warp 10"
    outlook = outlook._replace(later_turns=sequel.turns if sequel else 0, why=why)
    times = catch_times(lost, sequel)
    if (soonest := min(times.values())) == ESCAPE:
        return outlook
    speeds = tuple(speed for speed, time in times.items() if time == soonest and not choice.is_made)
    turn = outlook.turn + next(iter(lost.values())).turns_until(soonest)
    return outlook._replace(forcing=Forcing(turn, chaser.name, speeds))


def _remedies(state: State, chaser: ShipState, target: ShipState, duel: Duel, tick: int) -> Remedies:
    def is_forced(**changes: object) -> bool:
        ship = copy(chaser)
        for name, value in changes.items():
            setattr(ship, name, value)
        return bool(solve(state, [ship], target, tick).forced)

    speeds = _outward(chaser.speed, range(chaser.allocated + 1, min(chaser.top, duels.FASTEST_DUEL) + 1))
    closing = duel.chaser.flown[-1] - duel.target.flown[-1] if target.speed else 0
    gaps = range(duel.within + 1, duel.within + min(closing, _TRIES) + 1)[::-1]
    astern = (
        gap for gap in gaps if is_forced(at=ahead(target.at, target.facing, -gap), facing=target.facing)
    )
    return Remedies(
        chaser.name,
        next((speed for speed in speeds if is_forced(speed=speed, in_warp=True)), None),
        first_true(
            lambda within: bool(solve(state, [chaser], target, tick, within).forced),
            duel.within + 1,
            duel.within + _MORE_RANGE,
        ),
        next(astern, None),
    )


def _outward(speed: int, speeds: range) -> Iterator[int]:
    """Those that are near this one, from the nearest."""
    near = (speed + sign * step for step in range(1, _TRIES + 1) for sign in (-1, 1))
    return filter(speeds.__contains__, near)
