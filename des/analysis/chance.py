"""The answers: one chance, and the odds of every value of a result."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, Literal, Self

from attrs import field, frozen

from des.core.clock import Moment
from des.core.notebook import Drawable
from des.core.scenario import FORMAT

# A normal variable falls within this many deviations of its mean 95 times in 100.
_Z = 1.959963984540054

# A chase is missed if it ends with no catch when the bound would have allowed one.
Ending = Literal["caught", "missed", "out of reach"]


@frozen
class Chance:
    """`p` with its `exact` fraction, or if sampled, with a 95% Wilson interval from `low` to `high`.

    An exact chance has no doubt in it, so its `low` and `high` are `p`.
    """

    p: float
    exact: Fraction | None
    low: float
    high: float

    @classmethod
    def known(cls, exact: Fraction) -> Self:
        return cls(float(exact), exact, float(exact), float(exact))

    @classmethod
    def sampled(cls, hits: int, trials: int) -> Self:
        middle = (hits + _Z * _Z / 2) / (trials + _Z * _Z)
        reach = _Z * sqrt(hits * (trials - hits) / trials + _Z * _Z / 4) / (trials + _Z * _Z)
        # At the two ends, rounding could leave p just outside its own interval.
        low = middle - reach if hits else 0.0
        high = middle + reach if hits < trials else 1.0
        return cls(hits / trials, None, low, high)

    def to_dict(self) -> dict[str, Any]:
        if self.exact is None:
            return {"p": self.p, "low": self.low, "high": self.high}
        return {"p": self.p, "exact": fraction_text(self.exact)}


def fraction_text(fraction: Fraction | int) -> str:
    """`2/3`, or `1`. It goes by way of Decimal because `str` refuses an integer of over 4,300 digits."""
    above, below = map(Decimal, fraction.as_integer_ratio())
    return f"{above}" if below == 1 else f"{above}/{below}"


@frozen(kw_only=True)
class Odds(Drawable):
    """The chance of each value that the path `of` takes in a scenario's result.

    `outcomes` is keyed by the value's JSON text, with strings bare. `by_turn[value][turn]` is the chance
    that play ends on that turn with that value. `trials` and `seed` are None unless the odds were sampled.
    """

    title: str = field(repr=False)
    of: str
    method: Literal["exact", "sampled"]
    outcomes: Mapping[str, Chance]
    by_turn: Mapping[str, Mapping[int, Chance]] = field(repr=False)
    trials: int | None
    seed: int | None
    # For the reports: the games played, and the soonest end with each value.
    _games: int = field(repr=False)
    _soonest: Mapping[str, Moment] = field(repr=False)
    # How the games of a chase ended, and the earliest that any play could catch.
    _endings: frozenset[Ending] = field(default=frozenset(), repr=False)
    _earliest: Moment | None = field(default=None, repr=False)
    # How many dice the scenario has of its own, or 0 if no game used one.
    _own_dice: int = field(default=0, repr=False)
    # For a sweep: what was wrong with the path, if no game had it.
    _lack: str = field(default="", repr=False, eq=False)

    @property
    def _is_out_of_reach(self) -> bool:
        """It is proved that no play could catch before these games ended."""
        return self._endings == {"out of reach"}

    @property
    def _never(self) -> bool:
        return self._is_out_of_reach and self._earliest is None

    @property
    def _is_only_as_flown(self) -> bool:
        """No game had a catch, and nothing proves that other orders would not."""
        return "missed" in self._endings and "caught" not in self._endings

    def to_dict(self) -> dict[str, Any]:
        """The odds as `--json` prints them."""
        sample = {"trials": self.trials, "seed": self.seed} if self.method == "sampled" else {}
        return {
            "format": FORMAT,
            "method": self.method,
            **sample,
            "of": self.of,
            "outcomes": {value: chance.to_dict() for value, chance in self.outcomes.items()},
            "by_turn": {
                value: {str(turn): chance.to_dict() for turn, chance in turns.items()}
                for value, turns in self.by_turn.items()
            },
        }
