"""A flight at the prompt."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from des.cli.table import movement
from des.cli.table.referee import Referee, has_ended, played
from des.cli.table.words import by_action, order_keys
from des.core.clock import Moment
from des.core.engine import Engine
from des.core.errors import InputError
from des.core.events import Event
from des.core.words import counted, fold_name, listed
from des.flight.engine import FlightEngine
from des.flight.events import Move, Pace, Speed, SpeedOrder, Start
from des.flight.geometry.hexes import distance
from des.flight.rules.coasting import catch_up
from des.flight.rules.fire import effective_range, longest_range, reaches
from des.flight.state import ShipState, State
from des.flight.tables import ACTIONS, Order
from des.game import Game
from des.reports.text import table

_READ_AS_A_TURN_STARTS = ("speed", "warp")
# With more ships than this, each has only its range to the nearest shown.
_FEW_SHIPS = 4


class FlightReferee(Referee):
    actions = ACTIONS
    details = ("after", "power", "weapon")
    part = "impulse"

    def names(self) -> list[str]:
        ships = self.scenario.ships
        return [*(ship.side for ship in ships if ship.side), *(ship.name for ship in ships)]

    def ships(self, game: Game) -> list[str]:
        return [ship.name for ship in self.scenario.ships]

    def help(self, game: Game) -> Sequence[str]:
        return (
            "SHIP warp 5, speed 120, speed pilot, pace 72 72 45, stop",
            "SHIP steer left, steer right after 2, slip left, snap_turn C, displace A",
            "SHIP tractor SHIP, tractor SHIP power 5, release SHIP, resist 2",
            "SHIP fire SHIP, fire SHIP weapon NAME, damage 6, repair",
        )

    def orders(
        self, game: Game, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        if not who:
            raise InputError(f"Say which ship, as in: {' '.join([self.ships(game)[0], action, *words])}")
        turn, impulse = at or self.next_moment(game)
        if not at and impulse > 1 and action in _READ_AS_A_TURN_STARTS:
            turn, impulse = turn + 1, 1
        keys = {"turn": turn, "impulse": impulse, **order_keys(Order, action, words, self.details)}
        return [{"ship": ship, **keys} for name in who for ship in self._called(name)]

    def _called(self, name: str) -> list[str]:
        """The ship of that name, or else the ships of that side."""
        ships = self.scenario.ships
        named = [ship.name for ship in ships if ship.name == name]
        return named or [ship.name for ship in ships if fold_name(ship.side or "") == fold_name(name)]

    def legal(self, game: Game, ship: str) -> dict[str, list[str]]:
        legal = game.legal_orders(ship)
        spans = {key: f"{span[0]}..{span[-1]}" for key, span in legal.ranges.items()}
        options = by_action(map(self.typed, legal))
        if "after" in spans and "steer" in options and len(legal.ranges["after"]) > 1:
            options["steer"] += [f"{side} after {spans['after']}" for side in options["steer"]]
        if "speed" in spans:
            options |= {"speed": [spans["speed"]], "warp": ["(the same, as a warp factor)"]}
        elif self.next_moment(game).impulse > 1 and game.now.turn < self.scenario.turns:
            options |= {action: [f"(for turn {game.now.turn + 1})"] for action in _READ_AS_A_TURN_STARTS}
        if "pace" in spans and (total := legal.ranges["pace_total"][0]):
            options["pace"] = [f"({spans['pace']} for each impulse, and {total} in all)"]
        return options | {action: ["(any points)"] for action in ("resist", "damage") if action in spans}

    def events(self, engine: Engine, seen: int) -> list[Event]:
        assert isinstance(engine, FlightEngine)
        events = movement.events_so_far(engine.state, seen)
        return [event for event in events if not (event.quiet or isinstance(event, Start))]

    def untold(self, events: Sequence[Event], told: Sequence[Event]) -> Sequence[Event]:
        return list(movement.untold(events, told))

    def story(self, events: Sequence[Event]) -> Sequence[Event]:
        return list(movement.joined(events))

    def stops(self, game: Game, events: Sequence[Event]) -> bool:
        """A ship acts after it has moved, so play stops before the impulse that brings it into range."""
        happened = any(not isinstance(event, movement.Flown | Speed | SpeedOrder | Pace) for event in events)
        return happened or bool(_coming_into_range(_trial(game)))

    def status(self, game: Game, *, in_full: bool) -> Iterator[str]:
        trial = _trial(game)
        for sheet in trial.result(self.scenario, halted=True)._sheets():
            yield from table(sheet)
        if ranges := _ranges([ship for ship in trial.state.ships if not ship.destroyed]):
            yield f"Range: {'; '.join(ranges)}."
        if not has_ended(game):
            trial.state.every_impulse = True
            coming = _coming_into_range(trial)
            yield self._next_moves(trial, self.farthest(game))
            when = Moment.of_tick(played(game) + 1, self.per_turn)
            yield from (f"After the moves of {when}, {each}." for each in coming)

    def _next_moves(self, trial: FlightEngine, last: int) -> str:
        """Play the trial on, through the first impulse in which a ship moves."""
        clock = trial.state.clock
        while not (moves := [event for event in trial.state.log.since(0) if isinstance(event, Move)]):
            if clock.end is not None or clock.played >= last:
                return f"No ship is due to move in the rest of turn {clock.turn}."
            clock.run_through(clock.played + 1)
        movers = ", then ".join(f"{move.ship} {counted(move.hexes, 'hex')}" for move in moves)
        return f"Next to move, in {moves[0].when}: {movers}."


def _trial(game: Game) -> FlightEngine:
    trial = game._engine.trial()
    assert isinstance(trial, FlightEngine)
    return trial


def _ranges(ships: list[ShipState]) -> list[str]:
    pairs = list(combinations(ships, 2)) if len(ships) <= _FEW_SHIPS else []
    for ship in ships if len(ships) > _FEW_SHIPS else ():
        near = min((each for each in ships if each is not ship), key=lambda each: distance(ship.at, each.at))
        if (near, ship) not in pairs:
            pairs.append((ship, near))
    return [f"{one.name} to {other.name} {distance(one.at, other.at):,}" for one, other in pairs]


def _coming_into_range(trial: FlightEngine) -> list[str]:
    """Play one impulse of a trial, and say who has come into whose range."""
    before = set(_in_range(trial.state))
    trial.state.clock.run_through(trial.state.clock.played + 1)
    targets: dict[tuple[str, str], list[str]] = {}
    for ship, target, what in _in_range(trial.state):
        if (ship, target, what) not in before:
            targets.setdefault((ship, what), []).append(target)
    return [f"{ship} will have {listed(names)} in {what} range" for (ship, what), names in targets.items()]


def _in_range(state: State) -> Iterator[tuple[str, str, str]]:
    for ship in state.ships:
        catch_up(state, ship)
    ships = sorted((ship for ship in state.ships if not ship.destroyed), key=lambda ship: ship.at[0])
    columns = [ship.at[0] for ship in ships]
    for ship in (ship for ship in state.ships if not ship.destroyed):
        # Only those in nearby columns are looked at, which spares a fleet from trying every pair.
        reach, column = max(state.rules.tractor_range, longest_range(ship.entry)), ship.at[0]
        near = ships[bisect_left(columns, column - reach) : bisect_right(columns, column + reach)]
        for target in (target for target in near if target is not ship):
            is_near = distance(ship.at, target.at) <= state.rules.tractor_range
            if is_near and ship.entry.tractors and not target.cloaked:
                yield ship.name, target.name, "tractor"
            if ship.entry.weapons and reaches(ship.entry, effective_range(ship, target)):
                yield ship.name, target.name, "weapon"


REFEREE = FlightReferee
