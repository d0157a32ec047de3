"""B3 to B6: ranges, the firing table, the damage table and special damage."""

from fractions import Fraction
from math import comb
from typing import Literal, NamedTuple

from des.battle.power import Plant, Split

SENSORS = 60
HEAVY_LASERS = 48
PARTICLE_WEAPONS = 20
MISSILES = 12

HALF_RANGE_BONUS = 10
# What a particle weapon or a missile takes, before its special damage.
WARHEAD = 10

Special = Literal["offence", "defence", "none", "speed", "power"]
FACTORS_LOST = 2
EXTRA_DAMAGE = 40


class Volley(NamedTuple):
    """So many throws, each a hit on `need` or less."""

    throws: int
    need: int
    damage_per_hit: int = 1

    @property
    def hits_on(self) -> range:
        return range(min(self.need, 99) + 1)

    @property
    def expected(self) -> int:
        """The mean damage, in hundredths."""
        return self.throws * len(self.hits_on) * self.damage_per_hit

    def spread(self) -> dict[int, Fraction]:
        """The exact chance of each number of hits that can happen."""
        hit, throws = len(self.hits_on), self.throws
        ways = (comb(throws, n) * hit**n * (100 - hit) ** (throws - n) for n in range(throws + 1))
        return {hits: Fraction(count, 100**throws) for hits, count in enumerate(ways) if count}


def need(speed: int, target_speed: int, gap: int, reach: int) -> int:
    """The firing table, for a weapon of this reach at a range of `gap` inches."""
    return 60 - 5 * target_speed - 4 * speed + (HALF_RANGE_BONUS if 2 * gap <= reach else 0)


def laser_damage(superiority: int) -> int:
    """The damage table: the PU that one heavy laser hit takes."""
    if superiority <= 0:
        return 0
    return superiority + 4 if superiority <= 13 else 2 * min(superiority, 18) - 9


def heavy_lasers(attacker: Split, target: Split, gap: int) -> Volley:
    """B4: one throw for each factor of superiority."""
    superiority = max(0, attacker.offence - target.defence)
    throws = superiority if gap <= HEAVY_LASERS else 0
    return Volley(throws, need(attacker.speed, target.speed, gap, HEAVY_LASERS), laser_damage(superiority))


def warheads(count: int, speed: int, target_speed: int, gap: int, reach: int) -> Volley:
    """B5, B10: one throw for each particle weapon or missile, whatever the target's defence."""
    return Volley(count if gap <= reach else 0, need(speed, target_speed, gap, reach), WARHEAD)


def special_damage(face: int) -> Special:
    """B6: what else a particle weapon or a missile has done."""
    if face <= 20:
        return "offence" if face <= 10 else "defence"
    if face <= 85:
        return "none"
    return "speed" if face <= 94 else "power"


def extra_damage(effect: Special) -> int:
    return EXTRA_DAMAGE if effect == "power" else 0


def after_damage(plant: Plant, damage: int, effects: list[Special]) -> Plant:
    """B11: the plant once a turn's hits have taken effect. `damage` includes any extra damage."""
    return Plant(
        max(0, plant.power - damage),
        max(0, plant.max_offence - FACTORS_LOST * effects.count("offence")),
        max(0, plant.max_defence - FACTORS_LOST * effects.count("defence")),
        plant.speed_loss + effects.count("speed"),
    )
