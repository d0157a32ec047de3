"""Who does the work: this process, the local cores, or a cluster. The answer never depends on which."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from copy import copy
from typing import Self, TypeVar

from des.core import limits
from des.core.forms import Whole
from des.core.progress import Progress as Progress
from des.core.progress import unwatched as unwatched

Chunk = TypeVar("Chunk")
Part = TypeVar("Part")

JOBS = Whole(1, limits.JOBS)
# Enough chunks that no worker waits long for the last, and small enough that progress shows.
_CHUNKS_A_WORKER = 50
_LARGEST_CHUNK = 200


class Workers:
    """This process alone. A subclass sends the chunks elsewhere."""

    def __init__(self, progress: Progress = unwatched, count: int = 1) -> None:
        self.progress = progress
        self.count = count

    @property
    def is_local(self) -> bool:
        """Whether the work is done in this very process."""
        return type(self) is Workers

    def within(self, doing: str, place: int, count: int, jobs: int = 1) -> Self:
        """The same workers, with their progress through some of so many jobs told as progress through all."""
        inner = copy(self)
        inner.progress = lambda _, done, total: self.progress(doing, place + jobs * done / total, count)
        return inner

    def split(self, work: range, size: int | None = None) -> tuple[Iterator[range], int]:
        """Chunks of the work, made as they are asked for, and how many there will be."""
        size = size or min(max(len(work) // (self.count * _CHUNKS_A_WORKER), 1), _LARGEST_CHUNK)
        starts = range(0, len(work), size)
        return (work[start : start + size] for start in starts), len(starts)

    def share(
        self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk], count: int
    ) -> closing[Generator[Part, None, None]]:
        """The task's answer for each of so many chunks, in any order. Leaving the block sends no more."""
        # One chunk is done sooner than it could be sent.
        return closing(self._send(task, chunks) if count > 1 else (task(chunk) for chunk in chunks))

    def _send(self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk]) -> Generator[Part, None, None]:
        yield from map(task, chunks)
