"""`des campaign`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import des
from des.battle.campaign import Campaign
from des.files import campaigns
from tests.battle.helpers import CONFIGS, battle, duel, order


def after_one(scenario):
    campaign = Campaign.begin(scenario, seed=1, battles=3)
    return campaign.after(des.run(campaign.next_battle()))


def test_the_holder_recovers_its_hulks_and_survivors_mend_half_their_damage():
    ships = [{"name": name, "side": name[0], "power": 100, "damage": 41} for name in ("A1", "A2", "B1", "B2")]
    ships[3] |= {"at": [0, 500], "speed_loss": 1}
    orders = [order("A1", strike=True), order("B1", strike=True), order("B2", withdraw=True)]
    sides = [{"name": side, "captain": "none", "at": [0, 0]} for side in "AB"]
    campaign = after_one(battle(side=sides, ship=ships, order=orders))
    second = campaign.next_battle()
    assert [(ship.name, ship.damage, ship.speed_loss) for ship in second.ships] == [
        ("A1", 20, 0),
        ("A2", 20, 0),
        ("B2", 20, 1),
    ]
    assert (campaign.fought[0].lost, campaign.fought[0].recovered, second.orders) == ((0, 1), 1, ())


def test_a_campaign_ends_when_a_side_has_no_ship_and_no_table():
    campaign = after_one(duel(order("Red", strike=True)))
    assert (campaign.is_over, campaign.winner) == (True, "Blues")


@pytest.mark.parametrize(("power", "draws"), [(89, True), (90, False)])
def test_a_side_draws_a_fleet_unless_its_survivors_match_its_table(power, draws):
    sides = {"fleets": ["GB"] * 6}, {}
    campaign = after_one(duel(order("GB", strike=True), red={"power": power}, sides=sides))
    assert bool(campaign.next_battle().sides[0].fleets) == draws


def test_fresh_fleets_never_take_a_campaign_past_the_limit_on_ships():
    sides = [{"name": side, "captain": "none", "fleets": [{"GB": 100}] * 6} for side in "AB"]
    campaign = after_one(battle(turns=1, side=sides, order=[order("GB", strike=True)]))
    assert campaign.next_battle().most_ships() == 199


def test_a_resumed_campaign_ends_as_an_unbroken_one(cli, tmp_path):
    whole, parts = tmp_path / "whole.json", tmp_path / "parts.json"
    unbroken = cli("campaign", "--seed", 5, "--battles", 4, "--save", whole)
    cli("campaign", "--seed", 5, "--battles", 2, "--save", parts)
    resumed = cli("campaign", "--resume", parts, "--battles", 4)
    assert (resumed.output, parts.read_text(encoding="utf-8")) == (
        unbroken.output,
        whole.read_text(encoding="utf-8"),
    )
    assert json.loads(whole.read_text(encoding="utf-8"))["format"] == 1
    assert len(json.loads(cli("campaign", "--resume", whole, "--json").stdout)["battles"]) == 4


@pytest.mark.slow
def test_an_interrupted_save_leaves_the_last_whole_state(cli, tmp_path, monkeypatch):
    path, replace, saves = tmp_path / "war.json", Path.replace, []

    def interrupt_the_third(draft, target):
        saves.append(target)
        if len(saves) == 3:
            raise KeyboardInterrupt
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", interrupt_the_third)
    assert cli("campaign", "--seed", 5, "--battles", 3, "--save", path).exit_code == 130
    assert (len(campaigns.resume(path).fought), list(tmp_path.iterdir())) == (1, [path])
    assert cli("campaign", "--resume", path).output == cli("campaign", "--seed", 5, "--battles", 3).output


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: "", "not a saved campaign"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2 is newer"),
        (lambda text: text.replace('"survivors"', '"others"'), "survivors: this key is missing"),
        (lambda text: text.replace('"turn": ', '"turn": -'), "is below 1"),
        (lambda text: text.replace('"winner": "', '"winner": "X'), "not one of the two sides"),
        (lambda text: text.replace('"design": "', '"design": "X'), "survivors cannot fight on"),
        (lambda text: text.replace('"won"', '"drawn"'), "a winner when it was won, and only then"),
    ],
)
def test_a_damaged_file_gets_a_clear_error_and_is_left_alone(cli, tmp_path, spoil, words):
    path = tmp_path / "war.json"
    cli("campaign", "--seed", 5, "--battles", 1, "--save", path)
    path.write_text(text := spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    done = cli("campaign", "--resume", path, "--battles", 2)
    assert (done.exit_code, path.read_text(encoding="utf-8")) == (2, text)
    assert words in done.stderr
    assert str(path) in done.stderr


def test_save_never_writes_over_a_file(cli, tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    assert (cli("campaign", "--save", path).exit_code, path.read_text(encoding="utf-8")) == (2, "mine")


def test_each_battle_can_leave_a_log(cli, tmp_path):
    done = cli("campaign", CONFIGS / "battle_standard.toml", "--battles", 2, "--logs", tmp_path, "--json")
    ends = [
        json.loads((tmp_path / f"battle_{n}.jsonl").read_text(encoding="utf-8").splitlines()[-1])
        for n in (1, 2)
    ]
    assert [end["winner"] for end in ends] == [
        fought["winner"] for fought in json.loads(done.stdout)["battles"]
    ]


def test_a_file_with_more_battles_fought_than_planned_is_damaged(cli, tmp_path):
    cli("campaign", "--seed", 5, "--battles", 2, "--save", path := tmp_path / "war.json")
    path.write_text(
        path.read_text(encoding="utf-8").replace('"battles": 2', '"battles": 1'), encoding="utf-8"
    )
    done = cli("campaign", "--resume", path)
    assert (done.exit_code, "battles: 2 have been fought" in done.stderr) == (2, True)


def test_a_saved_campaign_given_as_the_first_battle_points_to_resume(cli, tmp_path):
    cli("campaign", "--seed", 5, "--battles", 1, "--save", path := tmp_path / "war.json")
    done = cli("campaign", path)
    assert done.exit_code == 2
    assert done.stderr == f"{path}: this is a saved campaign, not a battle. Give it to --resume.\n"


def test_a_player_is_told_the_story_so_far(cli):
    told = cli("campaign", "--battles", 1, "--set", "side.Terran.captain=human", input="auto\n").stderr
    assert told.index("rolls") < told.index("Orders for")


def test_a_battle_that_its_player_quits_is_carried_on_from_there(cli, tmp_path):
    flags = "--seed", 5, "--battles", 1, "--set", "side.Terran.captain=human"
    first, second = "all hold\ngo\nall away\n", "undo\nall withdraw\nauto\n"
    whole = cli("campaign", *flags, "--json", input=first + second).stdout
    cli("campaign", *flags, "--save", path := tmp_path / "war.json", input=f"{first}quit\n")
    assert not campaigns.resume(path).fought
    assert cli("campaign", "--resume", path, "--json", input=second).stdout == whole
    assert whole != cli("campaign", *flags, "--json", input="").stdout
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
def test_a_second_campaign_on_one_file_is_refused_until_the_first_is_killed(cli, tmp_path):
    path = tmp_path / "war.json"
    human = ("--set", "side.Terran.captain=human")
    cli("campaign", "--seed", 5, "--battles", 1, *human, "--save", path, input="auto\n")
    command = [sys.executable, "-u", "-m", "des", "campaign", "--resume", path, "--battles", "6"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=CONFIGS.parent, **pipes) as first:
        try:
            # It tells of the first battle, and then waits for its player's orders.
            assert first.stdout.readline().startswith(b"Battle 1")
            saved = path.read_text(encoding="utf-8")
            for flag in ("--resume", "--save"):
                second = cli("campaign", flag, path, "--battles", 2)
                assert (second.exit_code, path.read_text(encoding="utf-8")) == (2, saved)
                assert second.stderr.startswith(f"{path}: another `des` is using it.")
        finally:
            first.kill()
    assert ".lock" not in cli("check", tmp_path).output
    assert cli("campaign", "--resume", path, "--battles", 2, input="auto\n").exit_code == 0
    assert (len(campaigns.resume(path).fought), list(tmp_path.iterdir())) == (2, [path])


@pytest.mark.parametrize("flag", ["--resume", "--save"])
def test_a_missing_folder_is_not_made(cli, tmp_path, flag):
    assert (cli("campaign", flag, tmp_path / "no" / "war.json").exit_code, list(tmp_path.iterdir())) == (
        2,
        [],
    )
