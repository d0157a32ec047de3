"""The table: it carries out a seat's line, saves the game, and gives back what happened."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from des.core import limits
from des.core.clock import Moment
from des.core.errors import IllegalMove, InputError, ScenarioError
from des.core.play import Play, Stop
from des.core.scenario import Scenario
from des.core.tables import unchecked
from des.core.words import fold_name, shown
from des.files.save import SaveFile
from des.game import Game
from des.table import questions
from des.table.orders import OrderReader, moment
from des.table.referee import Referee, referee_of
from des.table.replies import Cancelled, Noted, Played, PutBack, Quit, Ready, Repeated, Reply, TakenBack
from des.table.seats import NotAllowed, Outdated, Seats

COMMANDS = ("step", "turn", "go", "auto", "undo", "redo", "cancel", *questions.QUESTIONS, "quit")
_MASTERS = ("auto", "undo", "redo")
_TAKE_WORDS = ("go", "undo", "cancel", "orders", "advise", "odds", "help")
_DIE = re.compile(r"[0-9]{1,3}")


class Table:
    """A seat is a side's name, or None for the game master.

    The game master of a game that is `shown_to` one side does all that a game master does, but is told only
    what that side knows. Nothing is played past `until`.
    """

    def __init__(
        self,
        game: Game,
        play: Play,
        *,
        file: SaveFile | None = None,
        shown_to: str | None = None,
        until: Moment | None = None,
    ) -> None:
        self.game, self.file, self.shown_to = game, file, shown_to
        per_turn = game.engine.impulses_per_turn
        self.until = until.tick(per_turn) if until else limits.TURNS * per_turn
        self.part = referee_of(game, None).part
        self._play, self._seats = play, Seats.of(play.revision, play.seats)

    @property
    def sides(self) -> Sequence[str]:
        return self.game.engine.sides

    @property
    def revision(self) -> int:
        """It changes whenever play moves, and never repeats."""
        return self._seats.revision

    @property
    def waiting_for(self) -> Sequence[str]:
        """The sides that have yet to say that they are ready."""
        return self._seats.not_ready(self.game.engine.sides_with_players())

    def is_ready(self, side: str) -> bool:
        return bool(self._seats[side].ready)

    def view(self, seat: str | None) -> Referee:
        """The game as a seat may know it, with a referee who knows no more. Every reply is made from this."""
        side = seat or self.shown_to
        return referee_of(self.game.known_to(side), side, is_master=seat is None)

    def do(self, seat: str | None, line: str, *, revision: int | None = None, id: str | None = None) -> Reply:
        """Carry out a line. It is saved when this returns, and if this raises then nothing has changed.

        `revision` is the one that the sender was looking at. A line is carried out once for each `id`.
        """
        if id is not None and self._seats.has_done(seat, id):
            return Repeated()
        if revision not in (None, self.revision):
            raise Outdated("Play has moved on since you looked. Look again, and then say what you want.")
        view, seats = self.view(seat), self._seats
        change = self._read(seat, view, line)
        if isinstance(change, Reply):
            return change
        try:
            with self.game.all_or_nothing():
                reply = change()
                if id is not None:
                    self._seats = self._seats.with_done(seat, id)
                self.save()
        except BaseException as error:
            self._seats = seats
            if isinstance(error, ScenarioError):
                raise InputError(view.fault(error.problems[0])) from None
            raise
        return reply

    @property
    def scenario(self) -> Scenario:
        """All that the saved file holds."""
        return self.game.with_history(
            side=self._play.side,
            users_pilots=self._play.users_pilots,
            revision=self.revision,
            seats=unchecked(tuple(self._seats.said.values())),
        )

    def save(self) -> None:
        if self.file:
            self.file.write(self.scenario)

    def play_on(self, *, to_question: bool) -> Reply:
        """Play to the end, or only until a player is asked for orders."""
        view = self.view(None)
        goal = min((to_question and view.first_question()) or self.until, self.until)
        if self.game.awaited or self.game.over or view.played >= goal:
            return Played(())
        reply = self._moved(None, partial(self.game.advance, goal, "over"))
        self.save()
        return reply

    def _read(self, seat: str | None, view: Referee, line: str) -> Reply | Callable[[], Reply]:
        """The reply to a line that changes nothing, or else a function that makes its change."""
        reader = OrderReader(view, COMMANDS)
        phrases = reader.vocabulary.phrases({"?": "help", "exit": "quit"}.get(fold_name(line), line))
        first, *rest = phrases[0] if phrases else [""]
        command = fold_name(first)
        if line.lstrip().startswith("#") and not reader.may_be_a_ship(phrases[0]):
            return Reply()
        if phrases and all(_DIE.fullmatch(word) for phrase in phrases for word in phrase):
            return partial(self._roll, seat, view, [int(word) for phrase in phrases for word in phrase])
        if command in COMMANDS and not reader.names_a_ship(phrases[0]):
            if len(phrases) > 1 or (rest and command not in _TAKE_WORDS):
                raise InputError(f"Type {command} on a line of its own.")
            return self._command(seat, view, command, rest)
        if phrases or (view.asked_ship and not line.replace(";", "").strip()):
            return partial(self._order, seat, reader, line)
        if line.strip():
            raise InputError(f"{shown(line)} is not an order. Type help for the list.")
        return Reply()

    def _command(
        self, seat: str | None, view: Referee, command: str, words: list[str]
    ) -> Reply | Callable[[], Reply]:
        if seat and command in _MASTERS:
            raise NotAllowed(f"Only the game master can {command}{' play' * (command == 'auto')}.")
        if command in questions.QUESTIONS:
            return questions.QUESTIONS[command](view, " ".join(words))
        match command:
            case "quit":
                return Quit()
            case "undo":
                return partial(self._undo, " ".join(words))
            case "redo":
                return self._redo
            case "cancel":
                return partial(self._cancel, seat, view, words)
        return partial(self._ready, seat, view, *self._goal(view, command, " ".join(words)))

    def _goal(self, view: Referee, command: str, time: str) -> tuple[int, Stop]:
        """How far a command is to play."""
        if command == "step":
            return view.played + 1, "never"
        if command == "turn":
            return view.next_moment.turn * view.per_turn, "never"
        if command == "auto":
            if view.has_secrets:
                raise InputError("When a raid runs out is a secret. Say how far to play, as in: go 9")
            return self.until, "over"
        if time:
            return moment(time.removeprefix("to "), view).tick(view.per_turn), "never"
        return view.farthest(), "news"

    def _ready(self, seat: str | None, view: Referee, tick: int, stop: Stop) -> Reply:
        """The game master plays at once, and a side once every other is ready too."""
        view.check_not_ended()
        if tick <= view.played:
            raise IllegalMove(f"That has been played. Give a time after {self.game.now}.")
        if (goal := min(tick, self.until)) <= view.played:
            raise IllegalMove(f"The game has its limit of {limits.TURNS:,} turns. Type undo, or quit.")
        if seat:
            view.check_no_die_awaited()
            self._seats = self._seats.with_ready(seat, goal, stop)
            if waiting_for := self.waiting_for:
                return Ready(waiting_for)
            sides = self.game.engine.sides_with_players() or [seat]
            goal, stop = self._seats.agreed(sides)
            # A side that takes a ship back from its pilot has not been asked how far it is ready to play.
            goal = min([goal, *referee_of(self.game, None).takeovers(but=sides)])
        elif self.game.awaited and stop == "news":
            return Played(())
        return self._moved(seat, partial(self.game.advance, goal, stop, self._is_news))

    def _is_news(self, stop: Stop, seen: int) -> bool:
        """Where play stops must not tell one side what only another knows."""
        if stop == "news":
            return bool(self.view(None).news(seen))
        # A side with no name has no orders of its own, and so knows just what every side does.
        sides = self.sides if self.game.engine.has_secret_events else [""]
        return bool(set.intersection(*(referee_of(self.game.known_to(s), s).news(seen) for s in sides)))

    def _moved(self, seat: str | None, move: Callable[[], object], kind: type[Played] = Played) -> Played:
        """Move play, and tell what the seat has not been told."""
        before = self.view(seat)
        seen = len(before.game.engine.state.log)
        told = before.events(seen)
        move()
        self._seats = self._seats.after_a_move()
        after = self.view(seat)
        return kind(after.untold(after.events(seen), told))

    def _roll(self, seat: str | None, view: Referee, faces: list[int]) -> Reply:
        """Straight after an undo, the dice go in place of the last die of the command that was taken back."""
        game = self.game
        if seat and view.has_secrets:
            raise NotAllowed("In a raid, the game master rolls the dice.")
        if game.has_undone_dice and not seat:
            game.redo()
            game.undo_die()
        if not (die := game.awaited):
            raise IllegalMove("No roll is waiting for a die. To play through a turn, type go and its number.")
        if any(face not in die.faces for face in faces):
            raise InputError(f"Type a number from {die.faces[0]} to {die.faces[-1]}.")

        def roll_those_that_fit() -> None:
            while faces and game.awaited and faces[0] in game.awaited.faces:
                game.roll(faces.pop(0), self._is_news)

        return Played(self._moved(seat, roll_those_that_fit).events, faces)

    def _undo(self, what: str) -> Reply:
        if what not in ("", "die"):
            raise InputError("Type undo alone, or undo die.")
        game, knew = self.game, self._events_known()
        given, played = game.engine.orders.orders(), game.now
        (game.undo_die if what else game.undo)()
        if self._all_have_answered():
            # It was the last ship's orders that set the turn going, so they go too.
            game.undo()
        self._seats = self._seats.after_a_move()
        seen_by = [side for side, count in self._events_known().items() if count < knew[side]]
        # Orders that a pilot gave in the time undone are not news, and the enemy's are not read back.
        gone = () if self.shown_to or game.now != played else given[len(game.engine.orders) :]
        orders = self.view(None).typed_orders(gone)
        return TakenBack(game.awaited is not None, game.has_undone_dice, seen_by, orders)

    def _events_known(self) -> dict[str, int]:
        """In a game with secrets, how much each side has been told, as far as the game master is shown."""
        sides = [self.shown_to] if self.shown_to else self.sides
        has_secrets = self.game.engine.has_secret_events
        return {side: len(self.game.known_to(side).engine.state.log) for side in sides if has_secrets}

    def _redo(self) -> Reply:
        def redo() -> None:
            self.game.redo()
            if self._all_have_answered():
                self.game.redo()

        return self._moved(None, redo, PutBack)

    def _all_have_answered(self) -> bool:
        return not self.game.awaited and 0 < len(self.view(None).asked_ships()) <= self.game.answered

    def _order(self, seat: str | None, reader: OrderReader, line: str) -> Reply:
        view = reader.referee
        view.check_no_die_awaited()
        keys, is_answer = reader.read(line)
        view.check_not_ended()
        orders = view.checked(keys, is_answer=is_answer)
        if seat:
            view.check_own(orders)
        if view.names_unseen_ship(orders):
            self._give_in_silence(seat, line)
            return Noted(is_unchecked=True)
        risks = view.risks(orders)
        self.game.give_all(orders, answers=is_answer)
        view = self.view(seat)
        if is_answer and not view.asked_ship:
            return self._ready(seat, view, view.farthest(), "news")
        if self.shown_to and not seat:
            # The order may be the enemy's, so it is not read back.
            return Noted()
        return Noted(view.typed_orders(orders), view.refusals(orders), risks)

    def _give_in_silence(self, seat: str | None, line: str) -> None:
        """Whether or not the line's ships are real, it is one command, and nothing is said of it."""
        master, orders = referee_of(self.game, None), list[Any]()
        with suppress(InputError):
            keys, _ = OrderReader(master, COMMANDS).read(line)
            more = {"given": str(self.game.now)} | ({"side": seat} if seat else {})
            orders = self.game.checked_orders([each | more for each in keys])
        self.game.give_all([order for order in orders if seat in (None, self.game.engine.giver(order))])

    def _cancel(self, seat: str | None, view: Referee, words: list[str]) -> Reply:
        view.check_no_die_awaited()
        name, action = OrderReader(view, COMMANDS).cancelling(words)
        if seat:
            view.check_commands(name)
        known = view.orders_of(name, action)
        if not (known or view.has_secrets):
            raise IllegalMove(f"{name} has no {action + ' ' if action else ''}order to come.")
        every = referee_of(self.game, None).orders_of(name, action)
        self.game.cancel(*(order for order in every if seat in (None, self.game.engine.giver(order))))
        return Cancelled(view.typed_orders(known))
