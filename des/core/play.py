"""The `[play]` table of a saved game: how it is being played, and what `undo` and `redo` need."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import frozen

from des.core import limits
from des.core.forms import Flag, FreeTable, ListOf, Name, Text, Whole, Word
from des.core.tables import REQUIRED, Table, key

# What may end a command before its last impulse: nothing, a game that is over for now, or some news.
Stop = Literal["never", "over", "news", "shared_news"]

_COUNT = Whole(0, limits.SEED)
_STOP = Word("never", "over", "news", "shared_news")


@frozen(kw_only=True)
class Mark:
    """One command, and how much of the game there was after it."""

    impulses: int = key(_COUNT, 0, "How many impulses had been played.")
    orders: int = key(_COUNT, 0, "How many orders there were.")
    dice: int = key(_COUNT, 0, "How many dice there were.")
    drawn: int = key(_COUNT, 0, "How many of those came from the seed.")
    goal: int = key(_COUNT, 0, "The count of impulses that the command was to play to.")
    stop: Stop = key(_STOP, "never", "What would end it sooner.")
    awaits: bool = key(Flag(), False, "It was waiting for a die.")
    answered: int = key(_COUNT, 0, "How many of the ships that are asked for orders had had their turn.")
    cancels: tuple[int, ...] = key(ListOf(_COUNT, limits.ORDERS), (), "The orders that it cancelled, from 0.")

    @property
    def counts(self) -> tuple[int, ...]:
        return self.impulses, self.orders, self.dice, self.drawn


_MARKS = ListOf(Table(Mark), limits.UNDO + 1)


@frozen(kw_only=True, eq=False)
class Undone:
    """What one `undo` took out of the game. Its orders are checked when they are put back."""

    mark: Mark = key(Table(Mark), REQUIRED, "The command.")
    dice: tuple[int, ...] = key(ListOf(Whole(0, 99), limits.DICE), (), "The dice.")
    orders: tuple[Mapping[str, Any], ...] = key(ListOf(FreeTable(), limits.ORDERS), (), "The orders.")
    flown: tuple[Mapping[str, Any], ...] = key(ListOf(FreeTable(), limits.FLOWN), (), "The pilots' orders.")


@frozen(kw_only=True)
class Seat:
    """What one seat of a shared table has said."""

    side: str | None = key(Name(), None, "Its side. The game master has none.")
    ready: int = key(_COUNT, 0, "The count of impulses that it is ready to play to.")
    stop: Stop = key(_STOP, "never", "What it would stop for sooner.")
    done: tuple[str, ...] = key(ListOf(Text(), limits.COMMAND_IDS), (), "Digests of its commands' ids.")


@frozen(kw_only=True)
class Play:
    asks_for_dice: bool = key(Flag(), False, "The dice are rolled at the table.")
    side: str | None = key(Name(), None, "The one side that the game is shown to.")
    users_pilots: tuple[str, ...] = key(ListOf(Name(), limits.SHIPS), (), "The ships that --pilot flies.")
    revision: int = key(_COUNT, 0, "How many times play has moved.")
    # Only a flight has pilots, and it declares this again with the form of its orders.
    flown: tuple[Any, ...] = key(ListOf(FreeTable(), 0), (), "The orders that pilots gave.")
    undo: tuple[Mark, ...] = key(_MARKS, (), "The points that undo goes back to, and last, the present.")
    redo: tuple[Undone, ...] = key(ListOf(Table(Undone), limits.UNDO), (), "What redo puts back, last first.")
    seats: tuple[Seat, ...] = key(ListOf(Table(Seat), limits.SHIPS + 1), (), "The seats of `des serve`.")


def play_key(table: type[Play] = Play) -> Any:
    return key(Table(table), None, "The record of a saved game.")
