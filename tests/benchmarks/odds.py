"""Sampled odds: memory stays flat in the trials, and a second core nearly halves the time.

Each figure is of a whole `des odds` process, from start to exit.
"""

import math
import os
import subprocess
import sys
import time
from functools import partial

from des.files.examples import folder
from tests.benchmarks.harness import Row, best_times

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


def rows():
    yield memory_row()
    yield jobs_row()
