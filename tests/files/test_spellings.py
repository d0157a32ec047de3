"""Values as players' ship charts and scenario cards write them."""

import copy
import json
import pickle
from fractions import Fraction

import pytest

import des
from tests.files.samples import CRUISE, problems_in, saved

TOW = """\
turns = 1
[[ship]]
name = "Tug"
allocated_speed = 30
speed = 30
[[ship]]
name = "Hulk"
allocated_speed = 20
move_cost = 0.67
[[link]]
holder = "Tug"
held = "Hulk"
"""


def ship_with(keys, folder):
    return des.load(saved(folder, CRUISE + keys)).ships[0]


@pytest.mark.parametrize(
    ("written", "cost"),
    [
        *[(written, "1/3") for written in ("0.33", "0.333", "0.330", ".33", '".33"', '"⅓"')],
        *[(written, "2/3") for written in ("0.67", "0.667", "0.6666666666666666", "67e-2")],
        *[(written, "3/2") for written in ('"1 1/2"', '"1-1/2"', '"1½"', '"1 ½"', "1.50")],
        ("1.33", "4/3"),
        ("12.67", "38/3"),
        (".5", "1/2"),
        ("0.3", "3/10"),
        ("0.70", "7/10"),
        ("0.66", "33/50"),
        ("0.99", "99/100"),
        ("0.01", "1/100"),
        ('"67/100"', "67/100"),
    ],
)
def test_a_move_cost_means_the_same_in_a_file_in_a_flag_and_once_saved(written, cost, tmp_path, cli):
    scenario = des.load(saved(tmp_path, f"{CRUISE}move_cost = {written}"))
    des.save(scenario, tmp_path / "again.toml")
    edit = "ship.Hound.move_cost=" + written.strip('"')
    cli("run", saved(tmp_path, CRUISE), "--set", edit, "--save", tmp_path / "flag.toml")
    others = [des.load(tmp_path / name) for name in ("again.toml", "flag.toml")]
    others += [copy.deepcopy(scenario), pickle.loads(pickle.dumps(scenario))]
    assert {each.ships[0].move_cost for each in (scenario, *others)} == {Fraction(cost)}


def test_a_float_is_a_rounded_third_and_a_fraction_is_itself():
    costs = [
        des.Ship(name="A", allocated_speed=1, move_cost=cost).move_cost for cost in (0.67, Fraction(67, 100))
    ]
    assert costs == [Fraction(2, 3), Fraction(67, 100)]


def test_a_rounded_third_gives_the_charts_pseudo_speed_and_the_text_says_so(cli, tmp_path):
    assert des.run(des.load(saved(tmp_path, TOW))).ships["Tug"].pseudo_speed == 18
    assert "move cost 0.67 read as 2/3" in cli("run", tmp_path / "game.toml").output
    assert "0.67 read as 2/3" in cli("tow", "--distance", "90", "--target-cost", ".67").output


@pytest.mark.parametrize("blank", ["-", "–", "—", "NA", "n/a", "None"])
def test_a_blank_on_the_chart_is_no_rating_no_warp_and_the_usual_turn_mode(blank, tmp_path):
    keys = "".join(f'{key} = "{blank}"\n' for key in ("breakdown", "turn_mode", "max_warp", "cruise_warp"))
    ship = ship_with(keys, tmp_path)
    assert (ship.breakdown, ship.turn_mode, ship.max_warp, ship.cruise_warp) == (None, "D", None, None)


@pytest.mark.parametrize(
    "keys",
    [
        *(f'at = "{at}"' for at in ("1402C", "1402 c", "1402-C", "1402, C", "1402/3")),
        'at = "1402C"\nfacing = 3',
        'at = 1402\nfacing = "3"',
    ],
)
def test_a_hex_and_a_facing(keys, tmp_path):
    assert ship_with(keys, tmp_path) == des.Ship(
        name="Hound", allocated_speed=31, speed=20, at=(14, 2), facing="C"
    )


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ('at = "1402C"\nfacing = "A"', 8, "this is A, but `at` gives the facing C"),
        ("facing = 7", 7, "Write A to F, or 1 to 6"),
        ("at = 402", 7, "is not a hex"),
        ('move_cost = "-"', 7, "is not a number"),
        ('[[terrain]]\nat = "1402C"', 8, "only a ship has one"),
    ],
)
def test_a_spelling_that_could_mean_two_things_is_refused(keys, line, words, tmp_path):
    [problem] = problems_in(saved(tmp_path, CRUISE + keys))
    assert (problem.line, words in str(problem)) == (line, True)


def test_flags_take_the_same_spellings(cli, tmp_path):
    file = saved(tmp_path, CRUISE)
    flown = [
        json.loads(cli("run", file, "--json", *(f"--set=ship.Hound.{edit}" for edit in edits)).stdout)[
            "ships"
        ]
        for edits in (["at=[14,2]", "facing=D"], ["at=1402", "facing=4"], ["at=1402 D", "breakdown=5-6"])
    ]
    assert flown[0] == flown[1] == flown[2]
    assert flown[0]["Hound"]["at"] == [14, 42]
    sweep = des.sweep(
        des.load(file), {"ship.Hound.max_warp": "6..7:.5", "ship.Hound.move_cost": ".5..0.75:.25"}
    )
    assert [(row["ship.Hound.max_warp"], row["ship.Hound.move_cost"]) for row in sweep.rows()] == [
        (warp, cost) for warp in (6, 6.5, 7) for cost in (0.5, 0.75)
    ]
