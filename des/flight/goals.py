"""Step 5 of an impulse: whether play ends. Goals are tested only then, so a fast ship can overshoot."""

from des.flight.fire import effective_range, longest_shot, reaches, sights
from des.flight.game import Game
from des.flight.hexes import Hex, axial, distance
from des.flight.separation import Separation, separation
from des.flight.ship import ShipState

# Past this many, the strides still to be searched for the closest range are searched and let go.
_STRIDES_KEPT = 32


class Goals:
    """A game's catch and arrival, and the closest that its chase has come."""

    def __init__(self, game: Game) -> None:
        self._game = game
        catch, arrive = game.flight.catch, game.flight.arrive
        self.chase = (game.ship(catch.chaser), game.ship(catch.target)) if catch else None
        self.journey: tuple[ShipState, ShipState | Hex] | None = None
        if arrive:
            place = game.ship(arrive.to) if arrive.to else axial(arrive.at or (0, 0))
            self.journey = game.ship(arrive.ship), place
        named = (*(self.chase or ()), *(self.journey or ()))
        self.named = [ship for ship in named if isinstance(ship, ShipState)]
        self._closest: int | None = None
        self._separation: tuple[int, Separation] | None = None
        self._strides: list[tuple[Separation, int, int]] = []

    def outcome(self) -> str | None:
        """The first goal that is met as this impulse ends, if any."""
        if self.chase:
            apart = distance(self.chase[0].at, self.chase[1].at)
            self._closest = apart if self._closest is None else min(self._closest, apart)
        for ship in self.named:
            if ship.destroyed:
                return "lost"
        if self.chase and self._caught(*self.chase):
            return "caught"
        if self.journey and self._arrived(*self.journey):
            return "arrived"
        return None

    def _caught(self, chaser: ShipState, target: ShipState) -> bool:
        catch = self._game.flight.catch
        assert catch
        if catch.by == "tractor":
            return self._game.link(chaser, target) is not None
        if catch.by == "weapons":
            return reaches(chaser.entry, effective_range(chaser, target))
        return distance(chaser.at, target.at) <= catch.within

    def _arrived(self, ship: ShipState, place: ShipState | Hex) -> bool:
        arrive = self._game.flight.arrive
        assert arrive
        there = distance(ship.at, place.at if isinstance(place, ShipState) else place) <= arrive.within
        return there and self._is_still_enough(ship)

    def _is_still_enough(self, ship: ShipState) -> bool:
        arrive = self._game.flight.arrive
        return not (arrive and arrive.stopped and any(member.speed for member in ship.group or (ship,)))

    def first_chance(self, now: int, last: int) -> int:
        """The first tick up to `last` at which straight movement could meet a goal."""
        if self.chase and (within := self._catch_range(*self.chase)) >= 0:
            last = self._chase_from(now).first_within(within, now + 1, last) or last
        if self.journey and self._is_still_enough(self.journey[0]) and (arrive := self._game.flight.arrive):
            last = separation(*self.journey, now).first_within(arrive.within, now + 1, last) or last
        return last

    def _chase_from(self, now: int) -> Separation:
        """Worked out once for each stride: the goal and the closest range both need it."""
        assert self.chase
        if self._separation is None or self._separation[0] != now:
            self._separation = now, separation(*self.chase, now)
        return self._separation[1]

    def _catch_range(self, chaser: ShipState, target: ShipState) -> int:
        """The longest range at which there could be a catch as things stand; negative if there is none."""
        catch = self._game.flight.catch
        assert catch
        if catch.by == "tractor":
            return distance(chaser.at, target.at) if self._game.link(chaser, target) else -1
        if catch.by == "weapons":
            aim = sights(chaser.entry, chaser.speed, chaser.in_warp, target.cloaked)
            return longest_shot(chaser.entry, aim)
        return catch.within

    def note_stride(self, now: int, last: int) -> None:
        """Remember impulses about to be strode over. Most are never looked at: a later one is nearer."""
        if self.chase and last > now + 1:
            if len(self._strides) >= _STRIDES_KEPT:
                self.closest()
            self._strides.append((self._chase_from(now), now + 1, last - 1))

    def closest(self) -> int | None:
        """The least range of the chase at the end of any impulse so far."""
        while self._strides and self._closest is not None:
            stride, first, last = self._strides.pop()
            self._closest = stride.least(first, last, self._closest)
        return self._closest
