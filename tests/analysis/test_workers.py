"""Local workers: the same numbers for any count, a progress bar, and a clean end on Ctrl-C."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.analysis.workers import Workers
from des.core import limits
from tests.analysis.odds_scenarios import BATTLE, grab, shooting

DES = (sys.executable, "-m", "des")
ENDLESS = ("sweep", str(BATTLE), "--vary", "turns=20..29", "--trials", str(limits.TRIALS))
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses process groups and a pseudo-terminal")


@given(st.integers(0, 3), st.integers(0, 30_000), st.integers(1, 64))
def test_chunks_cover_the_work_once(start, length, workers):
    work = range(start, start + length)
    chunks, count = Workers(count=workers).split(work)
    chunks = list(chunks)
    assert [item for chunk in chunks for item in chunk] == list(work)
    assert len(chunks) == count


def test_sampled_odds_are_the_same_on_any_count_of_jobs():
    one, two, three = (des.odds(grab(), of="rolls", trials=301, seed=1, jobs=jobs) for jobs in (1, 2, 3))
    assert repr(one.to_dict()) == repr(two.to_dict()) == repr(three.to_dict())


def test_exact_odds_are_the_same_on_any_count_of_jobs():
    flight, of = shooting([1, 2, 3, 4, 5, 6], 4), "ships.Hulk.shields"
    assert des.odds(flight, of=of, jobs=2) == des.odds(flight, of=of)


@pytest.mark.parametrize("turns", ["4,5", "2..11"], ids=["sharing trials", "sharing cells"])
def test_a_sweep_is_the_same_on_any_count_of_jobs(cli, turns):
    asked = ("sweep", BATTLE, "--vary", f"turns={turns}", "--trials", 6, "--of", "sides", "--json")
    alone = cli(*asked)
    assert alone.exit_code == 0
    assert cli(*asked, "--jobs", 2).output == alone.output


def test_bad_input_that_a_worker_finds_is_told_in_a_line(cli):
    run = cli("sweep", BATTLE, "--vary", "turns=2..11", "--of", "winer", "--jobs", 2)
    assert run.exit_code == 2
    assert run.stderr.endswith('Did you mean "winner"?\n')


def test_one_job_loads_neither_joblib_nor_dask():
    code = f"import des, sys; des.odds(des.load({str(BATTLE)!r}), trials=2); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"joblib", "distributed", "matplotlib"} & set(modules.split())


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
                # A test run in the background would hand down a deafness to Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        )
        return started[-1]

    yield popen
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def loky_workers(process):
    import psutil

    workers = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.NoSuchProcess):
            workers += [child] if any("LokyProcess" in word for word in child.cmdline()) else []
    return workers


@posix
def test_a_terminal_gets_a_bar_and_ctrl_c_gives_its_cursor_back(start):
    ours, theirs = os.openpty()
    process = start(*ENDLESS, "--trials", "5000", stderr=theirs)
    os.close(theirs)
    shown = b""
    while b"%" not in shown:
        shown += os.read(ours, 1000)
    process.send_signal(signal.SIGINT)
    while b"Interrupted." not in shown:
        shown += os.read(ours, 1000)
    os.close(ours)
    assert process.communicate(timeout=60) == (b"", None)
    assert b"Playing cells" in shown
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l")


@posix
@pytest.mark.slow
@pytest.mark.parametrize("whole_group", [True, False], ids=["from a terminal", "from kill"])
@pytest.mark.parametrize("busy_seconds", [0, 1.5], ids=["as workers start", "midway"])
def test_ctrl_c_leaves_no_file_and_no_worker(start, tmp_path, whole_group, busy_seconds):
    psutil = pytest.importorskip("psutil")
    (tmp_path / "out.csv").write_text("kept")
    process = start(*ENDLESS, "--jobs", "2", "--csv", "out.csv")
    wait_for(lambda: any(worker.cpu_times().user >= busy_seconds for worker in loky_workers(process)))
    children = psutil.Process(process.pid).children()
    (os.killpg if whole_group else os.kill)(process.pid, signal.SIGINT)

    # The pipes close only when every process that shares them has gone.
    assert process.communicate(timeout=30) == (b"", b"Interrupted.\n")
    assert process.returncode == 130
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "kept"}
    _, left = psutil.wait_procs(children, timeout=2)
    assert [child for child in left if child.status() != psutil.STATUS_ZOMBIE] == []


@posix
@pytest.mark.slow
def test_a_killed_worker_is_told_in_a_line(start):
    pytest.importorskip("psutil")
    process = start(*ENDLESS, "--jobs", "2")
    wait_for(lambda: any(worker.cpu_times().user >= 1 for worker in loky_workers(process)))
    loky_workers(process)[0].kill()
    _, told = process.communicate(timeout=30)
    assert process.returncode == 2
    assert told.count(b"\n") == 1
    assert b"a worker was killed" in told
