"""What `des play` keeps with a saved game so that `undo`, and a roll that waits, outlast a break."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple


class Stop(IntEnum):
    """When a command stops short of its last tick, though the game has not ended."""

    NEVER = 0
    AT_NEWS = 1
    # A raid with no last turn never ends, but it does run out of things to do.
    WHEN_NOTHING_IS_DUE = 2


class Mark(NamedTuple):
    """How much of the saved game there was before a command, and how far that command was to play."""

    # Counts: of impulses, orders and dice, of the dice that came from the seed, and of `Notes.answered`.
    played: int
    orders: int
    dice: int
    drawn: int
    answered: int
    # The tick to play through, and the `Stop` that may come first.
    goal: int
    stop: int


class Notes(NamedTuple):
    """What a session knows that its scenario does not."""

    # Whether dice are asked for.
    asks: bool = False
    # How many of the ships that are asked for orders have had their turn.
    answered: int = 0
    # Whether the last command stopped for a die.
    waits: bool = False
    # The last command, if it has just been taken back with dice typed for it: its mark, and those dice.
    undone: tuple[Mark, list[int]] | None = None
    # One for each command that can be taken back, oldest first.
    marks: Sequence[Mark] = ()

    @classmethod
    def read(cls, text: str | None) -> "Notes":
        """Notes that cannot be read are dropped, since the game itself does not need them."""
        with suppress(ValueError, TypeError):
            asks, answered, waits, undone, marks = json.loads(text or "")
            undone = undone and (Mark(*map(int, undone[0])), [*map(int, undone[1])])
            return cls(asks, int(answered), waits, undone, [Mark(*map(int, mark)) for mark in marks])
        return cls()

    def text(self, marks_as_json: Iterable[str]) -> str:
        """For `read`. The marks come already encoded, so that a long game is saved as quickly as a short."""
        head = json.dumps([self.asks, self.answered, self.waits, self.undone])
        return f"{head[:-1]},[{','.join(marks_as_json)}]]".replace(" ", "")
