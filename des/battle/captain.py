"""The captain, who decides whatever no order does. It draws no dice, and only ever reads the state.

It plans on what was in sight as the turn began, so it never knows a split that is being chosen now.
"""

from collections.abc import Sequence
from typing import NamedTuple

from des.battle import tactics
from des.battle.gunnery import HEAVY_LASERS
from des.battle.power import Split, even_split
from des.battle.space import INCHES_PER_FACTOR, Point, away, inches, to_range
from des.battle.state import Force, Outlook, ShipState, State
from des.battle.tactics import Duel, Plan

# A ship weighs only its nearest enemies, so that a turn's work grows about as the fleets do.
ENEMIES_WEIGHED = 6
PATIENCE = 10


class Foe(NamedTuple):
    """The enemy to plan against. Its offence is the most that any near enemy might bring to bear."""

    ship: ShipState
    split: Split
    withdrawing: bool


def outlook(force: Force, enemy: Force) -> Outlook:
    return Outlook(
        {ship: ship.split or even_split(ship.plant) for ship in enemy.active},
        [ship for ship in enemy.active if not (ship.withdrawing and ship.factors.speed)],
        _armed_craft(enemy) > _armed_craft(force),
    )


def _armed_craft(force: Force) -> int:
    return sum([one.missiles > 0 for ship in force.active for one in ship.all_craft])


def is_beaten(force: Force, state: State) -> bool:
    """It has lost half its power and is outgunned two to one, or it is the weaker side of a stalemate."""
    ours, theirs = force.power, state.enemy_of(force).power
    if state.bloodless_turns >= PATIENCE and ours <= theirs and not force.reserve:
        return True
    return 2 * ours < force.power_brought and 2 * ours < theirs


def nearest(at: Point, ships: Sequence[ShipState]) -> list[ShipState]:
    """The nearest few, in order. Of two at one range, the first in the file is the nearer."""
    x, y = at
    squares = [(ship.at[0] - x) ** 2 + (ship.at[1] - y) ** 2 for ship in ships]
    return [ships[n] for n in sorted(range(len(ships)), key=squares.__getitem__)[:ENEMIES_WEIGHED]]


def foe_of(ship: ShipState, view: Outlook, ordered: ShipState | None) -> Foe | None:
    """The ship that it is told to fire at, or the nearest that is still fighting, or else the nearest."""
    near = nearest(ship.at, view.fighting or list(view.splits))
    if not near:
        return None
    foe = ordered if ordered and ordered in view.splits else near[0]
    speed, _, defence = view.splits[foe]
    offence = max([view.splits[enemy].offence for enemy in near])
    return Foe(foe, Split(speed, offence, defence), withdrawing=foe not in view.fighting)


def plan(ship: ShipState, foe: Foe, given: Split | None) -> Plan:
    """A ship that withdraws, or is told to move, goes at top speed."""
    move = ship.orders.get("move")
    duel = Duel(
        plant=ship.plant,
        particle_weapons=ship.particle_weapons,
        foe=foe.split,
        foe_particle_weapons=foe.ship.particle_weapons,
        gap=inches(ship.at, foe.ship.at),
        hurries=not move.hold if move else ship.withdrawing,
        stays=bool(move.hold) if move else foe.withdrawing,
    )
    return tactics.best_plan(duel, given)


def course(ship: ShipState, foe: Foe, chosen: Plan, view: Outlook) -> Point:
    """Where to move. It lets a withdrawing enemy go, since a stern chase at one speed never ends."""
    reach = ship.factors.speed * INCHES_PER_FACTOR
    if ship.withdrawing:
        return away(ship.at, _middle(list(view.splits)), reach)
    if foe.withdrawing:
        return ship.at
    return to_range(ship.at, foe.ship.at, chosen.range_from(inches(ship.at, foe.ship.at)), reach)


def _middle(ships: Sequence[ShipState]) -> Point:
    return sum([s.at[0] for s in ships]) // len(ships), sum([s.at[1] for s in ships]) // len(ships)


def craft_target(ship: ShipState, foe: Foe | None) -> ShipState | None:
    """Craft go for the ship's own foe, once that is within laser range and while both stay to fight."""
    if foe is None or foe.withdrawing or ship.withdrawing or inches(ship.at, foe.ship.at) > HEAVY_LASERS:
        return None
    return foe.ship


def expected_damage(ship: ShipState, target: ShipState) -> int:
    gap = inches(ship.at, target.at)
    return tactics.expected_damage(ship.factors, ship.particle_weapons, target.factors, gap)


def gun_target(ship: ShipState, enemies: Sequence[ShipState]) -> ShipState | None:
    """The near enemy that it can hurt most, not counting damage past what should put that out of action.

    It goes by the damage expected of the fire so far this turn. What really hit is not yet known.
    """
    worths = {}
    for target in nearest(ship.at, enemies):
        if expected := expected_damage(ship, target):
            left = 100 * (target.plant.power - target.strikes_at) - target.expected_damage
            worths[target] = (min(expected, left), -left)
    return max(worths, key=worths.__getitem__, default=None)
