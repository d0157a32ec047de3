"""What the prompt needs to know of a kind of game. The module named for each kind has its `REFEREE`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any, ClassVar

from des.cli.table.words import typed
from des.core.clock import Moment
from des.core.dice import DieRequest
from des.core.engine import Engine
from des.core.errors import InputError, Problem
from des.core.events import Event, Refused
from des.core.history import History
from des.core.log import Log
from des.core.result import Result
from des.core.scenario import Scenario
from des.core.tables import with_keys
from des.core.words import fold_name
from des.files.kinds import KINDS
from des.game import Game


class Referee(ABC):
    """It reads orders, and says how things stand. It keeps nothing of the game but its names."""

    actions: ClassVar[Sequence[str]]
    # The keys that say more about an action.
    details: ClassVar[Sequence[str]] = ()
    # What a turn is made of.
    part: ClassVar[str]
    # The value in the result that `odds` is about.
    odds_of: ClassVar[str] = "outcome"
    # How many impulses after an order is read it may still be refused.
    refused_within: ClassVar[int] = 0

    def __init__(self, scenario: Scenario, side: str | None) -> None:
        self.per_turn = KINDS[scenario.kind]().engine.impulses_per_turn
        self.side = side
        # A result takes longer the more orders its scenario has, and they do not bear on where ships stand.
        self.scenario: Any = with_keys(scenario, orders=())

    @abstractmethod
    def names(self) -> list[str]:
        """Every ship and side that an order may name."""

    @abstractmethod
    def ships(self, game: Game) -> list[str]:
        """The ships that the table knows of now."""

    @abstractmethod
    def help(self, game: Game) -> Sequence[str]:
        """Examples of orders."""

    @abstractmethod
    def orders(
        self, game: Game, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        """A typed order, as the keys of one `[[order]]` or of several."""

    @abstractmethod
    def legal(self, game: Game, ship: str) -> dict[str, list[str]]:
        """Each action that is legal now, with what may follow it. A number is shown as `LOW..HIGH`."""

    @abstractmethod
    def status(self, game: Game, *, in_full: bool) -> Iterator[str]:
        """Where the ships stand."""

    def typed(self, order: Any) -> tuple[str, str]:
        """An order's action, and the words that follow it."""
        return typed(order, self.actions)

    def known_actions(self, game: Game) -> Sequence[str]:
        return self.actions

    def fault(self, problem: Problem) -> str:
        """What is wrong with a typed order."""
        return str(Problem(problem.path[1:2], problem.message, problem.fix))

    def question(self, roll: DieRequest) -> str:
        return f"{roll}."

    def asked_ships(self, game: Game) -> list[str]:
        """The ships whose players are now asked for orders, one by one."""
        return []

    def briefing(self, game: Game, ship: str) -> str:
        """What the player of an asked ship is told."""
        raise NotImplementedError

    def check_answer(self, game: Game, orders: Sequence[dict[str, Any]]) -> None:
        """Raise if the asked ship could not obey, since the next line will be for another ship."""
        raise NotImplementedError

    def first_question(self, game: Game) -> int | None:
        """The tick after which a player is next asked for orders, if the game has any such player."""
        return None

    def record(self, engine: Engine) -> Log | History[Event]:
        """The events that the table may know of."""
        return engine.state.log

    def events(self, engine: Engine, seen: int) -> list[Event]:
        """What there is to tell of the record, but for its first `seen` events."""
        return [event for event in self.record(engine).since(seen) if not event.quiet]

    def untold(self, events: Sequence[Event], told: Sequence[Event]) -> Sequence[Event]:
        """The events less their first part, which has been told."""
        return events[len(told) :]

    def story(self, events: Sequence[Event]) -> Sequence[Event]:
        """The events of one command, as they are read aloud."""
        return events

    def farthest(self, game: Game) -> int:
        """The tick at which `go` stops if nothing happens first: the last of the turn."""
        return (played(game) // self.per_turn + 1) * self.per_turn

    def stops(self, game: Game, events: Sequence[Event]) -> bool:
        """Whether `go` stops after an impulse with these events."""
        return bool(events)

    def result(self, game: Game) -> Result:
        """The whole game so far, as the table may know it."""
        return game._paused().result(game._with_orders_given(), halted=True)

    def next_moment(self, game: Game) -> Moment:
        return Moment.of_tick(played(game) + 1, self.per_turn)

    def refusals(self, game: Game, orders: Sequence[Any]) -> list[Refused]:
        """Which of the orders just given would be refused, if no roll failed first. It looks a turn ahead."""
        trial = game._engine.trial()
        due = [(trial.queue_and_slot(order, 0)[1][0], order) for order in orders]
        due = [(tick, order) for tick, order in due if tick <= played(game) + self.per_turn]
        if due:
            trial.state.clock.run_through(max(tick for tick, _ in due) + self.refused_within)
        return [
            event
            for event in trial.state.log.since(0)
            if isinstance(event, Refused) and any(self._refuses(event, order, tick) for tick, order in due)
        ]

    def _refuses(self, event: Refused, order: Any, tick: int) -> bool:
        # What is refused as a turn starts is dated to impulse 0.
        when = Moment(event.turn, event.impulse or 1).tick(self.per_turn)
        is_its_ship = not isinstance(order.ship, str) or fold_name(order.ship) == fold_name(event.ship)
        return when >= tick and is_its_ship and event.order == typed(order, self.actions)[0]


def played(game: Game) -> int:
    """How many impulses have been played."""
    return game._engine.state.clock.played


def has_ended(game: Game) -> bool:
    """Unlike `over`, this is never so of a raid with no last turn."""
    return game._engine.state.clock.end is not None


def referee_of(scenario: Scenario, side: str | None = None) -> Referee:
    if side is not None and scenario.kind != "raid":
        raise InputError(f"a {scenario.kind} keeps no secrets from either side. Leave out --side.")
    referee: Referee = import_module(f"{__package__}.{scenario.kind}").REFEREE(scenario, side)
    return referee
