"""Everything that a command prints goes through here, so that users' text stays text."""

import json
import sys
from collections.abc import Iterable
from typing import Any

from des.core.errors import ScenarioError
from des.reports.text import printable


def say(lines: str | Iterable[str]) -> None:
    """Print one line, or many."""
    for line in [lines] if isinstance(lines, str) else lines:
        sys.stdout.write(printable(line) + "\n")


def say_json(value: Any) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def complain(trouble: object) -> None:
    """Print to standard error. A malformed scenario takes a line for each problem."""
    for line in trouble.lines() if isinstance(trouble, ScenarioError) else [str(trouble)]:
        sys.stderr.write(printable(line) + "\n")
