"""Step 6: damage takes effect, and ships leave the battle."""

from des.battle import sorties
from des.battle.events import Damaged, OutOfAction, Status
from des.battle.gunnery import SENSORS, after_damage
from des.battle.space import within
from des.battle.state import ShipState, State


def take_damage(state: State, ship: ShipState) -> None:
    """B11: all of the turn's hits bite at once."""
    if ship.damage:
        power, offence, defence, slowed = ship.plant = after_damage(ship.plant, ship.damage, ship.effects)
        state.tell(Damaged, "B11", ship.name, ship.damage, power, ship.cids, offence, defence, slowed)
        ship.damage, ship.effects = 0, []
    if ship.is_crippled:
        put_out_of_action(state, ship, "hulk" if ship.plant.power else "destroyed")


def count_bloodless_turns(state: State) -> None:
    ships = [ship for force in state.forces for ship in force.active]
    if any(ship.damage for ship in ships):
        state.bloodless_turns = 0
    elif any(in_sight(state, ship) for ship in ships):
        state.bloodless_turns += 1


def in_sight(state: State, ship: ShipState) -> bool:
    return any(within(ship.at, enemy.at, SENSORS) for enemy in state.enemy_of(ship.force).active)


def escaping(state: State) -> list[ShipState]:
    """B12: the withdrawing ships that no enemy can see. With no enemy left, there is nothing to flee."""
    return [
        ship
        for force in state.forces
        for ship in force.active
        if ship.withdrawing and state.enemy_of(force).active and not in_sight(state, ship)
    ]


def put_out_of_action(state: State, ship: ShipState, status: Status) -> None:
    ship.status = status
    ship.force.active.remove(ship)
    state.tell(OutOfAction, "B12" if status == "withdrawn" else "B11", ship.name, status)
    had_craft = bool(ship.hangar or ship.squadrons)
    if status == "destroyed":
        ship.hangar, ship.reloads = [], 0
    elif status == "withdrawn":
        for squadron in list(ship.squadrons):
            sorties.land(state, squadron)
    if had_craft:
        sorties.count(state, ship)
