"""The processes of one flight, and how an event wakes those that it concerns.

Every process sleeps until the next slot at which it has something to do. When an event may have changed
that, the process is interrupted, and works it out again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import simpy

from des.core.clock import NEVER, Slot
from des.core.events import Event
from des.flight.events import Caught, Corrected, Displace, Linked, ShipChange, Steer, Unlinked
from des.flight.pilots.pilot import Pilot, upsets_plans
from des.flight.pilots.view import UsersPilot
from des.flight.rules.goals import Goals
from des.flight.rules.sequence import GOALS, MOVED, MOVEMENT
from des.flight.state import LinkState, ShipState, State
from des.flight.tables import Order


class Schedule:
    judge: simpy.Process
    amendments: simpy.Process

    def __init__(self, state: State) -> None:
        self.state, self.clock, self.goals = state, state.clock, Goals(state)
        self.ships: dict[ShipState, simpy.Process] = {}
        self.pilots: dict[Pilot, simpy.Process] = {}
        # The pilots that choose whether to turn as their ships move.
        self.reacting_pilots: dict[ShipState, Pilot] = {}
        # Through this tick the pilots rest, and their orders come from a saved game's record.
        self.record_until = 0
        self.users_pilots: dict[ShipState, UsersPilot] = {}
        self.breakdowns: dict[ShipState, simpy.Process] = {}
        # Each link and pair is here twice, under each of its ships.
        self.links: dict[ShipState, dict[LinkState, simpy.Process]] = defaultdict(dict)
        # The waiting orders, by the slots at which they were read, and again under each of their two ships.
        self.waits: dict[Slot, simpy.Process] = {}
        self.watchers: dict[ShipState, dict[simpy.Process, None]] = {}
        self.reporter: simpy.Process | None = None
        # The slot that each ship sleeps until.
        self.wakes_at: dict[ShipState, Slot] = dict.fromkeys(state.ships, NEVER)

        # These three are empty at the end of every impulse.
        self.pilots_orders: dict[ShipState, list[Order]] = {}
        # The slots of orders to tractor that have been used early, as the answer in a mutual contact.
        self.answered: set[Slot] = set()
        # The ships whose status may have changed since it was logged.
        self.unreported: set[ShipState] = set()
        state.listener = self._notice

    def wake_ship(self, ship: ShipState) -> None:
        """Have a ship work out its next task again. So do its group, the judge and waiting orders."""
        clock = self.clock
        _, priority = clock.slot
        # Moves are fixed before any is made. The group of a ship that is moving is awake already.
        is_moving = MOVEMENT <= priority < MOVED
        for member in ship.members:
            if not is_moving:
                clock.wake(self.ships[member])
            if member in self.goals.ships and self._judge_sleeps_through_impulse():
                clock.wake(self.judge)
            for process in self.watchers.get(member, ()):
                clock.wake(process)

    @contextmanager
    def watching(self, *ships: ShipState) -> Iterator[None]:
        """For so long, the running process is woken whenever one of these ships is."""
        process = self.clock.env.active_process
        assert process
        for ship in ships:
            self.watchers.setdefault(ship, {})[process] = None
        yield
        for ship in ships:
            del self.watchers[ship][process]

    def first_to_wake(self, ships: Iterable[ShipState]) -> Slot:
        """Until this slot, these ships and their groups only coast."""
        slot = NEVER
        for ship in ships:
            for member in ship.members:
                if self.wakes_at[member] < slot:
                    slot = self.wakes_at[member]
        return slot

    def _judge_sleeps_through_impulse(self) -> bool:
        return getattr(self.judge.target, "slot", NEVER) > self.clock.soonest(GOALS)

    def wake_links(self, ship: ShipState) -> None:
        for process in self.links[ship].values():
            self.clock.wake(process)

    def alert_pilots(self, ship: ShipState) -> None:
        """The ship has done something that no pilot's plan allowed for."""
        for pilot, process in self.pilots.items():
            if pilot.notice(ship, self.clock.tick):
                self.clock.wake(process)

    def end_wait(self, ship: ShipState, read_at: Slot) -> None:
        """A waiting order is being carried out, or has been cancelled."""
        ship.waiting = tuple(slot for slot in ship.waiting if slot != read_at)
        if (process := self.waits.pop(read_at)) is not self.clock.env.active_process:
            self.clock.interrupt(process)

    def _notice(self, event: Event) -> None:
        state = self.state
        match event:
            case Linked():
                changed = state.ship(event.holder).group
            case Unlinked():
                holder, held = state.ship(event.holder), state.ship(event.held)
                changed = holder.members + held.members
                self.wake_links(held)
            case Caught():
                changed = (state.ship(event.ship), state.ship(event.target))
            case ShipChange():
                changed = (state.ship(event.ship),)
                if isinstance(event, Steer):
                    self.wake_links(*changed)
                # Even a base can be moved, into the way of a ship that is to arrive there.
                for journey in state.journeys if isinstance(event, Corrected | Displace) else ():
                    if journey.place in changed:
                        self.wake_ship(journey.ship)
            case _:
                return
        for ship in changed:
            self.wake_ship(ship)
            if upsets_plans(event):
                self.alert_pilots(ship)
        if self.reporter:
            self.unreported.update(changed)
            self.clock.wake(self.reporter)
