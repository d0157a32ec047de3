"""The prompt itself: it reads a line, carries it out, saves the game, and tells what happened."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TextIO

from des.cli.console import complain
from des.cli.table import answers
from des.cli.table.notes import Stop
from des.cli.table.orders import OrderReader, moment
from des.cli.table.referee import has_ended, played
from des.cli.table.session import Session
from des.cli.table.terminal import reader
from des.cli.table.words import Vocabulary
from des.core import limits
from des.core.clock import Moment
from des.core.errors import InputError, ScenarioError
from des.core.words import fold_name, shown, suggest
from des.files.output import write_text
from des.files.save import SaveFile
from des.reports.text import printable

_DIE = re.compile(r"[0-9]{1,3}")
_TAKE_WORDS = ("go", "undo", "orders", "advise", "odds", "help")


class Prompt:
    """The game is saved to `file` and drawn on `page` after each change. Nothing is played past `until`.

    An `embedded` prompt is part of another command: it plays on to its first question, and closes at the end.
    """

    def __init__(
        self,
        session: Session,
        out: TextIO,
        *,
        file: SaveFile | None = None,
        page: Path | None = None,
        until: Moment | None = None,
        embedded: bool = False,
    ) -> None:
        self._session, self._referee, self._out = session, session.referee, out
        self._file, self._page = file, page
        self._end = until.tick(self._referee.per_turn) if until else limits.TURNS * self._referee.per_turn
        self._is_embedded = self._must_play_to_question = embedded
        self.has_quit = self.is_unsaved = False
        self._commands: dict[str, Callable[[str], None]] = {
            "step": lambda _: self._play(played(session.game) + 1),
            "turn": lambda _: self._play(self._tick(f"{self._referee.next_moment(session.game).turn}")),
            "go": self._go,
            "auto": self._auto,
            "undo": self._undo,
            "status": lambda _: self._say(answers.status(session, in_full=True)),
            "orders": lambda name: self._say(answers.orders(session, self._ship(name) or self._asked_ship())),
            "advise": lambda name: self._say_unless_interrupted(answers.advice(session, self._ship(name))),
            "odds": lambda path: self._say_unless_interrupted(answers.odds(session, path)),
            "help": lambda _: self._say(answers.help(session)),
            "quit": self._quit,
        }
        self._vocabulary = Vocabulary(self._referee.names(), self._referee.actions)
        self._orders = OrderReader(self._referee, self._vocabulary, list(self._commands))

    def run(self) -> None:
        """Until `quit`, or the end of the input."""
        read, briefing = reader(self.complete), ""
        self._tell()
        while not (self.has_quit or self._is_finished):
            if roll := self._session.roll:
                self._say([self._referee.question(roll)])
            elif ship := self._asked_ship():
                was, briefing = briefing, self._referee.briefing(self._session.game, ship)
                again = f"Orders for {ship}? (go plays the turn, and ? is for help)"
                self._say([again if briefing == was else briefing])
            self._out.flush()
            if (line := read(self._label())) is None:
                return
            # Several lines that are pasted into a terminal come as one.
            for each in line.removesuffix("\n").split("\n"):
                if not (self.has_quit or self._is_finished):
                    self.obey(each)

    def obey(self, line: str) -> None:
        try:
            self._carry_out(line)
        except ScenarioError as error:
            self._complain(self._referee.fault(error.problems[0]))
        except InputError as error:
            self._complain(error)

    def save(self) -> None:
        """If this fails the game goes on, and the next save may yet succeed."""
        try:
            if self._file:
                self.is_unsaved = True
                self._file.write(self._session.history(), self._session.notes())
                self.is_unsaved = False
        except InputError as error:
            self._complain(f"NOT SAVED: {error}")
        self.write_page()

    def write_page(self) -> None:
        if self._page and self._session.has_game:
            from des.reports.replay import page

            try:
                write_text(self._page, page(self._referee.result(self._session.game), live=True))
            except InputError as error:
                self._complain(error)

    def complete(self, text: str) -> Iterator[tuple[str, int]]:
        return answers.completions(self._session, text, list(self._commands), self._asked_ship())

    def _carry_out(self, line: str) -> None:
        if line.lstrip().startswith("#"):
            return
        phrases = self._vocabulary.phrases({"?": "help", "exit": "quit"}.get(fold_name(line), line))
        first, *rest = phrases[0] if phrases else [""]
        command = fold_name(first)
        if phrases and all(_DIE.fullmatch(word) for phrase in phrases for word in phrase):
            self._roll([int(word) for phrase in phrases for word in phrase])
        elif command in self._commands and not self._orders.names_a_ship(phrases[0]):
            if len(phrases) > 1 or (rest and command not in _TAKE_WORDS):
                raise InputError(f"Type {command} on a line of its own.")
            self._commands[command](" ".join(rest))
        elif roll := self._session.roll:
            raise InputError(f"Type a number from {roll.faces[0]} to {roll.faces[-1]}, or undo.")
        elif phrases or (self._asked_ship() and not line.replace(";", "").strip()):
            self._order(phrases)
        elif line.strip():
            raise InputError(f"{shown(line)} is not an order. Type help for the list.")

    def _order(self, phrases: list[list[str]]) -> None:
        session = self._session
        orders, is_answer = self._orders.read(session.game, phrases, self._asked_ship())
        self._check_not_ended()
        if is_answer:
            self._referee.check_answer(session.game, orders)
        given = session.give(orders, answers=is_answer)
        if is_answer and not self._asked_ship():
            self._go("")
        else:
            self.save()
            self._say(answers.noted(session, given))

    def _go(self, time: str) -> None:
        if time:
            self._play(self._tick(time.removeprefix("to ")))
        else:
            self._play(self._referee.farthest(self._session.game), Stop.AT_NEWS)

    def _auto(self, _: str) -> None:
        if self._referee.side:
            # When a raid runs out is a secret.
            raise InputError("With --side, say how far to play, as in: go 9")
        self._play(self._end, Stop.WHEN_NOTHING_IS_DUE)

    def _tick(self, time: str) -> int:
        return moment(time, self._referee).tick(self._referee.per_turn)

    def _play(self, tick: int, stop: Stop = Stop.NEVER) -> None:
        game = self._session.game
        self._check_not_ended()
        if tick <= played(game):
            raise InputError(f"That has been played. Give a time after {game.now}, or undo.")
        if (goal := min(tick, self._end)) <= played(game):
            raise InputError(f"The game has its limit of {limits.TURNS:,} turns. Type undo, or quit.")
        self._session.play(goal, stop)
        self._save_and_tell()

    def _check_not_ended(self) -> None:
        if has_ended(game := self._session.game):
            raise InputError(f"The game ended at {game.now}. Type undo to go back, or quit.")

    def _roll(self, faces: list[int]) -> None:
        unused = self._session.add_dice(faces)
        self._save_and_tell()
        if unused:
            raise InputError(f"Not needed, and not used: {' '.join(map(str, unused))}.")

    def _undo(self, what: str) -> None:
        if what not in ("", "die"):
            raise InputError("Type undo alone, or undo die.")
        is_die = self._session.undo(die_only=bool(what))
        self.save()
        self._say(["The last die is taken back."] if is_die else answers.undone(self._session))

    def _quit(self, _: str) -> None:
        self.has_quit = True

    def _save_and_tell(self) -> None:
        """The save comes first, so that nothing is told that could still be lost."""
        self.save()
        self._tell()

    def _tell(self) -> None:
        if self._must_play_to_question and self._session.has_game:
            self._play_to_question()
        self._say(answers.news(self._session))
        if not (self._session.roll or self._is_finished):
            self._say(answers.status(self._session, in_full=False))

    def _play_to_question(self) -> None:
        session, self._must_play_to_question = self._session, False
        first = self._referee.first_question(session.game)
        if not session.roll and played(session.game) < (goal := min(first or self._end, self._end)):
            session.play(goal, Stop.WHEN_NOTHING_IS_DUE)
        self.save()

    def _say_unless_interrupted(self, answer: Iterable[str]) -> None:
        """Ctrl-C gives up an answer that is slow to come, and not the game."""
        try:
            self._say(answer)
        except KeyboardInterrupt:
            self._complain("Interrupted.")

    @property
    def _is_finished(self) -> bool:
        if not self._is_embedded or self._session.roll:
            return False
        return self._session.game.over or played(self._session.game) >= self._end

    def _asked_ship(self) -> str | None:
        """The ship whose player is asked for its orders."""
        session = self._session
        ships = [] if session.roll else self._referee.asked_ships(session.game)[session.answered :]
        return ships[0] if ships else None

    def _ship(self, name: str) -> str | None:
        ships = self._referee.ships(self._session.game)
        if name and name not in ships:
            raise InputError(f"There is no ship named {shown(name)}. {suggest(name, ships)}")
        return name or None

    def _label(self) -> str:
        if roll := self._session.roll:
            return f"{roll.die}> "
        return printable(" ".join(filter(None, (str(self._session.game.now), self._asked_ship()))) + "> ")

    def _say(self, lines: Iterable[str]) -> None:
        self._out.write("".join(printable(line) + "\n" for line in lines))

    def _complain(self, trouble: object) -> None:
        self._out.flush()
        complain(trouble)
        sys.stderr.flush()
