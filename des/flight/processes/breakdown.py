"""A breakdown is a SimPy process that lasts from the failed roll until the ship recovers."""

import simpy

from des.core.clock import Process, Tick
from des.flight.processes.schedule import Schedule
from des.flight.rules.breakdown import break_down, fails_roll, recover
from des.flight.rules.coasting import catch_up
from des.flight.rules.sequence import RECOVERY
from des.flight.state import ShipState


def roll(schedule: Schedule, ship: ShipState, rule: str, cause: str, modifier: int = 0) -> None:
    if fails_roll(schedule.state, [ship], rule, cause, modifier):
        start(schedule, ship)


def start(schedule: Schedule, ship: ShipState, *, automatic: bool = False, must_tumble: bool = False) -> None:
    break_down(schedule.state, ship, automatic=automatic, must_tumble=must_tumble)
    await_recovery(schedule, ship)


def await_recovery(schedule: Schedule, ship: ShipState) -> None:
    assert ship.recovers_at is not None
    call_off(schedule, ship)
    schedule.breakdowns[ship] = schedule.clock.start(breakdown(schedule, ship, ship.recovers_at))


def call_off(schedule: Schedule, ship: ShipState) -> None:
    if earlier := schedule.breakdowns.pop(ship, None):
        earlier.interrupt()


def breakdown(schedule: Schedule, ship: ShipState, recovers_at: int) -> Process:
    try:
        yield Tick(schedule.clock, (recovers_at, RECOVERY + ship.index))
    except simpy.Interrupt:
        return  # A second breakdown has restarted the count, or the game master has set its speed.
    del schedule.breakdowns[ship]
    if not ship.destroyed:
        catch_up(schedule.state, ship)
        recover(schedule.state, ship)
