"""Best play for the rest of a turn, by two ships that each have at most one hexside left to turn.

A ship's whole choice is the side to which it turns and the hex at which it does. Once either has turned its
path is known, and the other's best reply takes one test for each impulse. Until then both fly straight, so
the game is a single line of moves, at each of which the mover may turn or wait.

Times here are indexes into the impulses that are left. With a `sequel` the duel goes on into later turns,
and each of those counts as one more time.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from des.flight.geometry.forcing import Line, Sequel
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
from des.flight.geometry.window import runs_in

# The time of a catch that never comes.
ESCAPE = 99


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

    def end(self, turn: Turn | None = None) -> tuple[Hex, int]:
        """Where it is as the turn ends, and its heading."""
        side, after = turn or (0, 0)
        heading = turned(self.heading, side)
        return ahead(ahead(self.at, self.heading, after), heading, self.flown[-1] - after), heading

    def times_near(
        self, other: "Mover", turn: Turn | None, within: int, times: range
    ) -> Iterator[tuple[int, Hex]]:
        """When it might be near another that makes this turn, and that one's hex. This is the inner loop.

        However it turns its one hexside, its range from where it is now is just the hexes that it has flown.
        """
        side, after = turn or (0, other.flown[-1])
        (own_q, own_r), (q, r), own, theirs = self.at, other.at, self.flown, other.flown
        (dq, dr), (new_dq, new_dr) = STEPS[other.heading], STEPS[(other.heading + side) % 6]
        q, r, needed = q - own_q, r - own_r, 0
        for when in times:
            if own[when] + (n := theirs[when]) >= needed:
                if n > after:
                    x, y = q + dq * after + new_dq * (n - after), r + dr * after + new_dr * (n - after)
                else:
                    x, y = q + dq * n, r + dr * n
                short = abs((abs(x) + abs(y) + abs(x + y)) // 2 - own[when]) - within
                if short <= 0:
                    yield when, (x + own_q, y + own_r)
                # Each hex that either flies makes up one at the most.
                needed = own[when] + n + short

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
    sequel: Sequel | None = None

    @property
    def impulses(self) -> int:
        return len(self.chaser_first)

    @property
    def is_in_reach(self) -> bool:
        chaser, target = self.chaser, self.target
        near = self.sequel.matchup.radius if self.sequel else self.within
        return distance(chaser.at, target.at) <= chaser.flown[-1] + target.flown[-1] + near

    def then(self, sequel: Sequel | None) -> "Duel":
        """The same duel, followed by these turns if they allow for the chaser's speed."""
        return self._replace(sequel=sequel) if sequel and sequel.speed in sequel.matchup.speeds else self

    def turns_until(self, time: int) -> int:
        """How many turns after this one a catch at this time comes."""
        return max(time + 1 - self.impulses, 0)

    def reply(self, turn: Turn | None, time: int = 0, least: int = 0) -> int:
        """The soonest catch in this turn of a target that makes this turn, by turning after `least` hexes."""
        chaser, times = self.chaser, range(time, self._last_chance(turn, time) + 1)
        for when, at in chaser.times_near(self.target, turn, self.within, times):
            for side in (LEFT, RIGHT):
                hexes = chaser.turns_near(at, self.within, when, side)
                if hexes and hexes[-1] >= least:
                    return when
        return ESCAPE

    def _last_chance(self, turn: Turn | None, time: int) -> int:
        """The time at which a target that makes this turn arrives, or else the last one."""
        if self.haven:
            for when, at in enumerate(self.target.path(turn)[time:], time):
                if self.haven.holds(at):
                    return when
        return self.impulses - 1

    def after_turn(self, turn: Turn, time: int, *, by_chaser: bool) -> int:
        """When the catch comes if this is the first turn that either makes, in this impulse."""
        other, has_moved = self.target if by_chaser else self.chaser, self.chaser_first[time] != by_chaser
        least = other.flown[time] if has_moved else other.before(time)
        may_turn = other.may_turn and not (has_moved and time + 1 == self.impulses)
        return (self._last_caught if by_chaser else self._first_caught)(turn, time, least, may_turn)

    def _first_caught(self, turn: Turn, time: int, least: int, may_turn: bool) -> int:
        """The soonest catch of a target that makes this turn, if the chaser answers after `least` hexes."""
        caught = self.reply(turn, time, least)
        if caught < ESCAPE or not self.sequel:
            return caught
        lines = [self._ends(turn, side, least, by_chaser=False) for side in _sides(may_turn)]
        return self._in_sequel(lambda sequel, turns: any(sequel.forced(line, turns) for line in lines))

    def _last_caught(self, turn: Turn, time: int, least: int, may_turn: bool) -> int:
        """The latest catch by a chaser that makes this turn, if the target answers after `least` hexes."""
        target, most, times = self.target, self.target.flown[-1], range(time, self.impulses)
        # A bit for each hex at which it could turn, that is cleared when that turn leads to a catch.
        free = dict.fromkeys((LEFT, RIGHT), _bits(least if may_turn else most, most))

        def bits_of(hexes: range, when: int) -> int:
            """What is true of flying straight so far is true of every later turn."""
            return _bits(hexes[0], most if hexes[-1] == target.flown[when] else hexes[-1])

        near = target.times_near(self.chaser, turn, self.within, times)
        for when, at in enumerate(self.chaser.path(turn)[time:], time) if self.haven else near:
            for side in free:
                if hexes := target.turns_near(at, self.within, when, side):
                    free[side] &= ~bits_of(hexes, when)
                safe = self.haven and self.haven.turns_into(target, when, side)
                if safe and free[side] & bits_of(safe, when):
                    return ESCAPE
            if not any(free.values()):
                return when
        # A turn after its last hex flies the same path as no turn at all.
        free[0] = free[LEFT] >> most

        if not self.sequel:
            return ESCAPE
        lines = [
            (self._ends(turn, side, by_chaser=True), free[side]) for side in _sides(may_turn) if free[side]
        ]
        return self._in_sequel(
            lambda sequel, turns: not any(own & ~sequel.forced(line, turns) for line, own in lines)
        )

    def _ends(self, turn: Turn | None, side: int, least: int = 0, *, by_chaser: bool) -> Line:
        """The next turn's starts, if one ship makes this turn, and the other turns after `least` hexes."""
        first, other = (self.chaser, self.target) if by_chaser else (self.target, self.chaser)
        (at, heading), (other_at, other_heading) = first.end(turn), other.end(Turn(side, least))
        # A ship that does not turn ends in one hex, so any step will do.
        straight, aside = STEPS[other.heading], STEPS[other_heading] if side else (0, 0)
        count = other.flown[-1] + 1 - least if side else 1
        if by_chaser:
            return Line(offset(other_at, at), offset(straight, aside), count, heading, other_heading)
        return Line(offset(at, other_at), offset(aside, straight), count, other_heading, heading)

    def _in_sequel(self, wins: Callable[[Sequel, int], bool]) -> int:
        """The time of the catch, given a test of whether so many more turns are enough for it."""
        time = ESCAPE
        if sequel := self.sequel:
            for turns in takewhile(partial(wins, sequel), range(sequel.turns, 0, -1)):
                time = self.impulses + turns - 1
        return time

    def _leads(self, last: int) -> list[tuple[int, Turn]]:
        """The chaser's turns that would win if the target flew straight, with their times. No other helps."""
        chaser, flown = self.chaser, self.chaser.flown
        leads = {
            (side, after)
            for when, at in chaser.times_near(self.target, None, self.within, range(last + 1))
            for side in (LEFT, RIGHT)
            for after in chaser.turns_near(at, self.within, when, side)
        }
        if self.sequel:
            for side in (LEFT, RIGHT):
                forced = self.sequel.forced(self._ends(None, side, by_chaser=False), self.sequel.turns)
                leads.update((side, after) for run in runs_in(f"{forced:b}"[::-1]) for after in run)
        return sorted(
            (time, Turn(side, after))
            for side, after in leads
            for time in range(bisect_left(flown, after), min(bisect_right(flown, after), last) + 1)
        )

    def _if_neither_turns(self) -> int:
        caught = self._replace(chaser=self.chaser._replace(may_turn=False)).reply(None)
        if caught < ESCAPE or not self.sequel:
            return caught
        ends = self._ends(None, 0, by_chaser=False)
        return self._in_sequel(lambda sequel, turns: bool(sequel.forced(ends, turns)))

    def _is_lost_to_a_swerve(self) -> bool:
        """Most duels are settled quickly, by a turn that gets the target away whatever the chaser does."""
        turns = (Turn(side, self.target.flown[0]) for side in (LEFT, RIGHT))
        may_swerve = self.target.may_turn and self.impulses > 1
        return may_swerve and any(
            self._first_caught(each, 0, 0, self.chaser.may_turn) == ESCAPE for each in turns
        )

    def catch_time(self, *, first_waits: bool = False) -> int:
        """When the catch comes with best play by both. With `first_waits`, the first mover does not turn."""
        if not self.is_in_reach or self._is_lost_to_a_swerve():
            return ESCAPE
        straight = self._if_neither_turns()
        last = min(straight, self._last_chance(None, 0))
        chaser_waits, target_waits = (first_waits and self.chaser_first[0] == each for each in (True, False))
        # The target can hold out until `soonest`, and the chaser can catch by `latest`. The two close in.
        soonest, latest = 0, ESCAPE
        # The target's turns are weighed only once it is threatened. This is the first time that is left.
        weighed = int(target_waits)
        for time, turn in self._leads(last) if self.chaser.may_turn else ():
            if time >= chaser_waits and (threat := self.after_turn(turn, time, by_chaser=True)) < latest:
                before = range(weighed, time + (not self.chaser_first[time]))
                soonest, weighed = self._held_out(before, soonest, latest), max(weighed, before.stop)
                if (latest := max(threat, soonest)) == soonest:
                    return latest
        return self._held_out(range(weighed, last + 1), max(soonest, min(straight, latest)), latest)

    def _held_out(self, times: Sequence[int], soonest: int, latest: int) -> int:
        """The latest catch, between two bounds, if the target is the first to turn, at one of these times."""
        for time in reversed(times):
            for turn in self.target.turns_in(time):
                if soonest >= latest:
                    return latest
                soonest = max(soonest, self.after_turn(turn, time, by_chaser=False))
        return min(soonest, latest)


def catch_times(duels: Mapping[int, Duel], sequel: Sequel | None) -> dict[int, int]:
    """For duels by the chaser's speed. Later turns are solved only if no speed forces a catch in this one."""
    times = {speed: duel.catch_time() for speed, duel in duels.items()}
    if sequel and all(time == ESCAPE for time in times.values()):
        return {speed: duel.then(sequel._replace(speed=speed)).catch_time() for speed, duel in duels.items()}
    return times


def moves_of(flown: Sequence[int]) -> list[int]:
    """The hexes of each impulse, from those flown as each ends."""
    return [after - before for before, after in pairwise((0, *flown))]


def _sides(may_turn: bool) -> tuple[int, ...]:
    return (0, LEFT, RIGHT) if may_turn else (0,)


def _bits(first: int, last: int) -> int:
    """A number with the bits from `first` through `last` set."""
    return (2 << last) - (1 << first)
