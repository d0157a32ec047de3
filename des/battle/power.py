"""B1: splitting power units (PU) between speed, offence and defence."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from des.core import limits
from des.core.words import listed

TOP_SPEED = 5
LIFE_SUPPORT = 1


class Split(NamedTuple):
    speed: int
    offence: int
    defence: int

    @property
    def cost(self) -> int:
        return self.speed**2 + self.offence**2 + self.defence**2 + LIFE_SUPPORT

    @property
    def working(self) -> str:
        """The sum, written out."""
        return f"{' + '.join(str(factor**2) for factor in self)} + {LIFE_SUPPORT} = {self.cost} PU"


class Plant(NamedTuple):
    """What a ship has to split, and the limits on it."""

    power: int
    max_offence: int
    max_defence: int
    speed_loss: int = 0

    @classmethod
    def rated(cls, power: int, max_offence: int | None, max_defence: int | None) -> "Plant":
        """With no maximum given, a factor's maximum is what the whole power would buy."""
        most = min(isqrt(power - LIFE_SUPPORT), limits.OFFENCE)
        return cls(
            power, most if max_offence is None else max_offence, most if max_defence is None else max_defence
        )

    @property
    def top_speed(self) -> int:
        """The most speed that it can pay for."""
        return min(TOP_SPEED, isqrt(self.power - LIFE_SUPPORT))

    def speed_from(self, paid_for: int) -> int:
        """B6: damaged engines give less speed for the same PU."""
        return max(0, paid_for - self.speed_loss)


def objection(split: Split, plant: Plant) -> str | None:
    """Why the split is not allowed, with its sum."""
    if faults := [
        f"{what} {asked} is over {limit} {most}"
        for what, asked, limit, most in (
            ("the cost of", split.cost, "its power of", plant.power),
            ("speed", split.speed, "the top speed of", TOP_SPEED),
            ("offence", split.offence, "its maximum of", plant.max_offence),
            ("defence", split.defence, "its maximum of", plant.max_defence),
        )
        if asked > most
    ]:
        return f"the sum is {split.working}, and {listed(faults)}"
    return None


def best_splits(plant: Plant, speed: int) -> list[Split]:
    """The splits at this speed that cannot gain in offence or defence without a loss in the other."""
    return [Split(speed, offence, defence) for offence, defence in best_pairs(plant, speed)]


def best_pairs(plant: Plant, speed: int) -> tuple[tuple[int, int], ...]:
    """The offence and defence of each of the best splits, from the most offence down."""
    return _frontier(plant.power - LIFE_SUPPORT - speed * speed, plant.max_offence, plant.max_defence)


@lru_cache(maxsize=4096)
def _frontier(spare: int, max_offence: int, max_defence: int) -> tuple[tuple[int, int], ...]:
    pairs: list[tuple[int, int]] = []
    for offence in range(min(max_offence, isqrt(spare)), -1, -1) if spare >= 0 else ():
        defence = min(max_defence, isqrt(spare - offence * offence))
        if not pairs or defence > pairs[-1][1]:
            pairs.append((offence, defence))
    return tuple(pairs)


def even_split(plant: Plant) -> Split:
    """A third of the power for each factor. What one cannot use goes to the others."""
    speed = min(TOP_SPEED, isqrt((plant.power - LIFE_SUPPORT) // 3))
    offence, defence = min(best_pairs(plant, speed), key=lambda pair: abs(pair[0] - pair[1]))
    return Split(speed, offence, defence)
