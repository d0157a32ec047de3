"""A process that logs each change in a ship's status, so that no report has to apply a rule."""

from operator import attrgetter
from typing import Any

import simpy

from des.core.clock import NEVER, Process, Tick
from des.flight.events import Status
from des.flight.geometry.hexes import FACINGS
from des.flight.geometry.warp import pseudo
from des.flight.processes.schedule import Schedule
from des.flight.rules.sequence import STARTING_STATUS, STATUS
from des.flight.state import ShipState
from des.flight.tables import Rules


def report(schedule: Schedule) -> Process:
    state, clock, unreported = schedule.state, schedule.clock, schedule.unreported
    logged = {ship: {} if ship in unreported else status_of(ship, state.rules) for ship in state.ships}
    while True:
        slot = min(clock.next_at(1, STARTING_STATUS), clock.soonest(STATUS)) if unreported else NEVER
        try:
            yield Tick(clock, slot)
        except simpy.Interrupt:
            continue
        for ship in sorted(unreported, key=attrgetter("index")):
            was, logged[ship] = logged[ship], status_of(ship, state.rules)
            if changes := {key: value for key, value in logged[ship].items() if was.get(key, ...) != value}:
                state.tell(Status, "R-status", ship.name, changes)
        unreported.clear()


def status_of(ship: ShipState, rules: Rules) -> dict[str, Any]:
    """The ship's keys in the result, but for those that change with every hex."""
    return {
        "facing": FACINGS[ship.facing],
        "speed": ship.speed,
        "allocated_speed": ship.allocated,
        "in_warp": ship.in_warp,
        "pseudo_speed": ship.rate if ship.group else None,
        "pseudo_max": pseudo(ship.top, ship.share) if ship.group else None,
        "breakdown": ship.rating,
        "breakdowns": ship.breakdowns,
        "tumbling": ship.tumbling,
        "recovering": ship.recovering,
        "strained": ship.strained,
        "shields": ship.shields(rules),
        "cloaked": ship.cloaked,
        "destroyed": ship.destroyed,
    }
