"""Where the ships of a flight will be in the next turn's worth of impulses, on the orders that are known."""

from collections.abc import Iterable, Iterator, Sequence

from des.core.clock import Moment
from des.core.events import Event
from des.flight.engine import FlightEngine
from des.flight.forms import NO_PILOT
from des.flight.geometry.hexes import Hex, axial, distance, place_of
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.traits import traits_of
from des.flight.rules.coasting import catch_up
from des.flight.state import ShipState
from des.flight.tables import Order, side_of
from des.game import Game
from des.table.menus.offers import Approach, Track


def held_straight(game: Game, *, but: str) -> Game:
    """A trial without the pilots that steer, since where one will turn is as secret as a player's order."""
    trial = game.trial()
    engine = engine_of(trial)
    turn, impulse = Moment.of_tick(engine.state.clock.played + 1, IMPULSES)
    for ship in engine.state.ships:
        if traits_of(ship.entry.pilot).steers and not ship.destroyed and ship.name != but:
            engine.give(Order(ship=ship.name, turn=turn, impulse=impulse, pilot=NO_PILOT))
    return trial


def engine_of(game: Game) -> FlightEngine:
    assert isinstance(game.engine, FlightEngine)
    return game.engine


def events_with(game: Game, orders: Iterable[Order], last: int) -> list[Event]:
    """What would happen through a tick with these orders too, if every roll passed."""
    trial = _trial_with(game, orders)
    trial.state.clock.run_through(last)
    return trial.state.log.since(0)


class Forecast:
    """It stops short where the game would end."""

    def __init__(self, game: Game, orders: Iterable[Order] = (), impulses: int = IMPULSES) -> None:
        trial = _trial_with(game, orders)
        state, clock = trial.state, trial.state.clock
        self._first = clock.played + 1
        self._hexes = [[ship.at for ship in state.ships]]
        while clock.end is None and len(self._hexes) <= impulses:
            clock.run_through(clock.played + 1)
            for ship in state.ships:
                catch_up(state, ship)
            self._hexes.append([ship.at for ship in state.ships])
        self.moments = [Moment.of_tick(tick, IMPULSES) for tick in range(self._first, clock.played + 1)]

    def track(self, ship: ShipState) -> Track:
        return [place_of(hexes[ship.index]) for hexes in self._hexes]

    def approach(self, ship: ShipState, to: ShipState | Hex) -> Approach:
        """The first time that they are nearest, as an impulse ends."""
        pairs = [
            (each[ship.index], each[to.index] if isinstance(to, ShipState) else to) for each in self._hexes
        ]
        n = min(range(1, len(pairs)), key=lambda n: distance(*pairs[n]))
        name = to.name if isinstance(to, ShipState) else str(place_of(to))
        hexes, places = distance(*pairs[n]), [place_of(each) for each in pairs[n]]
        return Approach(name, self.moments[n - 1], hexes, places, hexes < distance(*pairs[0]))

    def closest(self, ship: ShipState, marks: Sequence[ShipState | Hex]) -> Approach | None:
        return min((self.approach(ship, each) for each in marks), key=lambda each: each.range, default=None)


def marks_of(engine: FlightEngine, ship: ShipState) -> list[ShipState | Hex]:
    """What a ship's player is watching: the other sides' ships and its group's goals, or else its friends."""
    free = [each for each in engine.state.ships if each is not ship and each not in ship.group]
    free = [each for each in free if not each.destroyed]
    strangers = [each for each in free if side_of(each.entry) != side_of(ship.entry)]
    return [*strangers, *_goals_of(engine, ship)] or [*free]


def _goals_of(engine: FlightEngine, ship: ShipState) -> Iterator[ShipState | Hex]:
    for goal in engine.scenario.arrivals:
        if not goal.border and engine.state.ship(goal.ship) in (ship, *ship.group):
            yield axial(goal.at) if goal.at else engine.state.ship(goal.to or "")


def _trial_with(game: Game, orders: Iterable[Order]) -> FlightEngine:
    trial = engine_of(game).trial()
    for order in orders:
        trial.give(order)
    return trial
