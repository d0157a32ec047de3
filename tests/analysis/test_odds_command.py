import json
from fractions import Fraction

import pytest

import des
from des.analysis.odds.chance import Chance
from des.core import limits
from des.files.save import save
from des.reports.odds import chance_text, odds_report
from tests.analysis.odds_scenarios import BATTLE, first_hit_stops, grab, shooting, slow_start


@pytest.fixture
def file(tmp_path):
    save(grab(), tmp_path / "grab.toml")
    return tmp_path / "grab.toml"


def test_exact_odds_as_text(cli, file):
    assert cli("odds", file).output.splitlines() == [
        "outcome  Chance  Exactly",
        "caught   62.96%    17/27",
        "escaped  37.04%    10/27",
        "",
        "If caught: on turn 1.",
        "",
        "The chance of a catch is for the ships as they were flown. Other orders might better it.",
        "Exact: the dice can fall 9 ways.",
    ]


def test_json_is_what_python_gives(cli, file):
    run = cli("odds", file, "--trials", 40, "--seed", 2, "--set", "ship.Hare.willing=true", "--json")
    assert json.loads(run.stdout) == des.odds(grab(held={"willing": True}), trials=40, seed=2).to_dict()
    assert run.stderr == ""


def test_a_number_has_a_mean(cli, file):
    assert "Mean 0.33." in cli("odds", file, "--of", "ships.Hare.breakdowns").output


def test_sampling_says_so_and_why(cli, file, monkeypatch):
    assert "Sampled from 10 trials.\n--seed 4 " in cli("odds", file, "--trials", 10, "--seed", 4).output
    monkeypatch.setattr(limits, "EXACT_LEAVES", 8)
    assert (
        "Sampled from 1,000 trials, because the dice can fall more than 8 ways." in cli("odds", file).output
    )


def test_many_turns_are_told_in_spans():
    odds = des.odds(first_hit_stops(31))
    rows = [line.split() for line in odds_report(odds)]
    assert ["2-3", "30.56%", "30.56%"] in rows
    assert ["30-31", "0.19%", "99.58%"] in rows


def test_the_least_likely_of_many_values_are_left_out_and_counted():
    lines = list(odds_report(des.odds(shooting([1, 2, 3, 4, 5, 6], 3), of="rolls")))
    assert "Left out: 156 values, 72.22% in all. --json gives every one." in lines


def test_a_near_thing_never_reads_as_certain():
    tiny = Fraction(1, 10**400)
    chances = [chance_text(Chance.known(chance)) for chance in (tiny, 1 - tiny, Fraction(1))]
    assert chances == ["<0.01%", ">99.99%", "100.00%"]


def test_every_bad_flag_is_told_at_once(cli, file):
    run = cli("odds", file, "--trials", "1e9", "--jobs", "0", "--seed", "x", "--set", "turns=0")
    assert run.exit_code == 2
    assert [line.split()[0] for line in run.stderr.splitlines()] == [
        "--trials:",
        "--seed:",
        "--jobs:",
        "--set",
    ]


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--exact"], "200,000 branches"),
        (["--exact", "--trials", "5"], "Leave out --exact or --trials"),
        (["--of", "winer"], 'Did you mean "winner"'),
        (["--plot", "odds.docx"], "odds.docx"),
        (["--jobs", "2", "--cluster", "127.0.0.1:1"], "Leave out --jobs or --cluster"),
    ],
)
def test_refusals(cli, flags, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli("odds", BATTLE, *flags)
    assert (run.exit_code, run.stdout) == (2, "")
    assert told in run.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_plot(cli, file, tmp_path):
    assert cli("odds", file, "--plot", tmp_path / "odds.svg").exit_code == 0
    assert "<svg" in (tmp_path / "odds.svg").read_text(encoding="utf-8")
    assert "<svg" in des.odds(grab())._repr_svg_()


@pytest.mark.parametrize("method", [(), ("--trials", 3)])
@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ([], "is only how the ships were flown, by pilots and orders: a catch is not ruled out."),
        (["ship.H.pilot=pursue", "ship.T.pilot=evade", "ship.T.at=[0,-9]", "turns=1"], "not ruled out"),
        (["arrive={ship='T',at=[0,-6000],within=9}"], "a catch is not ruled out."),
        # Flat out it would be 76 hexes short after turn 11, and gain 187 in turn 12.
        (["turns=3"], "No play could catch before turn 12, impulse 13"),
        (["ship.H.max_warp=5"], "No play could catch."),
    ],
)
def test_an_escape_says_what_it_rests_on(cli, tmp_path, method, edits, told):
    save(slow_start(), file := tmp_path / "chase.toml")
    output = cli("odds", file, *method, *(f"--set={edit}" for edit in edits)).stdout
    [line] = [line for line in output.splitlines() if "catch" in line]
    assert told in line


def test_only_dice_that_were_used_are_noted(cli, file):
    told = cli("odds", file, "--set", "dice=[1,1]").stdout.splitlines()
    assert told[-2:] == [
        "These are the odds after the scenario's own 2 dice.",
        "Exact: no further die can change it.",
    ]
    assert "own" not in cli("odds", file, "--set", "dice=[1]", "--set", "order=[]").stdout.split()


@pytest.mark.parametrize("command", [["odds"], ["sweep", "--vary", "turns=1,2"]])
def test_two_paths_are_refused(cli, file, command):
    done = cli(*command, file, "--of", "turn", "--of", "outcome")
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith('--of: "outcome" is a second path')


def test_any_other_flag_given_twice_takes_the_last_and_says_so(cli, file):
    done = cli("odds", file, "--trials", 5, "--set", "turns=1", "--set", "seed=1", "--trials=7", "--json")
    assert json.loads(done.stdout)["trials"] == 7
    assert done.stderr == "--trials: given 2 times, and only the last is used.\n"
