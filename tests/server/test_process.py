"""A real `des serve`: what it prints, a kill, Ctrl-C, and seats that are slow."""

import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from queue import Queue

import httpx
import psutil
import pytest

from tests.platforms import posix
from tests.server.served import PATROL, ROOT, news_of, running, write

pytestmark = pytest.mark.slow
# Sampled odds of this take minutes.
ENDLESS = {
    "turns": 10_000,
    "ship": [{"name": name, "allocated_speed": 20, "speed": 20} for name in ("Hound", "Hare")],
    "catch": {"chaser": "Hound", "target": "Hare", "by": "tractor"},
    "order": [
        {"ship": ship, "turn": turn, "snap_turn": "ADBECF"[turn % 6]}
        for ship in ("Hound", "Hare")
        for turn in range(1, 2_000)
    ],
}


def test_it_listens_on_loopback_and_a_kill_loses_nothing_that_was_answered(tmp_path):
    done = []

    def step_until_it_dies(seat):
        with suppress(httpx.TransportError):
            for n in count():
                assert seat.send("step", id=str(n)).status_code == 200
                done.append(n)
                if n == 20:
                    threading.Timer(0.02, server.kill).start()

    with running(tmp_path, write(tmp_path, PATROL)) as server:
        assert list(server.printed) == ["format", "gm", "sides"]
        [listening] = psutil.Process(server.process.pid).net_connections()
        assert listening.laddr.ip == "127.0.0.1"
        server.sides["Patrol"].do("Hound steer left at 20.1")
        step_until_it_dies(server.master)
    with running(tmp_path, "game.saved.toml", port=server.port) as again:
        assert again.printed == server.printed
        # The step that had no answer may or may not have been done. To send them all again settles it.
        for n in range(len(done) + 1):
            assert again.master.send("step", id=str(n)).status_code == 200
        turn, impulse = divmod(len(done), 32)
        view = again.sides["Patrol"].view
        assert (view["now"], len(view["orders"])) == (f"{turn + 1}.{impulse + 1}", 1)


@posix
def test_slow_seats_delay_nobody_and_one_ctrl_c_ends_it_all(tmp_path):
    with running(tmp_path, write(tmp_path, ENDLESS)) as server, ThreadPoolExecutor() as pool:
        master, hound, hare = server.master, *server.sides.values()
        family = psutil.Process(server.process.pid)
        half_sent = socket.create_connection(("127.0.0.1", server.port))
        path = httpx.URL(hare.link).path
        half_sent.send(
            f"POST {path}/command HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n".encode()
        )
        odds = pool.submit(master.send, "odds")
        # Each view of the game master's has every order, so a page that reads none is soon megabytes behind.
        deaf = {"max_queue": 1, "compression": None, "close_timeout": 0}
        with half_sent, master.feed(**deaf), hound.feed() as feed:
            for n in range(1, 31):
                hound.do("step")
                hare.do("step")
                news_of(feed, f"1.{n}")
            assert master.send("odds").status_code == 429
            assert not odds.done()
            workers = family.children()
            server.process.send_signal(signal.SIGINT)
            assert server.process.communicate(timeout=10) == ("", "Interrupted.\n")
        assert (len(workers), psutil.wait_procs(workers, timeout=5)[1]) == (1, [])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.json", "game.saved.toml"]


def test_it_opens_the_game_masters_seat_and_says_how_to_go_on_at_the_same_links(tmp_path, cli, monkeypatch):
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    lines = cli("serve", write(tmp_path, PATROL), "--port", 0).output.splitlines()
    link = opened.get(timeout=30)
    assert lines[0] == f"Game master: {link}"
    assert lines[-1].endswith(f"--port {httpx.URL(link).port}")


def test_bad_flags_and_a_busy_port_leave_no_file(tmp_path, cli):
    game = write(tmp_path, PATROL)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        faults = {
            "cannot listen": (game, "--port", busy.getsockname()[1]),
            "--port": (game, "--port", 70_000),
            "--seed": ("--seed", "x"),
            "Name its FILE": ("--save", tmp_path / "out.toml"),
            "already uses that file": (game, "--save", game),
        }
        for fault, args in faults.items():
            run = cli("serve", *args)
            assert (run.exit_code, fault in run.output) == (2, True), run.output
    assert list(tmp_path.iterdir()) == [game]


def test_a_game_that_is_served_cannot_be_opened_twice(tmp_path, cli):
    with running(tmp_path, ROOT / "configs" / "hostile_grab.toml", "--save", "out.toml"):
        assert "another `des` is using it" in cli("serve", tmp_path / "out.toml", "--port", 0).output
