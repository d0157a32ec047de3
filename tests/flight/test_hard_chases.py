"""Chases that are hard for a pilot: round terrain, after a tow or a prize, mirrored, or by house rules."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from tests.flight.builders import base, events, flight, link, order, ship
from tests.hypothesis_sizes import examples

CATCH = des.Catch(chaser="Hound", target="Hare")


def ending(result):
    return result.outcome, result.turn, result.impulse


def test_hunt_finds_its_way_out_of_a_pocket_of_rocks_as_soon_as_pursue():
    walls = [(column, -30) for column in range(-20, 21, 5)]
    walls += [(column, row) for column in (-20, 20) for row in range(-25, 11, 5)]
    rocks = [des.Terrain(at=at, radius=3, effect="solid") for at in walls]

    def flown(pilot):
        hound = ship("Hound", allocated_speed=28, max_warp=None, pilot=pilot)
        return ending(des.run(flight(hound, base("Hare", at=(2, -70)), CATCH, *rocks, turns=20)))

    assert flown("hunt") == flown("pursue")
    assert flown("hunt")[0] == "caught"


@pytest.mark.slow
def test_the_nearer_hunt_starts_to_a_tow_the_sooner_it_catches():
    def caught_at(row):
        result = des.run(
            flight(
                ship("Tug", 100, max_warp=6, pilot="tow", at=(0, 2)),
                ship("Hare", allocated_speed=2, max_warp=None, willing=True),
                link("Tug", "Hare"),
                ship("Hound", 125, allocated_speed=30, max_warp=7, at=(40, row), facing="D", pilot="hunt"),
                CATCH,
                des.Arrive(ship="Hare", at=(0, 700), within=4),
                turns=25,
            ),
            record=False,
        )
        assert result.outcome == "caught"
        return result.turn, result.impulse

    times = [caught_at(row) for row in range(-600, -2000, -200)]
    assert times == sorted(times)


def test_hunt_goes_after_a_prize_that_has_shaken_it_off_and_brings_it_home():
    result = des.run(
        flight(
            ship("Hound", allocated_speed=30, max_warp=6, tractor_power=6, pilot="hunt"),
            ship("Hare", allocated_speed=18, max_warp=4, at=(0, -2), pilot="dodge"),
            des.Catch(chaser="Hound", target="Hare", by="tractor"),
            des.Arrive(ship="Hare", at=(0, 250), within=3, after_catch=True),
            turns=20,
        ),
        seed=1,
    )
    assert len(events(result, "link")) > 1
    assert (result.outcome, result.refused) == ("arrived", 0)


@pytest.mark.parametrize("effect", [{"damage": 2}, {"effect": "solid"}])
def test_dodge_slips_round_a_small_cloud_on_its_way_to_a_border_and_loses_no_time(effect):
    hare, border = (
        ship("Hare", 20, max_warp=None, pilot="dodge"),
        des.Arrive(ship="Hare", at=(0, -50), border="A"),
    )
    parts = ship("Hound", at=(0, 90)), hare, CATCH, border
    clear = des.run(flight(*parts, turns=5))
    result = des.run(flight(*parts, des.Terrain(at=(0, -25), radius=1, **effect), turns=5))
    assert (result.outcome, result.turn, result.ships["Hare"].allocated_speed) == ("arrived", clear.turn, 20)
    assert result.ships["Hare"].moved == clear.ships["Hare"].moved + 1


@pytest.mark.parametrize("pilot", ["flee", "evade", "dodge"])
def test_a_runner_stays_out_of_warp_if_it_is_sure_to_break_down_there(pilot):
    hare = ship("Hare", 20, strained=True, breakdown="1-6", pilot=pilot)
    result = des.run(flight(ship("Hound", at=(0, 40)), hare, CATCH, turns=3))
    assert (result.ships["Hare"].speed, result.rolls) == (20, ())


@examples(30)
@given(
    st.sampled_from(["pursue", "hunt"]),
    st.sampled_from(["evade", "dodge"]),
    st.tuples(st.integers(1, 20), st.integers(-60, -5)),
    st.sampled_from("ABCDEF"),
    st.sampled_from([1, 1, 0, 2]),
)
def test_a_mirrored_chase_is_flown_alike(chaser, runner, at, facing, hexsides):
    def flown(sign, facing):
        hound = ship("Hound", 70, allocated_speed=8, max_warp=5, pilot=chaser)
        hare = ship("Hare", 64, max_warp=4, at=(sign * at[0], at[1]), facing=facing, pilot=runner)
        result = des.run(flight(hound, hare, CATCH, turns=3, warp_hexsides=hexsides), record=False)
        assert result.refused == 0
        return ending(result), [(sign * each.at[0], each.at[1]) for each in result.ships.values()]

    assert flown(1, facing) == flown(-1, "AFEDCB"["ABCDEF".index(facing)])


@pytest.mark.parametrize(("chaser", "runner"), [("pursue", "evade"), ("hunt", "dodge")])
@pytest.mark.parametrize("hexsides", [0, 1, 2])
def test_pilots_use_as_many_hexsides_as_the_rules_give(chaser, runner, hexsides):
    hound = ship("Hound", 120, allocated_speed=8, max_warp=5, pilot=chaser)
    hare = ship("Hare", 64, max_warp=4, at=(0, -90), facing="D", pilot=runner)
    result = des.run(
        flight(
            hound, hare, des.Catch(chaser="Hound", target="Hare", within=1), turns=3, warp_hexsides=hexsides
        )
    )
    steers = Counter((event.ship, event.turn) for event in events(result, "steer"))
    most = [max(steers[name, turn] for turn in (1, 2, 3)) for name in ("Hound", "Hare")]
    assert (most, result.refused) == ([hexsides, hexsides], 0)


def test_a_tug_leaves_the_grab_to_its_own_order_for_the_next_turn():
    # It comes in range late in turn 1, at a speed that would roll. Its orders slow it and grab in turn 2.
    tug = ship("Tug", 70, max_warp=5, pilot="tow")
    orders = order("Tug", speed=70), order("Tug", 2, speed=60), order("Tug", 2, 1, tractor="Hulk")
    hulk = ship("Hulk", allocated_speed=0, max_warp=None, willing=True, at=(0, -70))
    result = des.run(flight(tug, hulk, *orders, des.Arrive(ship="Hulk", at=(0, -200), within=3), turns=9))
    assert (result.outcome, result.rolls, result.refused) == ("arrived", (), 0)
    assert [(event.turn, event.impulse) for event in events(result, "link")] == [(2, 1)]
