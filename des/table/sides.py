"""Which one side a game is shown to, as `--side` or the saved game says."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from des.core.clock import Moment
from des.core.errors import InputError, Problem, ScenarioError
from des.core.forms import InvalidValue
from des.core.scenario import Scenario
from des.core.words import fold_name, listed, shown
from des.files.document import Document

EVERY_SIDE = "all"


def side_shown(flag: str | None, scenario: Scenario) -> str | None:
    """None is the game master's view."""
    name = flag if flag is not None else scenario.play and scenario.play.side
    if name is None or fold_name(name) == EVERY_SIDE:
        return None
    if scenario.kind != "raid":
        raise InputError(f"a {scenario.kind} keeps no secrets from either side. Leave out --side.")
    from des.raid.ships import SIDE, SIDES

    try:
        return SIDE.parse(name)
    except InvalidValue:
        fix = f"Give {listed([*SIDES, EVERY_SIDE], 'or')}."
        raise InputError(f"--side: there is no side named {shown(name)}. {fix}") from None


def last_played(raid: Any) -> Moment:
    """How far a side is shown a raid. What is due later, such as a blast, has not happened yet."""
    if raid.played or raid.play:
        return raid.played or Moment(1, 0)
    return max((order.when for order in raid.orders if not order.cancelled), default=Moment(1, 1))


@contextmanager
def faults_kept_secret(flag: str | None, document: Document | None = None) -> Iterator[None]:
    """What is wrong with a file would quote its secrets, so one side is told only the line."""
    play = document.data.get("play") if document else None
    side = flag if flag is not None else isinstance(play, dict) and play.get("side")
    try:
        yield
    except ScenarioError as error:
        if not side or fold_name(str(side)) == EVERY_SIDE:
            raise
        message, fix = (
            "this line has a fault",
            f"The game master can read what it is with --side {EVERY_SIDE}.",
        )
        raise ScenarioError(
            Problem((), message, fix, each.file, each.line) if each.line else each for each in error.problems
        ) from None
