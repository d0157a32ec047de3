"""A set of the hexes round a ship as the bits of one integer, so that moving them all is one shift.

A hex is so many `along` the ship's heading, and so many `aside` on the next heading to its right.
"""

from collections.abc import Iterable

from des.flight.geometry.hexes import RIGHT, STEPS, Hex, components, turned

# An unbroken run of hexes in a row: the `along` and `aside` of the first, and how many there are.
Run = tuple[int, int, int]


class Window:
    """Its rows have a margin, so that no move wraps from one to the next."""

    def __init__(self, radius: int, longest_move: int) -> None:
        self._radius, self._row = radius, 2 * radius + 1 + longest_move
        self._centre = (radius + 1) * (self._row + 1)
        # The shift that is one hex on each heading, counted from the ship's own.
        self.steps = [self._shift(components(step, 0, RIGHT)) for step in STEPS]
        self.inside = self.disc(radius)

    def _shift(self, vector: Hex) -> int:
        along, aside = vector
        return along * self._row + aside

    def disc(self, radius: int) -> int:
        alongs = range(-radius, radius + 1)
        return self.laid_out([(n, -radius - min(n, 0), 2 * radius + 1 - abs(n)) for n in alongs], 0, RIGHT)

    def laid_out(self, runs: Iterable[Run], heading: int, side: int) -> int:
        """The set with these runs, once the ship has turned to this heading and `aside` is to this side."""
        digits = bytearray(b"0") * (2 * self._centre + 1)
        ahead, across = self.steps[heading], self.steps[turned(heading, side)]
        for along, aside, length in runs:
            first = self._centre + along * ahead + aside * across
            digits[first : first + length * across : across] = b"1" * length
        return int(digits[::-1], 2)

    def digits(self, hexes: int) -> str:
        """A set as a 0 or 1 for each hex, from which any line of hexes is one slice."""
        return f"{hexes:0{2 * self._centre + 1}b}"[::-1]

    def runs(self, hexes: int) -> list[Run]:
        runs = []
        for run in runs_in(f"{hexes:b}"[::-1]):
            along, aside = divmod(run.start - self._centre + self._radius, self._row)
            runs.append((along, aside - self._radius, len(run)))
        return runs

    def clip(self, start: Hex, step: Hex, length: int) -> range:
        """Which hexes of a line lie in the window's rows and columns. The step is to a neighbouring hex."""
        first, last, radius = 0, length - 1, self._radius
        for place, slope in zip(start, step, strict=True):
            if slope:
                first, last = max(first, -radius - place * slope), min(last, radius - place * slope)
            elif abs(place) > radius:
                return range(0)
        return range(first, last + 1)

    def line(self, digits: str, start: Hex, step: Hex, part: range) -> int:
        """Bit n is whether a set has the nth hex of a line, for a part of the line that `clip` gave."""
        first, stride = self._centre + self._shift(start), self._shift(step)
        last, before = first + part[-1] * stride, first + (part[0] - 1) * stride
        return int(digits[last:before:-stride], 2) << part[0]


def back(hexes: int, move: int) -> int:
    """The hexes that this move would take to these."""
    return hexes >> move if move >= 0 else hexes << -move


def runs_in(digits: str) -> list[range]:
    """The places of each unbroken run of ones."""
    runs, stop, digits = [], 0, digits + "0"
    while (start := digits.find("1", stop)) >= 0:
        runs.append(range(start, stop := digits.find("0", start)))
    return runs
