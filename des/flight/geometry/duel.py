"""Best play for the rest of a turn, by two ships that each have at most one hexside left to turn.

A ship's whole choice is the side to which it turns and the hex at which it does. Once either has turned its
path is known, and the other's best reply takes one test for each impulse. Until then both fly straight, so
the game is a single line of moves, at each of which the mover may turn or wait.

Times here are indexes into the impulses that are left. `duel.escape`, one past the last, means no catch.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from des.flight.geometry.hexes import (
    LEFT,
    RIGHT,
    STEPS,
    Hex,
    ahead,
    beyond,
    components,
    distance,
    hexes_to_border,
    offset,
    turned,
)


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
        (q, r), (dq, dr) = self.at, STEPS[self.heading]
        new_dq, new_dr = STEPS[turned(self.heading, side)]
        # Traced back along its new heading, it would have started here.
        new_q, new_r = q + (dq - new_dq) * after, r + (dr - new_dr) * after
        return [
            (new_q + new_dq * n, new_r + new_dr * n) if n > after else (q + dq * n, r + dr * n)
            for n in self.flown
        ]

    def times_near(self, path: Sequence[Hex], within: int, time: int) -> Iterator[int]:
        """The times, from this one, at which it might be near a path. This is the solver's inner loop.

        However it turns its one hexside, its range from where it is now is just the hexes that it has flown.
        """
        q, r = self.at
        for when in range(time, len(path)):
            dq, dr = path[when][0] - q, path[when][1] - r
            if -within <= (abs(dq) + abs(dr) + abs(dq + dr)) // 2 - self.flown[when] <= within:
                yield when

    def before(self, time: int) -> int:
        """The hexes that it will have flown as this impulse begins."""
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


class Haven(NamedTuple):
    """Where a ship arrives: near a place, or with `border`, beyond the line through it across that facing."""

    at: Hex
    within: int
    border: int | None

    def hexes_from(self, at: Hex) -> int:
        """The fewest hexes that would bring a ship here."""
        if self.border is None:
            return distance(at, self.at) - self.within
        return hexes_to_border(at, self.at, self.border)

    def holds(self, at: Hex) -> bool:
        return self.hexes_from(at) <= 0

    def turns_into(self, mover: Mover, time: int, side: int) -> range:
        """The hexes after which a turn to this side would leave a ship here as an impulse ends."""
        if self.border is None:
            return mover.turns_near(self.at, self.within, time, side)
        flown, heading = mover.flown[time], turned(mover.heading, side)
        # How far beyond the line it ends if it turns at once, and what each hex that it waits adds to that.
        at_once = beyond(offset(self.at, ahead(mover.at, heading, flown)), self.border)
        gain = beyond(offset(STEPS[heading], STEPS[mover.heading]), self.border)
        first, last = (-(at_once // gain), flown) if gain > 0 else (0, at_once // -gain)
        return range(max(first, 0 if mover.may_turn else flown), min(last, flown) + 1)


class Duel(NamedTuple):
    chaser: Mover
    target: Mover
    within: int
    # For each impulse, whether the chaser moves first.
    chaser_first: Sequence[bool]
    # Play ends once the target is here, so it must be caught by then.
    haven: Haven | None = None

    @property
    def escape(self) -> int:
        return len(self.chaser_first)

    @property
    def is_in_reach(self) -> bool:
        chaser, target = self.chaser, self.target
        return distance(chaser.at, target.at) <= chaser.flown[-1] + target.flown[-1] + self.within

    def reply(self, path: Sequence[Hex], time: int = 0, least: int = 0) -> tuple[int, Turn | None]:
        """The soonest catch of a target whose path is known, with a turn after at least so many hexes."""
        if self.haven:
            arrivals = (when for when in range(time, self.escape) if self.haven.holds(path[when]))
            path = path[: next(arrivals, self.escape) + 1]
        for when in self.chaser.times_near(path, self.within, time):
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

        def bits_of(hexes: range, when: int) -> int:
            """What is true of flying straight so far is true of every later turn."""
            return _bits(hexes[0], most if hexes[-1] == target.flown[when] else hexes[-1])

        for when in range(time, self.escape) if self.haven else target.times_near(path, self.within, time):
            for side in free:
                if hexes := target.turns_near(path[when], self.within, when, side):
                    free[side] &= ~bits_of(hexes, when)
                safe = self.haven and self.haven.turns_into(target, when, side)
                if safe and free[side] & bits_of(safe, when):
                    return self.escape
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
            for when in (chaser.times_near(line, self.within, 0) if chaser.may_turn else ())
            for side in (LEFT, RIGHT)
            for after in chaser.turns_near(line[when], self.within, when, side)
        }
        if chaser.may_turn and not leads:
            return self.escape
        # The target can hold out until `soonest`, and the chaser can catch by `latest`. The two close in.
        soonest, latest = 0, self.escape
        # The target's turns are weighed only once it is threatened, and from the last, as that is often best.
        passed: list[int] = []
        for time, chaser_first in enumerate(self.chaser_first):
            for by_chaser in (chaser_first, not chaser_first)[first_waits and not time :]:
                if not by_chaser:
                    passed.append(time)
                    continue
                turns = leads.intersection(chaser.turns_in(time)) if leads else ()
                threat = min((self.after_turn(turn, time, by_chaser=True) for turn in turns), default=latest)
                if threat < latest:
                    soonest, passed = self._held_out(passed, soonest, latest), []
                    latest = max(threat, soonest)
                    if soonest == latest:
                        return latest
            if distance(own_line[time], line[time]) <= self.within:
                return self._held_out(passed, max(soonest, min(time, latest)), latest)
            if self.haven and self.haven.holds(line[time]):
                break
        return latest

    def _held_out(self, times: Sequence[int], soonest: int, latest: int) -> int:
        """The latest catch, between two bounds, if the target is the first to turn, at one of these times."""
        for time in reversed(times):
            for turn in self.target.turns_in(time):
                if soonest >= latest:
                    return latest
                soonest = max(soonest, self.after_turn(turn, time, by_chaser=False))
        return min(soonest, latest)


def _bits(first: int, last: int) -> int:
    """A number with the bits from `first` through `last` set."""
    return (2 << last) - (1 << first)
