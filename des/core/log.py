"""A game's record of its events. It only records: no rule reads it."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from heapq import merge
from operator import itemgetter
from typing import Any, Self

from des.core.clock import Slot
from des.core.errors import InputError
from des.core.events import Event
from des.core.history import History

# Where an event goes in the log: its tick, its priority, and its order within that slot.
Place = tuple[int, int, int]
Entry = tuple[Place, Event]


class Log:
    """Events in the order of play, though one that is known only later may be added late."""

    def __init__(self, *, record: bool = True) -> None:
        self.record = record
        self._entries: History[Entry] = History()
        # The orders that pilots gave. A saved game needs them, so they are kept even when events are not.
        self.flown: History[Any] = History()

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, slot: Slot, event: Event) -> None:
        if self.record:
            # Events take odd numbers, so that a kept place, which is even, falls between two.
            self.add_at((*slot, 2 * len(self) + 1), event)

    def keep_place(self, slot: Slot) -> Place:
        """A place for `add_at`, after the events added to this slot so far and before any others."""
        return *slot, 2 * len(self)

    def add_at(self, place: Place, event: Event) -> None:
        self._entries.append((place, event))

    def since(self, count: int) -> list[Event]:
        """The events in the order added, but for the first so many."""
        return [event for _, event in self._entries.since(count)]

    def entries_since(self, count: int) -> list[Entry]:
        """The same, each with its place in the order of play."""
        return self._entries.since(count)

    def events(self, unfinished: Iterable[Entry] = ()) -> Sequence[Event]:
        """All the events, and among them some that are not yet final."""
        entries = [*self._entries.since(0), *unfinished] if self.record else []
        return tuple(map(itemgetter(1), sorted(entries, key=itemgetter(0))))

    def copy(self, length: int | None = None, flown: int | None = None) -> Self:
        other = copy(self)
        other._entries, other.flown = self._entries.copy(length), self.flown.copy(flown)
        return other


class DiskLog(Log):
    """A log in a temporary file, so that memory does not grow with the game. It cannot be copied."""

    def __init__(self) -> None:
        import sqlite3

        super().__init__()
        self._length = 0
        self._file = sqlite3.connect("")
        self._file.execute("CREATE TABLE log (place TEXT PRIMARY KEY, entry BLOB) WITHOUT ROWID")

    def __len__(self) -> int:
        return self._length

    def add_at(self, place: Place, event: Event) -> None:
        # As text, because a priority is too large for the database's integers.
        key = "{:08x}{:026x}{:012x}".format(*place)
        try:
            self._file.execute("INSERT INTO log VALUES (?, ?)", (key, pickle.dumps((place, event))))
        except self._file.OperationalError as error:
            fix = "Make room in the folder for temporary files, or leave out --every-impulse."
            raise InputError(f"--every-impulse: cannot keep the events on disk: {error}. {fix}") from None
        self._length += 1

    def events(self, unfinished: Iterable[Entry] = ()) -> Sequence[Event]:
        return _EventsOnDisk(self, sorted(unfinished, key=itemgetter(0)))

    def entries(self) -> Iterator[Entry]:
        return (
            pickle.loads(entry) for (entry,) in self._file.execute("SELECT entry FROM log ORDER BY place")
        )


class _EventsOnDisk(Sequence[Event]):
    def __init__(self, log: DiskLog, unfinished: list[Entry]) -> None:
        self._log, self._unfinished = log, unfinished

    def __len__(self) -> int:
        return len(self._log) + len(self._unfinished)

    def __iter__(self) -> Iterator[Event]:
        return (event for _, event in merge(self._log.entries(), self._unfinished, key=itemgetter(0)))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]
