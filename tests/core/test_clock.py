import pytest
import simpy

from des.core.clock import FIRST, Clock, Moment, Tick


@pytest.mark.parametrize(("tick", "moment"), [(1, (1, 1)), (32, (1, 32)), (33, (2, 1)), (108, (4, 12))])
def test_ticks_and_moments_agree(tick, moment):
    assert Moment.of_tick(tick, 32) == moment
    assert Moment(*moment).tick(32) == tick


def sleeper(clock, slot, woken):
    try:
        yield Tick(clock, slot)
        woken.append((slot, clock.now))
    except simpy.Interrupt:
        woken.append("interrupted")


def test_processes_wake_by_priority_and_not_in_the_order_that_they_slept():
    clock, woken = Clock(32, impulse_begins=5), []
    for slot in ((40, 9), (40, 5), (33, 4), (40, 4), (41, FIRST)):
        clock.start(sleeper(clock, slot, woken))
    clock.run_through(40)
    assert woken == [((33, 4), (2, 0)), ((40, 4), (2, 7)), ((40, 5), (2, 8)), ((40, 9), (2, 8))]
    assert (clock.played, clock.env.now) == (40, 40)


def test_waking_a_process_twice_interrupts_it_once():
    clock, woken = Clock(32), []
    process = clock.start(sleeper(clock, (40, FIRST), woken))
    clock.run_through(3)
    clock.wake(process)
    clock.wake(process)
    clock.run_through(50)
    assert woken == ["interrupted"]
