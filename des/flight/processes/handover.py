"""R-pilot: an order hands a ship to a pilot, or takes it back."""

from des.flight.events import NewPilot
from des.flight.pilots.pilot import pilots_of
from des.flight.pilots.traits import traits_of
from des.flight.processes import pilot
from des.flight.processes.schedule import Schedule
from des.flight.rules.breakdown import WRECKED
from des.flight.scenario import destination_of, target_of
from des.flight.state import ShipState
from des.flight.tables import Order


def read_pilot_order(schedule: Schedule, ship: ShipState, order: Order) -> None:
    state = schedule.state
    if ship.destroyed:
        state.refuse(order, WRECKED)
        return
    state.hand_over(ship, order)
    ship.standing_order = ship.pilot_goal = None
    entry, traits = ship.entry, traits_of(ship.entry.pilot)
    target = target_of(entry, state.flight) if traits.has_target else None
    to = destination_of(entry, state.flight) if traits.travels else None
    target, to = target and state.ship(target).name, state.ship(to).name if isinstance(to, str) else to
    state.record(NewPilot(state.now, "R-pilot", ship.name, entry.pilot, target, to))
    _seat_pilots(schedule, ship)


def _seat_pilots(schedule: Schedule, changed: ShipState) -> None:
    """The ship's old pilot leaves. The others keep their plans, but their turns to plan may have moved."""
    before = {each.ship: (each, process) for each, process in schedule.pilots.items()}
    schedule.pilots.clear()
    schedule.reacting_pilots.pop(changed, None)
    schedule.users_pilots.pop(changed, None)
    for fresh in pilots_of(schedule.state):
        if fresh.ship is changed:
            pilot.start(schedule, fresh)
        else:
            kept, process = before[fresh.ship]
            kept.rank, schedule.pilots[kept] = fresh.rank, process
    for _, process in before.values():
        schedule.clock.wake(process)
    # A pilot that reacts needs every ship awake for every move.
    for ship in schedule.state.ships if changed in schedule.reacting_pilots else ():
        schedule.wake_ship(ship)
