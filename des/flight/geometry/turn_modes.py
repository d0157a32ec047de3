"""The base game's table of how far a secured ship must go between turns."""

from bisect import bisect_left

# For each class, the speeds above which its turn mode is one more.
TURN_MODES = {
    "AA": (8, 16, 24),
    "A": (6, 12, 19, 26),
    "B": (5, 10, 15, 21, 28),
    "C": (4, 9, 14, 20, 27),
    "D": (4, 8, 12, 17, 24),
    "E": (3, 6, 10, 14, 20, 29),
    "F": (3, 5, 9, 13, 17, 23, 29),
}
# The longest turn mode. A ship that has gone this far is free to turn, as each is when play begins.
FREE_TO_TURN = 1 + max(map(len, TURN_MODES.values()))


def turn_mode(turn_class: str, speed: int) -> int:
    return 1 + bisect_left(TURN_MODES[turn_class], speed)
