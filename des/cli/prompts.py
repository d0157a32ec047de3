"""Questions for the people at the table. They go to standard error, so `--json` stays clean."""

import sys

from des.cli.console import complain
from des.core import limits
from des.core.dice import Die
from des.core.errors import InputError
from des.reports.text import printable


def ask(question: str) -> str | None:
    """The line typed, or None if the input has ended."""
    sys.stderr.write(f"{printable(question)}: ")
    sys.stderr.flush()
    if not (line := sys.stdin.readline(limits.FILE_BYTES)):
        sys.stderr.write("\n")
        return None
    return line.strip()


def ask_for_die(die: Die, why: str) -> int:
    span = f"{die.faces[0]} to {die.faces[-1]}"
    while (answer := ask(f"{why}. Roll a {die.name} ({span})")) is not None:
        if answer.isascii() and answer.isdigit() and len(answer) < 4 and int(answer) in die.faces:
            return int(answer)
        complain(f"Type a number from {span}.")
    raise InputError("--dice ask: the input ended before the game did. Give a die for each roll.")
