"""When a ship may turn or sideslip."""

from bisect import bisect_left
from typing import NamedTuple

from des.core.words import counted

TURN_MODES = {
    "AA": (8, 16, 24),
    "A": (6, 12, 19, 26),
    "B": (5, 10, 15, 21, 28),
    "C": (4, 9, 14, 20, 27),
    "D": (4, 8, 12, 17, 24),
    "E": (3, 6, 10, 14, 20, 29),
    "F": (3, 5, 9, 13, 17, 23, 29),
}
# A ship starts a scenario free to turn.
FREE_TO_TURN = 1 + max(map(len, TURN_MODES.values()))


class Refusal(NamedTuple):
    """Why an order is illegal."""

    rule: str
    why: str


class Helm(NamedTuple):
    """All that decides whether a ship may turn. In a group, `speed` is its pseudo-speed."""

    in_warp: bool
    speed: int
    turn_class: str
    hexes_since_turn: int
    has_steered: bool


def turn_mode(turn_class: str, speed: int) -> int:
    """The hexes that a secured ship must go between turns."""
    return 1 + bisect_left(TURN_MODES[turn_class], speed)


def steer_refusal(helm: Helm, hexes: int, after: int) -> Refusal | None:
    """Whether the ship may turn one hexside, `after` so many of the `hexes` that it moves in this impulse."""
    if helm.in_warp:
        if helm.has_steered:
            return Refusal("W3", "in warp a ship turns one hexside a turn, and it already has")
        if after > hexes:
            return Refusal("W3", f"it moves only {counted(hexes, 'hex')} in this impulse")
        return None
    if after:
        return Refusal("B-turn", "a secured ship turns only before it moves")
    if helm.speed <= 1 and not helm.has_steered:
        return None
    if not hexes:
        why = "it has already steered in this turn" if helm.speed <= 1 else "it does not move in this impulse"
        return Refusal("B-turn", why)
    if helm.hexes_since_turn < (mode := turn_mode(helm.turn_class, helm.speed)):
        gone = counted(helm.hexes_since_turn, "hex")
        return Refusal("B-turn", f"its turn mode is {mode}, and it has gone {gone} since it last turned")
    return None


def slip_refusal(in_warp: bool, hexes: int, has_just_slipped: bool) -> Refusal | None:
    if in_warp:
        return Refusal("W3", "a ship in warp cannot sideslip")
    if not hexes:
        return Refusal("B-slip", "it does not move in this impulse")
    if has_just_slipped:
        return Refusal("B-slip", "its last hex was a sideslip")
    return None
