import pytest

from tests.flight.builders import events, fly, link, order, refusals, ship


@pytest.mark.parametrize(("impulse", "moved"), [(1, 3), (7, 21), (8, 25), (32, 100)])
def test_linear_movement_spreads_the_speed_over_the_turn(impulse, moved):
    assert fly(ship(speed=100), until=(1, impulse)).ships["Kite"].at == (0, -moved)


@pytest.mark.parametrize(
    ("facing", "speed", "at"), [("B", 6, (6, -3)), ("C", 5, (5, 3)), ("E", 6, (-6, 3)), ("B", -6, (-6, 3))]
)
def test_a_ship_moves_along_its_facing_or_against_it_in_reverse(facing, speed, at):
    kite = fly(ship(speed=speed, facing=facing)).ships["Kite"]
    assert (kite.at, kite.facing, kite.moved) == (at, facing, abs(speed))


def test_ships_share_a_hex_unharmed():
    ships = fly(ship(speed=4), ship("Wren", 4, at=(0, -8), facing="D")).ships
    assert [(each.at, each.destroyed) for each in ships.values()] == [((0, -4), False)] * 2


def test_after_a_change_the_formula_runs_on_at_the_new_speed():
    # Speed 20 has gone 6 by impulse 10. Pseudo-speed 10 would have gone 3, and has 7 to go.
    result = fly(ship(speed=20), ship("Wren", at=(0, -6)), order("Kite", 1, 10, tractor="Wren"))
    assert result.ships["Kite"].moved == 13


def movers(result, impulse):
    return [(move.ship, move.hexes) for move in events(result, "move") if move.impulse == impulse]


FLEET = (
    ship("first twin", 64),
    ship("second twin", 64),
    ship("a shade faster", 70),
    ship("longest move", 200),
    ship("transwarp", 100, drive="transwarp"),
    ship("ultrawarp", 40, drive="ultrawarp"),
)


def test_drives_move_first_then_hexes_then_speed_then_file_order():
    assert movers(fly(*FLEET, every_impulse=True), 1) == [
        ("ultrawarp", 1),
        ("transwarp", 3),
        ("longest move", 6),
        ("a shade faster", 2),
        ("first twin", 2),
        ("second twin", 2),
    ]


def test_move_order_by_hexes_ignores_the_drive():
    names = [name for name, _ in movers(fly(*FLEET, every_impulse=True, move_order="hexes"), 1)]
    assert names == ["longest move", "transwarp", "a shade faster", "first twin", "second twin", "ultrawarp"]


def test_a_slower_ship_with_more_hexes_in_the_impulse_moves_first():
    # By impulses 1, 2 and 3, speed 48 has gone 1, 3 and 4 hexes, and speed 43 has gone 1, 2 and 4.
    result = fly(ship(speed=48), ship("Wren", 43), every_impulse=True)
    assert movers(result, 2) == [("Kite", 2), ("Wren", 1)]
    assert movers(result, 3) == [("Wren", 2), ("Kite", 1)]


def test_a_tie_goes_by_own_speed_not_pseudo_speed():
    parts = ship("Lark", 40), ship(speed=64), ship("Wren"), link("Kite", "Wren")
    assert movers(fly(*parts, every_impulse=True), 1) == [("Kite", 1), ("Lark", 1)]


def test_displacing_jumps_13_hexes_and_keeps_speed_and_facing():
    kite = fly(ship(speed=4, displacer=True), order("Kite", 1, 32, displace="C")).ships["Kite"]
    assert (kite.at, kite.facing, kite.speed, kite.moved) == ((13, 3), "A", 4, 17)


def test_displacing_needs_a_displacer():
    assert refusals(fly(ship(), order("Kite", displace="A"))) == ["W11"]


def test_a_displacer_works_once_a_turn():
    orders = [order("Kite", *when, displace="A") for when in ((1, 3), (1, 32), (2, 1))]
    result = fly(ship(displacer=True), *orders, turns=2)
    assert (refusals(result), result.ships["Kite"].at) == (["W11"], (0, -26))


def test_displacing_leaves_holder_and_held_behind():
    ships = ship(displacer=True), ship("Wren"), ship("Lark")
    result = fly(*ships, link("Kite", "Wren"), link("Lark", "Kite"), order("Kite", displace="D"))
    assert result.links == ()
    assert [each.at for each in result.ships.values()] == [(0, 13), (0, 0), (0, 0)]
