"""Goals: whether play ends. They are tested only as an impulse ends, so a fast ship can overshoot."""

from des.flight.events import Caught
from des.flight.geometry.duel import Haven
from des.flight.geometry.hexes import FACINGS, Hex, axial, distance
from des.flight.geometry.separation import Separation
from des.flight.rules.coasting import separation
from des.flight.rules.fire import effective_range, longest_shot, reaches, sights
from des.flight.state import ShipState, State
from des.flight.tables import Arrive, Catch, chasers_of


class Chase:
    """The goal that a [catch] sets."""

    def __init__(self, state: State, catch: Catch) -> None:
        self._links, self.catch = state.links, catch
        self.chasers, self.target = [state.ship(name) for name in chasers_of(catch)], state.ship(catch.target)

    def catcher(self) -> ShipState | None:
        """The first listed chaser that passes the test now."""
        return next(
            (chaser for chaser in self.chasers if not chaser.destroyed and self._has_caught(chaser)), None
        )

    def _has_caught(self, chaser: ShipState) -> bool:
        if self.catch.by == "tractor":
            return (chaser, self.target) in self._links
        if self.catch.by == "weapons":
            return reaches(chaser.entry, effective_range(chaser, self.target))
        return distance(chaser.at, self.target.at) <= self.catch.within

    def first_chance(self, chaser: ShipState, apart: Separation, first: int, last: int) -> int | None:
        """The first of some ticks at which this chaser could catch by coasting."""
        reach = self.catch.within
        if self.catch.by != "range":
            aim = sights(chaser.entry, chaser.speed, chaser.in_warp, self.target.cloaked)
            reach = longest_shot(chaser.entry, aim) if self.catch.by == "weapons" else -1
        return None if reach < 0 or chaser.destroyed else apart.first_within(reach, first, last)


def haven_at(place: Hex, arrive: Arrive) -> Haven:
    return Haven(place, arrive.within, FACINGS.index(arrive.border) if arrive.border else None)


class Journey:
    """The goal that an [arrive] sets."""

    def __init__(self, state: State, arrive: Arrive) -> None:
        self._state, self.arrive, self.ship = state, arrive, state.ship(arrive.ship)
        self._place: ShipState | Hex = state.ship(arrive.to) if arrive.to else axial(arrive.at or (0, 0))
        self.ships = [each for each in (self.ship, self._place) if isinstance(each, ShipState)]

    def is_met(self) -> bool:
        arrive, state = self.arrive, self._state
        place = self._place.at if isinstance(self._place, ShipState) else self._place
        if not self._may_arrive():
            return False
        has_passed = arrive.passing and state.entered_at == state.clock.tick
        return has_passed or haven_at(place, arrive).holds(self.ship.at)

    def first_chance(self, now: int, last: int) -> int | None:
        """The first tick after this one at which it could arrive by coasting."""
        if not self._may_arrive():
            return None
        apart = separation(self.ship, self._place, now)
        if self.arrive.border:
            return apart.first_beyond(FACINGS.index(self.arrive.border), now + 1, last)
        return apart.first_within(self.arrive.within, now + 1, last)

    def _may_arrive(self) -> bool:
        if self.arrive.after_catch and not self._state.caught:
            return False
        return not (self.arrive.stopped and any(member.speed for member in self.ship.members))


class Goals:
    def __init__(self, state: State) -> None:
        self._state, catch, arrive = state, state.flight.catch, state.flight.arrive
        self.chase = Chase(state, catch) if catch else None
        self.journey = Journey(state, arrive) if arrive else None
        self._chasers = self.chase.chasers if self.chase else []
        # The game is lost with any one of these, as it is with the last chaser.
        self._needed = [
            *([self.chase.target] if self.chase else []),
            *(self.journey.ships if self.journey else []),
        ]
        self.ships = list(dict.fromkeys(self._chasers + self._needed))

    def test(self) -> str | None:
        """The outcome, if play ends as this impulse does."""
        state, chase, journey = self._state, self.chase, self.journey
        if any(ship.destroyed for ship in self._needed) or (
            chase and all(ship.destroyed for ship in self._chasers)
        ):
            return "lost"
        if chase and not state.caught and (catcher := chase.catcher()):
            state.caught = catcher.index, state.clock.tick
            if not (journey and journey.arrive.after_catch):
                return "caught"
            state.record(Caught(state.now, "R-goal", catcher.name, chase.target.name))
        return "arrived" if journey and journey.is_met() else None

    def when_turns_run_out(self) -> str:
        return "ended" if not self.chase else "caught" if self._state.caught else "escaped"
