import pytest
from hypothesis import given
from hypothesis import strategies as st

from des.flight.geometry.hexes import (
    FACINGS,
    LEFT,
    RIGHT,
    ahead,
    axial,
    components,
    distance,
    place_of,
    turned,
)

PLACES = st.tuples(st.integers(-50, 50), st.integers(-50, 50))
HEADINGS = st.integers(0, 5)


@pytest.mark.parametrize(
    ("place", "neighbours"),
    [
        ((4, 7), [(4, 6), (5, 7), (5, 8), (4, 8), (3, 8), (3, 7)]),
        ((5, 7), [(5, 6), (6, 6), (6, 7), (5, 8), (4, 7), (4, 6)]),
        ((-1, 0), [(-1, -1), (0, -1), (0, 0), (-1, 1), (-2, 0), (-2, -1)]),
    ],
)
def test_facings_run_clockwise_from_up_and_even_columns_sit_lower(place, neighbours):
    assert [place_of(ahead(axial(place), heading, 1)) for heading in range(6)] == neighbours


@pytest.mark.parametrize(
    ("one", "other", "hexes"),
    [
        ((1, 1), (2, 1), 1),
        ((1, 1), (2, 2), 2),
        ((2, 1), (3, 2), 1),
        ((17, 1), (25, 30), 33),
        ((7, 30), (42, 3), 44),
        ((1, 1), (42, 30), 50),
    ],
)
def test_distances_on_the_printed_map(one, other, hexes):
    assert distance(axial(one), axial(other)) == distance(axial(other), axial(one)) == hexes


def test_left_is_anticlockwise():
    assert (FACINGS[turned(0, LEFT)], FACINGS[turned(5, RIGHT)]) == ("F", "A")


@given(PLACES)
def test_a_place_survives_the_trip_through_axial_coordinates(place):
    assert place_of(axial(place)) == place


@given(PLACES, HEADINGS, st.integers(0, 10**9))
def test_a_straight_line_is_a_shortest_way(at, heading, hexes):
    assert distance(at, ahead(at, heading, hexes)) == hexes


@given(PLACES, HEADINGS, st.sampled_from([LEFT, RIGHT]))
def test_components_add_up_to_the_vector(vector, heading, side):
    along, aside = components(vector, heading, side)
    assert ahead(ahead((0, 0), heading, along), turned(heading, side), aside) == vector
