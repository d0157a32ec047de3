"""`des compare`, and what `des check` says first of a game that has changed."""

import csv
import json
import shutil
from fractions import Fraction

import pytest

import des
from des.analysis.odds.chance import Chance
from des.analysis.odds.sampling import trial_seed
from des.core import limits
from tests.analysis.odds_scenarios import CONFIGS, grab, shooting

RULES = ("--set", "rules.tumble_on=3", "--set", "rules.gradual_start=true")


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("border_run.toml", "hostile_grab.toml", "rescue_tow.toml", "raid_close_chase.toml"):
        shutil.copy(CONFIGS / name, tmp_path)
    return tmp_path


def test_before_and_after_are_the_odds_and_the_changed_come_first(cli, games):
    files = json.loads(cli("compare", ".", *RULES, "--json").stdout)["files"]
    names = ["hostile_grab.toml", "rescue_tow.toml", "border_run.toml", "raid_close_chase.toml"]
    assert [(each["file"], each["changed"]) for each in files] == list(zip(names, [1, 1, 0, 0], strict=True))
    for each in files[:3]:
        assert each["before"] == json.loads(cli("odds", each["file"], "--json").stdout)
        assert each["after"] == json.loads(cli("odds", each["file"], *RULES, "--json").stdout)
    assert files[0]["difference"]["caught"]["exact"] == str(Fraction(5, 9) - Fraction(17, 27))
    assert len(files[3]["left_out"]) == 2


def test_a_later_turn_is_news(cli, games):
    [row] = [line.split() for line in cli("compare", ".", *RULES).stdout.splitlines() if "rescue_tow" in line]
    assert row == ["rescue_tow.toml", "arrived", "100.00%", "100.00%", "0", "18", "19"]


def test_a_bad_file_does_not_stop_the_rest(cli, games):
    (games / "bad.toml").write_text("ship = 3\n", encoding="utf-8")
    done = cli("compare", ".", "missing.toml", *RULES, "--json")
    told = json.loads(done.stdout)
    assert (done.exit_code, len(told["files"])) == (2, 4)
    assert [each["file"] for each in told["errors"]] == ["bad.toml", "missing.toml"]
    assert "bad.toml:1: ship" in done.stderr


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ((), "--set: this flag is missing"),
        (("--set", "rules.tumbel_on=3"), 'Did you mean "tumble_on"'),
        (("--set", "rules.tumble_on=9"), "past the limit of 6"),
        ((*RULES, "--of", "winer"), "--of: the result has no"),
        ((*RULES, "--csv", "rescue_tow.toml"), "is not a CSV file of odds"),
    ],
)
def test_bad_input_is_told(cli, games, flags, told):
    done = cli("compare", ".", *flags)
    assert done.exit_code == 2
    assert told in done.stderr


def test_samples_are_paired(tmp_path):
    des.save(flight := grab(), tmp_path / "grab.toml")
    rule = {"rules.tumble_on": 2}
    [compared] = des.compare(tmp_path, rule, trials=200, seed=4).files
    sides = flight, des.edit(flight, rule)
    assert [compared.before, compared.after] == [des.odds(side, trials=200, seed=4) for side in sides]
    outcomes = [[des.run(side, seed=trial_seed(4, n)).outcome for side in sides] for n in range(200)]
    lost = outcomes.count(["caught", "escaped"])
    change = compared.difference["caught"]
    assert change == Chance.paired_change(0, lost, 200)
    assert change.low < 16 / 27 - 17 / 27 < change.high < 0
    alone = compared.before.outcomes["caught"]
    assert change.high - change.low < alone.high - alone.low


def test_the_interval_of_a_paired_change():
    """By hand: 10/102, give or take 1.96 times the root of (22/102 - 100/10404) / 102."""
    change = Chance.paired_change(15, 5, 100)
    assert (change.p, change.low, change.high) == pytest.approx((0.1, 0.00994, 0.18614), abs=1e-4)


def test_a_side_that_must_be_sampled_is_no_change_in_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXACT_LEAVES", 3)
    des.save(shooting([1] * 6, 1), tmp_path / "shot.toml")
    [compared] = des.compare(tmp_path, {"ship.Gun.weapon.beam.damage.0-9": [1, 2, 3, 4, 5, 6]}).files
    assert (compared.before.method, compared.after.method, compared.differs_from) == (
        "exact",
        "sampled",
        (1, 1),
    )
    assert [change.p for change in compared.difference.values()] == [0]


def test_a_game_that_goes_elsewhere_has_changed(cli):
    asked = ("compare", CONFIGS / "emergency_stop.toml", "--set")
    assert "it went differently, from 1.1." in cli(*asked, "ship.Liner.facing=D").stdout
    assert cli(*asked, "rules.tractor_range=5").stdout.startswith("0 of 1 scenario changed")


def test_a_battle_is_compared_by_its_winner(tmp_path):
    ships = [des.BattleShip(name="A", side="N", power=400), des.BattleShip(name="B", side="S", power=60)]
    des.save(des.Battle(ships=ships), tmp_path / "uneven.toml")
    rows = des.compare(tmp_path, {"ship.A.power": 60, "ship.B.power": 400}, trials=10, seed=1).rows()
    changes = [(row["of"], row["outcome"], row["difference"]) for row in rows]
    assert changes == [("winner", "N", -1), ("winner", "S", 1)]


@pytest.mark.slow
def test_the_csv_is_harmless_and_the_plot_names_each_file(cli, games):
    (games / "hostile_grab.toml").rename("=grab.toml")
    assert cli("compare", ".", *RULES, "--csv", "out.csv", "--plot", "out.svg").exit_code == 0
    first, *_ = csv.DictReader((games / "out.csv").read_text(encoding="utf-8").splitlines())
    assert (first["file"], float(first["difference"])) == ("'=grab.toml", pytest.approx(-2 / 27))
    assert "rescue_tow.toml: arrived" in (games / "out.svg").read_text(encoding="utf-8")


def test_check_leads_with_how_the_game_ends(cli, games):
    cli("check", "rescue_tow.toml", "--update")
    asked = ("check", "rescue_tow.toml", "border_run.toml", "--set", "rules.gradual_start=true")
    lines = cli(*asked).stdout.splitlines()
    assert lines[1].strip().startswith("The time has changed: it was arrived on turn 18, impulse")
    done = cli(*asked, "--json")
    told = json.loads(done.stdout)
    assert (done.exit_code, told["counts"]) == (1, {"passed": 1, "failed": 1, "error": 0, "skipped": 0})
    failed, passed = told["files"]
    assert (failed["ending"]["before"]["turn"], failed["ending"]["after"]["turn"], passed["ending"]) == (
        18,
        19,
        None,
    )
    assert failed["problems"] == [line.strip() for line in lines[1 : 1 + len(failed["problems"])]]
    assert "The outcome has changed" in cli("check", "rescue_tow.toml", "--set", "turns=5").stdout
