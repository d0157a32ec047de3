"""A game at the table: what has been typed, the roll that it waits for, and how to take things back.

Nothing here waits for input. Play that needs a die it lacks is taken back to the start of that impulse, and
is tried again with each die typed. So between any two lines there is a whole game to save.
"""

import json
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from des.cli.table.flags import SEED_OF_ASKED_DICE
from des.cli.table.notes import Mark, Notes, Stop
from des.cli.table.referee import Referee, has_ended, played
from des.core.clock import Moment
from des.core.dice import Dice, Die, DieRequest, fresh_seed
from des.core.errors import InputError
from des.core.events import Event
from des.core.log import Log
from des.core.scenario import Scenario
from des.core.tables import with_keys
from des.core.words import counted
from des.game import Game, Pilots, dice_for, start

UNDO_DEPTH = 1_000


class _Command(NamedTuple):
    """A command that can be taken back."""

    mark: Mark
    mark_as_json: str
    # The game before it. None if that has to be replayed, as after a resume.
    game: Game | None


class _DieNeeded(Exception):
    pass


class _TypedDice(Dice):
    """The dice typed so far. Play stops at the first roll past them."""

    def _choose(self, die: Die, outcome_of: object, why: str) -> NoReturn:
        raise _DieNeeded(DieRequest(*die, why))

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> NoReturn:
        self._choose(die, None, f"{why}: {counted(throws, 'die', 'dice')} to go")


class Session:
    """`roll` is the die that play waits for, if any. `asks` and `answered` are as in `Notes`."""

    def __init__(
        self, scenario: Scenario, referee: Referee, notes: Notes, pilots: Pilots | None = None
    ) -> None:
        if scenario.seed is None:
            scenario = with_keys(scenario, seed=SEED_OF_ASKED_DICE if notes.asks else fresh_seed())
        self.referee, self.asks, self.answered = referee, notes.asks, notes.answered
        self.roll: DieRequest | None = None
        self._undone = notes.undone if notes.asks else None
        self._commands = deque((_Command(mark, json.dumps(mark), None) for mark in notes.marks), UNDO_DEPTH)
        self._news: list[Event] = []
        # An impulse that waits for a die is played again from its start, but this much is not told again.
        self._told_before_roll: Sequence[Event] = ()
        # A battle rolls for its fleets before there is any game.
        self._game: Game | None = None
        self._start, self._pilots = scenario, pilots
        self._make_game()
        if notes.waits or scenario.played:
            self._news.clear()
        if notes.waits and self._game and self._commands:
            self._continue_command()

    @property
    def has_game(self) -> bool:
        return self._game is not None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise InputError("The game cannot begin until this die is rolled. Type the number that it shows.")
        return self._game

    @property
    def scenario(self) -> Scenario:
        return with_keys(self._start, **self.history(), expect=None)

    def history(self) -> dict[str, Any]:
        """The keys of the saved game that change in play."""
        if self._game:
            return self._game._history()
        return {key: getattr(self._start, key) for key in ("seed", "dice", "drawn", "played", "orders")}

    def notes(self) -> str:
        notes = Notes(self.asks, self.answered, self.roll is not None, self._undone)
        return notes.text([command.mark_as_json for command in self._commands])

    def news(self) -> Sequence[Event]:
        """What has happened since this was last called."""
        news, self._news = self._news, []
        return self.referee.story(news)

    def give(self, orders: Sequence[dict[str, Any]], *, answers: bool = False) -> list[Any]:
        """Give all of some orders, or none. With `answers`, the ship that was asked has had its turn."""
        undone = self._undone
        self._add_command()
        try:
            for order in orders:
                self.game.give(order)
        except InputError:
            self._rewind(self._commands.pop())
            self._undone = undone
            raise
        self.answered += answers
        return self.game._engine.orders.orders()[self._commands[-1].mark.orders :]

    def play(self, goal: int, stop: Stop = Stop.NEVER) -> None:
        """Play through a tick. If a roll waits, its command carries on: to this tick, if one was named."""
        if not self.roll:
            self._add_command(goal, stop)
        elif stop != Stop.AT_NEWS:
            command = self._commands.pop()
            mark = command.mark._replace(goal=goal, stop=stop)
            self._commands.append(_Command(mark, json.dumps(mark), command.game))
        self._continue_command()

    def add_dice(self, faces: Sequence[int]) -> Sequence[int]:
        """Answer as many rolls as these dice fit, and give back the rest.

        Straight after an undo, they go in place of the last die of the command that was taken back.
        """
        if undone := self._undone:
            self._ask_again()
        if not (roll := self.roll):
            raise InputError("No roll is waiting for a die. To play through a turn, type go and its number.")
        if any(face not in roll.faces for face in faces):
            if undone:
                self._rewind(self._commands.pop())
                self._undone = undone
            raise InputError(f"Type a number from {roll.faces[0]} to {roll.faces[-1]}.")
        while faces and self.roll and faces[0] in self.roll.faces:
            self._set_dice((*self.history()["dice"], faces[0]))
            self._continue_command()
            faces = faces[1:]
        return faces

    def undo(self, *, die_only: bool = False) -> bool:
        """Take back the last command, or if it still waits, its last die. True if it was a die."""
        typed, waited = self._typed_dice(), self.roll is not None
        if die_only and not typed:
            raise InputError("No die was typed for the last command. Type undo alone to take that back.")
        if not self._commands or not (self._game or typed):
            raise InputError("There is nothing to undo.")
        command = self._commands.pop()
        self._rewind(command)
        self._undone = (command.mark, typed) if typed else None
        if is_die := bool(typed and (die_only or waited or self.roll)):
            self._ask_again()
        elif self._commands and self._game and 0 < len(self.referee.asked_ships(self._game)) <= self.answered:
            # It was the last ship's orders that set the turn going, so they go too.
            self._rewind(self._commands.pop())
            self._undone = None
        return is_die

    @property
    def has_undone_dice(self) -> bool:
        return self._undone is not None

    def _ask_again(self) -> None:
        """Play the command that has just been taken back, as far as its last die."""
        assert self._undone
        (mark, typed), self._undone = self._undone, None
        if self._game:
            self._add_command(mark.goal, mark.stop)
        self._set_dice((*self.history()["dice"][: mark.dice], *typed[:-1]))
        self._continue_command()
        self._news.clear()

    def _typed_dice(self) -> list[int]:
        """Those that were typed for the last command."""
        if not (self.asks and self._commands):
            return []
        return list(self.history()["dice"][self._commands[-1].mark.dice :])

    def _add_command(self, goal: int = 0, stop: int = Stop.NEVER) -> None:
        now = self.history()
        tick = now["played"].tick(self.referee.per_turn) if now["played"] else 0
        mark = Mark(tick, len(now["orders"]), len(now["dice"]), now["drawn"], self.answered, goal, stop)
        self._commands.append(_Command(mark, json.dumps(mark), self._game and self._game.copy()))
        self._undone = None

    def _rewind(self, command: _Command) -> None:
        """Go back to just before a command."""
        mark, now = command.mark, self.history()
        self._game, self.answered = command.game, mark.answered
        self.roll, self._told_before_roll = None, ()
        if command.game is None:
            self._start = with_keys(
                self._start,
                played=Moment.of_tick(mark.played, self.referee.per_turn) if mark.played else None,
                orders=now["orders"][: mark.orders],
                dice=now["dice"][: mark.dice],
                drawn=mark.drawn,
            )
            self._make_game()
        self._news.clear()

    def _set_dice(self, dice: tuple[int, ...]) -> None:
        if self._game:
            self._game._engine.state.dice.script = dice
        else:
            self._start = with_keys(self._start, dice=dice)

    def _make_game(self) -> None:
        """Make the game, unless that needs a die."""
        scenario = self._start
        try:
            dice = _TypedDice(scenario.dice) if self.asks else dice_for(scenario)
            game = start(scenario, dice, Log(), pilots=self._pilots)
            if scenario.played and game.now < scenario.played:
                game._play(scenario.played.tick(self.referee.per_turn))
        except _DieNeeded as need:
            (self.roll,) = need.args
            if not self._commands:
                self._add_command()
        else:
            self._game, self.roll = game, None
            self._news += self.referee.events(game._engine, 0)

    def _continue_command(self) -> None:
        """Carry on with the last command, until it is done or needs a die."""
        if self._game is None:
            self._make_game()
            return
        game, mark, self.roll = self._game, self._commands[-1].mark, None
        try:
            while played(game) < mark.goal and not (has_ended(game) or self.roll):
                if mark.stop == Stop.AT_NEWS:
                    events = [*self._told_before_roll, *self._play_through(played(game) + 1)]
                    if not (self.roll or has_ended(game)) and self.referee.stops(game, events):
                        break
                elif mark.stop == Stop.NEVER:
                    self._play_through(mark.goal)
                elif game.over:
                    break
                else:
                    self._play_through(min(mark.goal, game._engine.last_tick))
        except InputError:
            # A die that was given beforehand does not fit its roll, or a user's pilot has failed.
            self._rewind(self._commands.pop())
            raise
        self.answered = 0

    def _play_through(self, tick: int) -> Sequence[Event]:
        """Play through a tick, or else up to the impulse that needs a die. This gives what is new."""
        game, referee = self.game, self.referee
        # If a die is needed the game gets a new engine, and this one shows how far play had come.
        engine = game._engine
        seen = len(referee.record(engine))
        told = [*referee.events(engine, seen), *self._told_before_roll]
        try:
            game._play(tick)
        except _DieNeeded as need:
            (self.roll,) = need.args
            if (before := engine.state.clock.slot[0] - 1) > played(game):
                game._play(before)
        events = referee.events(engine, seen)
        self._told_before_roll = (
            referee.untold(events, referee.events(game._engine, seen)) if self.roll else ()
        )
        news = referee.untold(events, told)
        self._news += news
        return news
