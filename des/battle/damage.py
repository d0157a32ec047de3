"""Step 6: damage takes effect, and ships leave the battle."""

from des.battle import sorties
from des.battle.captain import PATIENCE
from des.battle.events import Damaged, OutOfAction, Status
from des.battle.gunnery import SENSORS, after_damage
from des.battle.space import INCHES_PER_FACTOR, within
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
    ships = _active(state)
    if any(ship.damage for ship in ships):
        state.bloodless_turns = 0
    elif any(in_sight(state, ship) for ship in ships) or (
        state.ends_deadlocks and all(ship.is_adrift for ship in ships)
    ):
        state.bloodless_turns += 1


def _active(state: State) -> list[ShipState]:
    return [ship for force in state.forces for ship in force.active]


def in_sight(state: State, ship: ShipState) -> bool:
    return any(within(ship.at, enemy.at, SENSORS) for enemy in state.enemy_of(ship.force).active)


def escaping(state: State) -> list[ShipState]:
    """B12: the withdrawing ships that no enemy can see. With no enemy left, there is nothing to flee."""
    if not all(force.active for force in state.forces):
        return []
    ships = _active(state)
    if state.ends_deadlocks and _have_broken_off(state, ships):
        return ships
    return [ship for ship in ships if ship.withdrawing and not in_sight(state, ship)]


def _have_broken_off(state: State, ships: list[ShipState]) -> bool:
    """B12: ships that all want to leave may never part, if they flee the same way or cannot move."""
    if state.bloodless_turns < PATIENCE or not all(ship.withdrawing for ship in ships):
        return False
    reaches = [ship.factors.speed * INCHES_PER_FACTOR for ship in ships if ship.factors.speed]
    ours, theirs = ({ship.at for ship in force.active} for force in state.forces)
    # Ships in different places mostly do part, though they may have to pass each other first.
    far_enough = SENSORS if ours & theirs else 2 * SENSORS
    return not reaches or (state.bloodless_turns - PATIENCE) * min(reaches) > far_enough


def stranded(state: State) -> list[ShipState]:
    """B12: the last ships of a side that has lost a stalemate, if they cannot leave and the enemy stays."""
    if state.bloodless_turns < PATIENCE or not state.ends_deadlocks:
        return []
    for force in state.forces:
        stuck = all(ship.withdrawing and ship.is_adrift and in_sight(state, ship) for ship in force.active)
        enemy_stays = not all(ship.withdrawing for ship in state.enemy_of(force).active)
        if force.beaten and not force.reserve and stuck and enemy_stays:
            return list(force.active)
    return []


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
