import pytest

from tests.flight.builders import base, events, fly, order, refusals, ship, speeds


@pytest.mark.parametrize(("speed", "in_warp"), [(-20, False), (0, False), (20, False), (21, True)])
def test_warp_begins_above_the_allocated_speed(speed, in_warp):
    assert fly(ship(speed=speed)).ships["Kite"].in_warp is in_warp


def test_with_no_goal_speed_holds():
    assert speeds(ship(speed=77), turns=3) == [77, 77, 77]


@pytest.mark.parametrize(
    ("start", "goal", "expected"),
    [(5, 70, [25, 45, 65, 70, 70]), (50, -20, [30, 10, -10, -20, -20]), (-15, 30, [5, 25, 30, 30, 30])],
)
def test_a_standing_order_moves_speed_by_the_allocation_from_turn_1(start, goal, expected):
    assert speeds(ship(speed=start), order("Kite", speed=goal), turns=5) == expected


def test_a_new_order_replaces_the_old():
    assert speeds(ship(), order("Kite", warp=5), order("Kite", 3, speed=35), turns=4) == [20, 40, 35, 35]


def test_the_last_legal_order_of_a_turn_stands():
    orders = [order("Kite", speed=goal) for goal in (3, 9, -21)]
    assert speeds(ship(), *orders, turns=1) == [9]


def test_cancelling_an_order_with_no_pilot_holds_speed():
    orders = order("Kite", speed=90), order("Kite", 3, speed="pilot")
    assert speeds(ship(), *orders, turns=4) == [20, 40, 40, 40]


@pytest.mark.parametrize(
    ("max_warp", "goal", "legal"),
    [
        (3.5, 42, True),
        (3.5, 43, False),
        (3.5, -20, True),
        (3.5, -21, False),
        (None, 20, True),
        (None, 21, False),
        (2, 20, True),
    ],
)
def test_a_goal_lies_between_full_reverse_and_the_rated_maximum(max_warp, goal, legal):
    result = fly(ship(max_warp=max_warp), order("Kite", speed=goal), turns=3)
    assert (refusals(result), result.ships["Kite"].speed) == (([], goal) if legal else (["W1"], 0))


def test_a_refused_goal_leaves_the_standing_order():
    assert speeds(ship(), order("Kite", speed=60), order("Kite", 2, warp=13), turns=3) == [20, 40, 60]


def test_an_immobile_ship_takes_no_goal_at_all():
    assert (
        refusals(fly(base(allocated_speed=9), order("Dock", speed=0), order("Dock", speed=4))) == ["W1"] * 2
    )


@pytest.mark.parametrize(
    ("start", "goal", "expected"),
    [(0, 200, [10, 20, 40, 70]), (13, 200, [26, 52, 82, 112]), (0, -30, [-10, -20, -30, -30])],
)
def test_a_gradual_start_gains_ten_or_doubles_while_secured(start, goal, expected):
    parts = ship(speed=start, allocated_speed=30), order("Kite", speed=goal)
    assert speeds(*parts, turns=4, gradual_start=True) == expected


def test_a_gradual_start_does_not_slow_braking():
    assert speeds(ship(speed=20), order("Kite", speed=0), turns=1, gradual_start=True) == [0]


def test_ultrawarp_takes_any_legal_speed_at_once():
    orders = order("Kite", warp=12), order("Kite", 2, speed=-20), order("Kite", 3, speed=-21)
    assert speeds(ship(drive="ultrawarp"), *orders, turns=3, gradual_start=True) == [1728, -20, -20]


@pytest.mark.parametrize(
    "kite", [ship(speed=20), ship(speed=500, drive="ultrawarp")], ids=["secured", "ultra"]
)
def test_a_free_stop_cancels_the_standing_order(kite):
    result = fly(kite, order("Kite", speed=kite.speed), order("Kite", 1, 8, stop=True), turns=2)
    after = result.ships["Kite"]
    assert (after.speed, after.moved, after.in_warp, after.breakdowns) == (0, kite.speed // 4, False, 0)


def test_a_stop_in_warp_is_an_automatic_breakdown_and_secures_at_once():
    result = fly(ship(speed=21), order("Kite", 1, 16, stop=True), dice=[4], until=(1, 16))
    kite = result.ships["Kite"]
    assert (kite.speed, kite.moved, kite.in_warp, kite.breakdowns) == (0, 10, False, 1)
    assert events(result, "breakdown")[0].automatic
