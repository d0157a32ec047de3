"""The `flee`, `evade` and `tow` pilots."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.flight.geometry.hexes import axial, distance

PLACES = st.tuples(st.integers(-500, 500), st.integers(-500, 500))


def ship(name, **keys):
    return des.Ship(name=name, **{"allocated_speed": 31, **keys})


def names(result):
    return {event.name for event in result.events}


def chased(hare, hound, **keys):
    ships = [ship("Hound", **hound), ship("Hare", **hare)]
    return des.run(des.Flight(ships=ships, catch=des.Catch(chaser="Hound", target="Hare"), **keys))


def test_flee_accelerates_straight_ahead_and_never_paces():
    result = des.run(des.Flight(turns=5, ships=[ship("Hare", max_warp=5, drive="transwarp", pilot="flee")]))
    assert result.ships["Hare"].at == (0, -(31 + 62 + 93 + 124 + 125))
    assert not names(result) & {"steer", "pace"}


def test_flee_gets_under_way_again_after_a_stop():
    stop = des.Order(ship="Hare", turn=1, impulse=8, stop=True)
    flight = des.Flight(turns=3, ships=[ship("Hare", max_warp=5, warp=5, pilot="flee")], orders=[stop])
    assert des.run(flight, dice=[6, 1]).ships["Hare"].speed == 62


def test_evade_turns_away_from_a_ship_that_it_faces():
    result = chased({"max_warp": 6, "pilot": "evade", "at": (0, 200)}, {}, turns=10)
    assert result.ships["Hare"].facing in "CDE"
    assert result.chase.closest > 190


@pytest.mark.parametrize("drive", ["warp", "transwarp"])
def test_evade_makes_a_ship_miss_that_would_have_run_it_down(drive):
    hare = {"max_warp": 6, "warp": 6, "at": (0, -60), "drive": drive}
    hound = {"max_warp": 7, "warp": 7}
    assert chased(hare | {"pilot": "flee"}, hound).outcome == "caught"
    result = chased(hare | {"pilot": "evade"}, hound)
    assert (result.outcome, result.refused) == ("escaped", 0)


def test_evade_paces_when_it_has_no_turn_left():
    hare = {"max_warp": 6, "warp": 6, "at": (0, -60), "drive": "transwarp", "pilot": "evade"}
    no_helm = des.Order(ship="Hare", turn=1, impulse=32, steer="left")
    result = chased(hare, {"max_warp": 7, "warp": 7}, turns=1, orders=[no_helm])
    assert (result.outcome, "pace" in names(result), result.ships["Hare"].moved) == ("escaped", True, 216)


@given(st.lists(st.tuples(PLACES, st.integers(0, 60)), max_size=6), st.sampled_from("ABCDEF"))
def test_evade_keeps_out_of_solid_terrain(rocks, facing):
    clear = [(at, radius) for at, radius in rocks if distance(axial(at), (0, 0)) > radius + 2]
    terrain = [des.Terrain(at=at, radius=radius, effect="solid") for at, radius in clear]
    hare = {"max_warp": 7, "pilot": "evade", "facing": facing}
    result = chased(hare, {"at": (0, 900)}, terrain=terrain, turns=25)
    assert (result.outcome, result.rolls, result.refused) == ("escaped", (), 0)


def towed(tug, hulk, arrive, **keys):
    ships = [ship("Tug", **{"max_warp": 7, "pilot": "tow", **tug}), ship("Hulk", willing=True, **hulk)]
    return des.run(
        des.Flight(ships=ships, arrive=des.Arrive(ship="Hulk", **arrive), **{"turns": 500, **keys})
    )


@given(
    PLACES,
    PLACES,
    st.integers(0, 343),
    st.sampled_from(["1/5", 1, 4]),
    st.booleans(),
    st.sampled_from([0, 2]),
)
def test_tow_links_safely_and_delivers_from_anywhere(start, place, speed, cost, stopped, within):
    hulk = {"at": start, "allocated_speed": 0, "move_cost": cost}
    result = towed({"speed": speed}, hulk, {"at": place, "stopped": stopped, "within": within})
    assert (result.outcome, result.rolls, result.refused) == ("arrived", (), 0)


def test_tow_takes_no_longer_than_flat_out():
    # Pseudo-speeds are half of 31, 62, 93 and 124, rounded down: 15 + 31 + 46 is 92, and 8 more is impulse 5.
    links = [des.Link(holder="Tug", held="Hulk")]
    result = towed({}, {"allocated_speed": 0}, {"at": (0, -100)}, links=links)
    assert (result.turn, result.impulse) == (4, 5)


def test_tow_moves_a_hulk_too_heavy_for_one_turns_acceleration():
    hulk = {"allocated_speed": 0, "move_cost": Fraction(50), "at": (0, -5)}
    assert towed({}, hulk, {"at": (7, -40), "stopped": True}).outcome == "arrived"


def test_tow_matches_a_ship_adrift_at_warp_and_turns_it_with_no_strain():
    hulk = {"max_warp": 5, "warp": 5, "at": (30, -200), "move_cost": "1/4"}
    result = towed({}, hulk, {"at": (2500, -9000), "within": 3})
    assert (result.outcome, result.rolls) == ("arrived", ())


def test_tow_keeps_the_ship_that_it_holds_out_of_terrain_too():
    # The tug's own line is clear; the hulk's, three hexes to the side, is not.
    rock = des.Terrain(at=(4, -150), radius=1, effect="solid")
    links = [des.Link(holder="Tug", held="Hulk")]
    result = towed({}, {"allocated_speed": 0, "at": (3, 0)}, {"at": (3, -400)}, terrain=[rock], links=links)
    assert result.outcome == "arrived"


LINKED = [des.Link(holder="Tug", held="Hulk")]


@pytest.mark.parametrize(("speed", "facing"), [(2, "A"), (20, "A"), (12, "B"), (-9, "A")])
def test_tow_allows_for_the_drift_of_its_cargo_round_terrain(speed, facing):
    rock = des.Terrain(at=(0, -350), radius=30, effect="solid")
    result = towed(
        {}, {"speed": speed, "facing": facing}, {"at": (0, -900), "within": 2}, terrain=[rock], links=LINKED
    )
    assert (result.outcome, result.rolls) == ("arrived", ())


@pytest.mark.parametrize("links", [[], LINKED])
def test_tow_links_closer_where_the_two_would_not_fit(links):
    # Three hexes astern of its cargo, the tug would end on the rock.
    rock = des.Terrain(at=(0, -297), effect="solid")
    result = towed({}, {"allocated_speed": 0, "at": (0, -3)}, {"at": (0, -300)}, terrain=[rock], links=links)
    assert (result.outcome, result.rolls, result.ships["Tug"].destroyed) == ("arrived", (), False)


@pytest.mark.parametrize("linked", [False, True])
def test_of_two_tugs_one_has_the_tow(linked):
    tugs = [
        ship(name, max_warp=6, pilot="tow", at=(column, 0)) for name, column in (("Tug", -1), ("Spare", 1))
    ]
    links = [des.Link(holder=tug.name, held="Hulk") for tug in tugs if linked]
    flight = des.Flight(
        ships=[*tugs, ship("Hulk", allocated_speed=0)],
        links=links,
        arrive=des.Arrive(ship="Hulk", at=(100, -100)),
    )
    result = des.run(flight)
    assert (result.outcome, result.links) == ("arrived", (("Tug", "Hulk"),))


def test_a_tow_that_cannot_come_to_rest_says_why_and_makes_no_idle_stop():
    result = towed({}, {"speed": 10}, {"at": (0, -300), "stopped": True}, links=LINKED, turns=30)
    assert "must be at rest, and Hulk is at speed 10" in result.verdict
    assert "stop" not in names(result)
