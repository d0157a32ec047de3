"""A raid on the clock: its processes are started from a scenario or a snapshot, and give a result."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import simpy
from attrs import evolve

from des.core.clock import Clock, Moment, Process, Slot, Tick
from des.core.dice import Dice, LowestDice
from des.core.engine import Engine, Snapshot
from des.core.log import Log
from des.core.orders import LegalOrders
from des.core.scenario import known_name
from des.core.tables import with_keys
from des.raid import demolition
from des.raid.actions import carry_out, side_of
from des.raid.books import DESTROYED, Books, ShipState
from des.raid.known import KnownRaid
from des.raid.orders import CHASE, DEMOLISH, DEMOLITION, PHASES, Order
from des.raid.result import RaidResult, last_moment
from des.raid.scenario import Raid
from des.raid.ships import SIDES, Ship
from des.raid.state import Priority, State
from des.raid.victory import score


class RaidEngine(Engine):
    impulses_per_turn = PHASES
    order_type = Order
    has_secret_events = True
    scenario: Raid
    state: State

    def _start(self, dice: Dice, log: Log, snapshot: Snapshot | None, env: simpy.Environment | None) -> None:
        raid, clock = self.scenario, Clock(PHASES, snapshot.played if snapshot else 0, env)
        books = [Books(raid.ships, side) for side in (None, *SIDES)]
        state = self.state = State(clock, dice, log, *books)
        if snapshot:
            saved, countdowns, state.busy_until = snapshot.position
            for each, values, events in zip(books, saved, snapshot.tallies, strict=True):
                each.restore(values, events)
            demolition.resume(state, countdowns)
        self._players = clock.start(self._play_orders())
        if raid.turns and clock.played == self.last_tick:
            clock.end = clock.played
        elif raid.turns or not clock.played:
            clock.start(self._end_play())

    def _play_orders(self) -> Process:
        """The players. The orders of one phase happen in the order of the file."""
        clock = self.state.clock
        while True:
            try:
                yield Tick(clock, self.state.orders.next_after(None, clock.slot))
            except simpy.Interrupt:
                continue  # An order has been given, and may be the next.
            for order in self.state.orders.at(None, clock.slot):
                carry_out(self.state, order)

    def _end_play(self) -> Process:
        """With no last turn there is no end to play, but even a raid with no orders lasts one phase."""
        turns = self.scenario.turns
        yield Tick(self.state.clock, (turns * PHASES if turns else 1, Priority.END))
        if turns:
            self.state.clock.stop()

    def _save(self) -> tuple[Hashable, Any]:
        state = self.state
        books = state.books, *state.views.values()
        position = tuple(each.save() for each in books), tuple(state.countdowns), state.busy_until
        return position, tuple(each.events.copy() for each in books)

    @property
    def last_tick(self) -> int:
        """With no `turns`, a raid is over when nothing more is due, until another order is given."""
        if self.scenario.turns:
            return self.scenario.turns * PHASES
        return max(self.state.busy_until, self.state.orders.last_tick(None), 1)

    def queue_and_slot(self, order: Order, number: int) -> tuple[Hashable, Slot]:
        return "withdrawn" if self._was_withdrawn(order) else None, (order.when.tick(PHASES), Priority.ORDERS)

    def time_of(self, order: Order) -> Moment:
        return order.when

    @property
    def sides(self) -> Sequence[str]:
        return SIDES

    def giver(self, order: Order) -> str | None:
        givers = {side_of(self.state, each) for each in order.one_by_one()}
        return None if order.is_masters or len(givers) > 1 else givers.pop()

    def known_to(self, side: str, *, with_masters_orders: bool = False) -> Engine:
        """A side knows only its own books. So it is not told even of its own orders to ships unseen."""
        state, view = self.state, self.state.views[side]
        orders = [
            with_keys(filed.order, side=side)
            for filed in self.orders_to_come()
            if self.giver(filed.order) == side and state.has_seen(side, filed.order)
        ]
        snapshot = Snapshot(state.clock.played, (side, view.save(), state.clock.end), view.events.copy(), 0)
        return KnownRaid(
            KnownRaid.scenario_of(view, orders), LowestDice(), view.events.copy(), None, snapshot
        )

    def _notice(self, order: Order) -> None:
        self.state.clock.wake(self._players)

    def legal_orders(self, name: str) -> LegalOrders:
        """What the ship could do. What befalls it, such as damage, is the table's to report."""
        ship, tick = self.state.ship(known_name(name, self.scenario.ships)), self.state.clock.played + 1
        turn, phase = Moment.of_tick(tick, PHASES)
        options = (
            Order(turn=turn, phase=phase, ship=(ship.name,), **action) for action in self._actions(ship)
        )
        return LegalOrders(() if self.state.clock.end else self._not_refused(options, tick))

    def _actions(self, ship: ShipState) -> Iterator[dict[str, Any]]:
        yield from ({"ask": CHASE}, {"ask": DEMOLITION}, {"warp_out": True})
        for name in self.state.books.ships:
            if name != ship.name:
                yield from (
                    {action: name} for action in ("lock_on", "board", "beam_off", "disarm", "reset", CHASE)
                )
                yield {"board": name, "purpose": DEMOLISH}

    def result(self, scenario: Raid, *, halted: bool) -> RaidResult:
        state = self.state
        books = state.books.copy()
        ran_out = not (halted or scenario.turns) and state.clock.played >= self.last_tick
        halt = None if ran_out else state.now
        turn, phase = halt or last_moment(books)
        victory = score([_as_it_stands(ship) for ship in books.ships.values()], scenario.victor)
        return RaidResult(
            scenario=scenario,
            outcome=victory.result,
            turn=turn,
            phase=phase,
            events=state.log.events(),
            score=victory,
            books=books,
            halt=halt,
            **self._common_facts(),
        )


def _as_it_stands(ship: ShipState) -> Ship:
    assert ship.listed
    return evolve(ship.listed, current=ship.current, destroyed=ship.status == DESTROYED)
