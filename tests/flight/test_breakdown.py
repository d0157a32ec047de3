import pytest

import des
from tests.flight.builders import base, events, fly, order, refusals, rollers, ship

STOP = order("Kite", 1, 8, stop=True)
INTO_WARP = order("Kite", speed=40)


def strained(**keys):
    """A ship that rolls as `INTO_WARP` takes it to speed 40."""
    return ship(speed=20, strained=True, **keys)


@pytest.mark.parametrize(
    ("rating", "dice", "after"),
    [
        ("5-6", [4], 5),
        ("5-6", [5, 6], 4),
        ("6", [5], 6),
        (3, [3, 6], 2),
        ("1-6", [1, 6], 1),
        ("none", [], None),
    ],
)
def test_a_roll_of_the_rating_or_more_breaks_down_and_worsens_it(rating, dice, after):
    kite = fly(strained(breakdown=rating), INTO_WARP, dice=dice).ships["Kite"]
    assert (kite.breakdown, kite.breakdowns) == (after, len(dice) // 2)


def test_a_ship_that_never_rolls_still_has_automatic_breakdowns():
    kite = fly(ship(speed=64, breakdown="none"), STOP, dice=[6]).ships["Kite"]
    assert (kite.breakdown, kite.breakdowns, kite.strained) == (None, 1, True)


def test_a_breakdown_cancels_the_standing_order():
    assert fly(strained(), INTO_WARP, dice=[5, 6], turns=3).ships["Kite"].moved == 0


def test_the_tumble_die_comes_before_the_next_ship_rolls():
    result = fly(strained(), strained(name="Wren"), order("Wren", speed=40), INTO_WARP, dice=[6, 2, 1])
    assert [(each.breakdowns, each.speed) for each in result.ships.values()] == [(1, 0), (0, 40)]


@pytest.mark.parametrize(
    ("tumble_on", "die", "tumbles"), [(1, 1, True), (1, 2, False), (3, 3, True), (3, 4, False), (0, 1, False)]
)
def test_the_tumble_die_is_always_drawn(tumble_on, die, tumbles):
    result = fly(ship(speed=64), STOP, dice=[die], until=(1, 8), tumble_on=tumble_on)
    assert result.ships["Kite"].tumbling is tumbles


def test_a_tumble_from_warp_drifts_secured_at_the_allocated_speed_and_then_stops():
    drifting = fly(ship(speed=64), STOP, dice=[1], until=(1, 23)).ships["Kite"]
    assert (drifting.speed, drifting.in_warp, drifting.tumbling) == (20, False, True)
    # 16 hexes before the stop, and half a turn at 20.
    rested = fly(ship(speed=64), STOP, dice=[1]).ships["Kite"]
    assert (rested.speed, rested.tumbling, rested.moved) == (0, False, 26)


def test_a_secured_ship_tumbles_at_its_old_speed_and_is_not_strained():
    result = fly(ship(speed=-7, breakdown=1), order("Kite", snap_turn="B"), dice=[3, 1], until=(1, 2))
    assert (result.ships["Kite"].speed, result.ships["Kite"].strained) == (-7, False)


def recoveries(result):
    return [event.when for event in events(result, "recovery")]


@pytest.mark.parametrize(("recovery", "when"), [(16, (1, 24)), (0, (1, 8)), (30, (2, 6))])
def test_recovery_comes_so_many_impulses_after(recovery, when):
    assert recoveries(fly(ship(speed=64), STOP, dice=[6], turns=2, recovery=recovery)) == [when]


@pytest.mark.parametrize(("recovery", "when"), [(16, (1, 16)), (1, (1, 1)), (0, (1, 1))])
def test_recovery_from_the_start_of_a_turn(recovery, when):
    result = fly(strained(), INTO_WARP, dice=[6, 6], recovery=recovery)
    assert recoveries(result) == [events(result, "breakdown")[0].recovers] == [when]


def test_a_new_breakdown_restarts_the_count():
    grab = ship("Lark", 96, at=(0, 20)), order("Lark", 1, 12, tractor="Kite")
    result = fly(ship(speed=64), STOP, *grab, dice=[6, 1, 4, 6])
    assert (result.ships["Kite"].breakdowns, recoveries(result)) == (2, [(1, 28)])


@pytest.mark.parametrize(
    "action",
    [
        {"steer": "left"},
        {"slip": "left"},
        {"snap_turn": "B"},
        {"stop": True},
        {"fire": "Wren"},
        {"tractor": "Wren"},
    ],
    ids=lambda action: next(iter(action)),
)
def test_a_ship_is_helpless_through_its_last_impulse_of_recovery(action):
    gun = des.Weapon(name="gun", damage={"0-9": [1] * 6})
    parts = ship(speed=64, weapons=[gun]), ship("Wren", at=(0, -26)), STOP
    assert refusals(fly(*parts, order("Kite", 1, 24, **action), dice=[1])) == ["W7"]


def test_a_ship_may_act_in_the_impulse_after_it_recovers():
    assert fly(ship(speed=64), STOP, order("Kite", 1, 25, steer="left"), dice=[6]).ships["Kite"].facing == "F"


def test_a_recovering_ship_may_still_resist_and_displace():
    orders = order("Kite", 1, 9, resist=2), order("Kite", 1, 9, displace="D")
    result = fly(ship(speed=64, displacer=True), STOP, *orders, dice=[6])
    assert (refusals(result), result.ships["Kite"].at) == ([], (0, -3))


def test_a_speed_order_given_while_recovering_waits():
    parts = ship(speed=64), order("Kite", 1, 17, stop=True), order("Kite", 2, speed=12)
    assert [fly(*parts, dice=[6], turns=turns).ships["Kite"].speed for turns in (2, 3)] == [0, 12]


def test_a_strained_ship_rolls_each_time_that_it_goes_into_warp_and_only_then():
    orders = [order("Kite", turn, speed=goal) for turn, goal in ((1, 20), (2, 50), (4, 20), (6, 21))]
    result = fly(ship(strained=True), *orders, dice=[1, 1], turns=7)
    assert [roll.when for roll in events(result, "breakdown_roll")] == [(2, 0), (6, 0)]


def test_a_failed_entry_is_a_breakdown_in_warp():
    kite = fly(ship(speed=5, strained=True), INTO_WARP, dice=[5, 1], until=(1, 1)).ships["Kite"]
    assert (kite.speed, kite.tumbling) == (20, True)


def test_ultrawarp_never_rolls_to_enter_warp():
    assert rollers(fly(strained(drive="ultrawarp"), INTO_WARP)) == []


def test_repair_restores_the_rating_and_clears_the_strain_but_nothing_else():
    parts = ship(speed=64), base(at=(0, -17)), STOP, order("Kite", damage=3), order("Kite", 1, 9, repair=True)
    mended = fly(*parts, dice=[6], until=(1, 9)).ships["Kite"]
    assert (mended.breakdown, mended.strained, mended.breakdowns, mended.recovering) == (5, False, 1, True)
    assert fly(*parts, dice=[6], turns=2).ships["Kite"].allocated_speed == 17


@pytest.mark.parametrize(
    ("speed", "dock"),
    [(1, base()), (0, base(at=(0, 2))), (0, base(starbase=False, immobile=True))],
    ids=["moving", "too far", "no star base"],
)
def test_repair_needs_rest_beside_a_star_base(speed, dock):
    result = fly(ship(speed=speed, strained=True), dock, order("Kite", repair=True))
    assert (refusals(result), result.ships["Kite"].strained) == (["W7"], True)


@pytest.mark.parametrize(("switch", "allocated"), [(False, 34), (True, 28)])
def test_a_breakdown_may_cost_a_fifth_of_the_allocated_speed(switch, allocated):
    result = fly(
        ship(speed=64, allocated_speed=34, shield=9), STOP, dice=[6], turns=2, breakdown_damage=switch
    )
    assert (result.ships["Kite"].allocated_speed, result.ships["Kite"].shields) == (allocated, 9)
