"""Questions for the people at the table. They go to standard error, so `--json` stays clean."""

import sys

from des.cli.console import complain
from des.core import limits
from des.core.dice import Die
from des.core.errors import InputError
from des.core.events import Log
from des.reports.text import printable


def ask(question: str) -> str | None:
    """The line typed, or None if the input has ended."""
    sys.stderr.write(f"{printable(question)}: ")
    sys.stderr.flush()
    if not (line := sys.stdin.readline(limits.FILE_BYTES)):
        sys.stderr.write("\n")
        return None
    return line.strip()


class Prompter:
    """Asks during a game. With `tells`, it first says what has happened since it last asked."""

    def __init__(self, log: Log, *, tells: bool) -> None:
        self._log, self._tells = log, tells
        self._told = 0

    def ask(self, question: str) -> str | None:
        news, self._told = self._log.events[self._told :], len(self._log.events)
        for event in news:
            if self._tells and not event.quiet:
                complain(f"  {event.turn}.{event.impulse}  {event} [{event.rule}]")
        return ask(question)

    def ask_for_die(self, die: Die, why: str) -> int:
        span = f"{die.faces[0]} to {die.faces[-1]}"
        while (answer := self.ask(f"{why}. Roll a {die.name} ({span})")) is not None:
            if answer.isascii() and answer.isdigit() and len(answer) < 4 and int(answer) in die.faces:
                return int(answer)
            complain(f"Type a number from {span}.")
        raise InputError("--dice ask: the input ended before the game did. Give a die for each roll.")
