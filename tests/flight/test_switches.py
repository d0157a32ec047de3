"""The switches that play the house rules as they are written, and a pace that is not plotted."""

import pytest

import des
from tests.flight.builders import events, fly, link, order, refusals, rollers, ship


@pytest.mark.parametrize(("high_warp", "turn"), [(0, 1), (39, 1), (40, 2), (64, 3)])
def test_a_strained_ship_rolls_once_as_it_passes_high_warp(high_warp, turn):
    result = fly(
        ship(speed=20, strained=True), order("Kite", speed=125), turns=5, dice=[1], high_warp=high_warp
    )
    assert [roll.turn for roll in events(result, "breakdown_roll")] == [turn]


def test_it_rolls_again_after_slowing_to_high_warp():
    orders = order("Kite", speed=64), order("Kite", 2, speed=65)
    assert rollers(fly(ship(speed=70, strained=True), *orders, turns=2, dice=[1], high_warp=64)) == ["Kite"]


@pytest.mark.parametrize(("jump_by", "wrecked"), [("speed", False), ("impulse", True)])
def test_a_short_move_at_a_great_speed_jumps_only_by_speed(jump_by, wrecked):
    parts = ship(speed=1331, drive="transwarp"), order("Kite", pace=[10, 444, 444, 433])
    result = fly(*parts, des.Terrain(at=(0, -5), effect="solid"), jump_by=jump_by)
    assert result.ships["Kite"].destroyed == wrecked


def test_just_under_warp_10_only_the_charts_long_moves_jump_by_impulse():
    # At speed 1,000 every fourth move is 32 hexes, and the rest are 31.
    legs = events(fly(ship(speed=1000), jump_by="impulse"), "leg")
    assert [(leg.hexes, leg.jump) for leg in legs] == [(93, False), (32, True)] * 8


@pytest.mark.parametrize(("any_link", "dice"), [(False, []), (True, [1, 1])])
def test_speeding_up_and_turning_strains_a_slow_link_only_by_the_switch(any_link, dice):
    ships = ship(speed=100), ship("Wren", 100), link("Kite", "Wren")
    orders = order("Kite", speed=120), order("Kite", impulse=9, steer="left")
    assert len(rollers(fly(*ships, *orders, dice=dice, strain_any_link=any_link))) == len(dice)


DASH = ship(speed=216, drive="transwarp")


def test_a_pace_may_start_at_any_impulse_with_what_is_left():
    result = fly(DASH, order("Kite", impulse=5, pace=[72, 72, 45]), until=(1, 7))
    assert (result.ships["Kite"].moved, events(result, "pace")[0].when) == (216, (1, 5))


def test_a_later_pace_replaces_an_earlier_one():
    paces = order("Kite", pace=[10] + [0] * 28 + [72, 72, 62]), order("Kite", impulse=3, pace=[72, 72, 62])
    assert fly(DASH, *paces, until=(1, 5)).ships["Kite"].moved == 216


@pytest.mark.parametrize(
    "orders",
    [
        [order("Kite", impulse=5, pace=[72, 72, 72])],
        [order("Kite", impulse=32, pace=[0, 7])],
        [order("Kite", impulse=5, pace=[72, 72, 45]), order("Kite", impulse=5, pace=[45, 72, 72])],
        [
            order("Kite", pace=[0, 0, 0, 72, 72, 72]),
            order("Kite", tractor="Wren"),
            order("Kite", release="Wren"),
            order("Kite", impulse=2, pace=[72, 72, 72]),
        ],
    ],
    ids=["too many hexes", "past the turn's end", "a second for one impulse", "after a link ended one"],
)
def test_a_late_pace_that_breaks_the_rule_is_refused(orders):
    assert refusals(fly(DASH, ship("Wren", 216, at=(0, 6)), *orders)) == ["W10"]


@pytest.mark.parametrize(("hexsides", "facing"), [(0, "A"), (1, "B"), (3, "D")])
def test_warp_hexsides_is_how_far_a_ship_in_warp_turns_in_each_turn(hexsides, facing):
    steers = [order("Kite", 1, impulse, steer="right") for impulse in (2, 3, 9, 30)]
    result = fly(ship(speed=125), *steers, warp_hexsides=hexsides)
    assert (result.ships["Kite"].facing, refusals(result)) == (facing, ["W3"] * (4 - hexsides))
