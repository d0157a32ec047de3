"""The judge is a SimPy process that sleeps until the first impulse at which a goal could be met."""

import simpy

from des.core.clock import Process, Slot, Tick
from des.flight.geometry.separation import Closest
from des.flight.geometry.warp import IMPULSES
from des.flight.processes.schedule import Schedule
from des.flight.rules.coasting import catch_up, separation
from des.flight.rules.goals import first_chance_to_arrive
from des.flight.rules.sequence import GOALS, JUDGE_LOOKS_AHEAD, PILOT_COURSE


def judge(schedule: Schedule, closest: list[Closest]) -> Process:
    """It ends the game, and on the way notes the closest that each chaser comes."""
    state, clock, goals = schedule.state, schedule.clock, schedule.goals
    end, slot = (state.flight.turns * IMPULSES, GOALS), clock.soonest(GOALS)
    while state.outcome is None:
        try:
            yield Tick(clock, slot)
        except simpy.Interrupt:
            slot = clock.soonest(GOALS)  # A ship that a goal names has changed its course or speed.
            continue
        for ship in goals.ships:
            catch_up(state, ship)
        if slot[1] == GOALS:
            state.outcome = goals.test()
        if slot == end:
            state.outcome = state.outcome or goals.when_turns_run_out()
        slot = _next_look(schedule, closest, end)
    clock.stop()


def _next_look(schedule: Schedule, closest: list[Closest], end: Slot) -> Slot:
    """Until one of the goals' ships wakes they only coast, so the judge can work out where they will be."""
    goals, now = schedule.goals, schedule.clock.tick
    slot = min(schedule.first_to_wake(goals.ships), end)
    # It looks again once that ship's speed is set, or else once the impulse is over.
    tick, priority = slot[0], JUDGE_LOOKS_AHEAD if slot[1] < PILOT_COURSE else GOALS
    if chase := goals.chase:
        for chaser, record in zip(chase.chasers, closest, strict=True):
            record.follow(apart := separation(chaser, chase.target, now), now)
            if not schedule.state.caught and (met := chase.first_chance(chaser, apart, now + 1, tick - 1)):
                tick, priority = met, GOALS
    for journey in schedule.state.journeys:
        if met := first_chance_to_arrive(schedule.state, journey, now, tick - 1):
            tick, priority = met, GOALS
    return tick, priority
