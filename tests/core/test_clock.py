import pytest

from des.core.clock import Actor, Clock, Moment, Until


@pytest.mark.parametrize(("tick", "moment"), [(1, (1, 1)), (32, (1, 32)), (33, (2, 1)), (108, (4, 12))])
def test_ticks_and_moments_agree(tick, moment):
    assert Clock(32).moment_of(tick) == moment
    assert Clock(32).tick_of(*moment) == tick


@pytest.mark.parametrize(("until", "last"), [(None, 96), (Until(2), 64), (Until(2, 5), 37), (Until(9), 96)])
def test_play_halts_at_the_earlier_end(until, last):
    assert Clock(32).last_tick(3, until) == last


def test_actors_act_in_the_order_that_they_are_ticked():
    clock, acts = Clock(32), []
    first, second = Actor(clock), Actor(clock)

    def step(name):
        yield clock.env.timeout(0)
        acts.append((name, clock.now))

    def sequence_of_play():
        yield clock.advance(40)
        yield second.take(step("second"))
        yield first.take(step("first"))
        return "over"

    assert clock.run(sequence_of_play()) == "over"
    assert acts == [("second", Moment(2, 8)), ("first", Moment(2, 8))]
