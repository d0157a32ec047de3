"""Who does the work: this process, the local cores, or a cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

Chunk = TypeVar("Chunk")
Part = TypeVar("Part")
Progress = Callable[[str, float, int], None]


def unwatched(doing: str, done: float, total: int) -> None:
    """Progress that nobody is shown."""


class Workers:
    def __init__(self, progress: Progress = unwatched) -> None:
        self.progress = progress

    def split(self, work: range) -> tuple[Iterator[range], int]:
        starts = range(0, len(work), 50)
        return (work[start : start + 50] for start in starts), len(starts)

    def share(
        self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk], count: int
    ) -> closing[Generator[Part, None, None]]:
        return closing(task(chunk) for chunk in chunks)


@contextmanager
def hired(jobs: int, cluster: str | None, progress: Progress = unwatched) -> Iterator[Workers]:
    yield Workers(progress)
