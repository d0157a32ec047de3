import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.flight.geometry.hexes import ahead, distance
from des.flight.geometry.terrain import Disc, Passage, TerrainMap
from tests.flight.builders import events, fly, link, order, refusals, ship


def rock(row, column=0, radius=0):
    return des.Terrain(at=(column, row), radius=radius, effect="solid")


def dust(row, radius=0, damage=1):
    return des.Terrain(at=(0, row), radius=radius, damage=damage)


def test_solid_terrain_destroys_a_ship_in_the_first_hex_for_good():
    kite = fly(ship(speed=300, pilot="flee"), rock(-15, radius=2), turns=3).ships["Kite"]
    assert (kite.at, kite.moved, kite.destroyed, kite.speed, kite.in_warp) == ((0, -13), 13, True, 0, False)


@pytest.mark.parametrize(("column", "destroyed"), [(2, True), (3, False)])
def test_a_disc_reaches_exactly_its_radius(column, destroyed):
    assert fly(ship(speed=20), rock(-9, column, radius=2)).ships["Kite"].destroyed is destroyed


def test_the_hex_that_a_ship_starts_in_is_not_entered():
    assert not fly(ship(speed=20), rock(0)).ships["Kite"].destroyed


def test_each_hazard_hex_deals_damage_and_overlaps_add():
    result = fly(ship(speed=20, shield=50), dust(-5, radius=2, damage=2), dust(-8, radius=1, damage=3))
    assert result.ships["Kite"].shields == 50 - 5 * 2 - 3 * 3


def test_a_ship_at_rest_in_a_hazard_takes_nothing():
    assert fly(ship(shield=9), dust(0, radius=4)).ships["Kite"].shields == 9


def test_hazards_count_only_up_to_the_wreck_and_a_wreck_does_not_decelerate():
    result = fly(ship(speed=320), dust(-5, radius=4), rock(-4), turns=2)
    assert [hazard.damage for hazard in events(result, "hazard")] == [3]
    assert result.ships["Kite"].allocated_speed == 20


@pytest.mark.parametrize("drive", ["warp", "transwarp", "ultrawarp"])
@pytest.mark.parametrize(("speed", "destroyed"), [(1000, True), (1001, False)])
def test_a_move_jumps_above_warp_10(drive, speed, destroyed):
    assert fly(ship(speed=speed, drive=drive), rock(-10)).ships["Kite"].destroyed is destroyed


@pytest.mark.parametrize(("first", "destroyed"), [(31, True), (32, False)])
def test_a_paced_move_jumps_from_32_hexes(first, destroyed):
    parts = ship(speed=40, drive="ultrawarp"), order("Kite", pace=[first, 40 - first]), rock(-10)
    assert fly(*parts).ships["Kite"].destroyed is destroyed


def test_a_jump_enters_its_last_hex():
    assert fly(ship(speed=1280), rock(-80, radius=5)).ships["Kite"].at == (0, -80)
    assert fly(ship(speed=1280, shield=5), dust(-80, radius=5)).ships["Kite"].shields == 4


@pytest.mark.parametrize(("after", "destroyed"), [(39, False), (40, True)])
def test_a_jump_does_not_enter_the_hex_that_it_turns_in(after, destroyed):
    parts = ship(speed=1280), order("Kite", steer="left", after=after), rock(-after)
    assert fly(*parts).ships["Kite"].destroyed is destroyed


@pytest.mark.parametrize(("row", "destroyed"), [(-12, False), (-13, True)])
def test_a_displacement_is_a_jump(row, destroyed):
    assert (
        fly(ship(displacer=True), order("Kite", displace="A"), rock(row)).ships["Kite"].destroyed is destroyed
    )


def test_a_group_jumps_by_its_pseudo_speed():
    result = fly(ship(speed=1700), ship("Wren", at=(2, 0)), link("Kite", "Wren"), rock(-10))
    assert result.ships["Kite"].destroyed


@pytest.mark.parametrize(("column", "rows"), [(0, [-3, -10]), (2, [-10, -3])], ids=["mover", "carried"])
def test_when_one_of_a_group_is_destroyed_the_others_finish_the_move(column, rows):
    parts = ship(speed=640), ship("Wren", at=(2, 0)), link("Kite", "Wren"), rock(-3, column)
    result = fly(*parts, until=(1, 1))
    assert ([each.at.row for each in result.ships.values()], result.links) == (rows, ())


def test_a_survivor_keeps_the_hexes_fixed_for_the_impulse():
    # Kite carries both 10 hexes and is wrecked. Wren still moves the 2 of its pseudo-speed, not its own 4.
    parts = ship(speed=640), ship("Wren", 128, at=(2, 0)), link("Kite", "Wren"), rock(-3)
    assert fly(*parts, until=(1, 1)).ships["Wren"].moved == 12


@pytest.mark.parametrize(
    "action",
    [
        {"speed": 5},
        {"speed": "pilot"},
        {"pace": [0]},
        {"steer": "left"},
        {"slip": "left"},
        {"snap_turn": "B"},
        {"stop": True},
        {"tractor": "Wren"},
        {"release": "Wren"},
        {"resist": 1},
        {"damage": 1},
        {"fire": "Wren"},
        {"repair": True},
        {"displace": "A"},
    ],
    ids=str,
)
def test_a_wreck_refuses_every_order(action):
    assert refusals(fly(ship(speed=1), ship("Wren"), rock(-1), order("Kite", 2, **action), turns=2)) == [
        "R-wreck"
    ]


@pytest.mark.parametrize("action", ["tractor", "release", "fire"])
def test_no_order_can_be_aimed_at_a_wreck(action):
    parts = ship(speed=1), ship("Wren"), rock(-1), order("Wren", 2, **{action: "Kite"})
    assert refusals(fly(*parts, turns=2)) == ["R-wreck"]


def test_a_move_of_a_trillion_hexes_is_counted_exactly():
    chart = TerrainMap([Disc((0, -(10**11)), 10**9, solid=False, damage=7)])
    across = 2 * 10**9 + 1
    assert chart.passage((0, 0), 0, 10**12) == Passage(10**12, False, across, 7 * across)


NEAR = st.tuples(st.integers(-6, 6), st.integers(-6, 6))
DISCS = st.builds(Disc, NEAR, st.integers(0, 4), st.sampled_from([False, False, True]), st.integers(1, 3))


@given(st.lists(DISCS, max_size=5), NEAR, st.integers(0, 5), st.integers(0, 15))
def test_a_passage_is_the_same_as_walking_hex_by_hex(discs, start, heading, hexes):
    walked = Passage(hexes, False, 0, 0)
    for step in range(1, hexes + 1):
        here = [disc for disc in discs if distance(disc.centre, ahead(start, heading, step)) <= disc.radius]
        if any(disc.solid for disc in here):
            walked = walked._replace(hexes=step, wrecked=True)
            break
        damage = walked.damage + sum(disc.damage for disc in here)
        walked = walked._replace(hazard_hexes=walked.hazard_hexes + bool(here), damage=damage)
    assert TerrainMap(discs).passage(start, heading, hexes) == walked
