"""Whole games played on the page, in a real browser."""

import re

import pytest

import des
from des.table.opening import TableDice
from tests.server.served import PATROL, in_process, running, write

pytestmark = pytest.mark.slow

HOUND, HARE = PATROL["ship"]
# Home is off to the left, so the tow has to turn.
TOW_HOME = PATROL | {"arrive": {"ship": "Hare", "at": [-120, -260], "within": 60, "after_catch": True}}
SKIRMISH = {
    "kind": "battle",
    "seed": 1,
    "ship": [
        {"name": "Pike", "side": "Reds", "at": [0, 0], "power": 200, "max_offence": 12, "max_defence": 8},
        {"name": "Perch", "side": "Blues", "at": [0, 25], "power": 90, "max_offence": 6, "max_defence": 4},
    ],
}
RAID = {
    "kind": "raid",
    "seed": 1,
    "turns": 2,
    "ship": [
        {"name": "Kestrel", "side": "Federation", "value": 80, "superstructure": 16},
        {"name": "Talon", "side": "Klingon", "group": "cruiser", "value": 110, "superstructure": 20},
        {"name": "Lurker", "side": "Klingon", "group": "cruiser", "value": 90, "superstructure": 9},
    ],
}


def all_push(label, *players):
    """Every side says that it is ready, and then sees play move."""
    before = players[0].tab.text_content("h1")
    for player in players:
        player.push(label)
    for player in players:
        player.tab.wait_for_function("was => document.querySelector('h1').textContent !== was", arg=before)


def play_to_the_end(master, *players):
    while not master.view["ended"]:
        all_push("End of turn", *players)


def saved_result(folder, master):
    """The saved file, played again, is the game that the table showed."""
    result, view = des.run(des.load(folder / "game.saved.toml")), master.view
    assert (result.to_dict()["ships"], result.verdict) == (view["ships"], view["verdict"])
    return result


def test_a_chase_a_grab_and_a_tow_home_from_a_phone_and_a_laptop(sit, tmp_path):
    with in_process(write(tmp_path, TOW_HOME)) as seats:
        hound, hare = sit(seats["Patrol"], phone=True), sit(seats["Smugglers"])
        assert hound.tab.evaluate("isSecureContext") is False
        hound.sees("#approach", "1 hex at 1.24")
        hound.sees("[aria-label=Tractor]", "62.96%")
        hound.push("Match Hare", "Tractor Hare when in range")
        hare.push("Warp 4")
        hare.sees("#orders", "Hare speed 64")
        assert "Hare speed" not in hound.tab.content()
        assert "Hound tractor" not in hare.tab.inner_text("body")
        hare.touch(hare.tab.get_by_label("Cancel Hare speed"))
        hare.lacks("#orders")

        all_push("End of turn", hound, hare)
        all_push("End of turn", hound, hare)
        for player in (hound, hare):
            player.sees("#roster", "holds Hare")

        hound.push("Warp 5")
        hound.touch_map("[data-moment='3.20']")
        hound.sees("#moment-name", "3.20")
        hound.touch_map(".knob [data-line*=left]")
        hound.sees("#orders", "Hound steer left at 3.20")
        play_to_the_end(seats[None], hound, hare)

        result = saved_result(tmp_path, seats[None])
        assert (result.outcome, result.ships["Hound"].facing) == ("arrived", "F")
        for player in (hound, hare):
            player.sees("#winner", "Winner: Patrol")
            player.sees("#verdict", result.verdict)
        hare.scrub(32)
        assert hare.now == "Turn 1, impulse 32"
        with hound.tab.expect_download() as download:
            hound.push("Download the replay")
        assert result.verdict in download.value.path().read_text(encoding="utf-8")


def test_a_plan_is_drawn_on_the_map_and_one_tap_flies_it_against_a_pilot(sit, tmp_path):
    with in_process(write(tmp_path, TOW_HOME | {"ship": [HOUND, HARE | {"pilot": "flee"}]})) as seats:
        hound = sit(seats["Patrol"], phone=True)
        hound.push("Advice")
        hound.sees("#advice", "Take plan 1")
        assert "Plan 1" in hound.texts("#map text")
        [promised] = re.findall(r"it arrives every time, at ([\d.]+\d)", hound.texts("#advice .aside")[0])
        hound.push("Take plan 1")
        hound.lacks("#advice")
        play_to_the_end(seats[None], hound)
        assert (saved_result(tmp_path, seats[None]).outcome, seats[None].view["now"]) == ("arrived", promised)


def test_the_game_master_types_dice_undoes_and_corrects_and_a_seat_is_told(sit, tmp_path):
    with in_process(write(tmp_path, PATROL), TableDice(asks=True)) as seats:
        master, hound = sit(seats[None]), sit(seats["Patrol"], phone=True)
        hound.lacks("[data-line=undo]")
        hound.push("Tractor Hare when in range")
        master.push("End of turn")
        hound.sees("#die", "Hound, for the contact")
        master.touch(master.tab.locator("#die").get_by_text("2", exact=True))
        hound.sees("#die", "Hare, for the contact")
        master.push("Undo")
        hound.sees("#notice", "took back the last die")
        master.push("Redo")
        hound.sees("#notice", "put back")
        master.type("1")
        hound.sees("#roster", "holds Hare")

        master.push("Correct the ship")
        master.tab.get_by_label("New facing").select_option("C")
        master.push("Set its facing", "One impulse")
        hound.sees("#roster", "facing C")
        hound.sees("#log", "game master")


def test_a_battle_is_played_to_its_end(sit, tmp_path):
    with in_process(write(tmp_path, SKIRMISH)) as seats:
        reds, blues = sit(seats["Reds"], phone=True), sit(seats["Blues"])
        reds.touch(reds.tab.get_by_label("Speed: less"))
        split = reds.tab.text_content(".split output").lower()
        reds.touch_map("[data-ship='1']")
        reds.sees("#fleet [aria-pressed=true]", "Pike")
        reds.push("Allocate", "Close on it", "Fire")
        blues.touch_map("#map")
        blues.push("Move there", "Hold fire")
        assert [len(seats[side].view["orders"]) for side in ("Reds", "Blues")] == [3, 2]
        all_push("End of turn", reds, blues)
        blues.sees("#roster", split)
        blues.push("Withdraw or surrender", "Surrender")
        play_to_the_end(seats[None], reds, blues)
        reds.sees("#winner", "Winner: Reds")
        blues.sees("#verdict", saved_result(tmp_path, seats[None]).verdict)


def test_a_raid_is_played_to_its_end_and_a_seat_sees_only_what_it_has_found(sit, tmp_path):
    with in_process(write(tmp_path, RAID)) as seats:
        master, raiders, guards = (
            sit(seats[None]),
            sit(seats["Federation"]),
            sit(seats["Klingon"], phone=True),
        )
        raiders.tab.get_by_label("Ship to lock on to").fill("Talon")
        assert "Talon" not in raiders.tab.content()
        raiders.push("Lock on")
        all_push("End of turn", raiders, guards)
        raiders.sees("#log", "Talon")
        master.push("Lurker", "Harm to it", "Take damage")
        play_to_the_end(seats[None], raiders, guards)
        assert "Lurker" not in raiders.tab.content()
        guards.sees("#log", "Lurker")
        master.sees("#verdict", saved_result(tmp_path, seats[None]).verdict)


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_the_start_page_answers_a_chase_and_it_is_played_out_against_a_pilot(sit, tmp_path, phone):
    with in_process(tmp_path) as seats:
        player = sit(seats[None], phone=phone)
        player.tab.fill("[name=gap]", "far")
        player.push("Work out the chase")
        player.sees("[data-question=chase] .fault", "Hexes between them")
        player.tab.fill("[name=gap]", "60")
        player.push("Work out the chase")
        player.sees("#answer h1", "Caught: Chaser catches Target on turn 8, impulse 13")
        assert len(player.texts("#map [data-ship]")) == 2
        player.push("Play it out", "Take the helm", "Warp 5", "End of turn")
        player.sees("h1", "Turn 1, impulse 32")
        player.tab.go_back()
        player.push("chase.saved.toml")
        player.sees("h1", "Turn 1, impulse 32")


def test_the_start_page_answers_a_tow_and_opens_an_example(sit, tmp_path):
    with in_process(tmp_path) as seats:
        player = sit(seats[None])
        player.push("Work out the tow")
        player.sees("#report", "both roll")
        player.sees("#answer h1", player.now.lower())
        player.tab.check("[name=willing]")
        player.tab.fill("[name=tug_warp]", "4")
        player.push("Work out the tow")
        player.sees("#report", "With no rolls, it gets there every time.")
        turn = player.now
        player.push("Play it out")
        player.type("auto")
        player.sees("#verdict", turn.lower())
        player.tab.go_back()
        player.push("Cover the convoy")
        player.sees(".title", "Cover the convoy")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["battle_convoy.saved.toml", "tow.saved.toml"]


def test_a_page_says_that_it_is_stale_and_recovers_after_a_restart_with_no_reload(sit, tmp_path):
    with running(tmp_path, write(tmp_path, PATROL)) as server:
        hound = sit(server.sides["Patrol"], phone=True, host="127.0.0.1")
        hound.push("Turn left")
        hound.tab.fill("#line", "half typed")
        server.kill()
        hound.sees("#stale", "No connection")
        hound.button("One impulse").tap()
        hound.sees("#reply", "Still trying")
    with running(tmp_path, "game.saved.toml", port=server.port) as again:
        hound.lacks("#stale")
        hound.sees("#status", "Waiting for Smugglers")
        again.sides["Smugglers"].do("turn")
        hound.sees("#roster", "facing F")
        assert (again.master.view["now"], hound.tab.input_value("#line")) == ("1.1", "half typed")


def test_a_double_tap_acts_once_and_an_update_keeps_a_draft_and_a_refusal(sit, tmp_path):
    with in_process(write(tmp_path, PATROL)) as seats:
        master = sit(seats[None])
        master.sees("#approach", "Closest")
        master.button("One impulse").dblclick()
        master.settle()
        assert seats[None].view["now"] == "1.1"
        master.type("Hound stear left")
        master.tab.get_by_label("Speed", exact=True).fill("77")
        seats[None].do("turn")
        master.sees("#moment-name", "2.1")
        master.sees("#reply", 'Did you mean "steer"?')
        assert master.tab.input_value("#line") == "Hound stear left"
        assert master.tab.evaluate("document.activeElement.value") == "77"


def test_names_stay_text(sit, tmp_path):
    name, side = "<img src=x onerror=alert(1)>", "</script><i>$seat"
    keys = {"title": "<i>A title</i>", "ship": [HOUND | {"name": name, "side": side}, HARE]}
    with in_process(write(tmp_path, keys)) as seats:
        player = sit(seats[side])
        player.push("Turn left")
        for place, text in {"#orders": name, "#roster": name, ".who": side, ".title": keys["title"]}.items():
            player.sees(place, text)
        player.push("Seats")
        player.sees("#seat-names", side)
        assert player.texts("i, img[src=x]") == []
