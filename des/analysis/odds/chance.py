"""The answers: one chance, and the odds of every value of a result."""

import json
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, Literal, Self

from attrs import field, frozen

from des.core.clock import Moment
from des.core.events import Refused
from des.core.notebook import Drawable
from des.core.scenario import FORMAT
from des.core.words import fold_key
from des.flight.questions.chase import Flying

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


def column_of(of: str) -> str:
    return OUTCOME if is_outcome(of) else "value"


def as_number(value: str) -> Any:
    """A number is given as one, so that it can be summed and plotted."""
    return json.loads(value) if _PLAIN.fullmatch(value) else value


def first_of_each(refusals: Iterable[Refused]) -> tuple[Refused, ...]:
    """One for each order, the soonest first. Of several reasons, the same is kept whatever their order."""
    latest_first = sorted(
        refusals, key=lambda each: (each.when, each.ship, each.order, each.why), reverse=True
    )
    return tuple(reversed({(each.when, each.ship, each.order): each for each in latest_first}.values()))


def fraction_text(fraction: Fraction | int) -> str:
    """`2/3`, or `1`. It goes by way of Decimal because `str` refuses an integer of over 4,300 digits."""
    above, below = map(Decimal, fraction.as_integer_ratio())
    return f"{above}" if below == 1 else f"{above}/{below}"


@frozen(kw_only=True)
class Odds(Drawable):
    """The chance of each value that the path `of` takes in a scenario's result.

    `outcomes` is keyed by the value's JSON text, with strings bare. `by_turn[value][turn]` is the chance
    that play ends on that turn with that value, but the outcome "caught" is dated by the catch. `trials` and
    `seed` are None unless the odds were sampled. `winners` is given where the outcome does not name one,
    and `catch`, the chance that one is made, where play went on from a catch to another outcome.
    """

    title: str = field(repr=False)
    of: str
    method: Literal["exact", "sampled"]
    outcomes: Mapping[str, Chance]
    by_turn: Mapping[str, Mapping[int, Chance]] = field(repr=False)
    trials: int | None
    seed: int | None
    winners: Mapping[str, Chance] = field(factory=dict, repr=False)
    catch: Chance | None = field(default=None, repr=False)
    # For the reports: the orders that any game refused, and what the odds suppose of the ships' flying.
    _refusals: tuple[Refused, ...] = field(default=(), repr=False)
    _flying: Flying = field(default=Flying(), repr=False)
    # The games counted, those left once equal ones have merged, and the soonest time of each value.
    _games: int = field(repr=False)
    _ends: int = field(default=1, repr=False, eq=False)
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
    def _is_proved_escape(self) -> bool:
        return (
            self._is_out_of_reach and not {"arrived", "lost"} & self.outcomes.keys() and is_outcome(self.of)
        )

    @property
    def _rests_on_pilots(self) -> bool:
        return bool(self._flying.pilots) and not (self._flying.is_straight or self._is_proved_escape)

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
                {column_of(self.of): as_number(value), "turn": turn, **chance._columns(), **method}
                for value, turns in self.by_turn.items()
                for turn, chance in turns.items()
            ]
        return [
            {column_of(self.of): as_number(value), **chance._columns(), **method}
            | dict(zip(("soonest_turn", "soonest_impulse"), self._soonest[value], strict=True))
            for value, chance in self.outcomes.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        """The odds as `--json` prints them."""
        sample = {"trials": self.trials, "seed": self.seed} if self.method == "sampled" else {}
        extras = {
            "winners": {side: chance.to_dict() for side, chance in self.winners.items()},
            "catch": self.catch and self.catch.to_dict(),
            "pilots": [{"ship": ship, "pilot": pilot} for ship, pilot in self._flying.pilots],
            "refused": [refusal.to_dict() for refusal in self._refusals],
        }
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
            **{key: extra for key, extra in extras.items() if extra},
        }
