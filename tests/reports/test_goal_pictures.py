"""Borders, packs and the way home, in the charts and on the page."""

import pytest

import des
from des.reports.course.flight import course
from tests.flight.builders import flight, ship

PACK = ship(), ship("Hawk", 32, at=(0, -80)), ship("Wren", at=(0, -100))
CATCH = des.Catch(chaser=["Kite", "Hawk"], target="Wren")


def last_gaps(*parts):
    chart = course(des.run(flight(*parts))).charts[0]
    return [(curve.name, curve.points[-1][1]) for curve in chart.curves]


def test_each_chaser_has_a_gap_and_the_one_that_caught_is_first():
    assert last_gaps(*PACK, CATCH) == [("Hawk to Wren", 3), ("Kite to Wren", 100)]


def test_the_way_home_is_charted_when_it_follows_a_catch():
    home = des.Arrive(ship="Hawk", to="Kite", after_catch=True)
    assert last_gaps(*PACK, CATCH, home)[-1] == ("Hawk to Kite", 112)


@pytest.mark.slow
@pytest.mark.parametrize("place", [{"at": (31, -50)}, {"to": "Wren"}], ids=["hex", "ship"])
def test_the_page_draws_a_border_and_counts_the_hexes_to_it(replay, place):
    parts = ship(speed=32), ship("Wren", at=(31, -50)), des.Arrive(ship="Kite", border="A", **place)
    replay.open(des.run(flight(*parts)), "1.32")
    replay.press("w")
    replay.tab.wait_for_selector("#map .border text")
    [(name, hexes)] = last_gaps(*parts)
    assert (name, replay.troubles) == ("Kite to the border", [])
    assert f"{name}{hexes}" in replay.texts("#charts figcaption span")


@pytest.mark.slow
def test_each_gap_on_the_page_has_its_own_figure(replay):
    parts = *PACK, CATCH, des.Arrive(ship="Wren", at=(0, -140), border="A")
    replay.open(des.run(flight(*parts)), "1.17")
    shown = {"Hawk to Wren3", "Kite to Wren100", "Wren to the border40"}
    assert shown <= set(replay.texts("#charts figcaption span"))


@pytest.mark.slow
def test_a_far_border_has_a_named_pointer_and_leaves_the_gap_its_own_chart(replay):
    parts = ship(speed=32), ship("Wren", 16, at=(0, -40)), des.Catch(chaser="Kite", target="Wren")
    replay.open(des.run(flight(*parts, des.Arrive(ship="Wren", at=(0, -5_040), border="A"))))
    assert replay.texts("#map .border:has(.pointer) text") == ["Wren's border: 5,000 hexes"]
    assert replay.texts("figcaption > :first-child")[:2] == ["Gap0 to 40 hexes", "Gap0 to 5,000 hexes"]


@pytest.mark.slow
def test_a_near_miss_is_marked_on_the_map_and_the_chart(replay):
    parts = ship(speed=32), ship("Wren", at=(4, -20)), des.Catch(chaser="Kite", target="Wren")
    replay.open(des.run(flight(*parts)))
    replay.press("w")
    for picture in ("#map", ".plot"):
        replay.point_at(f"{picture} [data-tip*='Closest']")
        assert replay.tip == "Turn 1, impulse 18: Closest: 4 hexes"
