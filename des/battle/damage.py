"""Step 6: damage takes effect, and ships leave the battle."""

from des.battle import sorties
from des.battle.events import Damaged, OutOfAction, Status
from des.battle.gunnery import SENSORS, after_damage
from des.battle.space import within
from des.battle.state import Field, Vessel


def take_damage(field: Field, ship: Vessel) -> None:
    """B11: all of the turn's hits bite at once."""
    if ship.damage:
        power, offence, defence, slowed = ship.plant = after_damage(ship.plant, ship.damage, ship.effects)
        field.tell(Damaged, "B11", ship.name, ship.damage, power, ship.cids, offence, defence, slowed)
        ship.damage, ship.effects = 0, []
    if ship.is_crippled:
        put_out_of_action(field, ship, "hulk" if ship.plant.power else "destroyed")


def in_sight(field: Field, ship: Vessel) -> bool:
    return any(within(ship.at, enemy.at, SENSORS) for enemy in field.enemy_of(ship.force).active)


def escaping(field: Field) -> list[Vessel]:
    """B12: the withdrawing ships that no enemy can see. With no enemy left, there is nothing to flee."""
    return [
        ship
        for force in field.forces
        for ship in force.active
        if ship.withdrawing and field.enemy_of(force).active and not in_sight(field, ship)
    ]


def put_out_of_action(field: Field, ship: Vessel, status: Status) -> None:
    ship.status = status
    ship.force.active.remove(ship)
    field.tell(OutOfAction, "B12" if status == "withdrawn" else "B11", ship.name, status)
    had_craft = bool(ship.hangar or ship.squadrons)
    if status == "destroyed":
        ship.hangar, ship.reloads = [], 0
    elif status == "withdrawn":
        for squadron in list(ship.squadrons):
            sorties.land(field, squadron)
    if had_craft:
        sorties.count(field, ship)
