"""Setting up, and step 1: the fleets are picked and placed, and later the reserves may come."""

from collections.abc import Iterable, Iterator

from des.battle.events import Arrived, FleetPicked, ReserveRolled
from des.battle.fleets import FIRST_RESERVE_TURN, Namer, lines, reserve_comes_on, station
from des.battle.scenario import Battle
from des.battle.ships import Ship, Side
from des.battle.space import Point
from des.battle.state import Force, ShipState, State, span
from des.core.dice import D6, D100
from des.core.words import fold_name


def forces_of(battle: Battle) -> tuple[Force, Force]:
    first, second = battle.all_sides
    middles = lines(_middle(battle, first), _middle(battle, second))
    return Force(first, middles[0]), Force(second, middles[1])


def set_up(battle: Battle, state: State) -> None:
    """B13: the listed ships take their places in file order, and then each side's fleet."""
    namer = battle.namer()
    held_back = {force: battle.held_back(force.side) for force in state.forces}
    starters = [ship for ship in battle.ships if not any(ship in held for held in held_back.values())]
    for force in state.forces:
        if force.side.fleets:
            force.fleet, face = state.dice.roll(D6, int, f"The {force.side.name} side's fleet")
            fleet = list(_built(battle, force.side, force.side.fleets[force.fleet - 1], namer))
            names = tuple(ship.name for ship in fleet)
            state.tell(FleetPicked, "B13", D6.name, (face,), "1-6", force.side.name, names)
            starters += fleet
    for ship in starters:
        force = state.forces[fold_name(ship.side) != fold_name(state.forces[0].side.name)]
        _arrive(state, _ship_state(battle, ship, force, len(force.active)), "B13")
    for force, held in held_back.items():
        reserve = [*held, *_built(battle, force.side, force.side.reserve, namer)]
        force.reserve = [_ship_state(battle, ship, force, number) for number, ship in enumerate(reserve)]


def roll_for_reserve(state: State, force: Force) -> None:
    """B14: a side that has a reserve rolls for it each turn, until it comes."""
    turn, side = state.now.turn, force.side.name
    if not force.reserve or turn < FIRST_RESERVE_TURN:
        return
    faces = reserve_comes_on(turn)
    arrives, face = state.dice.roll(D100, faces.__contains__, f"The {side} reserve, needing {span(faces)}")
    state.tell(ReserveRolled, "B14", D100.name, (face,), span(faces), side, arrives)
    if arrives:
        for ship in force.reserve:
            _arrive(state, ship, "B14")
        force.reserve, force.reserve_turn, force.beaten = [], turn, False
        state.bloodless_turns = 0


def _middle(battle: Battle, side: Side) -> Point | None:
    return side.at or next((ship.at for ship in battle.ships_of(side) if ship.at), None)


def _built(battle: Battle, side: Side, names: Iterable[str], namer: Namer) -> Iterator[Ship]:
    for design in battle.designs_in(names):
        yield Ship(name=namer.name(design.name), side=side.name, design=design.name)


def _ship_state(battle: Battle, ship: Ship, force: Force, number: int) -> ShipState:
    return ShipState.new(battle.fitted(ship), force, ship.at or station(force.line, number))


def _arrive(state: State, ship: ShipState, rule: str) -> None:
    force, power = ship.force, ship.plant.power
    state.ships[fold_name(ship.name)] = ship
    force.active.append(ship)
    force.power_brought += power
    state.tell(
        Arrived,
        rule,
        ship.name,
        force.side.name,
        ship.at,
        power,
        ship.full_power,
        ship.cids,
        *ship.craft_left,
    )
