"""W6. Unless a test says otherwise, the ship's allocated speed of 20 falls to 15 as turn 2 starts."""

import pytest

from tests.flight.builders import events, fly, order, rollers, ship, speeds

HIT = order("Kite", 1, 20, damage=5)


def test_damage_adds_up_skips_the_shields_and_lands_as_the_next_turn_starts():
    parts = ship(shield=30), HIT, order("Kite", damage=2)
    assert fly(*parts).ships["Kite"].allocated_speed == 20
    kite = fly(*parts, turns=3).ships["Kite"]
    assert (kite.allocated_speed, kite.shields) == (13, 30)


def test_allocated_speed_stops_at_0():
    kite = fly(ship(speed=9), order("Kite", damage=99), turns=2).ships["Kite"]
    assert (kite.allocated_speed, kite.speed) == (0, 0)


@pytest.mark.parametrize(("speed", "after"), [(20, 15), (-20, -15), (15, 15), (4, 4)])
def test_a_secured_ship_is_cut_to_the_new_allocation_with_no_roll(speed, after):
    assert speeds(ship(speed=speed), HIT, turns=2) == [speed, after]


def test_a_secured_ship_may_still_change_speed():
    assert speeds(ship(speed=20), HIT, order("Kite", 2, speed=99), turns=2) == [20, 30]


@pytest.mark.parametrize(
    ("goal", "expected"), [(20, [20, 15, 15]), (-18, [-18, -15, -15]), (21, [20, 21, 21])]
)
def test_only_a_goal_within_the_old_allocation_is_cut(goal, expected):
    assert speeds(ship(), order("Kite", speed=goal), HIT, turns=3) == expected


def test_a_ship_with_no_warp_rating_loses_top_speed_too():
    assert speeds(ship(speed=20, max_warp=None, pilot="flee"), HIT, turns=3) == [20, 15, 15]


def capped(speed):
    """Three turns in warp and then turn 1: its cap is (4 + 1) * 15 = 75."""
    return ship(speed=speed, turns_at_warp=3)


def test_at_the_cap_nothing_happens_and_the_ship_may_speed_up():
    assert speeds(capped(75), HIT, order("Kite", 2, speed=200), turns=2) == [75, 90]


@pytest.mark.parametrize("speed", [76, 90])
def test_a_little_over_the_cap_the_ship_slows_to_it_rolls_and_holds_that_speed_for_the_turn(speed):
    parts = capped(speed), HIT, order("Kite", 2, speed=200)
    assert [fly(*parts, dice=[4], turns=turns).ships["Kite"].speed for turns in (2, 3)] == [75, 90]


def test_failing_that_roll_is_a_breakdown_in_warp():
    kite = fly(capped(76), HIT, dice=[5, 1], turns=2, until=(2, 1)).ships["Kite"]
    assert (kite.speed, kite.tumbling, kite.strained) == (15, True, True)


def test_too_far_over_the_cap_is_an_automatic_breakdown():
    result = fly(capped(91), HIT, order("Kite", 2, speed=10), dice=[3], turns=2)
    kite = result.ships["Kite"]
    assert (rollers(result), kite.speed, kite.breakdowns, kite.strained) == ([], 0, 1, True)


def cap_of(*parts, **keys):
    return events(fly(*parts, **keys), "deceleration")[0].cap


@pytest.mark.parametrize(("speed", "cap"), [(21, 45), (40, 45), (41, 60)])
def test_a_ship_that_starts_in_warp_got_there_in_the_fewest_turns(speed, cap):
    assert cap_of(ship(speed=speed), HIT, turns=2) == cap


def test_the_launch_turn_can_be_left_out():
    assert cap_of(capped(50), HIT, turns=2, count_launch_turn=False) == 60


def test_leaving_warp_restarts_the_count():
    orders = order("Kite", speed=20), order("Kite", 2, speed=21), order("Kite", 4, damage=5)
    assert cap_of(capped(40), *orders, turns=5) == (3 + 1) * 15


def test_an_unharmed_ship_is_never_held_to_a_cap():
    assert speeds(ship(speed=900, turns_at_warp=0), order("Kite", damage=0), turns=2) == [900, 900]


def test_ultrawarp_loses_allocated_speed_but_has_no_cap():
    kite = fly(ship(speed=900, turns_at_warp=0, drive="ultrawarp"), HIT, turns=2).ships["Kite"]
    assert (kite.speed, kite.allocated_speed) == (900, 15)


def test_a_turn_starts_with_damage_rolls_and_then_entry_rolls():
    lark = ship("Lark", 20, strained=True), order("Lark", 2, speed=30)
    assert rollers(fly(*lark, capped(80), HIT, dice=[1, 1], turns=2)) == ["Kite", "Lark"]
