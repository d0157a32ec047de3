import pytest

from des.flight.geometry.turn_modes import turn_mode
from tests.flight.builders import base, fly, link, order, refusals, rollers, ship


def steers(*impulses, side="right", turn=1):
    return [order("Kite", turn, impulse, steer=side) for impulse in impulses]


def one_hex_an_impulse(**keys):
    """Secured at speed 32, with a turn mode of 4."""
    return ship(speed=32, allocated_speed=32, turn_mode="AA", **keys)


@pytest.mark.parametrize(
    ("turn_class", "limits"),
    [
        ("AA", [8, 16, 24]),
        ("A", [6, 12, 19, 26]),
        ("B", [5, 10, 15, 21, 28]),
        ("C", [4, 9, 14, 20, 27]),
        ("D", [4, 8, 12, 17, 24]),
        ("E", [3, 6, 10, 14, 20, 29]),
        ("F", [3, 5, 9, 13, 17, 23, 29]),
    ],
)
def test_the_turn_mode_grows_by_one_past_each_limit(turn_class, limits):
    assert [v for v in range(99) if turn_mode(turn_class, v + 1) == turn_mode(turn_class, v) + 1] == limits
    assert (turn_mode(turn_class, 0), turn_mode(turn_class, 99)) == (1, 1 + len(limits))


def test_in_warp_a_ship_turns_one_hexside_in_each_game_turn():
    result = fly(ship(speed=64), *steers(31, 32), *steers(1, turn=2), turns=2)
    assert (refusals(result), result.ships["Kite"].facing) == (["W3"], "C")


def test_in_warp_a_ship_may_turn_in_an_impulse_with_no_move():
    assert fly(ship(speed=21), *steers(1), until=(1, 1)).ships["Kite"].facing == "B"


@pytest.mark.parametrize(
    ("after", "at", "refused"),
    [(None, (4, -2), []), (2, (2, -3), []), (4, (0, -4), []), (5, (0, -4), ["W3"])],
)
def test_in_warp_a_ship_may_turn_part_way_through_its_move(after, at, refused):
    result = fly(ship(speed=128), order("Kite", steer="right", after=after), until=(1, 1))
    kite = result.ships["Kite"]
    assert (kite.at, kite.facing, refusals(result)) == (at, "A" if refused else "B", refused)


@pytest.mark.parametrize("drive", ["warp", "transwarp", "ultrawarp"])
def test_no_drive_slips_snaps_or_turns_twice_in_warp(drive):
    orders = order("Kite", slip="left"), order("Kite", snap_turn="C"), *steers(2, 9)
    assert refusals(fly(ship(speed=64, drive=drive), *orders)) == ["W3"] * 3


def test_secured_a_ship_starts_free_to_turn_and_turns_before_it_moves():
    assert fly(one_hex_an_impulse(), *steers(1, side="left"), until=(1, 2)).ships["Kite"].at == (-2, -1)


@pytest.mark.parametrize(("second", "refused"), [(4, ["B-turn"]), (5, [])])
def test_secured_a_ship_goes_its_turn_mode_between_turns(second, refused):
    assert refusals(fly(one_hex_an_impulse(), *steers(1, second))) == refused


def test_the_count_of_hexes_runs_on_into_the_next_game_turn():
    result = fly(one_hex_an_impulse(), *steers(31), *steers(2, 3, turn=2), turns=2)
    assert (refusals(result), result.ships["Kite"].facing) == (["B-turn"], "C")


def test_a_turn_in_warp_restarts_the_count():
    parts = ship(speed=40, allocated_speed=32), *steers(32), order("Kite", 2, speed=32), *steers(1, turn=2)
    assert refusals(fly(*parts, turns=2)) == ["B-turn"]


def test_a_snap_turn_restarts_the_count():
    parts = one_hex_an_impulse(), order("Kite", snap_turn="D"), *steers(5, 6)
    result = fly(*parts, dice=[1])
    assert (refusals(result), result.ships["Kite"].facing) == (["B-turn"], "E")


def test_secured_a_ship_turns_only_in_an_impulse_in_which_it_moves():
    result = fly(ship(speed=2), *steers(15, 16))
    assert (refusals(result), result.ships["Kite"].at) == (["B-turn"], (2, -1))


@pytest.mark.parametrize(("after", "refused"), [(0, []), (1, ["B-turn"])])
def test_secured_a_ship_cannot_turn_after_a_hex(after, refused):
    assert refusals(fly(one_hex_an_impulse(), order("Kite", steer="left", after=after))) == refused


@pytest.mark.parametrize("speed", [-1, 0, 1])
def test_nearly_at_rest_a_ship_turns_once_a_turn_in_any_impulse(speed):
    result = fly(ship(speed=speed), *steers(3, 32), *steers(5, turn=2), turns=2)
    assert (refusals(result), result.ships["Kite"].facing) == (["B-turn"], "C")


def test_in_reverse_right_is_still_clockwise():
    kite = fly(ship(speed=-2), *steers(16)).ships["Kite"]
    assert (kite.facing, kite.at) == ("B", (-2, 1))


def test_a_linked_ship_has_the_turn_mode_of_its_pseudo_speed():
    # Pseudo-speed 8 is mode 2 for class D. Its own speed of 16 would be mode 4.
    parts = ship(speed=16), ship("Wren"), link("Kite", "Wren"), *steers(4, 8, 12)
    result = fly(*parts)
    assert (refusals(result), result.ships["Kite"].facing) == (["B-turn"], "C")


def test_a_pseudo_speed_of_1_turns_in_any_impulse():
    assert fly(ship(speed=3), ship("Wren"), link("Kite", "Wren"), *steers(2)).ships["Kite"].facing == "B"


def test_hexes_of_being_carried_do_not_count_toward_the_turn_mode():
    # At pseudo-speed 5 its mode is 2. By impulse 13 it has gone one hex of its own since it turned.
    parts = ship(speed=10), ship("Wren", 20), link("Wren", "Kite"), *steers(7, 13)
    assert refusals(fly(*parts)) == ["B-turn"]


def test_only_the_first_legal_steer_or_slip_of_an_impulse_is_made():
    orders = order("Kite", steer="left", after=1), order("Kite", slip="right"), *steers(1)
    result = fly(one_hex_an_impulse(), *orders, until=(1, 1))
    kite = result.ships["Kite"]
    assert (refusals(result), kite.at, kite.facing) == (["B-turn", "R-helm"], (1, 0), "A")


@pytest.mark.parametrize(
    ("speed", "side", "at"), [(64, "left", (-1, -1)), (64, "right", (1, -1)), (-64, "right", (-1, 2))]
)
def test_a_sideslip_takes_the_first_hex_to_one_side_of_the_heading(speed, side, at):
    kite = fly(ship(speed=speed, allocated_speed=64), order("Kite", slip=side), until=(1, 1)).ships["Kite"]
    assert (kite.at, kite.facing) == (at, "A")


def test_a_sideslip_needs_a_move():
    assert refusals(fly(ship(speed=16), order("Kite", slip="left"))) == ["B-slip"]


@pytest.mark.parametrize(("speed", "refused"), [(32, ["B-slip"]), (64, [])])
def test_a_straight_hex_must_come_between_sideslips(speed, refused):
    slips = [order("Kite", 1, impulse, slip="left") for impulse in (1, 2, 3)]
    assert refusals(fly(ship(speed=speed, allocated_speed=64), *slips)) == refused


def test_a_sideslip_counts_toward_the_turn_mode():
    assert refusals(fly(one_hex_an_impulse(), *steers(1, 5), order("Kite", 1, 3, slip="left"))) == []


def test_a_snap_turn_faces_any_way_after_the_move():
    kite = fly(ship(speed=8), order("Kite", 1, 8, snap_turn="D"), dice=[6]).ships["Kite"]
    assert (kite.at, kite.facing, kite.breakdowns) == ((0, 4), "D", 0)


@pytest.mark.parametrize(
    ("dice", "breakdowns"), [([5, 3], 0), ([5, 4, 6], 1)], ids=["both hold", "the second fails"]
)
def test_only_the_first_snap_turn_takes_2_off_the_die(dice, breakdowns):
    orders = order("Kite", snap_turn="B"), order("Kite", 2, snap_turn="C")
    assert fly(ship(breakdown=4), *orders, dice=dice, turns=2).ships["Kite"].breakdowns == breakdowns


def test_a_failed_snap_turn_keeps_its_new_facing():
    kite = fly(ship(breakdown=4), order("Kite", snap_turn="E"), dice=[6, 6]).ships["Kite"]
    assert (kite.facing, kite.breakdowns) == ("E", 1)


def test_ultrawarp_rolls_for_a_snap_turn():
    assert rollers(fly(ship(drive="ultrawarp"), order("Kite", snap_turn="B"), dice=[1])) == ["Kite"]


def test_linked_and_immobile_ships_cannot_snap_turn():
    orders = [order(name, snap_turn="B") for name in ("Kite", "Wren", "Dock")]
    assert refusals(fly(ship(), ship("Wren"), base(), link("Kite", "Wren"), *orders)) == ["B-snap"] * 3
