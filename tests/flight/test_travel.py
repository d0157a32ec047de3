"""The `travel` pilot."""

import random

import pytest

import des
from tests.flight.builders import flight, order, ship


def trip(number, hexsides):
    """A ship on any heading and at any speed, and a hex on any bearing."""
    r = random.Random(f"trip {number}")
    size = r.choice((5, 60, 600))
    keys = {
        "allocated_speed": r.choice((12, 20, 31, 40)),
        "max_warp": r.choice((5, 7, 9)),
        "facing": r.choice("ABCDEF"),
        "turn_mode": r.choice("ADF"),
        "to": (r.randint(-size, size), r.randint(-size, size)),
    }
    return flight(
        ship("Kite", r.choice((0, 12, r.randint(0, 125))), pilot="travel", **keys),
        turns=200,
        warp_hexsides=hexsides,
    )


@pytest.mark.parametrize(
    ("hexsides", "trips"),
    [(1, 10), (0, 3), (2, 3), *(pytest.param(n, 100, marks=pytest.mark.slow) for n in range(4))],
)
def test_it_comes_to_rest_on_its_hex_from_any_bearing(hexsides, trips):
    for number in range(trips):
        scenario = trip(number, hexsides)
        result = des.run(scenario, seed=1, record=False)
        kite, to = result.ships["Kite"], scenario.ships[0].to
        assert (number, kite.at, kite.speed, result.refused, result.rolls) == (number, to, 0, 0, ())


def test_a_second_hexside_brings_it_about_sooner():
    parts = ship("Kite", 216, max_warp=6, pilot="travel"), des.Arrive(ship="Kite", at=(0, 900), within=3)
    one, two, three = (des.run(flight(*parts, turns=20, warp_hexsides=n)) for n in (1, 2, 3))
    assert {each.outcome for each in (one, two, three)} == {"arrived"}
    assert (one.turn, one.impulse) > (two.turn, two.impulse) >= (three.turn, three.impulse)


@pytest.mark.parametrize("effect", ["solid", "hazard"])
def test_it_goes_round_terrain(effect):
    disc = des.Terrain(at=(0, -200), radius=30, effect=effect, **{"damage": 1} if effect == "hazard" else {})
    kite = des.run(flight(ship("Kite", pilot="travel", to=(0, -400)), disc, turns=20)).ships["Kite"]
    assert (tuple(kite.at), kite.speed, kite.allocated_speed) == ((0, -400), 0, 20)


def test_it_comes_alongside_a_ship_that_is_under_way():
    ships = ship("Kite", max_warp=6, pilot="travel", to="Wren"), ship("Wren", 50, at=(60, -100), facing="B")
    kite, wren = des.run(flight(*ships, turns=20)).ships.values()
    assert (kite.speed, kite.facing) == (50, "B")
    assert des.distance(kite.at, wren.at) <= 3


def test_it_can_be_sent_somewhere_in_play():
    sent = order("Kite", 2, 9, pilot="travel", to=(30, 12))
    kite = des.run(flight(ship("Kite", 64), sent, turns=20)).ships["Kite"]
    assert (tuple(kite.at), kite.speed) == ((30, 12), 0)
