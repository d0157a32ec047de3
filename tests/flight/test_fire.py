import pytest

import des
from tests.flight.builders import events, fly, order, refusals, ship

LANCE = des.Weapon(name="lance", damage={"0-3": [1, 2, 3, 4, 5, 6], "4-8": [0, 0, 0, 1, 1, 9]})
MORTAR = des.Weapon(name="mortar", damage={"6-99": [2] * 6})
FIRE = order("Kite", fire="Wren")


def gunner(speed=0, **keys):
    """It is at [0, 0] when impulse 1 ends."""
    return ship(speed=speed, at=(0, speed // 32), weapons=[LANCE, MORTAR], **keys)


def mark(apart, speed=0, **keys):
    """It is so far from [0, 0] when impulse 1 ends."""
    return ship("Wren", speed, at=(0, apart + speed // 32), **keys)


def shots(result):
    return [(shot.weapon, shot.damage) for shot in events(result, "fire")]


@pytest.mark.parametrize(
    ("keys", "rules", "up"),
    [
        ({"speed": 20, "shield": 30}, {}, 30),
        ({"speed": 21, "shield": 30}, {}, 5),
        ({"speed": 21, "shield": 3}, {}, 3),
        ({"speed": 21, "shield": 30}, {"minimum_shields": 8}, 8),
        ({"speed": 21, "shield": 30, "drive": "ultrawarp"}, {}, 30),
    ],
)
def test_only_minimum_shields_are_up_in_warp(keys, rules, up):
    assert fly(ship(**keys), **rules).ships["Kite"].shields == up


def test_damage_past_the_shields_that_are_up_comes_off_the_allocated_speed():
    parts = gunner(), mark(4, 21, shield=30), FIRE, order("Wren", 2, speed=10)
    assert fly(*parts, dice=[6], turns=2, until=(1, 32)).ships["Wren"].shields == 0
    secured = fly(*parts, dice=[6], turns=2).ships["Wren"]
    assert (secured.shields, secured.allocated_speed) == (25, 16)


def test_points_lost_while_secured_come_off_the_minimum_shields():
    parts = gunner(), mark(0, 20, shield=30), FIRE, order("Wren", 2, speed=40)
    assert [fly(*parts, dice=[die], turns=2).ships["Wren"].shields for die in (2, 6)] == [3, 0]


CLOAKED = {"speed": 1001, "drive": "transwarp"}


@pytest.mark.parametrize(
    ("firer", "target", "controlled", "uncontrolled"),
    [
        ({"speed": 20}, {}, 10, 20),
        ({"speed": 21}, {}, 20, 40),
        ({"speed": 1001}, {}, 20, 40),
        ({"speed": 1000, "drive": "transwarp"}, {}, 20, 40),
        (CLOAKED, {}, 30, 60),
        ({"speed": 1001, "drive": "ultrawarp"}, {}, 10, 20),
        ({}, {"speed": 1001}, 10, 20),
        ({}, CLOAKED, 25, 25),
        ({"speed": 21}, CLOAKED, 25, 45),
        (CLOAKED, CLOAKED, 35, 65),
    ],
)
def test_the_effective_range_at_ten_hexes(firer, target, controlled, uncontrolled):
    for fire_control, effective in ((True, controlled), (False, uncontrolled)):
        result = fly(gunner(fire_control=fire_control, **firer), mark(10, **target), FIRE, dice=[1])
        assert [(shot.range, shot.effective_range) for shot in events(result, "fire")] == [(10, effective)]


@pytest.mark.parametrize(("apart", "die", "damage"), [(3, 1, 1), (3, 6, 6), (4, 1, 0), (4, 6, 9)])
def test_damage_is_read_from_the_table_by_range_and_face(apart, die, damage):
    assert shots(fly(gunner(), mark(apart), FIRE, dice=[die])) == [("lance", damage)]


def test_an_order_fires_every_ready_weapon_in_file_order():
    assert shots(fly(gunner(), mark(7), FIRE, dice=[6, 1])) == [("lance", 9), ("mortar", 2)]


def test_a_named_weapon_fires_alone_and_the_rest_may_follow():
    result = fly(gunner(), mark(7), order("Kite", fire="Wren", weapon="MORTAR"), FIRE, dice=[1, 6])
    assert shots(result) == [("mortar", 2), ("lance", 9)]


def test_a_weapon_fires_once_a_turn():
    result = fly(gunner(), mark(1), FIRE, FIRE, order("Kite", 2, fire="Wren"), dice=[1, 2], turns=2)
    assert (refusals(result), shots(result)) == (["W4"], [("lance", 1), ("lance", 2)])


def test_a_weapon_out_of_range_stays_ready():
    result = fly(gunner(), mark(9, 16), FIRE, order("Kite", 1, 2, fire="Wren"), dice=[1, 4])
    assert shots(result) == [("mortar", 2), ("lance", 1)]


@pytest.mark.parametrize("parts", [(gunner(), mark(100)), (ship(), mark(1))], ids=["out of range", "unarmed"])
def test_an_order_that_fires_nothing_is_refused(parts):
    assert refusals(fly(*parts, FIRE)) == ["W4"]


def test_a_table_with_too_many_ranges_names_the_limit():
    with pytest.raises(des.ScenarioError, match="past the limit of 100"):
        des.Weapon(name="beam", damage={str(hexes): [1] * 6 for hexes in range(101)})
