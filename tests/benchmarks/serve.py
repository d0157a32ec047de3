"""From the game master's `step` until eight open seats have it, through a real `des serve`."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from unittest import mock

from tests.benchmarks.harness import Row, at_most, bare_simpy
from tests.benchmarks.play import FLIER, GAMES
from tests.server.served import PATROL, running, write

SEATS = 8
# With the game master, each of the eight seats has a view of its own.
SEVEN_SIDES = (
    {"turns": 300, "ship": [{"name": f"Ship{n}", "at": [40 * n, 0], **FLIER} for n in range(SEATS - 1)]},
    "; ".join(f"Ship{n} steer left" for n in range(SEATS - 1)),
)


def stepping(exits, keys, orders, turn):
    folder = Path(exits.enter_context(tempfile.TemporaryDirectory()))
    server = exits.enter_context(running(folder, write(folder, {"seed": 1, **keys})))
    for n in range(1, turn):
        for line in (orders, "step", f"go {n}"):
            assert server.master.send(line, id=f"{n} {line}").status_code == 200
    seats = islice(cycle([server.master, *server.sides.values()]), SEATS)
    feeds = [exits.enter_context(seat.feed()) for seat in seats]

    def step():
        revision = server.master.send("step").json()["revision"]
        for feed in feeds:
            while json.loads(feed.recv(60)).get("view", {}).get("revision") != revision:
                pass

    return step, server


def rows():
    with tempfile.TemporaryDirectory() as state, mock.patch.dict(os.environ, XDG_STATE_HOME=state):
        for kind, game in {**GAMES, "flight of seven sides": SEVEN_SIDES}.items():
            with ExitStack() as exits:
                (early, _), (late, _) = (stepping(exits, *game, turn) for turn in (2, 200))
                yield at_most(10, f"`des serve`: a step of a {kind} reaches 8 seats", early, bare_simpy)
                yield at_most(2, "The same on turn 200, against turn 2", late, early)
        yield _during_odds()
        yield _menu()
    imports = [sys.executable, "-X", "importtime", "-m", "des", "--help"]
    loaded = subprocess.run(imports, capture_output=True, encoding="utf-8", check=True).stderr.split()
    found = ", ".join(name for name in ("starlette", "uvicorn", "segno", "anyio") if name in loaded)
    yield Row("The server's libraries that `des --help` imports", "none", found or "none", not found)


def _during_odds():
    with ExitStack() as exits, ThreadPoolExecutor() as pool:
        (calm, _), (busy, server) = (stepping(exits, *GAMES["battle"], 2) for _ in range(2))
        odds = pool.submit(server.sides["Reds"].send, "odds")
        row = at_most(1.5, "A battle's step while one seat waits for odds, against none", busy, calm, 100)
        assert not odds.done()
        server.process.terminate()
    return row


def _menu():
    with tempfile.TemporaryDirectory() as folder, running(folder, write(Path(folder), PATROL)) as server:
        menu = partial(server.sides["Patrol"].get, "menu", ship="Hound")
        return at_most(10, "A ship's buttons, tracks and chances, after a step", menu, bare_simpy)
