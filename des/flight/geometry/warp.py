"""The warp scale, and the impulse chart that spreads a speed over a turn."""

from fractions import Fraction
from typing import NamedTuple

IMPULSES = 32
WARP_10 = 1000


class Share(NamedTuple):
    """A part of a speed. It is not a `Fraction`, whose terms are slow to read."""

    numerator: int
    denominator: int


WHOLE = Share(1, 1)


def speed_of(warp: Fraction) -> int:
    return warp.numerator**3 // warp.denominator**3


def factor(speed: int) -> int:
    """A speed's warp factor: its whole cube root."""
    speed = abs(speed)
    root = 0
    for bit in reversed(range(speed.bit_length() // 3 + 1)):
        if (root | 1 << bit) ** 3 <= speed:
            root |= 1 << bit
    return root


def warp_text(speed: int) -> str:
    """A speed on the warp scale, to a tenth: the highest such warp whose speed is not above it."""
    whole, tenths = divmod(factor(1000 * abs(speed) + 999), 10)
    if whole**3 == abs(speed) or not tenths:
        return f"warp {whole}"
    return f"warp {whole}.{tenths}"


def hexes_between(speed: int, start: int, end: int) -> int:
    """W10: the hexes moved linearly after one tick, up to and including another."""
    return end * speed // IMPULSES - start * speed // IMPULSES


def pseudo(speed: int, share: Share) -> int:
    """A speed as it moves a group: the ship's own, times its share of the group's move cost."""
    return speed * share.numerator // share.denominator


def pace_limit(speed: int, share: Share) -> int:
    """The most hexes in one impulse of a pace: a share of the speed, rounded up."""
    return -(-speed * share.numerator // share.denominator)


def chart(speed: int) -> list[int]:
    """The hexes moved in each impulse of a turn."""
    return [hexes_between(abs(speed), impulse, impulse + 1) for impulse in range(IMPULSES)]


def turn_of(tick: int) -> int:
    """The turn that a tick is an impulse of."""
    return (tick - 1) // IMPULSES + 1


def end_of_turn(tick: int) -> int:
    """The last tick of the turn that a tick is an impulse of."""
    return turn_of(tick) * IMPULSES
