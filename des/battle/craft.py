"""B7 to B10: fighters and bombers, and what they must get past.

Attackers form a line, bombers in front. The front of the line attacks, and losses fall on its rear.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from des.battle.gunnery import MISSILES, WARHEAD, Volley, extra_damage, special_damage, warheads
from des.battle.power import TOP_SPEED
from des.core.dice import D100

T = TypeVar("T")

CRAFT_SPEED = TOP_SPEED
DOGFIGHT_NEED = 15
MOST_ATTACKERS = 12
BOMBER_MISSILES = 4
# How near craft fly to their target: well inside half the range of a missile.
ATTACK_RANGE = 4


class Craft(NamedTuple):
    is_bomber: bool
    lasers: int
    missiles: int


class Make(NamedTuple):
    """How one people builds its bombers. The reloads are single missiles, for each bomber."""

    lasers: int
    reloads: int

    @property
    def bomber(self) -> Craft:
        return Craft(is_bomber=True, lasers=self.lasers, missiles=BOMBER_MISSILES)


FIGHTER = Craft(is_bomber=False, lasers=1, missiles=1)
MAKES = {"Terran": Make(lasers=6, reloads=8), "Entomalian": Make(lasers=4, reloads=10)}


def muster(fighters: int, bombers: int, make: Make) -> list[Craft]:
    """Fully armed craft, in line."""
    return [make.bomber] * bombers + [FIGHTER] * fighters


def tally(craft: Sequence[Craft]) -> tuple[int, int]:
    """How many are fighters, and how many bombers."""
    bombers = sum([one.is_bomber for one in craft])
    return len(craft) - bombers, bombers


def reloaded(craft: Iterable[Craft], reloads: int) -> tuple[list[Craft], int]:
    """B7: the craft with each bomber filled up in turn, and the reloads that are left."""
    ready = []
    for one in craft:
        taken = min(reloads, BOMBER_MISSILES - one.missiles) if one.is_bomber else 0
        ready.append(one._replace(missiles=one.missiles + taken) if taken else one)
        reloads -= taken
    return ready, reloads


def dogfight(line: Sequence[Craft], defenders: int) -> tuple[Volley, Volley]:
    """B8: the defenders' throws and the attackers', which are simultaneous."""
    lasers = sum([one.lasers for one in line]) if defenders else 0
    return Volley(defenders, DOGFIGHT_NEED), Volley(lasers, DOGFIGHT_NEED)


def survivors(line: Sequence[T], hits: int) -> Sequence[T]:
    return line[: max(0, len(line) - hits)]


def wave(line: Sequence[T]) -> Sequence[T]:
    """Those that attack this turn."""
    return line[:MOST_ATTACKERS]


def cids_capacity(full: int, step: int | None, damage: int) -> int:
    """B9: one less for each whole step of the damage taken in all."""
    return max(0, full - damage // step) if step else full


def cids_fire(attackers: int, percent: int, capacity: int) -> Volley:
    return Volley(min(attackers, capacity), percent)


def missile_fire(craft: Iterable[Craft], target_speed: int, gap: int) -> Volley:
    """B10: each craft launches all that it carries."""
    return warheads(sum([one.missiles for one in craft]), CRAFT_SPEED, target_speed, gap, MISSILES)


class Strike(NamedTuple):
    """One attack by craft on one ship, before any die is thrown."""

    line: Sequence[Craft]
    defenders: int
    cids_percent: int
    cids_capacity: int
    target_speed: int
    gap: int

    def hits(self) -> dict[int, Fraction]:
        """The exact chance of each number of missile hits."""
        waves: dict[tuple[Craft, ...], Fraction] = {}
        for downed, chance in dogfight(self.line, self.defenders)[0].spread().items():
            _add(waves, tuple(wave(survivors(self.line, downed))), chance)
        salvos: dict[Volley, Fraction] = {}
        for attackers, chance in waves.items():
            cids = cids_fire(len(attackers), self.cids_percent, self.cids_capacity)
            for downed, share in cids.spread().items():
                salvo = missile_fire(survivors(attackers, downed), self.target_speed, self.gap)
                _add(salvos, salvo, chance * share)
        return _mixed((chance, salvo.spread()) for salvo, chance in salvos.items())


def warhead_damage(hits: dict[int, Fraction]) -> dict[int, Fraction]:
    """From the chances of hits to those of the PU lost, special damage included."""
    one_hit = Counter(WARHEAD + extra_damage(special_damage(face)) for face in D100.faces)
    after = [{0: Fraction(1)}]
    while len(after) <= max(hits):
        after.append(
            _mixed(
                (Fraction(faces, 100), {total + damage: chance for total, chance in after[-1].items()})
                for damage, faces in one_hit.items()
            )
        )
    return _mixed((chance, after[count]) for count, chance in hits.items())


def _mixed(cases: Iterable[tuple[Fraction, dict[int, Fraction]]]) -> dict[int, Fraction]:
    total: dict[int, Fraction] = {}
    for chance, spread in cases:
        for value, share in spread.items():
            _add(total, value, chance * share)
    return dict(sorted(total.items()))


def _add(chances: dict[T, Fraction], case: T, chance: Fraction) -> None:
    chances[case] = chances.get(case, 0) + chance
