"""Goals: whether play ends. Goals are tested only then, so a fast ship can overshoot."""

from des.flight.geometry.hexes import Hex, axial, distance
from des.flight.geometry.separation import Separation
from des.flight.rules.coasting import separation
from des.flight.rules.fire import effective_range, longest_shot, reaches, sights
from des.flight.state import ShipState, State
from des.flight.tables import Arrive, Catch


class Chase:
    """The goal that a [catch] sets."""

    outcome = "caught"

    def __init__(self, state: State, catch: Catch) -> None:
        self._links, self.catch = state.links, catch
        self.ships = self.chaser, self.target = state.ship(catch.chaser), state.ship(catch.target)

    def is_met(self) -> bool:
        if self.catch.by == "tractor":
            return self.ships in self._links
        if self.catch.by == "weapons":
            return reaches(self.chaser.entry, effective_range(self.chaser, self.target))
        return distance(self.chaser.at, self.target.at) <= self.catch.within

    def separation(self, tick: int) -> Separation:
        return separation(self.chaser, self.target, tick)

    def reach(self) -> int:
        """The longest range at which coasting could meet the goal; negative if none could."""
        if self.catch.by == "weapons":
            chaser = self.chaser
            aim = sights(chaser.entry, chaser.speed, chaser.in_warp, self.target.cloaked)
            return longest_shot(chaser.entry, aim)
        return self.catch.within if self.catch.by == "range" else -1


class Journey:
    """The goal that an [arrive] sets."""

    outcome = "arrived"

    def __init__(self, state: State, arrive: Arrive) -> None:
        self.arrive, self.ship = arrive, state.ship(arrive.ship)
        self._place: ShipState | Hex = state.ship(arrive.to) if arrive.to else axial(arrive.at or (0, 0))
        self.ships = tuple(each for each in (self.ship, self._place) if isinstance(each, ShipState))

    def is_met(self) -> bool:
        place = self._place.at if isinstance(self._place, ShipState) else self._place
        return distance(self.ship.at, place) <= self.reach()

    def separation(self, tick: int) -> Separation:
        return separation(self.ship, self._place, tick)

    def reach(self) -> int:
        """The longest range at which coasting could meet the goal; negative if none could."""
        is_moving = self.arrive.stopped and any(member.speed for member in self.ship.members)
        return -1 if is_moving else self.arrive.within


class Goals:
    """A flight's goals, in the order that they are tested."""

    def __init__(self, state: State) -> None:
        catch, arrive = state.flight.catch, state.flight.arrive
        self.chase = Chase(state, catch) if catch else None
        self.journey = Journey(state, arrive) if arrive else None
        self.all = [goal for goal in (self.chase, self.journey) if goal]
        self.ships = list(dict.fromkeys(ship for goal in self.all for ship in goal.ships))

    def outcome(self) -> str | None:
        for ship in self.ships:
            if ship.destroyed:
                return "lost"
        for goal in self.all:
            if goal.is_met():
                return goal.outcome
        return None
