"""Fighters and bombers in play."""

import pytest

import des
from tests.battle.helpers import MISS, NO_EFFECT, battle, duel, events, order, played, refusals


def misses(count):
    return [MISS] * count


def sorties(result):
    return [(e.turn, e.action, e.fighters, e.bombers) for e in events(result, "sortie")]


@pytest.mark.parametrize(
    "action", [{"launch": True}, {"launch": "Blue"}, {"launch": {"fighters": 2}}, {"strike": "blue"}]
)
def test_each_way_to_send_craft(action):
    result = played(duel(order("Red", **action), gap=19, red={"fighters": 2}), 25, 26, NO_EFFECT)
    assert [(e.weapon, e.range, e.need, e.damage) for e in events(result, "fire")] == [
        ("missiles", 4, "00-25", 10)
    ]


@pytest.mark.parametrize(("gap", "needs"), [(21, ["00-25"]), (22, ["00-15"]), (27, ["00-15"]), (28, [])])
def test_craft_fly_15_inches_and_their_missiles_reach_12(gap, needs):
    result = played(duel(order("Red", launch=True), gap=gap, red={"fighters": 1}), *misses(len(needs)))
    assert [event.need for event in events(result, "fire")] == needs


def test_those_past_twelve_attack_in_the_next_turn_while_the_rest_go_home():
    result = played(duel(order("Red", launch=True), gap=10, red={"fighters": 15}, turns=3), *misses(15))
    assert [(e.turn, e.attackers, e.waiting) for e in events(result, "attack")] == [(1, 12, 3), (2, 3, 0)]
    assert sorties(result) == [(1, "launch", 15, 0), (2, "land", 12, 0), (3, "land", 3, 0)]


def test_twelve_is_the_limit_for_all_carriers_together():
    ships = [{"name": name, "side": "A", "power": 9, "fighters": 8, "at": [0, 0]} for name in ("One", "Two")]
    ships.append({"name": "Mark", "side": "B", "power": 9, "at": [0, 9]})
    sides = [{"name": side, "captain": "none"} for side in "AB"]
    scenario = battle(
        turns=1, side=sides, ship=ships, order=[order(name, launch=True) for name in ("One", "Two")]
    )
    assert [(e.ship, len(e.faces)) for e in events(played(scenario, *misses(12)), "fire")] == [
        ("One", 8),
        ("Two", 4),
    ]


def test_a_fighter_has_no_reload():
    orders = order("Red", launch=True), order("Red", 3, launch=True)
    result = played(duel(*orders, gap=10, red={"fighters": 1}, turns=3), MISS)
    assert refusals(result) == ["it has no craft armed and aboard"]


@pytest.mark.parametrize(("craft", "salvos"), [("Terran", [4, 4, 4]), ("Entomalian", [4, 4, 4, 2])])
def test_a_bomber_reloads_until_its_carrier_runs_out(craft, salvos):
    orders = [order("Red", turn, launch=True) for turn in range(1, 10, 2)]
    scenario = duel(*orders, gap=10, red={"bombers": 1}, sides=({"craft": craft}, {}), turns=9)
    assert [len(e.faces) for e in events(played(scenario, *misses(sum(salvos))), "fire")] == salvos


@pytest.mark.parametrize(("side", "lasers"), [("Terran", 6), ("Entomalians", 4), ("Pirates", 6)])
def test_a_bomber_throws_once_for_each_light_laser_and_the_fighters_fall_first(side, lasers):
    red = {"side": side, "bombers": 1, "fighters": 1}
    scenario = duel(
        order("Red", launch=True), gap=10, red=red, blue={"fighters": 1}, sides=({"name": side}, {})
    )
    result = played(scenario, 15, *[0] * (lasers + 1), *misses(4))
    assert [(ship.fighters, ship.bombers) for ship in result.ships.values()] == [(0, 1), (0, 0)]


def test_cids_throws_once_for_each_attacker_up_to_its_worn_capacity():
    blue = {"cids": {"percent": 50, "capacity": 5, "step": 10}, "damage": 25}
    for fighters, throws in ((2, 2), (4, 3)):
        scenario = duel(order("Red", launch=True), gap=10, red={"fighters": fighters}, blue=blue)
        result = played(scenario, 50, *[51] * (throws - 1), *misses(fighters - 1))
        assert len(events(result, "cids")[0].faces) == throws


def test_recalled_craft_come_home_armed():
    orders = order("Red", launch=True), order("Red", 2, recall=True), order("Red", 3, launch=True)
    result = played(duel(*orders, gap=50, red={"fighters": 3}, turns=3))
    assert [action for _, action, *_ in sorties(result)] == ["launch", "recall", "land", "launch"]


@pytest.mark.parametrize(
    ("action", "gap", "why"),
    [
        ({"launch": {"fighters": 3}}, 40, "it has 2 fighters armed and aboard"),
        ({"launch": {"bombers": 1}}, 40, "it has 2 fighters armed and aboard"),
        ({"launch": True}, 61, "Blue is 61 inches off, and sensors reach 60"),
        ({"strike": "Blue"}, 61, "Blue is 61 inches off, and sensors reach 60"),
        ({"recall": True}, 40, "it has no craft in flight"),
    ],
)
def test_craft_orders_that_cannot_be_obeyed(action, gap, why):
    result = played(duel(order("Red", **action), gap=gap, red={"fighters": 2}))
    assert (refusals(result), sorties(result)) == ([why], [])


def test_craft_whose_carrier_is_destroyed_attack_and_are_then_lost():
    ships = [
        {"name": "Ark", "side": "A", "power": 5, "fighters": 1, "at": [0, 0]},
        {"name": "Other", "side": "A", "power": 5, "at": [0, 0]},
        {"name": "Gun", "side": "B", "power": 2, "at": [0, 40]},
    ]
    orders = [order("Ark", launch=True), order("Ark", allocate=[0, 0, 0])]
    orders += order("Gun", allocate=[0, 1, 0]), order("Gun", fire="Ark")
    sides = [{"name": side, "captain": "none"} for side in "AB"]
    result = played(battle(turns=3, side=sides, ship=ships, order=orders), 0, MISS)
    assert sorties(result) == [(1, "launch", 1, 0), (3, "stranded", 1, 0)]
    assert result.ships["Ark"].fighters == 0


def test_captains_send_the_larger_wing_and_keep_the_smaller_to_defend():
    result = des.run(duel(red={"fighters": 6, "bombers": 1}, blue={"fighters": 15}, captain="auto"), seed=1)
    assert [(e.ship, e.fighters, e.bombers) for e in events(result, "sortie")] == [
        ("Red", 0, 1),
        ("Blue", 15, 0),
    ]


def test_launch_false_keeps_a_captain_from_launching():
    assert not sorties(des.run(duel(order("Red", launch=False), red={"fighters": 6}, captain="auto"), seed=1))
