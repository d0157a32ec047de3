"""The captain, who decides whatever no order does. It draws no dice, and only ever reads the field.

It plans on what was in sight as the turn began, so it never knows a split that is being chosen now.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from des.battle.gunnery import (
    HEAVY_LASERS,
    PARTICLE_WEAPONS,
    heavy_lasers,
    need,
    warheads,
)
from des.battle.power import Plant, Split, best_pairs, even_split
from des.battle.space import INCHES_PER_FACTOR, Point, away, inches, to_range
from des.battle.state import Field, Force, Vessel
from des.core import limits

# A PU dealt is worth more than a PU saved. With equal weights, equal ships hide behind their defence.
DEALT, TAKEN = 3, 2
# The ranges within which no weapon's chances change, from near to far.
BANDS = (
    range(PARTICLE_WEAPONS // 2 + 1),
    range(PARTICLE_WEAPONS // 2 + 1, PARTICLE_WEAPONS + 1),
    range(PARTICLE_WEAPONS + 1, HEAVY_LASERS // 2 + 1),
    range(HEAVY_LASERS // 2 + 1, HEAVY_LASERS + 1),
)
TURNS_AHEAD = 2
TARGETS_WEIGHED = 6
PATIENCE = 10


class Sighting(NamedTuple):
    """An enemy as the turn began. Its split is the last that it used, or else an even one."""

    ship: Vessel
    split: Split
    withdrawing: bool


class Outlook(NamedTuple):
    """What one side's captains all know as they plan."""

    enemies: dict[Vessel, Sighting]
    fighting: list[Vessel]
    outnumbered_in_craft: bool


class Plan(NamedTuple):
    split: Split
    range: int


def outlook(force: Force, enemy: Force) -> Outlook:
    seen = {
        ship: Sighting(ship, ship.split or even_split(ship.plant), ship.withdrawing) for ship in enemy.active
    }
    fighting = [ship for ship in enemy.active if not ship.withdrawing]
    return Outlook(seen, fighting, _armed_craft(enemy) > _armed_craft(force))


def _armed_craft(force: Force) -> int:
    return sum([one.missiles > 0 for ship in force.active for one in ship.all_craft])


def is_beaten(force: Force, field: Field) -> bool:
    """It has lost half its power and is outgunned two to one, or it is the weaker side of a stalemate."""
    ours, theirs = force.power, field.enemy_of(force).power
    if field.bloodless_turns >= PATIENCE and ours <= theirs and not force.reserve:
        return True
    return 2 * ours < force.power_brought and 2 * ours < theirs


def nearest(at: Point, ships: Sequence[Vessel], count: int = 1) -> list[Vessel]:
    """The nearest few. Of two at one range, the first in the file is the nearer."""
    x, y = at
    squares = [(ship.at[0] - x) ** 2 + (ship.at[1] - y) ** 2 for ship in ships]
    return [ships[n] for n in sorted(range(len(ships)), key=squares.__getitem__)[:count]]


def opponent(ship: Vessel, view: Outlook) -> Sighting | None:
    """The enemy to plan against: the nearest that is still fighting, or else the nearest."""
    found = nearest(ship.at, view.fighting or list(view.enemies))
    return view.enemies[found[0]] if found else None


def plan(ship: Vessel, foe: Sighting, given: Split | None) -> Plan:
    """The split, unless one is given, and the range that trade the most expected damage with the foe."""
    gap = inches(ship.at, foe.ship.at)
    best: tuple[int, Split, range] | None = None
    for paid in (given.speed,) if given else _speeds(ship, foe, gap):
        speed = ship.plant.speed_from(paid)
        pairs = ((given.offence, given.defence),) if given else best_pairs(ship.plant, paid)
        trades = [
            (_LASERS[offence - foe.split.defence], _LASERS[foe.split.offence - defence])
            for offence, defence in pairs
        ]
        for band in _bands(gap, 0 if ship.withdrawing or foe.withdrawing else speed):
            ours, our_particle = _chances(speed, foe.split.speed, band[-1])
            theirs, their_particle = _chances(foe.split.speed, speed, band[-1])
            ours, theirs = DEALT * ours, TAKEN * theirs
            worths = [ours * dealt - theirs * taken for dealt, taken in trades]
            most = max(worths)
            worth = (
                most
                + DEALT * our_particle * ship.particle_weapons
                - TAKEN * their_particle * foe.ship.particle_weapons
            )
            if best is None or worth > best[0]:
                best = worth, Split(paid, *pairs[worths.index(most)]), band
    assert best is not None
    _, split, band = best
    # An inch inside the band, since a move ends on whole inches.
    return Plan(split, min(max(gap, band[0] + 1), band[-1] - 1))


def _speeds(ship: Vessel, foe: Sighting, gap: int) -> Iterable[int]:
    """The speeds worth paying for, fastest first. To leave, or to get into range, only the fast will do."""
    plant: Plant = ship.plant
    if not plant.speed_from(plant.top_speed):
        return (0,)
    if ship.withdrawing:
        return (plant.top_speed,)
    short = 0 if foe.withdrawing else gap - HEAVY_LASERS
    slower = range(plant.top_speed - 1, -1, -1)
    return [
        plant.top_speed,
        *(paid for paid in slower if plant.speed_from(paid) * INCHES_PER_FACTOR >= short),
    ]


@cache
def _bands_within(gap: int, reach: int) -> tuple[range, ...]:
    return tuple(band for band in BANDS if gap - reach <= band[-1] and gap + reach >= band[0])


def _bands(gap: int, speed: int) -> tuple[range, ...]:
    """The bands that it could soon reach. From beyond laser range it plans as if it were at the edge."""
    return _bands_within(min(gap, HEAVY_LASERS), speed * INCHES_PER_FACTOR * TURNS_AHEAD)


@cache
def _chances(speed: int, target_speed: int, gap: int) -> tuple[int, int]:
    """In hundredths: a heavy laser throw's chance to hit, and one particle weapon's mean damage."""
    particle = warheads(1, speed, target_speed, gap, PARTICLE_WEAPONS)
    return need(speed, target_speed, gap, HEAVY_LASERS) + 1, particle.expected


def _if_all_hit(superiority: int) -> int:
    volley = heavy_lasers(Split(0, superiority, 0), Split(0, 0, 0), 0)
    return volley.throws * volley.damage_per_hit


_LASERS = {
    superiority: _if_all_hit(superiority) for superiority in range(-limits.OFFENCE, limits.OFFENCE + 1)
}


def course(ship: Vessel, foe: Sighting, wanted: int, view: Outlook) -> Point:
    """Where to move. It lets a withdrawing enemy go, since a stern chase at one speed never ends."""
    reach = ship.factors.speed * INCHES_PER_FACTOR
    if ship.withdrawing:
        return away(ship.at, _middle(list(view.enemies)), reach)
    return ship.at if foe.withdrawing else to_range(ship.at, foe.ship.at, wanted, reach)


def _middle(ships: Sequence[Vessel]) -> Point:
    return sum([s.at[0] for s in ships]) // len(ships), sum([s.at[1] for s in ships]) // len(ships)


def craft_target(ship: Vessel, foe: Sighting | None) -> Vessel | None:
    """Craft go for the ship's own opponent, once that is within laser range and while both stay to fight."""
    if foe is None or foe.withdrawing or ship.withdrawing or inches(ship.at, foe.ship.at) > HEAVY_LASERS:
        return None
    return foe.ship


def expected_damage(ship: Vessel, target: Vessel) -> int:
    """What its heavy lasers and particle weapons would do on average, in hundredths of a PU."""
    ours, theirs, gap = ship.factors, target.factors, inches(ship.at, target.at)
    lasers = heavy_lasers(ours, theirs, gap).expected
    return lasers + ship.particle_weapons * _chances(ours.speed, theirs.speed, min(gap, HEAVY_LASERS))[1]


def gun_target(ship: Vessel, enemies: Sequence[Vessel], promised: dict[Vessel, int]) -> Vessel | None:
    """The near enemy that it can hurt most, not counting damage past what should put that out of action.

    `promised` is the expected damage of the fire so far this turn. What really hit is not yet known.
    """
    best, most = None, (0, 0)
    for target in nearest(ship.at, enemies, TARGETS_WEIGHED):
        if expected := expected_damage(ship, target):
            left = 100 * (target.plant.power - target.strikes_at) - promised.get(target, 0)
            worth = (min(expected, left), -left)
            if best is None or worth > most:
                best, most = target, worth
    return best
