"""B2: whole inches on a plane. Ranges are compared as squares, so no root is ever rounded."""

from math import isqrt

Point = tuple[int, int]

INCHES_PER_FACTOR = 3


def squared(a: Point, b: Point) -> int:
    """The square of the distance."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


def within(a: Point, b: Point, inches: int) -> bool:
    return squared(a, b) <= inches * inches


def inches(a: Point, b: Point) -> int:
    """The distance, rounded up: it is at most a whole range exactly when the true distance is."""
    square = squared(a, b)
    return isqrt(square - 1) + 1 if square else 0


def toward(start: Point, goal: Point, reach: int) -> Point:
    """Where a straight move of at most `reach` ends. It stops at the goal."""
    if within(start, goal, reach):
        return goal
    return _along(start, goal[0] - start[0], goal[1] - start[1], reach)


def away(start: Point, threat: Point, reach: int) -> Point:
    """Where a straight flight ends. From the threat's own place, it goes along x."""
    if start == threat:
        return start[0] + reach, start[1]
    return _along(start, start[0] - threat[0], start[1] - threat[1], reach)


def to_range(start: Point, other: Point, wanted: int, reach: int) -> Point:
    """Close or open the range, until it is about what is wanted."""
    gap = inches(start, other)
    if gap >= wanted:
        return toward(start, other, min(reach, gap - wanted))
    return away(start, other, min(reach, wanted - gap))


def _along(start: Point, dx: int, dy: int, reach: int) -> Point:
    square = dx * dx + dy * dy
    x, y = isqrt(dx * dx * reach * reach // square), isqrt(dy * dy * reach * reach // square)
    # Both were rounded down. One more inch may still be in reach, and the longer leg has first call on it.
    for more_x, more_y in ((1, 0), (0, 1)) if abs(dx) >= abs(dy) else ((0, 1), (1, 0)):
        if (x + more_x) ** 2 + (y + more_y) ** 2 <= reach * reach:
            x, y = x + more_x, y + more_y
            break
    return start[0] + (x if dx >= 0 else -x), start[1] + (y if dy >= 0 else -y)
