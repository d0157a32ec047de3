import pytest

import des
from tests.flight.builders import base, fly, link, order, ship, speeds

ROCK = des.Terrain(at=(0, -2), effect="solid")


def catch(**keys):
    return des.Catch(chaser="Kite", target="Wren", **keys)


def arrive(**keys):
    return des.Arrive(ship="Kite", **keys)


def ending(*parts, **keys):
    result = fly(*parts, **keys)
    return result.outcome, result.turn, result.impulse


def test_with_no_catch_play_simply_ends():
    assert ending(ship(), arrive(at=(5, 5)), turns=3) == ("ended", 3, 32)


def test_a_chase_that_runs_out_of_turns_is_an_escape():
    result = fly(ship(speed=10), ship("Wren", at=(0, -40)), catch(), turns=2)
    assert (result.outcome, result.chase.closest, result.chase.never) == ("escaped", 20, False)


@pytest.mark.parametrize(("keys", "impulse"), [({}, 14), ({"within": 0}, 20), ({"within": 10}, 1)])
def test_a_catch_by_range(keys, impulse):
    assert ending(ship(speed=16), ship("Wren", at=(0, -10)), catch(**keys)) == ("caught", 1, impulse)


def test_a_fast_ship_can_overshoot_between_impulses():
    result = fly(ship(speed=320), ship("Wren", at=(0, -25)), catch())
    assert (result.outcome, result.chase.closest) == ("escaped", 5)


def test_the_range_before_impulse_1_does_not_count():
    result = fly(ship(), ship("Wren", 128), catch())
    assert (result.outcome, result.chase.closest) == ("escaped", 4)


def test_a_catch_by_tractor_needs_the_chaser_to_hold_the_target():
    orders = order("Wren", tractor="Kite"), order("Kite", 1, 9, tractor="Wren")
    assert ending(ship(), ship("Wren"), *orders, catch(by="tractor")) == ("caught", 1, 9)


def test_a_link_that_ends_within_the_impulse_is_no_catch():
    orders = order("Kite", tractor="Wren"), order("Wren", resist=3)
    assert ending(ship(), ship("Wren"), *orders, catch(by="tractor")) == ("escaped", 1, 32)


@pytest.mark.parametrize(("allocated", "start", "impulse"), [(32, -20, 12), (20, -20, 16), (32, -1, 7)])
def test_a_catch_by_weapons_needs_the_effective_range_to_be_in_a_table(allocated, start, impulse):
    gun = des.Weapon(name="gun", damage={"6-8": [0] * 6})
    parts = ship(speed=32, allocated_speed=allocated, weapons=[gun]), ship("Wren", at=(0, start))
    assert ending(*parts, catch(by="weapons")) == ("caught", 1, impulse)


@pytest.mark.parametrize(("keys", "when"), [({}, (2, 8)), ({"within": 2}, (1, 32))])
def test_arriving_at_a_hex(keys, when):
    assert ending(ship(speed=8), arrive(at=(0, -10), **keys), turns=2) == ("arrived", *when)


def test_arriving_at_a_ship_follows_it():
    parts = ship(speed=16), ship("Wren", 16, at=(0, -10), facing="D"), arrive(to="Wren")
    assert ending(*parts) == ("arrived", 1, 10)


def test_to_arrive_stopped_the_whole_group_must_be_at_rest():
    parts = ship(), ship("Wren", 1), link("Wren", "Kite"), order("Wren", 1, 20, stop=True)
    assert ending(*parts, arrive(at=(0, 0), stopped=True)) == ("arrived", 1, 20)


@pytest.mark.parametrize(
    "goal",
    [
        catch(within=0),
        des.Catch(chaser="Wren", target="Kite", within=0),
        arrive(at=(0, -2)),
        des.Arrive(ship="Wren", to="Kite"),
    ],
    ids=["chaser", "target", "traveller", "destination"],
)
def test_losing_a_ship_that_a_goal_names_comes_before_meeting_the_goal(goal):
    assert ending(ship(speed=16), ship("Wren", at=(0, -2)), ROCK, goal) == ("lost", 1, 4)


def test_losing_another_ship_does_not_end_play():
    assert ending(ship(at=(9, 9)), ship("Wren", 16), ROCK, arrive(at=(5, 5))) == ("ended", 1, 32)


def test_a_catch_comes_before_an_arrival():
    assert ending(ship(), base("Wren"), catch(), arrive(to="Wren")) == ("caught", 1, 1)


def test_a_fleeing_ship_gives_way_to_a_standing_order_until_it_is_cancelled():
    orders = order("Kite", 2, speed=5), order("Kite", 4, speed="pilot")
    assert speeds(ship(pilot="flee", max_warp=3), *orders, turns=6) == [20, 5, 5, 25, 27, 27]


def test_a_chaser_that_could_ride_on_a_third_ship_is_not_proved_too_slow():
    ships = ship(allocated_speed=5, max_warp=None), ship("Wren", 10, at=(0, -20)), ship("Lark", 60)
    result = fly(*ships, order("Kite", tractor="Lark"), catch())
    assert (result.outcome, result.chase.never) == ("caught", False)
    assert result.chase.earliest <= (result.turn, result.impulse)
