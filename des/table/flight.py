"""A flight at the prompt."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations
from textwrap import wrap
from typing import TYPE_CHECKING, Any, cast

from des.core.clock import Moment
from des.core.errors import InputError
from des.core.events import Event
from des.core.result import Sheet
from des.core.tables import Table, with_keys
from des.core.words import counted, fold_name, listed
from des.flight.engine import FlightEngine
from des.flight.events import Hazard, Move, Pace, Speed, SpeedOrder, Start, Wreck
from des.flight.forms import NO_PILOT
from des.flight.geometry.hexes import distance, place_of
from des.flight.rules.coasting import catch_up
from des.flight.rules.fire import effective_range, longest_range, reaches
from des.flight.state import ShipState, State
from des.flight.tables import ACTIONS, Correction, Order
from des.table import movement
from des.table.referee import Referee
from des.table.vocabulary import by_action, keyed, order_keys

if TYPE_CHECKING:
    from des.analysis.questions.risks import Risks

_READ_AS_A_TURN_STARTS = tuple(name for name, action in ACTIONS.items() if action.step == "speed")
# With more ships than this, each has only its range to the nearest shown.
_FEW_SHIPS = 4
_HELP_WIDTH = 90


class FlightReferee(Referee):
    actions = ACTIONS
    details = tuple({detail: None for action in ACTIONS.values() for detail in action.details})
    placing = ("set",)
    part = "impulse"

    def names(self) -> list[str]:
        return [*self.game.engine.sides, *self.ships()]

    def ships(self) -> list[str]:
        return [ship.name for ship in self.scenario.ships]

    def help(self) -> Sequence[str]:
        examples = (
            f"{name} {words}".strip()
            for name in self.known_actions()
            for words in ACTIONS[name].typed or [""]
        )
        # No-break spaces keep each example on one line.
        lines = wrap(", ".join(each.replace(" ", "\xa0") for each in examples), _HELP_WIDTH)
        return ["SHIP " + line.replace("\xa0", " ").removesuffix(",") for line in lines]

    def known_actions(self) -> Sequence[str]:
        return [name for name, action in ACTIONS.items() if self.is_master or not action.is_masters]

    def typed(self, order: Order) -> tuple[str, str]:
        return ("set", keyed(Table(Correction).write(order.set))) if order.set else super().typed(order)

    def orders(
        self, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        if not who:
            raise InputError(f"Say which ship, as in: {' '.join([self.ships()[0], action, *words])}")
        turn, impulse = at or self.next_moment
        if not at and impulse > 1 and action in _READ_AS_A_TURN_STARTS:
            turn, impulse = turn + 1, 1
        keys = {"turn": turn, "impulse": impulse, **order_keys(Order, action, words, self.details)}
        return [{"ship": ship, **keys} for name in who for ship in self._called(name)]

    def _called(self, name: str) -> list[str]:
        """The ship of that name, or else the ships of that side."""
        ships = self.scenario.ships
        named = [ship.name for ship in ships if ship.name == name]
        return named or [ship.name for ship in ships if fold_name(ship.side or "") == fold_name(name)]

    def legal(self, ship: str) -> dict[str, list[str]]:
        legal = self.game.legal_orders(ship)
        spans = {key: f"{span[0]}..{span[-1]}" for key, span in legal.ranges.items()}
        options = by_action(map(self.typed, legal))
        if "after" in spans and "steer" in options and len(legal.ranges["after"]) > 1:
            options["steer"] += [f"{side} after {spans['after']}" for side in options["steer"]]
        if "speed" in spans:
            options |= {"speed": [spans["speed"]], "warp": ["(the same, as a warp factor)"]}
        elif self.next_moment.impulse > 1 and self.game.now.turn < self.scenario.turns:
            options |= {action: [f"(for turn {self.game.now.turn + 1})"] for action in _READ_AS_A_TURN_STARTS}
        if "pace" in spans and (total := legal.ranges["pace_total"][0]):
            options["pace"] = [f"({spans['pace']} for each impulse, and {total} in all)"]
        options |= {action: ["(any points)"] for action in ("resist", "damage") if action in spans}
        return {action: words for action, words in options.items() if action in self.known_actions()}

    def side_of(self, ship: str) -> str:
        return cast(FlightEngine, self.game.engine).side_of(ship)

    def risks(self, orders: Sequence[Any]) -> "Risks":
        from des.analysis.questions.risks import risks_of

        return risks_of(self.game, orders)

    def events(self, seen: int) -> list[Event]:
        events = movement.in_time_order(self.game.events_since(seen))
        return [event for event in events if not (event.quiet or isinstance(event, Start))]

    def untold(self, events: Sequence[Event], told: Sequence[Event]) -> Sequence[Event]:
        return list(movement.joined(list(movement.untold(events, told))))

    def news(self, seen: int) -> set[str]:
        """A ship acts after it has moved, so play stops before the impulse that brings it into range.

        It stops before a ship enters terrain too, since a turn at the last hex still keeps it out.
        """
        trial = self._trial()
        coming = _coming_into_range(trial)
        met = (event for event in trial.state.log.since(0) if isinstance(event, Hazard | Wreck))
        routine = movement.Flown | Speed | SpeedOrder | Pace
        return {
            *coming,
            *map(str, met),
            *(str(each) for each in self.events(seen) if not isinstance(each, routine)),
        }

    def takeovers(self, *, but: Sequence[str]) -> list[int]:
        orders = (order for order in self.game.orders_to_come if order.pilot == NO_PILOT)
        theirs = (order for order in orders if self.side_of(order.ship) not in but)
        return [self.game.engine.time_of(order).tick(self.per_turn) for order in theirs]

    def status(self, *, in_full: bool) -> tuple[Sequence[Sheet], Sequence[str]]:
        trial = self._trial()
        # A result takes longer the more orders its scenario has, and they do not bear on where ships stand.
        sheets = trial.result(with_keys(self.scenario, orders=(), play=None), halted=True)._sheets()
        ships = [ship for ship in trial.state.ships if not ship.destroyed]
        remarks = [f"Range: {'; '.join(ranges)}."] if (ranges := _ranges(ships)) else []
        if not self.has_ended:
            remarks += (each for ship in ships for each in _terrain_ahead(trial.state, ship, in_full=in_full))
            trial.state.every_impulse = True
            coming = _coming_into_range(trial)
            remarks.append(self._next_moves(trial, self.farthest()))
            remarks += (f"After the moves of {self.next_moment}, {each}." for each in coming)
        return sheets, remarks

    def _trial(self) -> FlightEngine:
        return cast(FlightEngine, self.game.engine.trial())

    def _next_moves(self, trial: FlightEngine, last: int) -> str:
        """Play the trial on, through the first impulse in which a ship moves."""
        clock = trial.state.clock
        while not (moves := [event for event in trial.state.log.since(0) if isinstance(event, Move)]):
            if clock.end is not None or clock.played >= last:
                return f"No ship is due to move in the rest of turn {clock.turn}."
            clock.run_through(clock.played + 1)
        movers = ", then ".join(f"{move.ship} {counted(move.hexes, 'hex')}" for move in moves)
        return f"Next to move, in {moves[0].when}: {movers}."


def _terrain_ahead(state: State, ship: ShipState, *, in_full: bool) -> Iterator[str]:
    """The nearest hazard and the nearest solid on its line. In brief, only those within two turns' flight."""
    spans = state.terrain.spans(ship.at, (ship.facing + 3 * (ship.speed < 0)) % 6)
    for is_solid in (False, True):
        span = next((span for span in spans if span.disc.solid == is_solid), None)
        if span and (in_full or span.first <= 2 * abs(ship.speed)):
            what = f"{'Solid terrain' if is_solid else 'A hazard'} at {place_of(span.disc.centre)}"
            yield f"{what} lies {counted(span.first, 'hex')} ahead of {ship.name}."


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
