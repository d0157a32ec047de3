"""Questions for the people at the table. They go to standard error, so `--json` stays clean."""

import sys

from des.cli.console import complain
from des.core import limits
from des.core.dice import DieRequest
from des.core.errors import InputError
from des.core.log import Log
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
        for event in self._log.since(self._told) if self._tells else ():
            if not event.quiet:
                complain(f"  {event.when}  {event} [{event.rule}]")
        self._told = len(self._log)
        return ask(question)

    def ask_for_die(self, roll: DieRequest) -> int:
        while (answer := self.ask(str(roll))) is not None:
            if answer.isascii() and answer.isdigit() and len(answer) < 4 and int(answer) in roll.faces:
                return int(answer)
            complain(f"Type a number from {roll.faces[0]} to {roll.faces[-1]}.")
        raise InputError("--dice ask: the input ended before the game did. Give a die for each roll.")
