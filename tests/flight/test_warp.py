from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from des.flight.geometry.warp import chart, factor, speed_of
from tests.flight.builders import fly, ship


@pytest.mark.parametrize(
    ("warp", "speed"), [("0", 0), ("0.9", 0), ("4", 64), ("4.5", 91), ("9.6", 884), ("1000", 10**9)]
)
def test_a_warp_factor_is_cubed_and_rounded_down(warp, speed):
    assert speed_of(Fraction(warp)) == speed


@given(st.integers(1, 1000))
def test_the_factor_steps_up_exactly_at_each_cube(warp):
    assert (factor(warp**3 - 1), factor(warp**3), factor(-(warp**3))) == (warp - 1, warp, warp)


def test_slow_speeds_follow_the_printed_chart():
    assert [impulse for impulse, hexes in enumerate(chart(5), 1) if hexes] == [7, 13, 20, 26, 32]
    assert chart(31) == [0] + [1] * 31
    assert chart(0) == [0] * 32


@given(st.integers(0, 10**7), st.integers(0, 31))
def test_each_32_of_speed_adds_a_hex_to_every_impulse(whole, rest):
    assert chart(32 * whole + rest) == [whole + hexes for hexes in chart(rest)]


def test_a_ship_may_start_at_a_warp_factor():
    assert fly(ship(speed=None, warp=3.5)).ships["Kite"].moved == 42
