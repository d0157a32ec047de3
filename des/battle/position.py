"""A battle at the end of a step as plain values, from which every process can be started afresh."""

from collections.abc import Hashable
from operator import attrgetter
from typing import Any

from des.battle.state import Force, ShipState, Squadron, State
from des.core.words import fold_name

_FORCE = ("fleet", "reserve_turn", "power_brought", "beaten")
_SHIP = ("plant", "reloads", "status", "split", "withdrawing", "told_to_withdraw", "bound_for", "damage")
_of_force, _of_ship = attrgetter(*_FORCE), attrgetter(*_SHIP)


def save(state: State) -> Hashable:
    ships = tuple((state.forces.index(ship.force), _saved(ship)) for ship in state.ships.values())
    forces = tuple((_of_force(force), tuple(map(_saved, force.reserve))) for force in state.forces)
    return ships, forces, state.bloodless_turns, state.reason


def _saved(ship: ShipState) -> Hashable:
    squadrons = tuple(
        (tuple(each.craft), each.at, each.target and each.target.name) for each in ship.squadrons
    )
    lists = tuple(ship.hangar), tuple(ship.effects), tuple(ship.orders.items())
    return ship.sheet, ship.at, _of_ship(ship), lists, squadrons


def restore(state: State, position: Any) -> None:
    """Put a state that has no ships yet as it was saved."""
    ships, forces, state.bloodless_turns, state.reason = position
    for force, (values, reserve) in zip(state.forces, forces, strict=True):
        force.fleet, force.reserve_turn, force.power_brought, force.beaten = values
        force.reserve = [_restored(saved, force) for saved in reserve]
    for side, saved in ships:
        ship = _restored(saved, state.forces[side])
        state.ships[fold_name(ship.name)] = ship
        if ship.status == "active":
            ship.force.active.append(ship)
    for ship, (_, (*_, squadrons)) in zip(state.ships.values(), ships, strict=True):
        ship.squadrons = [
            Squadron(ship, list(craft), at, aim and state.find(aim)) for craft, at, aim in squadrons
        ]


def _restored(saved: Any, force: Force) -> ShipState:
    sheet, at, values, (hangar, effects, orders), _ = saved
    ship = ShipState.new(sheet, force, at)
    for name, value in zip(_SHIP, values, strict=True):
        setattr(ship, name, value)
    ship.hangar, ship.effects, ship.orders = list(hangar), list(effects), dict(orders)
    return ship
