"""The closed forms that bounds and pilots work with, against the same sums done the long way."""

from fractions import Fraction
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from des.flight.geometry.hexes import length
from des.flight.geometry.meeting import Condition, first_tick
from des.flight.geometry.separation import Separation
from des.flight.geometry.trajectory import Trajectory, first_true
from des.flight.geometry.warp import WHOLE, Share, chart
from des.flight.rules.speed import Engines

TURNS = 25


@st.composite
def runs(draw):
    """A run, and its hexes so far at each tick, added up impulse by impulse."""
    engines = Engines(draw(st.integers(0, 40)), draw(st.booleans()), draw(st.booleans()))
    speed, goal = draw(st.integers(0, 300)), draw(st.integers(0, 300))
    share = draw(st.just(WHOLE) | st.fractions(Fraction(1, 9), Fraction(8, 9), max_denominator=9))
    share = share if share is WHOLE else Share(*share.as_integer_ratio())
    run = Trajectory(0, engines.speeds_toward(goal, 1, speed), share)
    hexes = [0]
    for _ in range(TURNS):
        speed = engines.next_speed(speed, goal)
        hexes += chart(speed * share.numerator // share.denominator)
    return run, list(accumulate(hexes))


@given(runs())
def test_a_run_has_gone_what_the_impulse_chart_adds_up_to(case):
    run, gone = case
    assert [run.at(tick) for tick in range(len(gone))] == gone


@given(runs(), runs(), st.integers(-5, 600), st.integers(1, 200))
def test_a_race_ends_at_the_first_tick_with_the_lead(back, front, lead, first):
    last = TURNS * 32
    expected = next((tick for tick in range(first, last + 1) if back[1][tick] - front[1][tick] >= lead), None)
    assert first_tick([Condition((back[0],), (front[0],), lead)], first, last) == expected


@given(st.integers(-50, 50), st.integers(-50, 50), st.integers(-60, 60))
def test_first_true_finds_the_threshold_or_nothing(low, high, threshold):
    expected = next((n for n in range(low, high + 1) if n >= threshold), None)
    assert first_true(lambda n: n >= threshold, low, high) == expected


STEPS = st.sampled_from([(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)])
DRIFTS = st.lists(st.builds(lambda step, speed: (*step, speed), STEPS, st.integers(1, 40)), max_size=4)


@given(st.tuples(st.integers(-60, 60), st.integers(-60, 60)), DRIFTS, st.integers(1, 60), st.integers(0, 200))
def test_a_separation_finds_the_least_and_the_first_close_range(origin, drifts, first, ticks):
    separation = Separation.through(origin, 0, drifts)
    ranges = {tick: length(separation.at(tick)) for tick in range(first, first + ticks + 1)}
    least = min(ranges.values())
    assert separation.least(first, first + ticks, 10**6) == least
    assert separation.first_within(least, first, first + ticks) == min(ranges, key=ranges.get)
    assert separation.first_within(least - 1, first, first + ticks) is None
