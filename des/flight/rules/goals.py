"""Goals: whether play ends. They are tested only as an impulse ends, so a fast ship can overshoot."""

from des.flight.events import Caught
from des.flight.geometry.duel import Haven
from des.flight.geometry.hexes import FACINGS, Hex, distance
from des.flight.geometry.separation import Separation
from des.flight.rules.coasting import separation
from des.flight.rules.fire import effective_range, longest_shot, reaches, sights
from des.flight.state import Journey, ShipState, State
from des.flight.tables import Arrive, Catch, chasers_of


class Chase:
    """The goal that a [catch] sets."""

    def __init__(self, state: State, catch: Catch) -> None:
        self._links, self.catch = state.links, catch
        self.chasers, self.target = [state.ship(name) for name in chasers_of(catch)], state.ship(catch.target)

    def is_lost(self) -> bool:
        return self.target.destroyed or all(chaser.destroyed for chaser in self.chasers)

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


def has_arrived(state: State, journey: Journey) -> bool:
    if not _may_arrive(state, journey):
        return False
    has_passed = journey.arrive.passing and journey.entered_at == state.clock.tick
    return has_passed or haven_at(journey.centre, journey.arrive).holds(journey.ship.at)


def first_chance_to_arrive(state: State, journey: Journey, now: int, last: int) -> int | None:
    """The first tick after this one at which it could arrive by coasting."""
    if not _may_arrive(state, journey):
        return None
    apart, arrive = separation(journey.ship, journey.place, now), journey.arrive
    if arrive.border:
        return apart.first_beyond(FACINGS.index(arrive.border), now + 1, last)
    return apart.first_within(arrive.within, now + 1, last)


def _may_arrive(state: State, journey: Journey) -> bool:
    if _is_lost(journey) or (journey.arrive.after_catch and not state.caught):
        return False
    return not (journey.arrive.stopped and any(member.speed for member in journey.ship.members))


def _is_lost(journey: Journey) -> bool:
    return any(ship.destroyed for ship in journey.ships)


class Goals:
    def __init__(self, state: State) -> None:
        self._state = state
        self.chase = Chase(state, state.flight.catch) if state.flight.catch else None
        self.journey = next(iter(state.journeys), None)
        named = [*self.chase.chasers, self.chase.target] if self.chase else []
        self.ships = list(dict.fromkeys(named + [ship for each in state.journeys for ship in each.ships]))

    def test(self) -> str | None:
        """The outcome, if play ends as this impulse does."""
        state, chase = self._state, self.chase
        if (chase and chase.is_lost()) or (state.journeys and all(map(_is_lost, state.journeys))):
            return "lost"
        if chase and not state.caught and (catcher := chase.catcher()):
            state.caught = catcher.index, state.clock.tick
            if not state.flight.plays_on_after_catch:
                return "caught"
            state.record(Caught(state.now, "R-goal", catcher.name, chase.target.name))
        for n, journey in enumerate(state.journeys):
            if has_arrived(state, journey):
                state.arrival = n
                return "arrived"
        return None

    def when_turns_run_out(self) -> str:
        return "ended" if not self.chase else "caught" if self._state.caught else "escaped"

    def winner(self) -> ShipState | None:
        """The ship whose side has won. A catch that did not end play wins nothing by itself."""
        state = self._state
        catcher = state.ships[state.caught[0]] if state.caught else None
        if state.arrival is not None:
            journey = state.journeys[state.arrival]
            return catcher if journey.arrive.after_catch else journey.ship
        if state.outcome == "caught" and not state.flight.plays_on_after_catch:
            return catcher
        return self.chase.target if self.chase and state.outcome == "escaped" else None

    def overshoot(self) -> Journey | None:
        """The first journey that would have been met, had flying through its place been enough."""
        for journey in self._state.journeys:
            could_have = journey.entered_at and not (journey.arrive.passing or journey.arrive.after_catch)
            if could_have and not has_arrived(self._state, journey):
                return journey
        return None
