"""Telling ships apart on the page's map, and what its legend names."""

import math
from itertools import combinations

import pytest
from attrs import evolve

import des
from tests.reports import games

pytestmark = pytest.mark.slow


def gap_to(box, point):
    left, top, right, bottom = box
    return math.dist(point, (min(max(point[0], left), right), min(max(point[1], top), bottom)))


def middles(replay):
    return [
        ((left + right) / 2, (top + low) / 2) for left, top, right, low in replay.boxes("[data-ship] .target")
    ]


def long_named_battle():
    """Four ships a side, each side's all in one place, with names that begin alike."""
    scenario = des.load(games.CONFIGS / "battle_mantis_and_gb.toml")
    ships = [
        evolve(ship, name=f"{ship.side} Fleet Heavy Cruiser {ship.name} {word}")
        for ship in scenario.ships
        for word in ("Alpha", "Beta", "Gamma", "Delta")
    ]
    return des.run(evolve(scenario, ships=ships, orders=(), dice=(), expect=None), seed=1)


@pytest.mark.parametrize(
    ("game", "at"),
    [(lambda: des.run(games.convoy()), "2.28"), (long_named_battle, "1.2")],
    ids=["flight", "battle"],
)
def test_every_ship_can_be_told_apart_and_gives_its_full_name(either, game, at):
    result = game()
    either.open(result, at)
    either.choose("#whole")
    ships, labels = middles(either), either.boxes("#map .name")
    assert len(set(either.texts("#map .name"))) == len(ships) == len(result.ships)
    assert min(math.dist(*pair) for pair in combinations(ships, 2)) > 20
    tied = either.tab.eval_on_selector_all(".tag", "all => all.map(tag => !!tag.querySelector('.leader'))")
    for own, label, has_line in zip(ships, labels, tied, strict=True):
        nearest = min(ships, key=lambda ship: gap_to(label, ship))
        assert gap_to(label, nearest) > 9
        assert has_line or nearest == own
    for number, (name, label) in enumerate(zip(result.ships, either.texts("#map .name"), strict=True)):
        either.point_at(f"[data-ship='{number}']")
        assert either.tip == name
        assert name.endswith(label.lstrip("…"))
    assert either.tab.get_attribute("#whole", "aria-pressed") == "true"


def test_the_keys_of_the_charts_tell_long_names_apart(phone):
    phone.open(des.run(games.convoy()))
    speeds = ["Peregrine", "Goshawk", "Patient Ox", "Second Wind", "…Boat Unsinkable", "…Number Nine"]
    assert phone.texts("figcaption bdi") == ["Patient Ox to …Number Nine", *speeds]


def test_ships_that_are_set_apart_keep_their_true_order(either):
    either.open(games.played("crossing_intercept"))
    either.press("w")
    for tick in range(3 * 32 + 6, 3 * 32 + 16):
        either.scrub(tick)
        picket, courier = (
            [int(part) for part in facts[1][1:].split("]")[0].split(",")] for facts in either.ships().values()
        )
        drawn = either.drawn_at(0), either.drawn_at(1)
        assert math.dist(*drawn) > 20
        for axis in (0, 1):
            # Rows of different columns are half a hex out of line.
            if abs(true := picket[axis] - courier[axis]) > axis:
                assert true * (drawn[0][axis] - drawn[1][axis]) >= 0


def test_thirty_ships_in_one_hex_are_drawn_round_it_and_none_hides_another(replay):
    ships = [des.Ship(name=f"Ship {n}", allocated_speed=0) for n in range(30)]
    replay.open(des.run(des.Flight(turns=1, ships=ships, seed=1)))
    gaps = [math.dist(*pair) for pair in combinations(middles(replay), 2)]
    assert 24 < min(gaps) < max(gaps) < 220


def test_a_crowd_at_the_edge_stays_on_the_map(phone):
    crowd = [des.Ship(name=f"Ship {n}", allocated_speed=0, at=(0, n)) for n in range(6)]
    ships = [*crowd, des.Ship(name="Far", allocated_speed=0, at=(0, -5_000))]
    phone.open(des.run(des.Flight(turns=1, ships=ships, seed=1)))
    [(_, top, _, bottom)] = phone.boxes("#map")
    assert [top + 10 < y < bottom - 10 for _, y in middles(phone)] == [True] * 7


@pytest.mark.parametrize(
    ("game", "names"),
    [
        (
            lambda: des.run(games.convoy()),
            {"Star base", "Hazard", "Solid terrain", "Goal", "Path of a jump", "Jump"},
        ),
        (lambda: games.played("border_run"), {"Ship", "Gap"}),
        (games.hub_breaks_down, {"Tractor link", "Tumbling", "Recovering", "Breakdown"}),
        (
            lambda: games.played("battle_standard", 7),
            {"Terran", "Craft in flight", "Reserve arrives", "Hit", "Miss"},
        ),
    ],
    ids=["convoy", "chase", "hub", "battle"],
)
def test_the_legend_names_what_is_drawn(replay, game, names):
    replay.open(game())
    named = set(replay.texts("#legend > span"))
    assert names <= named
    assert ("Hazard" in named) == ("Hazard" in names)
