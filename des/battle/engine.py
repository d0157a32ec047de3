"""A battle on the clock: its processes are started from a scenario or a snapshot, and give a result."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

import simpy

from des.battle import arrivals, command, position, processes
from des.battle.events import Ended
from des.battle.orders import STEPS, Order
from des.battle.power import TOP_SPEED, best_splits
from des.battle.result import BattleResult, ShipResult, SideResult
from des.battle.scenario import Battle
from des.battle.state import Force, ShipState, State
from des.core.clock import Clock, Moment, Slot
from des.core.dice import Dice, LowestDice
from des.core.engine import Engine, Snapshot
from des.core.log import Log
from des.core.orders import LegalOrders
from des.core.scenario import known_name
from des.core.words import fold_name


class BattleEngine(Engine):
    impulses_per_turn = STEPS
    order_type = Order
    scenario: Battle
    state: State

    def _start(self, dice: Dice, log: Log, snapshot: Snapshot | None, env: simpy.Environment | None) -> None:
        clock = Clock(STEPS, snapshot.played if snapshot else 0, env)
        state = self.state = State(clock, dice, log, arrivals.forces_of(self.scenario))
        if snapshot:
            position.restore(state, snapshot.position)
        else:
            arrivals.set_up(self.scenario, state)
        if state.reason:
            clock.end = clock.played
        processes.start_ships(state)
        clock.start(processes.referee(state, self.scenario.turns))

    def _save(self) -> tuple[Hashable, Any]:
        return position.save(self.state), None

    @property
    def last_tick(self) -> int:
        return self.scenario.turns * STEPS

    def queue_and_slot(self, order: Order, number: int) -> tuple[Hashable, Slot]:
        queue = "withdrawn" if self._was_withdrawn(order) else None
        return queue, (self.time_of(order).tick(STEPS), processes.BEFORE)

    def time_of(self, order: Order) -> Moment:
        return Moment(order.turn, processes.ALLOCATION)

    @property
    def sides(self) -> Sequence[str]:
        return [force.side.name for force in self.state.forces]

    def sides_with_players(self) -> Sequence[str]:
        """Where no side is marked for a player, either may have one."""
        return [force.side.name for force in self.state.forces if force.side.captain == "human"] or self.sides

    def giver(self, order: Order) -> str | None:
        """A ship that the dice have not brought is nobody's."""
        name = fold_name(order.ship)
        ships = [*self.state.ships.values(), *(ship for force in self.state.forces for ship in force.reserve)]
        return next((ship.force.side.name for ship in ships if fold_name(ship.name) == name), None)

    @property
    def is_set_up(self) -> bool:
        return bool(self.state.ships or self.state.clock.played)

    @classmethod
    def before_set_up(cls, scenario: Battle) -> Snapshot:
        state = State(Clock(STEPS), LowestDice(), Log(), arrivals.forces_of(scenario))
        return Snapshot(0, position.save(state), None, 0)

    def play_as_logged(self, events: Sequence[Mapping[str, Any]]) -> str | None:
        self.state.ends_deadlocks = False
        return "this battle would now end sooner, as its ships cannot part. It is played on, as in the log."

    def with_orders_handed_out(self) -> State:
        """A copy of the state in which each ship holds its orders so far for the next allocation."""
        state = self.trial().state
        command.hand_out(
            state, self.state.orders.at(None, state.clock.next_at(processes.ALLOCATION, processes.BEFORE))
        )
        return state

    def legal_orders(self, name: str) -> LegalOrders:
        """Orders are for a whole turn, so there are none once its allocation has been played."""
        state = self.with_orders_handed_out()
        turn, step = Moment.of_tick(state.clock.played + 1, STEPS)
        ship = state.find(known_name(name, self.scenario.possible_ships()))
        if self.is_over or step > processes.ALLOCATION or ship is None or ship.status != "active":
            return LegalOrders()
        options = (Order(ship=ship.name, turn=turn, **action) for action in _actions(state, ship))
        orders = [order for order in options if not command.objection(state, ship, order)]
        # The range of fire is judged after the moves.
        aimed = [order for order in orders if isinstance(order.fire, str)]
        in_range = self._not_refused(aimed, Moment(turn, processes.FIRE).tick(STEPS))
        return LegalOrders(tuple(order for order in orders if order not in aimed or order in in_range))

    def result(self, scenario: Battle, *, halted: bool) -> BattleResult:
        """B15: the side that still has an active ship holds the field."""
        state, reason = self.state, self.state.reason or "halted"
        standing = [force for force in state.forces if force.active]
        decided = reason in ("no_ships_left", "withdrawal")
        holder = standing[0] if decided and standing else None
        outcome = "won" if holder else "drawn" if decided else "ended"
        winner = holder.side.name if holder else None
        end = state.log.keep_place(state.clock.slot), Ended(state.now, "B15", outcome, winner, reason)
        return BattleResult(
            scenario=scenario.with_nobody_asked(),
            outcome=outcome,
            winner=winner,
            reason=reason,
            turn=state.now.turn,
            step=state.now.impulse,
            events=state.log.events([end]),
            sides={force.side.name: _side_result(state, force, force is holder) for force in state.forces},
            ships={ship.name: _ship_result(ship) for ship in state.ships.values()},
            **self._common_facts(),
        )


def _actions(state: State, ship: ShipState) -> Iterator[dict[str, Any]]:
    """Of the splits, only those that waste no power. Of the places to move to, only ships."""
    yield from (
        {"allocate": split} for speed in range(TOP_SPEED + 1) for split in best_splits(ship.plant, speed)
    )
    yield from ({action: True} for action in ("hold", "recall", "strike", "withdraw"))
    yield from ({action: False} for action in ("fire", "launch", "withdraw"))
    for other in state.ships.values():
        if other is not ship:
            yield from ({action: other.name} for action in ("fire", "toward", "away", "launch", "strike"))


def _side_result(state: State, force: Force, holds_field: bool) -> SideResult:
    ships = [ship for ship in state.ships.values() if ship.force is force]
    statuses = [ship.status for ship in ships]
    return SideResult(
        fleet=force.fleet,
        reserve_arrived=force.reserve_turn is not None,
        reserve_turn=force.reserve_turn,
        power=force.power,
        active=statuses.count("active"),
        hulk=statuses.count("hulk"),
        destroyed=statuses.count("destroyed"),
        withdrawn=statuses.count("withdrawn"),
        recovered=tuple(ship.name for ship in ships if holds_field and ship.status == "hulk"),
    )


def _ship_result(ship: ShipState) -> ShipResult:
    fighters, bombers = ship.craft_left
    return ShipResult(
        side=ship.force.side.name,
        design=ship.sheet.design,
        status=ship.status,
        full_power=ship.full_power,
        at=ship.at,
        cids=ship.cids,
        fighters=fighters,
        bombers=bombers,
        reloads=ship.reloads,
        **ship.plant._asdict(),
    )
