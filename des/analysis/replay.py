"""Playing a log's game again, to see that it still goes as the log says."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from des.analysis.transcript import first_difference
from des.core.dice import RandomDice
from des.core.errors import InputError, Problem
from des.core.log import DiskLog, Log
from des.core.result import Result
from des.core.words import counted
from des.files.logs import Conditions, read_header, read_lines
from des.game import start


class Replay(NamedTuple):
    result: Result
    conditions: Conditions
    # Today's pilots would fly it otherwise, so they were made to do as the log says.
    pilots_differ: bool = False


class Differs(Exception):
    """The game did not go as its log says. The argument is the first difference."""


def replay(path: Path) -> Replay:
    """Raises `Differs`, or `ScenarioError` if the file is not a log that can be played."""
    try:
        return _replay(path)
    except Differs as difference:
        # A line that is damaged raises one of the others, as the pilots' orders are read from it.
        with suppress(Differs, InputError, LookupError, TypeError):
            events = (line.table() or {} for line in islice(read_lines(path), 1, None))
            return _replay(
                path, [event for event in events if event["event"] not in ("move", "leg", "status")]
            )
        raise difference from None


def _replay(path: Path, logged: list[dict[str, Any]] | None = None) -> Replay:
    lines = read_lines(path)
    first = next(lines, None)
    scenario, conditions = read_header(path, first)
    at_header: dict[str, Any] = {"file": str(path), "line": first.number if first else 1}
    script = scenario.dice if conditions.dice is None else conditions.dice
    dice = RandomDice(conditions.seed or 0, script, scenario.drawn)
    # Dice that were asked for had no seed, and the result must say so again.
    dice.seed = conditions.seed
    try:
        log = DiskLog() if conditions.every_impulse else Log()
        game = start(scenario, dice, log, every_impulse=conditions.every_impulse)
        if logged is not None and not game._engine.fly_as_logged(logged):
            raise Differs
        result = game.run(conditions.until and conditions.until.time)
    except InputError as error:
        message = f"the game cannot be played as the header says: {error}"
        raise Differs(Problem((), message, **at_header)) from None
    events = (event.to_dict() for event in result.events)
    if problem := first_difference(path, lines, events, at_header["line"]):
        raise Differs(problem)
    if conditions.dice is not None and conditions.dice != result.rolls:
        message = f"expected {counted(len(conditions.dice), 'die', 'dice')}, found {len(result.rolls):,}"
        raise Differs(Problem(("dice",), message, **at_header))
    return Replay(result, conditions, pilots_differ=logged is not None)
