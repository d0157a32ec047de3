"""Side-by-side timing. Every figure is a ratio of two things measured in turn, in the same run."""

import time
from typing import NamedTuple

import simpy


class Row(NamedTuple):
    work: str
    goal: str
    measured: str
    met: bool


def bare_simpy(ships=2, turns=100):
    """The baseline: one empty process for each ship, yielding one timeout in each impulse."""

    def ship(env):
        for _ in range(32 * turns):
            yield env.timeout(1)

    env = simpy.Environment()
    for _ in range(ships):
        env.process(ship(env))
    env.run()


def best_times(*jobs, rounds=15, clock=time.perf_counter):
    """Each job's least time in seconds. They take turns, so a busy spell slows them all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for n, job in enumerate(jobs):
            start = clock()
            job()
            best[n] = min(best[n], clock() - start)
    return best


def at_most(times, work, job, baseline, rounds=15, clock=time.perf_counter):
    """A row for a job that should take at most so many times as long as its baseline."""
    mine, theirs = best_times(job, baseline, rounds=rounds, clock=clock)
    measured = f"{mine / theirs:.2f} × ({mine * 1000:,.1f} ms against {theirs * 1000:,.1f} ms)"
    return Row(work, f"at most {times} ×", measured, mine <= times * theirs)
