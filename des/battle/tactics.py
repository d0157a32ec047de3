"""The captain's arithmetic: the split and the range that trade the most expected damage with one foe."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from des.battle.gunnery import HEAVY_LASERS, PARTICLE_WEAPONS, Volley, heavy_lasers, need, warheads
from des.battle.power import Plant, Split, best_pairs
from des.battle.space import INCHES_PER_FACTOR

# The ranges within which no weapon's chances change, from near to far.
BANDS = (
    range(PARTICLE_WEAPONS // 2 + 1),
    range(PARTICLE_WEAPONS // 2 + 1, PARTICLE_WEAPONS + 1),
    range(PARTICLE_WEAPONS + 1, HEAVY_LASERS // 2 + 1),
    range(HEAVY_LASERS // 2 + 1, HEAVY_LASERS + 1),
)
TURNS_AHEAD = 2


class Duel(NamedTuple):
    """A ship and its foe. The range is not the captain's to choose if the ship `hurries` or `stays`."""

    plant: Plant
    particle_weapons: int
    foe: Split
    foe_particle_weapons: int
    gap: int
    hurries: bool = False
    stays: bool = False


class Plan(NamedTuple):
    """`worth` is the expected damage dealt less that taken, in hundredths of a PU."""

    worth: int
    split: Split
    band: range

    def range_from(self, gap: int) -> int:
        """The nearest range that is an inch inside the band, since a move ends on whole inches."""
        return min(max(gap, self.band[0] + 1), self.band[-1] - 1)


@lru_cache(maxsize=4096)
def best_plan(duel: Duel, given: Split | None = None) -> Plan:
    """With a split given, only the range is chosen. Ties go to more speed, less range and more offence."""
    return max(_plans(duel, given), key=attrgetter("worth"))


def _plans(duel: Duel, given: Split | None) -> Iterator[Plan]:
    """The best plan for each speed and each band."""
    foe = duel.foe
    for paid in (given.speed,) if given else _speeds(duel):
        speed = duel.plant.speed_from(paid)
        pairs = ((given.offence, given.defence),) if given else best_pairs(duel.plant, paid)
        trades = [(_if_all_hit(o - foe.defence), _if_all_hit(foe.offence - d)) for o, d in pairs]
        reach = 0 if duel.hurries or duel.stays else speed * INCHES_PER_FACTOR * TURNS_AHEAD
        # From beyond laser range, it plans as if it were at the edge.
        for band in _bands_within(min(duel.gap, HEAVY_LASERS), reach):
            ours, our_particle = _chances(speed, foe.speed, band[-1])
            theirs, their_particle = _chances(foe.speed, speed, band[-1])
            worths = [ours * dealt - theirs * taken for dealt, taken in trades]
            lasers = max(worths)
            particles = our_particle * duel.particle_weapons - their_particle * duel.foe_particle_weapons
            yield Plan(lasers + particles, Split(paid, *pairs[worths.index(lasers)]), band)


def _speeds(duel: Duel) -> Sequence[int]:
    """The speeds worth paying for, fastest first. To hurry, or to get into range, only the fast will do."""
    plant, top = duel.plant, duel.plant.top_speed
    if not plant.speed_from(top):
        return [0]
    if duel.hurries:
        return [top]
    short = 0 if duel.stays else duel.gap - HEAVY_LASERS
    return [
        top,
        *(paid for paid in reversed(range(top)) if plant.speed_from(paid) * INCHES_PER_FACTOR >= short),
    ]


def expected_damage(attacker: Split, particle_weapons: int, target: Split, gap: int) -> int:
    """What heavy lasers and particle weapons would do on average, in hundredths of a PU."""
    if gap > HEAVY_LASERS:
        return 0
    chance, particle = _chances(attacker.speed, target.speed, gap)
    return chance * _if_all_hit(attacker.offence - target.defence) + particle * particle_weapons


@cache
def _bands_within(gap: int, reach: int) -> tuple[range, ...]:
    return tuple(band for band in BANDS if gap - reach <= band[-1] and gap + reach >= band[0])


@cache
def _chances(speed: int, target_speed: int, gap: int) -> tuple[int, int]:
    """In hundredths: a heavy laser throw's chance to hit, and one particle weapon's mean damage."""
    laser = Volley(1, need(speed, target_speed, gap, HEAVY_LASERS))
    return laser.expected, warheads(1, speed, target_speed, gap, PARTICLE_WEAPONS).expected


@cache
def _if_all_hit(superiority: int) -> int:
    volley = heavy_lasers(Split(0, superiority, 0), Split(0, 0, 0), 0)
    return volley.throws * volley.damage_per_hit
