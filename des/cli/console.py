"""Everything that a command prints goes through here, so that users' text stays text."""

import json
import os
import shlex
import sys
from collections.abc import Iterable
from itertools import islice
from typing import Any

from des.core.errors import InputError
from des.core.words import printable

_LINES_A_WRITE = 200


def say(lines: str | Iterable[str]) -> None:
    """Print one line, or many."""
    left = iter([lines] if isinstance(lines, str) else lines)
    # A short answer is one write, so that `| head -1` does not close the pipe halfway through it.
    while batch := list(islice(left, _LINES_A_WRITE)):
        sys.stdout.write("".join(printable(line) + "\n" for line in batch))


def command_line(*words: object) -> str:
    """A `des` command, quoted so that it can be pasted into this system's shell."""
    from subprocess import list2cmdline

    return (list2cmdline if os.name == "nt" else shlex.join)(["des", *map(str, words)])


def say_json(value: Any) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def complain(trouble: object) -> None:
    """Print to standard error. A malformed scenario takes a line for each problem."""
    for line in trouble.lines() if isinstance(trouble, InputError) else [str(trouble)]:
        sys.stderr.write(printable(line) + "\n")
