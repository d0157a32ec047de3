"""The routes that a page or a bot uses."""

import json

import pytest

import des
from des.core import limits
from des.table.opening import TableDice
from tests.server.served import PATROL, Seat, in_process, news_of, write


def test_orders_are_sealed_and_play_goes_on_when_every_side_is_ready(seats, tmp_path):
    master, patrol, smugglers = seats
    start = patrol.view
    assert (start["now"], start["over"], start["ships"]["Hare"]["at"]) == ("1.0", False, [0, -68])
    smugglers.do("Hare steer left at 1.9")
    assert patrol.view == start
    order = {"ship": "Hare", "turn": 1, "impulse": 9, "steer": "left"}
    assert smugglers.view["orders"] == master.view["orders"] == [order]

    assert patrol.do("go 1.20") == ["Ready. Waiting for Smugglers."]
    assert (patrol.view["now"], patrol.view["revision"]) == ("1.0", start["revision"])
    smugglers.do("go 1.12")
    view = patrol.view
    assert (view["now"], view["ships"]["Hare"]["facing"]) == ("1.12", "F")
    assert view["waiting_for"] == ["Patrol", "Smugglers"]
    assert des.Game(des.load(tmp_path / "game.saved.toml")).result().to_dict()["ships"] == view["ships"]


def test_one_person_can_play_against_a_pilot(tmp_path):
    hound, hare = PATROL["ship"]
    with in_process(write(tmp_path, PATROL | {"ship": [hound, hare | {"pilot": "flee"}]})) as seats:
        seats["Patrol"].do("turn")
        assert seats["Patrol"].view["now"] == "1.32"


def test_play_stops_for_a_side_that_takes_its_ship_back_from_a_pilot(tmp_path):
    ships = [ship | {"pilot": pilot} for ship, pilot in zip(PATROL["ship"], ("pursue", "flee"), strict=True)]
    with in_process(write(tmp_path, PATROL | {"ship": ships})) as seats:
        seats["Smugglers"].do("Hare pilot none at 1.5")
        seats["Patrol"].do("Hound pilot none", "turn")
        view = seats["Patrol"].view
        assert (view["now"], view["waiting_for"]) == ("1.5", ["Patrol", "Smugglers"])


@pytest.mark.parametrize(
    "line",
    [
        *("Hare steer left", "cancel Hare", "advise Hare", "undo", "redo", "auto"),
        *("Hound damage 1", "Hound set facing D", "Hound roll"),
    ],
)
def test_a_side_may_not_do_what_is_not_its_own(seats, line):
    master, patrol, _ = seats
    before = master.view
    assert patrol.send(line).status_code == 403
    assert master.view == before


def test_what_makes_no_sense_is_refused_with_its_reason(seats):
    _, patrol, _ = seats
    bodies = {
        b"{": "JSON object",
        b"[" * 50_000: "JSON object",
        b"\xff\xfe\xfd": "JSON object",
        b'{"line": 3}': "line: this must be text",
        b'{"line": "step", "revision": true}': "revision: this must be a whole number",
        b'{"line": "step", "revison": 0}': 'Did you mean "revision"?',
        b'{"line": "Hound stear left"}': 'Did you mean "steer"?',
        b'{"line": "\\ud800 \\u0000"}': "is not an order",
        b'{"line": "quit"}': "close the page",
    }
    for body, reason in bodies.items():
        reply = patrol.client.post(f"{patrol.link}/command", content=body)
        assert (reply.status_code, reason in reply.json()["error"]) == (400, True), reply.text
    assert patrol.send("#" * limits.BODY_BYTES).status_code == 413
    in_pieces = iter([b" " * limits.BODY_BYTES, b"{}"])
    assert patrol.client.post(f"{patrol.link}/command", content=in_pieces).status_code == 413
    for link in (patrol.link[:-1], f"{patrol.link}/", f"{patrol.link}/games", patrol.link.rpartition("/")[0]):
        assert Seat(patrol.client, link).get().status_code == 404


def test_a_stale_command_is_refused_and_a_repeated_one_is_done_once(seats):
    master, patrol, _ = seats
    revisions = [master.view["revision"]]
    for _ in range(2):
        assert master.send("step", revision=revisions[0], id="tap").status_code == 200
    assert master.view["now"] == "1.1"
    assert patrol.send("Hound steer left", revision=revisions[0]).status_code == 409
    assert patrol.send("Hound steer left", id="tap").status_code == 200
    assert len(patrol.view["orders"]) == 1
    for line in ("step", "undo", "redo"):
        revisions.append(master.view["revision"])
        master.do(line)
    assert len({*revisions, master.view["revision"]}) == 5


def test_the_tables_dice_are_typed_and_each_seat_is_told_of_an_undo(tmp_path):
    with in_process(write(tmp_path, PATROL), TableDice(asks=True)) as seats:
        master, patrol, _ = seats.values()
        master.do("Hound tractor Hare at 1.23", "turn")
        assert (patrol.view["now"], patrol.view["die"]["high"]) == ("1.22", 6)
        assert master.send("7").status_code == 400
        master.do("1", "undo")
        assert patrol.view["notice"] == "The game master took back the last die."
        master.do("1", "1")
        assert (patrol.view["now"], patrol.view["die"], patrol.view["notice"]) == ("1.32", None, "")


def test_a_command_that_cannot_be_saved_is_not_done(seats, tmp_path):
    master, *_ = seats
    with (tmp_path / "game.saved.toml").open("a") as file:
        file.write("# An edit.\n")
    assert "changed by another program" in master.send("step").json()["error"]
    assert master.view["now"] == "1.0"


def test_a_feed_sends_only_the_part_of_the_record_that_has_changed(seats):
    master, patrol, _ = seats
    master.do("; ".join(["Hound repair"] * 200), "go 2.1")
    with patrol.feed() as feed:
        whole = news_of(feed, "2.1")
        master.do("step")
        news = news_of(feed, "2.2")
    with patrol.feed() as feed:
        assert whole["changed"] | news["changed"] == news_of(feed, "2.2")["changed"]
    assert len(json.dumps(news["changed"])) < len(json.dumps(whole["changed"])) / 2
