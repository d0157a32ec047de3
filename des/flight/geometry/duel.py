"""Best play for the rest of a turn, by two ships that each have at most one hexside left to turn.

A ship's whole choice is the side to which it turns and the hex at which it does. Once either has turned its
path is known, and the other's best reply takes one test for each impulse. Until then both fly straight, so
the game is a single line of moves, at each of which the mover may turn or wait.

Times here are indexes into the impulses that are left. `duel.escape`, one past the last, means no catch.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from des.flight.geometry.hexes import LEFT, RIGHT, Hex, ahead, components, distance, offset, turned


class Turn(NamedTuple):
    side: int
    # The hexes flown straight before it, counted from now.
    after: int


class Mover(NamedTuple):
    at: Hex
    heading: int
    # The hexes that it will have flown as each impulse that is left ends.
    flown: Sequence[int]
    may_turn: bool

    def path(self, turn: Turn | None = None) -> list[Hex]:
        """Where it is as each impulse ends."""
        side, after = turn or (0, self.flown[-1])
        corner, heading = ahead(self.at, self.heading, after), turned(self.heading, side)
        return [
            ahead(corner, heading, n - after) if n > after else ahead(self.at, self.heading, n)
            for n in self.flown
        ]

    def before(self, time: int) -> int:
        return self.flown[time - 1] if time else 0

    def turns_in(self, time: int) -> Iterator[Turn]:
        """Each turn that it could make in one impulse's move."""
        hexes = range(self.before(time), self.flown[time] + 1) if self.may_turn else ()
        return (Turn(side, after) for after in hexes for side in (LEFT, RIGHT))

    def turns_near(self, point: Hex, within: int, time: int, side: int) -> range:
        """The hexes after which a turn to this side would leave it near a point as an impulse ends."""
        along, aside = components(offset(self.at, point), self.heading, side)
        flown = self.flown[time]
        if abs(along + aside - flown) > within:
            return range(0)
        first = max(along - within, flown - aside - within, 0 if self.may_turn else flown)
        return range(first, min(along + within, flown - aside + within, flown) + 1)


class Duel(NamedTuple):
    chaser: Mover
    target: Mover
    within: int
    # For each impulse, whether the chaser moves first.
    chaser_first: Sequence[bool]

    @property
    def escape(self) -> int:
        return len(self.chaser_first)

    @property
    def is_in_reach(self) -> bool:
        chaser, target = self.chaser, self.target
        return distance(chaser.at, target.at) <= chaser.flown[-1] + target.flown[-1] + self.within

    def reply(self, path: Sequence[Hex], time: int = 0, least: int = 0) -> tuple[int, Turn | None]:
        """The soonest catch of a target whose path is known, with a turn after at least so many hexes."""
        for when in range(time, self.escape):
            for side in (LEFT, RIGHT):
                hexes = self.chaser.turns_near(path[when], self.within, when, side)
                if hexes and hexes[-1] >= least:
                    return when, None if hexes[-1] == self.chaser.flown[when] else Turn(side, hexes[-1])
        return self.escape, None

    def last_caught(self, path: Sequence[Hex], time: int = 0, least: int = 0) -> int:
        """The latest catch by a chaser whose path is known, with a turn after at least so many hexes."""
        target, most = self.target, self.target.flown[-1]
        # A bit for each hex at which it could turn, that is cleared when that turn leads to a catch.
        free = dict.fromkeys((LEFT, RIGHT), _bits(least if target.may_turn else most, most))
        for when in range(time, self.escape):
            for side in free:
                if hexes := target.turns_near(path[when], self.within, when, side):
                    # If it is caught flying straight, no later turn saves it.
                    free[side] &= ~_bits(hexes[0], most if hexes[-1] == target.flown[when] else hexes[-1])
            if not any(free.values()):
                return when
        return self.escape

    def after_turn(self, turn: Turn, time: int, *, by_chaser: bool) -> int:
        """When the catch comes if this is the first turn that either makes, in this impulse."""
        other = self.target if by_chaser else self.chaser
        least = other.before(time) if self.chaser_first[time] == by_chaser else other.flown[time]
        if by_chaser:
            return self.last_caught(self.chaser.path(turn), time, least)
        return self.reply(self.target.path(turn), time, least)[0]

    def catch_time(self, *, first_waits: bool = False) -> int:
        """When the catch comes with best play by both. With `first_waits`, the first mover does not turn."""
        chaser, target = self.chaser, self.target
        if not self.is_in_reach:
            return self.escape
        own_line, line = chaser.path(), target.path()
        # A turn by the chaser is no use unless it would catch a target that flew straight on.
        leads = {
            Turn(side, after)
            for when, point in enumerate(line if chaser.may_turn else ())
            for side in (LEFT, RIGHT)
            for after in chaser.turns_near(point, self.within, when, side)
        }
        if chaser.may_turn and not leads:
            return self.escape
        # The target can hold out until the first, and the chaser can catch by the second.
        soonest, latest = 0, self.escape
        for time, chaser_first in enumerate(self.chaser_first):
            for by_chaser in (chaser_first, not chaser_first)[first_waits and not time :]:
                for turn in (chaser if by_chaser else target).turns_in(time):
                    if not by_chaser:
                        soonest = min(max(soonest, self.after_turn(turn, time, by_chaser=False)), latest)
                    elif turn in leads:
                        latest = max(min(latest, self.after_turn(turn, time, by_chaser=True)), soonest)
                    if soonest == latest:
                        return latest
            if distance(own_line[time], line[time]) <= self.within:
                return max(soonest, min(time, latest))
        return latest


def _bits(first: int, last: int) -> int:
    return (2 << last) - (1 << first)
