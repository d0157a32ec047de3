"""The game master's ruling on a chase, from cruising warps alone."""

from fractions import Fraction
from typing import Literal

Ruling = Literal["caught", "close", "escaped"]


def cruising_ruling(chaser_warp: Fraction, target_warp: Fraction) -> Ruling:
    """The chaser needs a whole warp factor in hand. A smaller margin is close: the table must settle it."""
    margin = chaser_warp - target_warp
    if margin >= 1:
        return "caught"
    return "close" if margin > 0 else "escaped"
