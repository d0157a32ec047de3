"""The public names. A released one may never be removed or change its meaning."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import des

CONFIGS = Path(__file__).parent.parent / "configs"
GRAB, RUN = CONFIGS / "hostile_grab.toml", CONFIGS / "border_run.toml"
WARPS = {"chaser_warp": 8, "target_warp": 6}
FLAGS = "--chaser-warp 8 --target-warp 6"


def test_the_public_names_are_these_and_all_exist():
    classes = """Arrive Battle BattleOrder BattleShip Catch Design Event Flight Game IllegalMove InputError
        Link Odds Order Raid RaidOrder RaidShip Result Rules Scenario ScenarioError Ship Side Terrain
        Weapon"""
    functions = "advise chase compare distance edit find load odds run save sweep tow track"
    assert sorted(des.__all__) == [*classes.split(), *functions.split()]
    assert all(name.endswith(getattr(des, name).__name__) for name in des.__all__)


@pytest.mark.parametrize("function", ["run", "odds", "chase", "sweep", "find"])
def test_a_path_in_place_of_a_scenario_points_to_load(function):
    with pytest.raises(TypeError, match=r"des\.load"):
        getattr(des, function)("configs/hub.toml")


TWINS = {
    f"chase {FLAGS} --gap 60 --seed 1 --border 900": lambda: des.chase(**WARPS, gap=60, seed=1, border=900),
    "chase GRAB --dice 6,1 --within 2": lambda: des.chase(des.load(GRAB), dice=[6, 1], within=2),
    "tow --tug-warp 6 --distance 90 --willing": lambda: des.tow(tug_warp=6, distance=90, willing=True),
    f"sweep {FLAGS} --vary gap=10..20:10": lambda: des.sweep(vary={"gap": range(10, 21, 10)}, **WARPS),
    "sweep GRAB --vary rules.tumble_on=1..2 --set turns=4": lambda: des.sweep(
        des.load(GRAB), {"rules.tumble_on": "1..2"}, set={"turns": 4}
    ),
    f"find {FLAGS} --turns 9 --largest gap=0..999": lambda: des.find(
        largest=("gap", 0, 999), turns=9, **WARPS
    ),
    "compare GRAB --set rules.tumble_on=2": lambda: des.compare(GRAB, {"rules.tumble_on": 2}),
    "advise RUN": lambda: des.advise(des.Game(des.load(RUN))),
    "odds GRAB --set rules.tumble_on=2": lambda: des.odds(des.edit(des.load(GRAB), {"rules.tumble_on": 2})),
}


@pytest.mark.parametrize("line", TWINS)
def test_a_function_gives_what_its_command_prints(cli, line):
    words = [{"GRAB": GRAB, "RUN": RUN}.get(word, word) for word in line.split()]
    assert json.loads(json.dumps(TWINS[line]().to_dict())) == json.loads(cli(*words, "--json").stdout)


def test_a_chase_with_dodging_gives_the_game_that_was_dodged(cli):
    printed = cli("chase", *FLAGS.split(), "--gap", 9, "--turns", 2, "--seed", 1, "--dodge", "--json").stdout
    assert des.chase(**WARPS, gap=9, turns=2, seed=1, dodge=True).to_dict() == json.loads(printed)["dodge"]


def test_a_misspelt_keyword_or_path_is_named():
    with pytest.raises(TypeError, match='Did you mean "chaser_warp"'):
        des.chase(chaser_wrap=8)
    with pytest.raises(TypeError, match='Did you mean "tug_warp"'):
        des.tow(distance=5, tug_wrap=8)
    with pytest.raises(des.InputError, match='Did you mean "Hound"'):
        des.load(RUN, set={"ship.Hund.speed": 3})
    with pytest.raises(des.InputError, match="not a list"):
        des.sweep(des.load(RUN), {"turns": 5})


@pytest.mark.parametrize("file", sorted(CONFIGS.glob("*.toml")), ids=lambda file: file.stem)
def test_an_edit_changes_nothing_else(file):
    scenario = des.load(file)
    assert des.edit(scenario, {"title": "x"}) == des.load(file, set={"title": "x"})
    assert des.edit(scenario, {}) == scenario


def test_battles_and_raids_are_built_from_their_classes():
    battle, raid = (des.load(CONFIGS / name) for name in ("battle_convoy.toml", "raid_close_chase.toml"))
    parts = battle, battle.sides[0], battle.designs[0], battle.ships[0], raid, raid.ships[0], raid.orders[0]
    classes = des.Battle, des.Side, des.Design, des.BattleShip, des.Raid, des.RaidShip, des.RaidOrder
    assert tuple(map(type, parts)) == classes
    game = des.Game(battle, seed=1)
    game.give(des.BattleOrder(ship=battle.ships[0].name, turn=1, hold=True))
    assert game.scenario.orders[-1].hold


def test_a_numpy_array_is_a_time_or_a_split_of_power():
    assert des.Game(des.load(RUN)).run(until=np.array([2, 3])).impulse == 3
    orders = [des.BattleOrder(ship="A", turn=1, allocate=split) for split in (np.array([5, 9, 7]), [5, 9, 7])]
    assert orders[0] == orders[1]


def test_numpy_numbers_are_numbers():
    keys = {"allocated_speed": np.int64(31), "at": np.array([3, -4]), "willing": np.True_}
    ship = des.Ship(name="A", max_warp=np.float64(6.5), move_cost=np.float32(0.1), **keys)
    assert ship == des.Ship(
        name="A", max_warp=6.5, move_cost=Fraction(1, 10), allocated_speed=31, at=(3, -4), willing=True
    )
    grab = des.load(GRAB)
    assert (
        des.run(grab, seed=np.uint64(3), dice=np.array([1, 6])).rolls
        == des.run(grab, seed=3, dice=[1, 6]).rolls
    )
    assert des.odds(grab, trials=np.int32(5), seed=np.int64(1), jobs=np.int8(1)) == des.odds(
        grab, trials=5, seed=1
    )
    swept = des.sweep(des.load(RUN), {"ship.Hound.max_warp": np.linspace(6, 7, 3)}).to_dict()
    assert json.dumps(swept["vary"]) == '{"ship.Hound.max_warp": [6, 6.5, 7]}'
    with pytest.raises(des.ScenarioError, match="not a finite number"):
        des.Ship(name="A", allocated_speed=np.float64("nan"))


def test_rows_go_into_a_data_frame_as_they_are():
    grab = des.load(GRAB)
    odds = des.odds(grab, of="ships.Outlaw.breakdowns")
    frame = pd.DataFrame(odds.rows())
    assert (frame.value * frame.p).sum() == pytest.approx(1 / 3)
    assert pd.DataFrame(odds.rows(by_turn=True)).groupby("turn").p.sum().to_dict() == {3: pytest.approx(1)}
    frame = pd.DataFrame(des.sweep(grab, {"rules.tumble_on": [0, 6]}).rows())
    assert frame[frame.outcome == "caught"].set_index("rules.tumble_on").numerator.to_dict() == {0: 2, 6: 4}


@pytest.mark.parametrize("name", ["border_run", "battle_convoy", "raid_on_the_yards"])
def test_a_track_has_each_ship_as_each_turn_ended(name):
    scenario = des.load(CONFIGS / f"{name}.toml")
    result = des.run(scenario, seed=2, record=False)
    frame = pd.DataFrame(des.track(result)).set_index(["turn", "ship"])
    for turn, then in ((1, des.Game(scenario, seed=2).run(1)), (result.turn, result)):
        for ship, facts in then.to_dict()["ships"].items():
            row = frame.loc[turn, ship]
            assert [row.x, row.y] == facts["at"] if "at" in facts else row.status == facts["status"]
