"""A ship's move cost, which ship charts write as 0.33 and 0.67 where they mean thirds."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, Self

from des.core import limits
from des.core.forms import Number, spelt_number

_FLOAT_PLACES = 12


class RoundedThird(Fraction):
    """A third that a ship chart wrote as a decimal, such as 2/3 for 0.67."""

    written: Decimal

    @classmethod
    def of(cls, written: Decimal) -> "RoundedThird | None":
        places = len(f"{written:f}".rstrip("0").partition(".")[2])
        third = cls(round(3 * Fraction(written)), 3)
        third.written = written
        # A float's own last digits are not rounded as a person would round them.
        is_rounded = abs(Fraction(written) - third) < Fraction(1, 2 * 10 ** min(places, _FLOAT_PLACES))
        return third if places >= 2 and third.denominator == 3 and is_rounded else None

    # A plain fraction's ways of copying and pickling would lose how it was written.
    def __reduce__(self) -> tuple[Any, ...]:
        return RoundedThird.of, (self.written,)

    def __copy__(self, memo: Any = None) -> Self:
        return self

    __deepcopy__ = __copy__


class MoveCostForm(Number):
    def __init__(self) -> None:
        super().__init__(0, limits.POINTS, above=True)

    def parse(self, raw: Any) -> Fraction:
        cost, written = super().parse(raw), spelt_number(raw)
        third = RoundedThird.of(Decimal(str(written))) if isinstance(written, float | Decimal) else None
        return raw if isinstance(raw, RoundedThird) else third or cost

    def write(self, value: Fraction) -> int | float | str:
        if isinstance(value, RoundedThird):
            return float(value.written)
        # 67/100 must not be read back as two thirds.
        plain = super().write(value)
        return plain if self.parse(plain) == value else str(value)


def cost_text(cost: Fraction) -> str:
    return f"{cost.written} read as {cost}" if isinstance(cost, RoundedThird) else str(cost)
