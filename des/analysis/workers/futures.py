"""Sending chunks of work to an executor, local or not."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice

from loky.backend.reduction import dumps  # type: ignore[import-untyped]

from des.analysis.workers.workers import Chunk, Part
from des.core.errors import InputError

# For each worker. So few are sent at a time that memory stays flat, however long the job.
_CHUNKS_SENT_AHEAD = 3
_SECONDS_BETWEEN_LOOKS = 2


def check_sendable(task: object, flag: str) -> None:
    try:
        dumps(task)
    # Pickling runs the user's own code, which may raise anything.
    except Exception as error:
        fix = f"Have the pilot hold no such thing, or leave out {flag}."
        raise InputError(f"{flag}: a pilot cannot be sent to the workers: {error}. {fix}") from None


def as_done(
    submit: Callable[[Chunk], Future[Part]],
    chunks: Iterable[Chunk],
    workers: int,
    meanwhile: Callable[[], None] = lambda: None,
) -> Iterator[Part]:
    """Each chunk's answer as it comes. `meanwhile` is called now and then while none does."""
    futures, pending = map(submit, chunks), set[Future[Part]]()
    while pending := pending | set(islice(futures, workers * _CHUNKS_SENT_AHEAD - len(pending))):
        done, pending = wait(pending, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED)
        yield from (future.result() for future in done)
        if not done:
            meanwhile()
