"""What the table needs to know of a kind of game. The module named for each kind has its `REFEREE`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from des.core.clock import Moment
from des.core.errors import IllegalMove, InputError, Problem
from des.core.events import Event, Refused
from des.core.result import Sheet
from des.core.words import fold_name, shown, suggest
from des.game import Game
from des.table.replies import Standing, TypedOrder
from des.table.seats import NotAllowed
from des.table.vocabulary import quoted, typed

if TYPE_CHECKING:
    from des.analysis.questions.risks import Risks


class Referee(ABC):
    """It reads one seat's orders, and says how things stand. Its `game` holds only what that seat may know.

    `side` is whose knowledge that is, or None for all of it. A game master may give any order.
    """

    actions: ClassVar[Sequence[str]]
    # The keys that say more about an action.
    details: ClassVar[Sequence[str]] = ()
    # The actions whose own words include "at".
    placing: ClassVar[Sequence[str]] = ()
    # What a turn is made of.
    part: ClassVar[str]
    # The value in the result that `odds` is about.
    odds_of: ClassVar[str] = "outcome"
    # How many impulses after an order is read it may still be refused.
    refused_within: ClassVar[int] = 0

    def __init__(self, game: Game, side: str | None, *, is_master: bool) -> None:
        self.game, self.side, self.is_master = game, side, is_master
        self.scenario: Any = game.engine.scenario
        self.per_turn = game.engine.impulses_per_turn

    @abstractmethod
    def names(self) -> list[str]:
        """Every ship and side that an order may name."""

    @abstractmethod
    def ships(self) -> list[str]:
        """The ships that the seat knows of now."""

    @abstractmethod
    def side_of(self, ship: str) -> str | None:
        """The side that commands a ship."""

    @abstractmethod
    def help(self) -> Sequence[str]:
        """Examples of orders."""

    @abstractmethod
    def orders(
        self, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        """A typed order, as the keys of one `[[order]]` or of several."""

    @abstractmethod
    def legal(self, ship: str) -> dict[str, list[str]]:
        """Each action that is legal now, with what may follow it. A number is shown as `LOW..HIGH`."""

    @abstractmethod
    def status(self, *, in_full: bool) -> tuple[Sequence[Sheet], Sequence[str]]:
        """Where the ships stand, and remarks on it."""

    @property
    def played(self) -> int:
        """How many impulses have been played."""
        return self.game.engine.state.clock.played

    @property
    def next_moment(self) -> Moment:
        return Moment.of_tick(self.played + 1, self.per_turn)

    @property
    def has_ended(self) -> bool:
        """Unlike `over`, this is never so of a raid with no last turn."""
        return self.game.engine.state.clock.end is not None

    @property
    def has_secrets(self) -> bool:
        """Whether things may have happened that the seat does not know of."""
        return self.side is not None and self.game.engine.has_secret_events

    @property
    def asked_ship(self) -> str | None:
        """The ship whose player is asked for its orders, at a prompt that takes every side's."""
        is_asking = self.is_master and not self.game.awaited
        return next(iter(self.asked_ships()[self.game.answered :]), None) if is_asking else None

    def own_ships(self) -> list[str]:
        return [ship for ship in self.ships() if self.is_master or self.side_of(ship) == self.side]

    def ship(self, name: str) -> str | None:
        if name and name not in self.ships():
            raise InputError(f"There is no ship named {shown(name)}. {suggest(name, self.ships())}")
        return name or None

    def standing(self, *, in_full: bool) -> Standing:
        sheets, remarks = self.status(in_full=in_full)
        verdict = [self.game.halted_result().verdict] if self.has_ended else []
        to_come = self.typed_orders(self.game.orders_to_come) if in_full else ()
        return Standing(self.game.now, sheets, [*remarks, *verdict], to_come)

    def checked(self, orders: Sequence[dict[str, Any]], *, is_answer: bool) -> list[Any]:
        """The orders of a line, ready to give."""
        return self.game.checked_orders(orders)

    def check_own(self, orders: Sequence[Any]) -> None:
        for order in orders:
            self.check_commands(order.ship)
            if self.game.engine.giver(order) != self.side:
                raise NotAllowed(f"Only the game master can give a {self.typed(order)[0]} order.")

    def check_commands(self, name: str) -> None:
        """Raise unless this is the seat's own side, or one of its ships."""
        if (self.side_of(name) if name in self.ships() else name) != self.side:
            raise NotAllowed(f"{name} is not yours to command.")

    def check_not_ended(self) -> None:
        if self.has_ended:
            fix = " Type undo to go back, or quit." if self.is_master else ""
            raise IllegalMove(f"The game ended at {self.game.now}.{fix}")

    def check_no_die_awaited(self) -> None:
        if die := self.game.awaited:
            fix = f"Type a number from {die.faces[0]} to {die.faces[-1]}{', or undo' * self.is_master}."
            raise IllegalMove(f"A die is awaited. {fix}")

    def names_unseen_ship(self, orders: Sequence[Any]) -> bool:
        return False

    def orders_of(self, name: str, action: str | None) -> list[Any]:
        """The orders to come of a ship or of a side, with one action or with any."""
        engine, is_ship = self.game.engine, name in self.ships()
        return [
            order
            for order in self.game.orders_to_come
            if (
                fold_name(name) in map(fold_name, _ships_of(order))
                if is_ship
                else engine.giver(order) == name
            )
            and action in (None, self.typed(order)[0])
        ]

    def typed(self, order: Any) -> tuple[str, str]:
        """An order's action, and the words that follow it."""
        return typed(order, self.actions)

    def typed_orders(self, orders: Iterable[Any]) -> list[TypedOrder]:
        def text(order: Any) -> str:
            who = ", ".join(map(quoted, _ships_of(order))) or order.side
            return " ".join(filter(None, (who, *self.typed(order))))

        return [TypedOrder(text(order), self.game.engine.time_of(order)) for order in orders]

    def known_actions(self) -> Sequence[str]:
        return self.actions

    def fault(self, problem: Problem) -> str:
        """What is wrong with a typed order."""
        return str(Problem(problem.path[1:2], problem.message, problem.fix))

    def asked_ships(self) -> list[str]:
        """The ships whose players are now asked for orders, one by one."""
        return []

    def briefing(self, ship: str) -> str:
        """What the player of an asked ship is told."""
        raise NotImplementedError

    def first_question(self) -> int | None:
        """The tick after which a player is next asked for orders, if the game has any such player."""
        return None

    def takeovers(self, *, but: Sequence[str]) -> list[int]:
        """The ticks at which ships are to be taken back from their pilots, but for those of some sides."""
        return []

    def events(self, seen: int) -> list[Event]:
        """What there is to tell of the log, but for its first `seen` events."""
        return [event for event in self.game.events_since(seen) if not event.quiet]

    def untold(self, events: Sequence[Event], told: Sequence[Event]) -> Sequence[Event]:
        """The events less their first part, which has been told, as they are read aloud."""
        return events[len(told) :]

    def farthest(self) -> int:
        """The tick at which `go` stops if nothing happens first: the last of the turn."""
        return self.next_moment.turn * self.per_turn

    @abstractmethod
    def news(self, seen: int) -> set[str]:
        """Why `go` would stop here. The game master's log had `seen` events before the last impulse."""

    def risks(self, orders: Sequence[Any]) -> "Risks | None":
        """The rolls that orders would force, before they are given."""
        return None

    def refusals(self, orders: Sequence[Any]) -> list[Refused]:
        """Which of the orders just given would be refused, if no roll failed first. It looks a turn ahead."""
        trial = self.game.engine.trial()
        due = [(trial.time_of(order).tick(self.per_turn), order) for order in orders]
        due = [(tick, order) for tick, order in due if tick <= self.played + self.per_turn]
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


def _ships_of(order: Any) -> Sequence[str]:
    """A raid's order may be for several ships, or for none."""
    ships: Sequence[str] = [order.ship] if isinstance(order.ship, str) else order.ship
    return ships


def referee_of(game: Game, side: str | None, *, is_master: bool = True) -> Referee:
    kind = import_module(f"{__package__}.{game.engine.scenario.kind}").REFEREE
    referee: Referee = kind(game, side, is_master=is_master)
    return referee
