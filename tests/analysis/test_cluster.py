"""Odds on a real dask cluster, which each test starts for itself on 127.0.0.1."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import des
from des.analysis.odds.odds import Method
from des.analysis.workers.pool import worker_pool
from tests.analysis.odds_scenarios import BATTLE, grab, shooting
from tests.platforms import posix

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def _start(self, *args, other_code=False):
        env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        if other_code:
            # The same version number, as another commit would have.
            copy = shutil.copytree(Path(des.__file__).parent, self.folder / "other/des", dirs_exist_ok=True)
            (copy / "game.py").write_bytes((copy / "game.py").read_bytes() + b"CHANGED = True\n")
            env["PYTHONPATH"] = str(copy.parent)
        command = [sys.executable, "-m", "dask", *args, *LOCAL]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=env, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def scheduler(self, other_code=False):
        file = self.folder / "scheduler.json"
        process = self._start(
            "scheduler", "--port", "0", "--scheduler-file", str(file), other_code=other_code
        )
        while not (file.exists() and file.read_text(encoding="utf-8").rstrip().endswith("}")):
            assert process.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text(encoding="utf-8"))["address"]
        return process

    def client(self):
        return distributed.Client(self.address, timeout=30, set_as_default=False)

    def workers(self, count, other_code=False):
        with self.client() as client:
            wanted = len(client.nthreads()) + count
            flags = ("worker", self.address, "--nthreads", "1", "--no-nanny")
            workers = [self._start(*flags, other_code=other_code) for _ in range(count)]
            client.wait_for_workers(wanted, timeout=60)
        return workers


@pytest.fixture
def dask(tmp_path):
    cluster = Dask(tmp_path)
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def odds_with(mishap, address, trials=3000):
    """Sampled odds, with something done to the cluster when a tenth of the trials are in."""
    pending = [mishap]

    def progress(doing, done, total):
        if pending and done >= total / 10:
            pending.pop()()

    with worker_pool(1, address, progress) as workers:
        return Method(of="rolls", trials=trials).answer(grab(), workers, 7)


def test_a_cluster_gives_the_same_numbers(dask, cli):
    dask.scheduler()
    dask.workers(2)
    flight = shooting([1, 2, 3, 4, 5, 6], 4)
    assert des.odds(flight, of="ships", cluster=dask.address) == des.odds(flight, of="ships")
    for asked in (("odds", BATTLE), ("sweep", BATTLE, "--vary", "turns=2..11")):
        flags = (*asked, "--trials", 20, "--of", "sides", "--json")
        alone = cli(*flags)
        assert alone.exit_code == 0
        assert cli(*flags, "--cluster", dask.address).output == alone.output
    run = cli("sweep", BATTLE, "--vary", "turns=2..11", "--of", "winer", "--cluster", dask.address)
    assert run.stderr.endswith('Did you mean "winner"?\n')


def test_a_worker_killed_midway_changes_nothing(dask):
    dask.scheduler()
    doomed, _ = dask.workers(2)
    assert odds_with(doomed.kill, dask.address) == des.odds(grab(), of="rolls", trials=3000, seed=7)
    assert doomed.wait(timeout=5) != 0


def test_losing_every_worker_is_an_error_and_no_hang(dask, monkeypatch):
    monkeypatch.setattr("des.analysis.workers.cluster.PATIENCE_WITH_NO_WORKERS", 1)
    dask.scheduler()
    [only] = dask.workers(1)
    with pytest.raises(des.InputError, match="has no workers"):
        odds_with(only.kill, dask.address)


def test_losing_the_scheduler_is_an_error_and_no_hang(dask):
    scheduler = dask.scheduler()
    dask.workers(1)
    with pytest.raises(des.InputError, match=r"lost midway|does not answer"):
        odds_with(scheduler.kill, dask.address)


def test_no_workers_and_then_one_of_other_code(dask, monkeypatch):
    monkeypatch.setattr("des.analysis.workers.cluster.PATIENCE_WITH_NO_WORKERS", 1)
    dask.scheduler()
    with pytest.raises(des.InputError, match="has no workers"):
        des.odds(grab(), cluster=dask.address)
    dask.workers(1, other_code=True)
    with pytest.raises(des.InputError, match=r"runs other code on tcp://127\.0\.0\.1"):
        des.odds(grab(), cluster=dask.address)


def test_a_scheduler_of_other_code(dask):
    dask.scheduler(other_code=True)
    dask.workers(1)
    with pytest.raises(des.InputError, match="runs other code on its scheduler"):
        des.odds(grab(), cluster=dask.address)


def test_a_worker_of_other_code_that_joins_late(dask):
    dask.scheduler()
    dask.workers(1)
    with pytest.raises(des.InputError, match="has just joined runs other code"):
        odds_with(lambda: dask.workers(1, other_code=True), dask.address, trials=10_000)


def assert_no_scheduler_at(address):
    command = [sys.executable, "-m", "des", "odds", BATTLE, "--cluster", address]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert run.returncode == 2
    assert run.stderr.startswith(f'--cluster: no dask scheduler answers at "{address}".')
    assert run.stderr.count("\n") == 1, run.stderr


@pytest.mark.parametrize("listens", [False, True], ids=["a closed port", "a port that says nothing"])
def test_a_cluster_that_is_not_there(listens):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        assert_no_scheduler_at(f"127.0.0.1:{ours.getsockname()[1]}")


def test_the_port_of_the_scheduler_s_web_pages(dask):
    dask.scheduler()
    with dask.client() as client:
        assert_no_scheduler_at(f"127.0.0.1:{client.scheduler_info()['services']['dashboard']}")


@pytest.mark.parametrize("address", ["127.0.0.1:port", "nonsense://127.0.0.1"])
def test_a_malformed_address(address):
    assert_no_scheduler_at(address)


@posix
def test_ctrl_c_leaves_the_cluster_idle(dask):
    dask.scheduler()
    dask.workers(1)
    process = subprocess.Popen(
        [sys.executable, "-m", "des", "odds", BATTLE, "--trials", "10000000", "--cluster", dask.address],
        stderr=subprocess.PIPE,
    )
    dask.processes.append(process)
    with dask.client() as client:
        while not any(client.processing().values()):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30) == (None, b"Interrupted.\n")
        assert not any(client.processing().values())
