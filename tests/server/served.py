"""A table that is served: in this process, or by a real `des serve`. The games are invented."""

import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from des.server.app import server_of
from des.server.hall import Hall
from des.server.network import listen
from des.table.opening import TableDice, read_game

ROOT = Path(__file__).parents[2]

PATROL = {
    "title": "A smuggler is brought in",
    "turns": 30,
    "seed": 1,
    "ship": [
        {"name": "Hound", "side": "Patrol", "allocated_speed": 31, "max_warp": 6, "warp": 5},
        {
            "name": "Hare",
            "side": "Smugglers",
            "allocated_speed": 27,
            "max_warp": 4,
            "speed": 32,
            "at": [0, -68],
            "move_cost": "1/2",
        },
    ],
    "catch": {"chaser": "Hound", "target": "Hare", "by": "tractor"},
    "arrive": {"ship": "Hare", "at": [0, -200], "within": 12, "after_catch": True},
}


def write(folder, keys, name="game.json"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(json.dumps(keys), encoding="utf-8")
    return folder / name


class Seat:
    def __init__(self, client, link):
        self.client, self.link = client, link

    def get(self, route="", headers=None, **query):
        return self.client.get(self.link + (route and f"/{route}"), params=query, headers=headers)

    def post(self, route, headers=None, **body):
        return self.client.post(f"{self.link}/{route}", content=json.dumps(body), headers=headers)

    def send(self, line, **more):
        return self.post("command", line=line, **more)

    def do(self, *lines):
        for line in lines:
            reply = self.send(line)
            assert reply.status_code == 200, (line, reply.text)
        return reply.json()["lines"]

    @property
    def view(self):
        return self.get("view").json()

    def feed(self, **options):
        return connect(f"{self.link.replace('http', 'ws', 1)}/feed", proxy=None, max_size=None, **options)


def client():
    return httpx.Client(trust_env=False, verify=False, timeout=60)


def news_of(feed, now):
    """The first message that is of this time."""
    while (news := json.loads(feed.recv(30))).get("view", {}).get("now") != now:
        pass
    return news


@contextmanager
def in_process(path, dice=TableDice()):  # noqa: B008
    """Gives each seat by its side, and the game master's by None. For a folder, that is the start page."""
    with ExitStack() as exits:
        hall = Hall(path if path.is_dir() else path.parent, exits)
        if path.is_dir():
            secrets = {None: hall.open_start_page()}
        else:
            secrets = hall.links.of_game(hall.host(read_game(path, dice=dice)))
        listener, http = listen(0, lan=False), exits.enter_context(client())
        server, origin = server_of(hall, listener, dice), listener.origin()
        threading.Thread(target=server.run, args=[[listener.socket]]).start()
        exits.callback(setattr, server, "should_exit", True)
        yield {side: Seat(http, f"{origin}/{secret}") for side, secret in secrets.items()}


class Server:
    def __init__(self, process, client):
        self.process, self.printed = process, json.loads(process.stdout.readline() or process.stderr.read())
        self.master = Seat(client, self.printed.get("gm") or self.printed["start"])
        self.sides = {side: Seat(client, link) for side, link in self.printed.get("sides", {}).items()}
        self.port = httpx.URL(self.master.link).port

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(folder, *args, port=0):
    command = [sys.executable, "-m", "des", "serve", *map(str, args), "--json", "--port", str(port)]
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONSAFEPATH": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with (
        subprocess.Popen(command, cwd=folder, env=env, **pipes) as process,
        client() as http,
    ):
        try:
            yield Server(process, http)
        finally:
            process.kill()
