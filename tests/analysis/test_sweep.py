import csv
import json
from decimal import Decimal
from fractions import Fraction

import pytest

import des
from des.analysis.odds import tally
from des.analysis.questions.grid import parse_variation
from des.files.save import save
from tests.analysis.odds_scenarios import BATTLE, grab, slow_start

CHASE = ("--chaser-warp", 8, "--target-warp", 6, "--gap", 60)


@pytest.fixture
def file(tmp_path):
    save(grab(), tmp_path / "grab.toml")
    return tmp_path / "grab.toml"


@pytest.fixture
def cells(cli):
    def run(*args):
        done = cli("sweep", *args, "--json")
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)["cells"]

    return run


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("5..9", [5, 6, 7, 8, 9]),
        ("5..5", [5]),
        ("-1..1", [-1, 0, 1]),
        ("0..25:10", [0, 10, 20]),
        ("0..20..10", [0, 10, 20]),
        ("0 .. 20 by 10", [0, 10, 20]),
        ("9..7:-1", [9, 8, 7]),
        ("0.1..0.3:0.1", [Decimal("0.1"), Decimal("0.2"), Decimal("0.3")]),
        ("9.5..10:0.5", [Decimal("9.5"), 10]),
        ("1..3, 10,2", [1, 2, 3, 10]),
        ("TRUE,false,1", [True, False, 1]),
        ("5-6,none,2/3", ["5-6", "none", "2/3"]),
        ("[0,-4],[0, -9]", [[0, -4], [0, -9]]),
        ("\"a,b\",D'Arc,K'T", ["a,b", "D'Arc", "K'T"]),
    ],
)
def test_values(text, values):
    parsed = parse_variation(f"a={text}").values
    assert [(value, type(value)) for value in parsed] == [(value, type(value)) for value in values]


@pytest.mark.parametrize(
    ("varied", "told"),
    [
        ([], "--vary: this flag is missing"),
        (["turns"], "not PATH=VALUES"),
        (["turns="], "a value is missing"),
        (["turns=1,,2"], "a value is missing"),
        (["turns=9..5"], "never gets to its end"),
        (["turns=5..9:0"], "never gets to its end"),
        (["turns=5..x"], "is not a range"),
        (["turns=1..999999999999999"], "999,999,999,999,999 cells is past the limit of 10,000"),
        (["turns=1.." + "9" * 5000], "is not a range"),
        (["turns=1..101", "seed=1..100"], "10,100 cells is past the limit of 10,000"),
        (["ship.Hare.speed=1", "Ships.hare.SPEED=2"], "varied twice"),
        (["ship.Hair.speed=1"], 'Did you mean "Hare"'),
        (["ship.Hare.sped=1"], 'Did you mean "speed"'),
        (["ship.Hare.max_warp=1e999999999"], "limit"),
        (
            ["turns=1,2", "ship.Hound.max_warp=9,3"],
            "The cell turns=1, ship.Hound.max_warp=3 cannot be played.",
        ),
        (["ship.Hound.max_warp=9,3"], "speed 216 is above the ship's rated maximum"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_grid_is_refused_before_any_cell_is_played(cli, file, varied, told, monkeypatch):
    monkeypatch.setattr(tally.Question, "engine", lambda *args: pytest.fail("a cell was played"))
    out = file.with_name("out.csv")
    run = cli("sweep", file, *(f"--vary={text}" for text in varied), "--csv", out)
    assert (run.exit_code, run.stdout, out.exists()) == (2, "", False)
    assert told in run.stderr


@pytest.mark.parametrize("target", ["grab.toml", "nowhere/out.csv", "."])
def test_a_bad_place_for_the_csv_is_refused_before_any_cell_is_played(cli, file, target, monkeypatch):
    monkeypatch.setattr(tally.Question, "engine", lambda *args: pytest.fail("a cell was played"))
    assert cli("sweep", file, "--vary", "turns=1,2", "--csv", file.parent / target).exit_code == 2


def test_each_cell_has_the_odds_of_its_own_scenario(cells, file):
    grid = cells(file, "--vary", "ship.Hound.breakdown=4..6", "--vary", "rules.tumble_on=1,3")
    assert [tuple(cell["values"].values()) for cell in grid] == [(r, t) for r in (4, 5, 6) for t in (1, 3)]
    for cell in grid:
        rating, tumble_on = cell["values"].values()
        caught = Fraction(rating - 1, 6) * (1 - Fraction(2, 6) * Fraction(tumble_on, 6))
        assert cell["outcomes"]["caught"]["exact"] == str(caught)


def test_a_sampled_cell_is_what_des_odds_gives_with_the_seed_that_it_reports(cells, file):
    [_, cell] = cells(file, "--vary", "ship.Hare.willing=false,true", "--trials", 30, "--of", "rolls")
    alone = des.odds(grab(held={"willing": True}), of="rolls", trials=30, seed=cell["seed"])
    assert cell["outcomes"] == alone.to_dict()["outcomes"]


def test_a_battle_can_be_swept(cells):
    grid = cells(BATTLE, "--vary", "turns=9,30", "--of", "winner", "--trials", 3)
    assert [(cell["method"], cell["trials"]) for cell in grid] == [("sampled", 3)] * 2


def test_a_path_may_be_lacking_in_some_cells_but_not_in_all(cli, cells):
    hopeless, hopeful = cells(*CHASE, "--vary", "chaser-warp=5,8", "--of", "chase.earliest.turn")
    assert list(hopeless["outcomes"]) == ["null"] != list(hopeful["outcomes"])
    run = cli("sweep", *CHASE, "--vary", "gap=5,8", "--of", "ships.Chasr.speed")
    assert run.exit_code == 2
    assert 'Did you mean "Chaser"' in run.stderr


def test_trouble_in_play_names_its_cell(cli):
    run = cli("sweep", BATTLE, "--vary", "turns=1", "--of", "nothing")
    assert run.stderr.startswith("In the cell turns=1: --of:")


def test_each_cell_of_a_chase_is_what_des_chase_gives(cli, cells):
    grid = cells("--target-warp", 6, "--vary", "chaser-warp=6,6.1,8", "--vary", "gap=20,2000")
    for cell in grid:
        flags = [word for flag, value in cell["values"].items() for word in (f"--{flag}", value)]
        chase = json.loads(cli("chase", "--target-warp", 6, *flags, "--json").stdout)
        assert cell["soonest"] == {chase["outcome"]: {"turn": chase["turn"], "impulse": chase["impulse"]}}
        assert cell["never"] == chase["chase"]["never"]
    assert max(cell["soonest"].get("caught", {"turn": 0})["turn"] for cell in grid) > 100


def test_a_chase_s_flags_and_paths_mean_the_same(cells):
    asked = ("--chaser-warp", 9, "--gap", 60, "--head-start", 9, "--of", "chase")
    by_flag, by_path = (cells(*asked, "--vary", f"{p}=5,9") for p in ("target_warp", "ships.Target.max_warp"))
    assert [cell["outcomes"] for cell in by_flag] == [cell["outcomes"] for cell in by_path]


def test_a_house_switch_in_a_chase(cli, cells):
    for cell in cells(*CHASE, "--vary", "rules.gradual_start=true,false"):
        edit = f"rules.gradual_start={cell['values']['rules.gradual_start']}"
        chase = json.loads(cli("chase", *CHASE, "--set", edit, "--json").stdout)
        assert cell["soonest"]["caught"] == {"turn": chase["turn"], "impulse": chase["impulse"]}


def test_never_is_said_only_where_it_is_proved(cli):
    output = cli("sweep", *CHASE, "--vary", "chaser-warp=6,8", "--vary", "turns=3,30").output
    assert output.splitlines()[:4] == [
        "When the catch comes",
        "chaser-warp \\ turns  3         30",
        "                  6  never     never",
        "                  8  not by 3  8.13",
    ]
    assert "8.13 is a catch on turn 8, impulse 13." in output


def test_grids_and_lists_of_chances(cli, file):
    two = ("--vary", "ship.Hound.breakdown=5,none", "--vary", "ship.Hare.willing=true,false")
    assert "67% from 1.01  63% from 1.01" in cli("sweep", file, *two).output
    assert "0  mean 0.33" in cli("sweep", file, *two, "--of", "ships.Hare.breakdowns").output
    assert "~100% from 1.01" in cli("sweep", file, *two, "--trials", 5).output
    assert "caught: 62.96%, escaped: 37.04%" in cli("sweep", file, *two[:2]).output


def test_flags_that_do_not_fit(cli, file):
    assert 'Did you mean "chaser-warp"' in cli("sweep", *CHASE, "--vary", "chaser-wrap=5").stderr
    assert "--gap: this flag is missing" in cli("sweep", *CHASE[:4], "--vary", "within=1").stderr
    assert "for a chase with no file" in cli("sweep", file, "--gap", 5, "--vary", "turns=1").stderr


def test_the_csv_is_tidy(cli, file):
    out = file.with_name("out.csv")
    cli("sweep", file, "--vary", "ship.Hare.willing=true,false", "--csv", out)
    columns = ("ship.Hare.willing", "outcome", "numerator", "denominator", "format")
    assert [tuple(row[column] for column in columns) for row in rows_of(out)] == [
        ("true", "caught", "2", "3", "1"),
        ("true", "escaped", "1", "3", "1"),
        ("false", "caught", "17", "27", "1"),
        ("false", "escaped", "10", "27", "1"),
    ]


def test_no_name_in_the_csv_is_a_formula(cli, tmp_path):
    ships = [des.Ship(name=name, allocated_speed=5) for name in ("=cmd()", "Ærø")]
    save(des.Flight(turns=1, ships=ships, links=[des.Link(holder="=cmd()", held="Ærø")]), tmp_path / "a.toml")
    varied = ("--vary", "title=@a,+b,-c,Ærø", "--vary", "ship.1.at.1=-1")
    run = cli(
        "sweep",
        tmp_path / "a.toml",
        "--set",
        "ship.1.at=[0,1]",
        *varied,
        "--of",
        "links.0.0",
        "--csv",
        tmp_path / "a.csv",
    )
    assert run.exit_code == 0, run.output
    rows = rows_of(tmp_path / "a.csv")
    assert [row["title"] for row in rows] == ["'@a", "'+b", "'-c", "Ærø"]
    assert {(row["value"], row["ship.1.at.1"]) for row in rows} == {("'=cmd()", "-1")}


def test_a_plot(cli, tmp_path):
    run = cli("sweep", *CHASE, "--vary", "gap=20,60", "--plot", tmp_path / "sweep.svg")
    assert run.exit_code == 0
    assert "<svg" in (tmp_path / "sweep.svg").read_text(encoding="utf-8")


def test_an_escape_that_is_only_how_the_ships_flew_is_told_from_a_proof(cli, tmp_path):
    save(slow_start(), file := tmp_path / "chase.toml")
    grid = cli("sweep", file, "--vary", "ship.H.max_warp=5,9", "--vary", "turns=3,30").stdout
    assert grid.splitlines()[2:4] == [
        "                      5  never     never",
        "                      9  not by 3  not by 30 (as flown)",
    ]
    assert "not by 3 is a proof that no play could catch by that turn." in grid
    rows = cli("sweep", file, "--vary", "turns=3,30").stdout
    assert "3  not caught within 3 turns: no play could catch before turn 12," in rows
    assert "30  not caught within 30 turns (as flown)" in rows
    for told in (grid, rows):
        assert "is only how the ships were flown" in told
    assert "flown" not in cli("sweep", file, "--vary", "turns=3,4").stdout


def test_it_says_which_cells_the_files_own_dice_decided(cli, file):
    dice = ("--set", "dice=[1,1]")
    every = cli("sweep", file, *dice, "--vary", "turns=1,2").stdout
    assert "These are the odds after the scenario's own 2 dice." in every
    # At a matched speed nobody rolls.
    some = cli(
        "sweep", file, *dice, "--set", "ship.Hare.at=[0,0]", "--vary", "ship.Hare.speed=190,150"
    ).stdout
    assert [row.endswith("*") for row in some.splitlines()[1:3]] == [False, True]
    assert "Cells with * are the odds after the scenario's own dice." in some
    assert "dice" not in cli("sweep", file, "--vary", "turns=1,2").stdout


def test_a_seed_cannot_be_both_fixed_and_varied(cli, cells, file):
    done = cli("sweep", file, "--vary", "seed=1..3", "--trials", 20, "--seed", 5)
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith("--vary seed: --seed would override")
    assert [cell["seed"] for cell in cells(file, "--vary", "seed=1..3", "--trials", 20)] == [1, 2, 3]


@pytest.mark.parametrize(
    "flags",
    [
        "--vary gap=20,60 --set ship.Target.at=[0,-9]",
        "--vary chaser-speed=0,31 --set ship.Chaser.warp=4",
        "--vary chaser-speed=0,31 --vary turns=1,2 --vary ship.0.speed=5,6",
        "--vary target-allocated=20,31 --vary ship.Target.allocated_speed=20,31",
    ],
)
def test_a_variation_that_is_overridden_is_refused(cli, flags):
    done = cli("sweep", *CHASE, *flags.split())
    path = flags.split()[1].partition("=")[0]
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith(f"--vary {path}: every value gives the same scenario")


def test_a_flag_that_a_variation_overrides_is_named(cli, file):
    done = cli("sweep", *CHASE, "--vary", "ship.Chaser.max_warp=7,9")
    assert done.stderr == "--chaser-warp: not used, because --vary ship.Chaser.max_warp takes its place.\n"
    done = cli("sweep", file, "--set", "Turns=9", "--vary", "turns=1,2")
    assert (done.exit_code, done.stderr) == (
        0,
        "--set Turns=9: not used, because --vary turns takes its place.\n",
    )


def test_each_cell_flies_its_own_head_start(cells):
    asked = (*CHASE, "--head-start", 3, "--target-speed", 0, "--turns", 1, "--of", "ships.Target.speed")
    # From rest: 10, 20, 40 and 71, or else 31, 62, 93 and 124.
    grid = cells(*asked, "--vary", "rules.gradual_start=true,false")
    assert [list(cell["outcomes"]) for cell in grid] == [["71"], ["124"]]


def test_a_chase_with_no_file_says_that_its_target_flies_straight(cli):
    asked = ("sweep", *CHASE, "--vary", "turns=1,2")
    assert "supposes that the target flies straight" in cli(*asked).stdout
    assert "supposes" not in cli(*asked, "--set", "ship.Target.pilot=evade").stdout
