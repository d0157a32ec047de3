"""A list that only grows, and so can be copied in no time however long it is."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    """Copies share one list, each seeing its own length of it, until they add different things."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = list(items)
        self._length = len(self._items)

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self.since(0),)

    @property
    def last(self) -> T:
        return self._items[self._length - 1]

    def since(self, count: int) -> list[T]:
        """All but the first so many."""
        return self._items[count : self._length]

    def append(self, item: T) -> None:
        if len(self._items) > self._length:
            self._items = self.since(0)
        self._items.append(item)
        self._length += 1

    def copy(self, length: int | None = None) -> "History[T]":
        """A copy, of all of it or of the first so many."""
        other: History[T] = History()
        other._items, other._length = self._items, self._length if length is None else length
        return other
