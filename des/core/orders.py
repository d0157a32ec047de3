"""What every rule set does with orders: file them by when they are read, refuse them, and list legal ones."""

from bisect import bisect_left, insort
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import field, frozen

from des.core.clock import LAST, NEVER, Slot
from des.core.history import History
from des.core.tables import Table


class Refusal(NamedTuple):
    """Why an order is illegal."""

    rule: str
    why: str


class Filed(NamedTuple):
    """An order, with when it is read and the queue that it waits in. Within a slot they go by `number`."""

    slot: Slot
    number: int
    queue: Hashable
    order: Any


_ORDER = attrgetter("order")


class OrderBook:
    """All of a game's orders: the file's, and then those given in play. A book never changes."""

    def __init__(self, orders: Iterable[Filed] = ()) -> None:
        self._all = History(orders)
        self._queues: dict[Hashable, list[Filed]] = {}
        for filed in sorted(self._all.since(0)):
            self._queues.setdefault(filed.queue, []).append(filed)

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Filed]:
        return iter(self._all.since(0))

    def orders(self) -> tuple[Any, ...]:
        return tuple(map(_ORDER, self))

    @property
    def next_number(self) -> int:
        """One side's book has gaps, where the others' sealed orders are."""
        return self._all.last.number + 1 if self._all else 0

    def plus(self, filed: Filed) -> "OrderBook":
        book = OrderBook()
        book._all = self._all.copy()
        book._all.append(filed)
        book._queues = {**self._queues, filed.queue: list(self._queues.get(filed.queue, ()))}
        insort(book._queues[filed.queue], filed)
        return book

    def without(self, orders: Sequence[Filed]) -> "OrderBook":
        if not (numbers := {filed.number for filed in orders}):
            return self
        book = OrderBook()
        book._all = History([filed for filed in self if filed.number not in numbers])
        book._queues = dict(self._queues)
        for queue in {filed.queue for filed in orders}:
            book._queues[queue] = [filed for filed in self._queues[queue] if filed.number not in numbers]
        return book

    def first(self, count: int) -> "OrderBook":
        """The book as it was when it had so many orders."""
        return self if count == len(self) else OrderBook(self._all.since(0)[:count])

    def next_after(self, queue: Hashable, slot: Slot) -> Slot:
        """When the next order in a queue is to be read."""
        if not (own := self._queues.get(queue)):
            return NEVER
        n = bisect_left(own, ((slot[0], slot[1] + 1),))
        return own[n].slot if n < len(own) else NEVER

    def last_tick(self, queue: Hashable) -> int:
        own = self._queues.get(queue)
        return own[-1].slot[0] if own else 0

    def between(self, queue: Hashable, first: Slot, last: Slot) -> list[Filed]:
        own = self._queues.get(queue, [])
        return own[bisect_left(own, (first,)) : bisect_left(own, (last, LAST))]

    def at(self, queue: Hashable, slot: Slot) -> list[Any]:
        return [filed.order for filed in self.between(queue, slot, slot)]


@frozen(repr=False)
class LegalOrders(Sequence[Any]):
    """A sequence of orders that are ready to give.

    A key that takes any of many numbers, such as `speed`, is in `ranges` instead, if any number is legal.
    """

    orders: Sequence[Any] = ()
    ranges: Mapping[str, range] = field(factory=dict)

    def __repr__(self) -> str:
        return (
            f"LegalOrders({[Table(type(order)).write(order) for order in self.orders]}, ranges={self.ranges})"
        )

    def __len__(self) -> int:
        return len(self.orders)

    def __getitem__(self, index: Any) -> Any:
        return self.orders[index]
