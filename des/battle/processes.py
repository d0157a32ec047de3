"""The SimPy processes of a battle: one for each ship, and the referee's.

A turn has six steps, each one tick. Within a step the priority is the part below, and then the order in
which the ships came.
"""

from des.battle import arrivals, attacks, captain, command, damage, fire, sorties
from des.battle.events import Moved
from des.battle.orders import STEPS
from des.battle.state import ShipState, State
from des.core import limits
from des.core.clock import FIRST, Process

RESERVES, ALLOCATION, MOVEMENT, FIRE, CRAFT, DAMAGE = range(1, STEPS + 1)
# The parts of a step.
BEFORE, SHIPS, SQUADRONS, AFTER = range(FIRST, FIRST + 4 * limits.SHIPS, limits.SHIPS)


def fight(state: State, ship: ShipState, index: int) -> Process:
    """One ship, until it is out of action and has no craft in flight."""
    steps = [
        (ALLOCATION, SHIPS + index, command.decide),
        (MOVEMENT, SHIPS + index, _move),
        (MOVEMENT, SQUADRONS + index, sorties.fly),
        (FIRE, SHIPS + index, fire.fire),
        (CRAFT, SHIPS + index, attacks.meet_attack),
        (DAMAGE, SHIPS + index, damage.take_damage),
    ]
    for tick, carry_out in state.clock.every_turn(steps):
        if ship.status != "active" and not ship.squadrons:
            return
        yield tick
        if ship.squadrons if carry_out is sorties.fly else ship.status == "active":
            carry_out(state, ship)


def _move(state: State, ship: ShipState) -> None:
    """Every course was settled in the step before, which is what makes the moves simultaneous."""
    if ship.bound_for and ship.bound_for != ship.at:
        state.tell(Moved, "B2", ship.name, ship.at, ship.bound_for)
        ship.at = ship.bound_for


def referee(state: State, turns: int) -> Process:
    """What belongs to no one ship: reserves, handing out orders, and the end of the battle."""

    def bring_reserves(state: State) -> None:
        present = len(state.ships)
        for force in state.forces:
            arrivals.roll_for_reserve(state, force)
        start_ships(state, present)

    def hand_out_orders(state: State) -> None:
        command.hand_out(state, state.orders.at(None, state.clock.slot))
        command.surrender(state)
        for force in state.forces:
            force.beaten = force.beaten or captain.is_beaten(force, state)
            force.outlook = captain.outlook(force, state.enemy_of(force))

    steps = [
        (RESERVES, BEFORE, bring_reserves),
        (ALLOCATION, BEFORE, hand_out_orders),
        (CRAFT, BEFORE, attacks.close_in),
        (DAMAGE, BEFORE, damage.count_bloodless_turns),
        (DAMAGE, AFTER, _end_turn),
    ]
    for tick, carry_out in state.clock.every_turn(steps):
        yield tick
        carry_out(state)
        if state.reason or state.clock.slot == (turns * STEPS, AFTER):
            state.reason = state.reason or "turn_limit"
            state.clock.stop()
            return


def start_ships(state: State, first: int = 0) -> None:
    for index, ship in list(enumerate(state.ships.values()))[first:]:
        state.clock.start(fight(state, ship, index))


def _end_turn(state: State) -> None:
    escaping, stranded = damage.escaping(state), damage.stranded(state)
    for ship in stranded:
        damage.put_out_of_action(state, ship, "hulk")
    for ship in escaping:
        damage.put_out_of_action(state, ship, "withdrawn")
    for ship in state.ships.values():
        ship.orders, ship.bound_for, ship.expected_damage = {}, None, 0
    if not all(force.active for force in state.forces):
        state.reason = "withdrawal" if any(not ship.force.active for ship in escaping) else "no_ships_left"
