"""Long work deep inside a rule set tells of its progress here, for whoever is watching."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
# Told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, float, int], None]


def unwatched(doing: str, done: float, total: int) -> None:
    """Progress that nobody is shown."""


# It opens a display for one piece of work. The command line sets it to a progress bar.
display: ContextVar[Callable[[], AbstractContextManager[Progress]]] = ContextVar(
    "display", default=lambda: nullcontext(unwatched)
)


def tracked(items: Sequence[Item], doing: str) -> Iterator[Item]:
    if items:
        with display.get()() as progress:
            for done, item in enumerate(items):
                progress(doing, done, len(items))
                yield item
