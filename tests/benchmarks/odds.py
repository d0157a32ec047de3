"""A designer's questions against bare SimPy; and for sampled odds, memory and a second core.

The last two figures are of a whole `des odds` process, from start to exit.
"""

import math
import os
import subprocess
import sys
import time
from functools import partial

from attrs import evolve

import des
from des.files.examples import folder
from tests.analysis.odds_scenarios import snap_turns
from tests.benchmarks.harness import Row, at_most, bare_simpy, best_times

GRAB = (folder() / "hostile_grab.toml",)
BATTLE = (folder() / "battle_standard.toml",)
LONG_JOB_SECONDS = 10


def odds_command(scenario, trials, jobs=1):
    flags = (*scenario, "--trials", trials, "--seed", 1, "--jobs", jobs, "--json")
    return [sys.executable, "-m", "des", "odds", *map(str, flags)]


def run_odds(scenario, trials, jobs=1):
    subprocess.run(odds_command(scenario, trials, jobs), stdout=subprocess.DEVNULL, check=True)


def peak_megabytes(scenario, trials):
    """The process's peak resident memory.

    A child's peak starts at its parent's size, so a bare Python stands between it and this large process.
    """
    code = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", code, *odds_command(scenario, trials)]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def memory_row(trials=5_000):
    few, many = peak_megabytes(GRAB, trials), peak_megabytes(GRAB, 10 * trials)
    work = f"Peak memory of sampled odds at {10 * trials:,} trials, against {trials:,}"
    measured = f"{many / few:.2f} × ({many:.1f} MB against {few:.1f} MB)"
    return Row(work, "within 10%", measured, abs(many - few) <= few / 10)


def trials_for_a_long_job(sample=200):
    start = time.perf_counter()
    run_odds(BATTLE, sample)
    # Half as many again, so that the best round still takes long enough.
    return 100 * math.ceil(1.5 * LONG_JOB_SECONDS * sample / (time.perf_counter() - start) / 100)


def jobs_row():
    trials = trials_for_a_long_job()
    one, two = best_times(*(partial(run_odds, BATTLE, trials, jobs) for jobs in (1, 2)), rounds=3)
    work = f"`--jobs 2` against one job, on {trials:,} battles, with {os.cpu_count()} cores"
    measured = f"{one / two:.2f} × as fast ({two:.1f} s against {one:.1f} s)"
    return Row(work, "at least 1.6 × as fast", measured, one >= max(1.6 * two, LONG_JOB_SECONDS))


def tow_of_an_evader():
    """The held ship keeps turning away, which strains the link, and both pilots keep planning."""
    ships = [
        des.Ship(name="Hound", allocated_speed=31, max_warp=8, speed=31, pilot="tow"),
        des.Ship(
            name="Raider",
            allocated_speed=27,
            max_warp=6,
            speed=27,
            at=(0, -60),
            pilot="evade",
            target="Hound",
        ),
        des.Ship(name="Home", allocated_speed=0, starbase=True, at=(0, 100)),
    ]
    return des.Flight(turns=60, ships=ships, arrive=des.Arrive(ship="Raider", to="Home", within=3), seed=1)


def long_job_row(times, work, job):
    """Once is enough for a job of many seconds. Its baseline is the best from just before and just after."""
    [before], [mine], [after] = best_times(bare_simpy), best_times(job, rounds=1), best_times(bare_simpy)
    theirs = min(before, after)
    measured = f"{mine / theirs:,.0f} × ({mine:,.1f} s against {theirs * 1000:.1f} ms)"
    return Row(work, f"at most {times:,} ×", measured, mine <= times * theirs)


def question_rows():
    work = "Exact odds of two ships at speed 20 that snap turn in each of 12 turns, against bare SimPy"
    yield long_job_row(400, work, partial(des.odds, snap_turns(12, 20), exact=True))
    with_goal = evolve(snap_turns(12, 20), catch=des.Catch(chaser="A", target="B"))
    work = "The same with a catch to make, so that games merge only if the ships are in the same hexes"
    yield long_job_row(400, work, partial(des.odds, with_goal, exact=True))
    work = "Default odds of a 60-turn tow of a ship that evades, against bare SimPy"
    yield long_job_row(2_000, work, partial(des.odds, tow_of_an_evader()))
    find = partial(des.find, largest=("gap", 1, 100_000), chaser_warp=8, target_warp=6, turns=100)
    yield at_most(50, "`des.find` over 100,000 gaps, against bare SimPy", find, bare_simpy, rounds=5)
    chase = des.chase(chaser_warp=8, target_warp=6, gap=1, turns=100).scenario
    find = partial(des.find, chase, smallest=("ship.Target.at.1", -100_000, -1))
    yield at_most(50, "The same in a file, where the bound cuts the range", find, bare_simpy, rounds=5)


def rows():
    yield from question_rows()
    yield memory_row()
    yield jobs_row()
