"""`des find`: the limit, both sides of it, and no more claimed than was tried."""

import json
from fractions import Fraction

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.core import limits
from tests.analysis.odds_scenarios import CONFIGS, grab
from tests.hypothesis_sizes import examples

CHASE = ("--chaser-warp", 8, "--target-warp", 6, "--turns", 10)
GRAB = CONFIGS / "hostile_grab.toml"


def fly_by(place, within):
    """A ship at rest has arrived only if the goal's row lies in a window round its own."""
    ship = des.Ship(name="Buoy", allocated_speed=0, at=(0, place))
    return des.Flight(turns=1, ships=[ship], arrive=des.Arrive(ship="Buoy", at=(0, 0), within=within))


def test_the_largest_gap_is_caught_and_the_next_is_not(cli):
    found = json.loads(cli("find", *CHASE, "--largest", "gap=0..100000", "--json").stdout)
    chases = [des.chase(chaser_warp=8, target_warp=6, turns=10, gap=found["value"] + n) for n in (0, 1)]
    assert [result.outcome for result in chases] == ["caught", "escaped"]
    assert [cell["values"]["gap"] - found["value"] for cell in found["edges"][0]] == [0, 1]
    assert (found["scanned"], found["proved"], found["value_is"]) == (False, True, "exactly")
    assert found["tried"] < 30


@pytest.mark.parametrize(
    ("wanted", "varied", "gap"),
    [
        ("largest", "gap=0..200:10", 0),
        ("largest", "head_start=0..5", 10),
        ("smallest", "within=0..20", 100),
        ("smallest", "chaser_warp=5..7:0.2", 60),
        ("largest", "target_warp=4..7:0.2", 60),
    ],
)
def test_bisection_finds_the_edge_that_a_scan_does(wanted, varied, gap, monkeypatch):
    flags = {"chaser_warp": 7, "target_warp": 5, "gap": gap, "turns": 5, wanted: varied}
    scanned = des.find(**flags)
    monkeypatch.setattr(limits, "SCANNED_VALUES", 2)
    bisected = des.find(**flags)
    assert (len(scanned.edges), bisected.edges, bisected._coverage) == (1, scanned.edges, "bisected")


def overshooter():
    """With no pilot to trim its speed, the chaser catches at some gaps and flies past at others."""
    ships = [
        des.Ship(name="Kite", allocated_speed=31, max_warp=9, warp=9),
        des.Ship(name="Wren", allocated_speed=31, max_warp=6, warp=6, at=(0, -55)),
    ]
    return des.Flight(turns=1, ships=ships, catch=des.Catch(chaser="Kite", target="Wren"))


@pytest.mark.parametrize("farthest", [600, 5_000, 100_000])
def test_the_answer_does_not_depend_on_the_range(farthest):
    """In its one turn the chaser gains 729 - 216 hexes, and it catches from 3 hexes away."""
    found = des.find(overshooter(), smallest=("ship.Wren.at.1", -farthest, 0))
    assert (found.value, found.value_is, found.proved) == (-516, "exactly", True)


def test_a_range_that_cannot_be_covered_gives_at_least(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHED_GAMES", 50)
    des.save(fly_by(0, 400), file := tmp_path / "buoy.toml")
    asked = ("find", file, "--largest", "arrive.at.1=0..9999", "--of", "arrival", "--outcome", 1)
    assert "is at least 400." in cli(*asked).stdout
    found = json.loads(cli(*asked, "--json").stdout)
    assert (found["value"], found["value_is"], found["proved"]) == (400, "at least", False)


def test_no_place_is_out_of_reach_of_the_game_master():
    moved = des.Order(ship="Buoy", turn=1, set={"at": (0, 300)})
    assert des.find(evolve(fly_by(0, 0), orders=[moved]), largest=("arrive.at.1", 0, 310)).value == 300


@pytest.mark.parametrize(("chance", "turns"), [("4/9", 8), ("17/27", 10)])
def test_a_tow_is_asked_about_its_arrival(chance, turns):
    tow = {"tug_warp": 6, "target_warp": 4, "distance": 1000}
    assert des.find(smallest=("turns", 1, 300), chance=chance, **tow).value == turns


@examples(6)
@given(st.integers(-300, 300), st.integers(0, 200), st.integers(1, 3))
def test_a_window_is_found_from_both_sides(place, within, step):
    inside = [row for row in range(-300, 301, step) if abs(row - place) <= within]
    for wanted, best in (("largest", max), ("smallest", min)):
        found = des.find(
            fly_by(place, within), outcome="arrived", **{wanted: ("arrive.at.1", -300, 300, step)}
        )
        assert (found.value, found.proved) == (best(inside, default=None), True)


def test_a_short_range_is_scanned_and_every_edge_is_told(cli, tmp_path):
    des.save(fly_by(7, 2), file := tmp_path / "buoy.toml")
    told = cli("find", file, "--largest", "arrive.at.1=0..20", "--outcome", "Arrived").stdout
    assert 'The largest arrive.at.1 that gets "arrived" every time is 9.' in told
    assert "more than one edge" in told
    assert [line.split()[0] for line in told.splitlines() if " on turn 1" in line] == ["4", "5", "9", "10"]


@pytest.mark.parametrize(("games", "told"), [(100, "from 0 to 9999 gets"), (2, "could have been missed")])
def test_no_value_is_a_proof_only_if_the_range_was_covered(cli, tmp_path, monkeypatch, games, told):
    monkeypatch.setattr(limits, "SEARCHED_GAMES", games)
    des.save(fly_by(-7, 2), file := tmp_path / "buoy.toml")
    asked = (
        "find",
        file,
        "--smallest",
        "arrive.at.1=0..9999",
        *(("--of", "arrival", "--outcome", 1) * (games == 2)),
    )
    assert told in cli(*asked).stdout
    assert json.loads(cli(*asked, "--json").stdout)["value"] is None


def test_the_end_of_the_range_is_not_called_the_limit(cli):
    assert "may lie beyond it" in cli("find", *CHASE, "--largest", "gap=0..5").stdout


@pytest.mark.parametrize(
    ("chance", "rating"), [(Fraction(17, 27), 5), ("17/27", 5), (0.63, 6), ("45%", 4), (".1", 2), (1, None)]
)
def test_a_chance_is_met_exactly(chance, rating):
    """A holder that breaks down on n or more catches (n - 1) / 6 of 17/18 of the time."""
    assert des.find(grab(), smallest=("ship.Hound.breakdown", 1, 6), chance=chance).value == rating


def test_steps_are_not_rounded():
    found = des.find(des.load(CONFIGS / "border_run.toml"), smallest=("ship.Hound.max_warp", 6, 6.2, 0.01))
    assert (found.value, found.proved, len(found.rows())) == (6.11, True, 21)


@pytest.mark.slow
def test_a_sampled_answer_is_called_an_estimate(cli, monkeypatch):
    monkeypatch.setattr(limits, "SCANNED_SAMPLES", 3)
    asked = ("find", GRAB, "--smallest", "ship.Marshal.breakdown=1..6", "--chance", 0.6, "--trials", 200)
    told = cli(*asked).stdout
    assert "an estimate" in told
    assert "At 5 it is too close to call" in told
    assert not json.loads(cli(*asked, "--json").stdout)["proved"]


@pytest.mark.slow
def test_any_value_of_the_result_can_be_the_goal(cli, tmp_path):
    asked = ("find", GRAB, "--largest", "ship.Outlaw.breakdown=1..6", "--of", "ships.Outlaw.breakdowns")
    files = ("--csv", tmp_path / "tried.csv", "--plot", tmp_path / "tried.svg")
    assert "is 4." in cli(*asked, "--outcome", 1, "--chance", "1/2", *files).stdout
    assert "is 4." in (tmp_path / "tried.svg").read_text(encoding="utf-8")
    assert "No game had that value" in cli(*asked).stdout


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("", "give either this or --smallest"),
        ("--largest turns=3..5 --smallest turns=3..5", "give either"),
        ("--largest turns=3", "not PATH=LOW..HIGH"),
        ("--largest turns=5..3", "does not count up"),
        ("--largest turns=3..5:0", "does not count up"),
        ("--largest turns=3..99999", "--largest turns: 99999 is past the limit"),
        ("--largest ship.Marshall.speed=1..5", 'Did you mean "Marshal"'),
        ("--largest turns=3..5 --outcome cought", 'Did you mean "caught"'),
        ("--largest turns=3..5 --chance 90", "--chance: 90 is past the limit of 1"),
        ("--largest turns=3..5 --chance 0", "--chance: 0 is not above 0"),
        ("--largest turns=3..5 --gap 3", "for a chase with no file"),
    ],
)
def test_bad_input_is_told_in_a_line(cli, flags, told):
    done = cli("find", GRAB, *flags.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert told in done.stderr
