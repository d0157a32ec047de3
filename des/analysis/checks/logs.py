"""Playing a log's game again, to see that it still goes as the log says."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from des.analysis.checks.transcript import first_difference
from des.core.dice import RandomDice
from des.core.errors import InputError, Problem
from des.core.log import DiskLog, Log
from des.core.result import Result
from des.core.scenario import VERSION, Scenario
from des.core.words import counted
from des.files.logs import Conditions, read_header, read_lines
from des.flight.move_costs import RoundedThird
from des.flight.scenario import Flight
from des.game import start


class Replay(NamedTuple):
    result: Result
    conditions: Conditions
    # What had to be done as the log says, and not as it would be today.
    notes: tuple[str, ...] = ()


class Differs(Exception):
    """The game did not go as its log says. The argument is the first difference."""


def replay(path: Path) -> Replay:
    """Raises `Differs`, or `ScenarioError` if the file is not a log that can be played."""
    try:
        return _replay(path)
    except Differs as difference:
        # Only a log of another version can have had other pilots or rulings.
        if read_header(path, next(read_lines(path)))[1].version == VERSION:
            raise
        for old_costs, as_logged in (True, False), (False, True), (True, True):
            # A line that is damaged raises one of the others, as the pilots' orders are read from it.
            with suppress(Differs, InputError, LookupError, TypeError):
                return _replay(path, old_costs=old_costs, as_logged=as_logged)
        raise difference from None


def logged_events(path: Path) -> list[dict[str, Any]]:
    """Those of a log or a transcript that show what was ordered."""
    events = (line.table() or {} for line in islice(read_lines(path), 1, None))
    return [event for event in events if event.get("event") not in ("move", "leg", "status", None)]


def _with_costs_as_written(scenario: Scenario) -> Scenario:
    """The first release took a move cost of 0.67 for 67/100."""
    if not isinstance(scenario, Flight):
        raise Differs
    ships = [
        evolve(ship, move_cost=Fraction(cost.written))
        if isinstance(cost := ship.move_cost, RoundedThird)
        else ship
        for ship in scenario.ships
    ]
    if ships == list(scenario.ships):
        raise Differs
    return evolve(scenario, ships=ships)


def _replay(path: Path, *, old_costs: bool = False, as_logged: bool = False) -> Replay:
    lines = read_lines(path)
    first = next(lines, None)
    scenario, conditions = read_header(path, first)
    scenario = _with_costs_as_written(scenario) if old_costs else scenario
    notes = ["a move cost would now be read as a third. It is played as the log writes it."] * old_costs
    at_header: dict[str, Any] = {"file": str(path), "line": first.number if first else 1}
    script = scenario.dice if conditions.dice is None else conditions.dice
    dice = RandomDice(conditions.seed or 0, script, scenario.drawn)
    # Dice that were asked for had no seed, and the result must say so again.
    dice.seed = conditions.seed
    try:
        log = DiskLog() if conditions.every_impulse else Log()
        game = start(scenario, dice, log, every_impulse=conditions.every_impulse)
        if as_logged:
            if not (note := game.engine.play_as_logged(logged_events(path))):
                raise Differs
            notes.append(note)
        result = game.run(conditions.until and conditions.until.time)
    except InputError as error:
        message = f"the game cannot be played as the header says: {error}"
        raise Differs(Problem((), message, **at_header)) from None
    events = (event.to_dict() for event in result.events)
    if problem := first_difference(path, lines, events, at_header["line"], is_old=not conditions.version):
        raise Differs(problem)
    if conditions.dice is not None and conditions.dice != result.rolls:
        message = f"expected {counted(len(conditions.dice), 'die', 'dice')}, found {len(result.rolls):,}"
        raise Differs(Problem(("dice",), message, **at_header))
    return Replay(result, conditions, tuple(notes))
