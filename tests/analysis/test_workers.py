"""Local workers: the same numbers for any count, a progress bar, and a clean end however it comes."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial

import loky
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.analysis.workers.workers import Workers
from des.core import limits
from tests.analysis.odds_scenarios import BATTLE, grab, shooting
from tests.platforms import posix

DES = (sys.executable, "-m", "des")
ENDLESS = ("sweep", str(BATTLE), "--vary", "turns=20..29", "--trials", str(limits.TRIALS))


@given(st.integers(0, 3), st.integers(0, 30_000), st.integers(1, 64))
def test_chunks_cover_the_work_once(start, length, workers):
    work = range(start, start + length)
    chunks, count = Workers(count=workers).split(work)
    chunks = list(chunks)
    assert [item for chunk in chunks for item in chunk] == list(work)
    assert len(chunks) == count


@pytest.mark.slow
def test_sampled_odds_are_the_same_on_any_count_of_jobs():
    one, two, three = (des.odds(grab(), of="rolls", trials=301, seed=1, jobs=jobs) for jobs in (1, 2, 3))
    assert repr(one.to_dict()) == repr(two.to_dict()) == repr(three.to_dict())


@pytest.mark.slow
def test_exact_odds_are_the_same_on_any_count_of_jobs():
    flight, of = shooting([1, 2, 3, 4, 5, 6], 4), "ships.Hulk.shields"
    assert des.odds(flight, of=of, jobs=2) == des.odds(flight, of=of)


@pytest.mark.slow
@pytest.mark.parametrize("turns", ["4,5", "2..11"], ids=["sharing trials", "sharing cells"])
def test_a_sweep_is_the_same_on_any_count_of_jobs(cli, turns):
    asked = ("sweep", BATTLE, "--vary", f"turns={turns}", "--trials", 6, "--of", "sides", "--json")
    alone = cli(*asked)
    assert alone.exit_code == 0
    assert cli(*asked, "--jobs", 2).output == alone.output


@pytest.mark.slow
def test_bad_input_that_a_worker_finds_is_told_in_a_line(cli):
    run = cli("sweep", BATTLE, "--vary", "turns=2..11", "--of", "winer", "--jobs", 2)
    assert run.exit_code == 2
    assert run.stderr.endswith('Did you mean "winner"?\n')


def output_of(*args):
    done = subprocess.run([sys.executable, *args], capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.slow
def test_one_job_with_no_terminal_loads_no_heavy_library():
    code = "import sys; from des.cli.main import des; des(standalone_mode=False); print(*sys.modules)"
    modules = set(output_of("-c", code, "odds", BATTLE, "--trials", "2").split())
    assert "simpy" in modules
    assert not {"loky", "tqdm", "distributed", "matplotlib"} & modules


@pytest.mark.slow
def test_a_script_needs_no_main_guard_and_keeps_no_worker(tmp_path):
    script = f"""
import des, multiprocessing
print("started")
print(des.odds(des.load({str(BATTLE)!r}), trials=8, jobs=2).trials, multiprocessing.active_children())
"""
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    assert output_of(tmp_path / "script.py") == "started\n8 []\n"


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


@pytest.fixture
def start(tmp_path):
    """Starts `des` as a shell would, in a process group of its own."""
    started = []

    def popen(*args, stderr=subprocess.PIPE):
        started.append(
            subprocess.Popen(
                [*DES, *args],
                cwd=tmp_path,
                stdout=subprocess.PIPE,
                stderr=stderr,
                start_new_session=True,
            )
        )
        return started[-1]

    yield popen
    for process in started:
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def loky_workers(process):
    workers = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.NoSuchProcess):
            workers += [child] if any("LokyProcess" in word for word in child.cmdline()) else []
    return workers


def start_workers(start, busy_seconds, *flags):
    process = start(*ENDLESS, "--jobs", "2", *flags)

    def all_busy():
        times = [worker.cpu_times().user for worker in loky_workers(process)]
        return len(times) == min(2, loky.cpu_count()) and min(times) >= busy_seconds

    wait_for(all_busy)
    return process, psutil.Process(process.pid).children()


def assert_gone(processes):
    _, left = psutil.wait_procs(processes, timeout=2)
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []


@posix
@pytest.mark.slow
def test_a_terminal_gets_a_bar_which_is_wiped_on_ctrl_c(start):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    process = start(*ENDLESS, "--trials", "5000", stderr=theirs)
    os.close(theirs)
    shown = b""
    while shown.count(b"Playing cells") < 2:
        shown += os.read(ours, 1000)
    process.send_signal(signal.SIGINT)
    while b"Interrupted." not in shown:
        shown += os.read(ours, 1000)
    os.close(ours)
    assert process.communicate(timeout=60) == (b"", None)
    *_, bar, wiped, last = shown.decode().strip().split("\r")
    assert re.match(r"Playing cells: +\d+%", bar)
    assert (wiped, last) == (" " * len(bar), "Interrupted.")


@posix
@pytest.mark.slow
@pytest.mark.parametrize("whole_group", [True, False], ids=["from a terminal", "from kill"])
@pytest.mark.parametrize("busy_seconds", [0.02, 1.5], ids=["as workers start", "midway"])
def test_ctrl_c_leaves_no_file_and_no_worker(start, tmp_path, whole_group, busy_seconds):
    (out := tmp_path / "out.csv").write_bytes(earlier := b"outcome,p,trials,sample_seed,format\n")
    process, children = start_workers(start, busy_seconds, "--csv", out)
    (os.killpg if whole_group else os.kill)(process.pid, signal.SIGINT)

    # The pipes close only when every process that shares them has gone.
    assert process.communicate(timeout=30) == (b"", b"Interrupted.\n")
    assert process.returncode == 130
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {out: earlier}
    assert_gone(children)


@posix
@pytest.mark.slow
@pytest.mark.parametrize("stop", ["terminate", "kill"])
@pytest.mark.parametrize("busy_seconds", [0.02, 1.5], ids=["as workers start", "midway"])
def test_workers_leave_when_their_parent_is_killed(start, stop, busy_seconds):
    process, children = start_workers(start, busy_seconds)
    getattr(process, stop)()
    assert b"Traceback" not in b"".join(process.communicate(timeout=30))
    assert_gone(children)


@posix
@pytest.mark.slow
def test_a_killed_worker_is_told_in_a_line(start):
    process, _ = start_workers(start, 1)
    loky_workers(process)[0].kill()
    _, told = process.communicate(timeout=30)
    assert process.returncode == 2
    assert told.count(b"\n") == 1
    assert b"a worker was killed" in told


class PilotThatCannotBeUnpacked:
    def __call__(self, view):
        return None

    def __reduce__(self):
        return int, ("no number",)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pilot", "cause"),
    [
        (partial(lambda lock, view: None, threading.Lock()), "cannot be sent to the workers: .*lock"),
        (PilotThatCannotBeUnpacked(), "could not unpack its job: ValueError: .*no number"),
        (partial(lambda ours, view: os._exit(3) if os.getpid() != ours else None, os.getpid()), r"EXIT\(3\)"),
    ],
    ids=["cannot be pickled", "cannot be unpickled", "exits"],
)
def test_each_failure_of_a_worker_names_its_cause(pilot, cause):
    with pytest.raises(des.InputError, match=cause):
        des.odds(grab(), pilots={"Hound": pilot}, trials=6, jobs=2)
