"""The prompt: it reads a line, hands it to the table, and prints the reply."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from des.cli import terminal
from des.cli.console import complain
from des.core.errors import InputError
from des.core.words import printable
from des.files.output import write_text
from des.files.reports import PAGE
from des.table import replies
from des.table.completion import completions
from des.table.table import Table
from des.table.wording import words


class Prompt:
    """The game is drawn on `page` after each change.

    An `embedded` prompt is part of another command: it plays on to its first question, and closes at the end.
    """

    def __init__(
        self, table: Table, out: TextIO, *, page: Path | None = None, embedded: bool = False
    ) -> None:
        self._table, self._out, self._page = table, out, page
        self._is_embedded = self._must_play_to_question = embedded
        self._briefing = ""
        self.has_quit = False

    def run(self) -> None:
        """Until `quit`, or the end of the input."""
        view = self._table.view(None)
        is_new = not (view.played or view.game.awaited)
        self._tell(replies.Played(view.untold(view.events(0), ()) if is_new else ()))
        try:
            with terminal.reader(self.complete) as read:
                while not self._is_finished and (line := read(self._ask())) is not None:
                    # Several lines that are pasted into a terminal come as one.
                    for each in line.removesuffix("\n").split("\n"):
                        if not self._is_finished:
                            self.obey(each)
        finally:
            self._write_page(closed=True)

    def obey(self, line: str) -> None:
        try:
            reply = self._table.do(None, line)
            self._tell(self._answer(reply) if isinstance(reply, replies.Question) else reply)
        except InputError as error:
            # What follows in a script may rest on this line, unless it only answers the question again.
            if not (terminal.is_a_person() or self._is_embedded or self._table.view(None).has_ended):
                raise
            self._complain(error)

    def complete(self, text: str) -> Iterator[tuple[str, int]]:
        return completions(self._table.view(None), text)

    def _answer(self, question: replies.Question) -> replies.Reply:
        """Ctrl-C gives up an answer that is slow to come, and not the game."""
        try:
            return question.answer()
        except KeyboardInterrupt:
            self._complain("Interrupted.")
            return replies.Reply()

    def _tell(self, reply: replies.Reply) -> None:
        self.has_quit = isinstance(reply, replies.Quit)
        self._say(reply)
        if not isinstance(reply, replies.Played | replies.TakenBack):
            return
        if self._must_play_to_question and not self._table.game.awaited:
            self._must_play_to_question = False
            self._say(self._table.play_on(to_question=True))
        self._write_page()
        if not (self._table.game.awaited or self._is_finished):
            self._say(self._table.view(None).standing(in_full=False))

    def _ask(self) -> str:
        """Put the question that is open, if one is, and give the prompt's label."""
        view = self._table.view(None)
        if die := view.game.awaited:
            self._print([f"{die}."])
        elif ship := view.asked_ship:
            was, self._briefing = self._briefing, view.briefing(ship)
            again = f"Orders for {ship}? (go plays the turn, and ? is for help)"
            self._print([again if self._briefing == was else self._briefing])
        self._out.flush()
        return printable(
            " ".join(filter(None, (die.die if die else str(view.game.now), view.asked_ship))) + "> "
        )

    def _write_page(self, *, closed: bool = False) -> None:
        if not self._page:
            return
        from des.reports.replay import page

        game = self._table.view(None).game
        result = game.halted_result() if game.now.impulse else None
        text = page(result, live=True, awaited=f"{game.awaited}." if game.awaited else "", closed=closed)
        try:
            write_text(self._page, text, PAGE)
        except InputError as error:
            self._complain(error)

    @property
    def _is_finished(self) -> bool:
        game = self._table.game
        is_at_end = game.over or (not game.awaited and game.engine.state.clock.played >= self._table.until)
        return self.has_quit or (self._is_embedded and is_at_end)

    def _say(self, reply: replies.Reply) -> None:
        self._print(words(reply, self._table.part))

    def _print(self, lines: Iterable[str]) -> None:
        self._out.write("".join(printable(line) + "\n" for line in lines))

    def _complain(self, trouble: object) -> None:
        self._out.flush()
        complain(trouble)
        sys.stderr.flush()
