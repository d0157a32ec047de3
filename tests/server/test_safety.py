"""What keeps a table safe by default. Each server is the test's own, on loopback."""

import json
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from websockets import InvalidStatus

from des.core import limits
from des.server.network import Listener
from tests.platforms import posix
from tests.server.served import PATROL, Seat, in_process, write

SAVED = PATROL | {"played": "1.4"}


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "games.example"},
        {"host": "127.0.0.1.games.example"},
        {"origin": "http://games.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe"},
    ],
)
def test_another_sites_page_and_a_foreign_host_are_refused(seats, headers):
    master, *_ = seats
    assert master.get("view", headers).status_code == 403
    assert master.send("step", headers=headers).status_code == 403
    if "host" not in headers:
        with pytest.raises(InvalidStatus, match="403"), master.feed(additional_headers=headers):
            pass
    assert master.view["now"] == "1.0"


def test_a_link_is_in_no_referrer_no_cache_and_no_file_to_share(seats, tmp_path):
    master, patrol, smugglers = seats
    master.do("turn")
    from_a_chat = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    page = patrol.get("", from_a_chat)
    assert page.status_code == 200
    assert (page.headers["referrer-policy"], page.headers["cache-control"]) == ("no-referrer", "no-store")
    shared = "".join(
        [master.get("replay").text, *(path.read_text(encoding="utf-8") for path in tmp_path.iterdir())]
    )
    secrets = [seat.link.rpartition("/")[2] for seat in (master, patrol, smugglers)]
    assert not any(secret in shared for secret in secrets)
    assert [[each in seat.get("seats").text for each in secrets] for seat in (master, patrol)] == [
        [True, True, True],
        [False, True, False],
    ]


def test_links_last_as_long_as_their_game(tmp_path):
    def links(path):
        with in_process(path) as seats:
            return {seat.link.rpartition("/")[2] for seat in seats.values()}

    first, saved = links(write(tmp_path, PATROL)), tmp_path / "game.saved.toml"
    assert links(saved) == first
    saved.unlink()
    assert not links(tmp_path / "game.json") & first


@posix
def test_links_are_long_and_kept_where_only_their_user_can_read_them(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    with in_process(write(tmp_path / "games", PATROL)) as seats:
        secrets = [bytes.fromhex(seat.link.rpartition("/")[2]) for seat in seats.values()]
    assert [len(secret) for secret in set(secrets)] == [16] * 3
    [kept] = (tmp_path / "state").rglob("*.json")
    assert (kept.stat().st_mode & 0o077, kept.parent.stat().st_mode & 0o077) == (0, 0)


def test_only_with_lan_is_it_known_by_a_networks_address_and_a_home_network_comes_first(monkeypatch):
    adapters = {"lo": "127.0.0.1", "vpn": "10.8.0.2", "wifi": "192.168.1.7"}
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in adapters.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    with socket.create_server(("127.0.0.1", 0)) as listening:
        assert Listener(listening, False).names() == {"127.0.0.1", "localhost"}
        assert Listener(listening, True).names() >= set(adapters.values())
        assert list(Listener(listening, True).lan_origins().values()) == ["wifi", "vpn"]


@posix
def test_the_start_page_opens_only_saved_games_in_its_own_folder(tmp_path):
    folder, outside = tmp_path / "games", write(tmp_path, SAVED, "outside.json")
    write(folder, SAVED, "saved.json")
    write(folder, PATROL, "scenario.json")
    write(folder / "deeper", SAVED)
    (folder / "linked.json").symlink_to(outside)
    before = outside.read_bytes()
    with in_process(folder) as seats:
        start = seats[None]
        assert [game["name"] for game in start.get("games").json()["saved"]] == ["saved.json"]
        for name in (
            "../outside.json",
            str(outside),
            "linked.json",
            "deeper/game.json",
            "scenario.json",
            "\0",
        ):
            for kind in ("saved", "example"):
                assert start.post("open", kind=kind, name=name).status_code == 400
        for field in ("save", "html", "set"):
            values = {"chaser_warp": "8", "target_warp": "6", "gap": "60", field: str(outside)}
            assert "not a field" in start.post("answer", kind="chase", values=values).json()["error"]
        link = start.post("open", kind="saved", name="saved.json").json()["link"]
        master = Seat(start.client, start.link.rpartition("/")[0] + link)
        master.do("step")
        assert master.post("open", kind="saved", name="saved.json").status_code == 404
    assert outside.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["games", "outside.json"]


def test_neither_a_line_nor_a_saved_game_can_name_code_to_run(tmp_path, monkeypatch):
    (tmp_path / "my_pilots.py").write_text("def fly(view): return []", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    write(tmp_path, SAVED | {"play": {"users_pilots": ["Hound"]}}, "coded.json")
    with in_process(write(tmp_path, PATROL)) as seats:
        assert seats[None].send("Hound pilot my_pilots:fly").status_code == 400
    with in_process(tmp_path) as seats:
        assert "--pilot" in seats[None].post("open", kind="saved", name="coded.json").json()["error"]
    assert "my_pilots" not in sys.modules


def test_a_body_that_never_comes_and_a_seats_spare_pages_are_refused(seats, monkeypatch):
    master, patrol, _ = seats
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.05)
    monkeypatch.setattr(limits, "SEAT_PAGES", 1)
    link = httpx.URL(patrol.link)
    with socket.create_connection((link.host, link.port)) as slow:
        slow.send(
            f"POST {link.path}/command HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n".encode()
        )
        assert slow.recv(12) == b"HTTP/1.1 408"
    with patrol.feed(), master.feed() as other:
        with pytest.raises(InvalidStatus), patrol.feed():
            pass
        assert json.loads(other.recv(30))["view"]["now"] == "1.0"


def test_connections_past_the_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 3)
    with in_process(write(tmp_path, PATROL)) as seats, ExitStack() as exits:
        for _ in range(2):
            exits.enter_context(seats["Patrol"].feed())
        assert seats[None].get("view").status_code == 503


def test_work_and_open_games_have_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SERVED_GAMES", 1)
    monkeypatch.setattr(limits, "SERVED_JOB_SECONDS", 0.001)
    with in_process(tmp_path) as seats:
        names = [write(tmp_path, SAVED, name).name for name in ("one.json", "two.json")]
        assert [seats[None].post("open", kind="saved", name=name).status_code for name in names] == [200, 429]
        reply = seats[None].post("answer", kind="tow", values={"distance": "1000"})
        assert (reply.status_code, "took longer" in reply.json()["error"]) == (503, True)
