"""The answers: one chance, and the odds of every value of a result."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, Literal, Self

from attrs import field, frozen

from des.core.clock import Moment
from des.core.notebook import Drawable
from des.core.scenario import FORMAT
from des.core.words import fold_key

OUTCOME = "outcome"
# A number that is written the same once it has been read.
_PLAIN = re.compile(r"0|-?[1-9][0-9]{0,17}|-?(0|[1-9][0-9]{0,5})\.[0-9]{0,3}[1-9]")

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

    @classmethod
    def paired_change(cls, gained: int, lost: int, trials: int) -> Self:
        """The change in a chance between two plays of the same trials, with Bonett and Price's interval."""
        middle = (gained - lost) / (trials + 2)
        reach = _Z * sqrt(((gained + lost + 2) / (trials + 2) - middle * middle) / (trials + 2))
        return cls((gained - lost) / trials, None, max(middle - reach, -1.0), min(middle + reach, 1.0))

    def to_dict(self) -> dict[str, Any]:
        if self.exact is None:
            return {"p": self.p, "low": self.low, "high": self.high}
        return {"p": self.p, "exact": fraction_text(self.exact)}

    def _columns(self) -> dict[str, Any]:
        # A fraction takes two columns, because a spreadsheet reads 2/3 as a date.
        above, below = (None, None) if self.exact is None else self.exact.as_integer_ratio()
        low, high = (self.low, self.high) if self.exact is None else (None, None)
        return {"p": self.p, "numerator": above, "denominator": below, "low": low, "high": high}


def is_outcome(of: str) -> bool:
    return fold_key(of) == OUTCOME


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

    def chance_of(self, value: str) -> Chance:
        """As `outcomes[value]`, but for a value that never came as well."""
        never = Chance.sampled(0, self.trials) if self.trials else Chance.known(Fraction(0))
        return self.outcomes.get(value, never)

    def rows(self, *, by_turn: bool = False) -> list[dict[str, Any]]:
        """A dict for each value, or for each value and last turn, as `pandas.DataFrame` takes them."""
        method = {"method": self.method, "trials": self.trials, "sample_seed": self.seed}
        if by_turn:
            return [
                {**self._value_column(value), "turn": turn, **chance._columns(), **method}
                for value, turns in self.by_turn.items()
                for turn, chance in turns.items()
            ]
        return [
            {**self._value_column(value), **chance._columns(), **method}
            | dict(zip(("soonest_turn", "soonest_impulse"), self._soonest[value], strict=True))
            for value, chance in self.outcomes.items()
        ]

    def _value_column(self, value: str) -> dict[str, Any]:
        """A number is given as one, so that it can be summed and plotted."""
        return {
            OUTCOME if is_outcome(self.of) else "value": json.loads(value)
            if _PLAIN.fullmatch(value)
            else value
        }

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
