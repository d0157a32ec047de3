"""The workers of a dask cluster that is already running.

dask waits for ever on a cluster that has no workers, or that cannot import this package, and for minutes on
a frozen worker. So the cluster is checked first, and every wait here has a time limit.
"""

import asyncio
import logging
import time
import warnings
from collections.abc import Awaitable, Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NoReturn, TypeVar

import distributed

from des.analysis.workers.workers import CHUNKS_SENT_AHEAD, Chunk, Part, Progress, Workers
from des.core.errors import InputError
from des.core.words import shown

# In seconds: for an answer to a quick question, for the same from a worker, which may be busy, and for a
# cluster that has lost every worker to find one.
PATIENCE = 4
PATIENCE_WITH_A_WORKER = 10
PATIENCE_WITH_NO_WORKERS = 20
_PACKAGES = ("warpchase", "distributed")
_START = "Start `dask scheduler`, then `dask worker ADDRESS`, and give the address that the scheduler prints."

T = TypeVar("T")


class _Client(distributed.Client):
    def __del__(self) -> None:
        """dask would close here a client that never connected, and then hang and print a traceback."""


class Cluster(Workers):
    def __init__(self, client: Any, address: str, progress: Progress) -> None:
        self._client, self._address = client, address
        # Whether each worker answered when last asked. It is changed in place, since copies share it.
        self._answers: dict[str, bool] = {}
        super().__init__(progress, self._ask(self._checked_threads))

    def _refuse(self, trouble: str) -> NoReturn:
        raise InputError(f"--cluster: the cluster at {shown(self._address)} {trouble}") from None

    def _refuse_if_all_frozen(self) -> None:
        if self._answers and not any(self._answers.values()):
            self._refuse(f"has no worker that answers. Restart {' and '.join(self._answers)}.")

    def _ask(self, question: Callable[[], Awaitable[T]]) -> T:
        try:
            answer: T = self._client.sync(question, callback_timeout=PATIENCE + 2 * PATIENCE_WITH_A_WORKER)
        except OSError:
            self._refuse("does not answer. Check its scheduler and its workers.")
        return answer

    async def _threads(self) -> dict[str, int]:
        if self._client.status != "running":
            raise ConnectionError
        return dict(await asyncio.wait_for(self._client.nthreads(), PATIENCE))

    async def _checked_threads(self) -> int:
        # Workers that were started a moment ago get half of the time to join.
        for _ in range(PATIENCE * 5):
            if threads := await self._threads():
                break
            await asyncio.sleep(0.1)
        else:
            self._refuse(f"has no workers. Start one: dask worker {self._address}")
        await self._probe_workers()
        self._refuse_if_all_frozen()
        for package in _PACKAGES:
            for place, found in (await self._versions(package)).items():
                if found != version(package):
                    has = f"{package} {found}" if isinstance(found, str) else f"no {package}"
                    self._refuse(f"has {has} on {place}. Install {package} {version(package)} there.")
        return sum(threads.values())

    async def _probe_workers(self) -> None:
        async def answers(worker: str) -> bool:
            try:
                await asyncio.wait_for(self._client.run(bool, workers=[worker]), PATIENCE_WITH_A_WORKER)
            except OSError:
                return False
            return True

        workers = sorted(await self._threads())
        found = await asyncio.gather(*map(answers, workers))
        self._answers.clear()
        self._answers.update(zip(workers, found, strict=True))

    def _usable(self) -> list[str] | None:
        """The workers to send to. None, which dask takes for all, also lets in those that join later."""
        answering = [worker for worker, answers in self._answers.items() if answers]
        return answering if 0 < len(answering) < len(self._answers) else None

    async def _versions(self, package: str) -> dict[str, object]:
        """What each machine has. The question is a standard function, which any of them can import."""
        try:
            scheduler = await self._client.run_on_scheduler(version, package)
        except PackageNotFoundError:
            scheduler = None
        workers = await self._client.run(version, package, workers=self._usable(), on_error="return")
        # A worker that has just died gives a broken connection for an answer, and dask will do without it.
        alive = {name: found for name, found in workers.items() if not isinstance(found, OSError)}
        return {"its scheduler": scheduler} | {f"the worker {name}": found for name, found in alive.items()}

    def _send(self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk]) -> Generator[Part, None, None]:
        """dask sends the chunks of a dead worker to another. Those of a frozen one are sent again here."""
        chunks, checked = iter(chunks), partial(_if_version_is, version("warpchase"), task)
        pending: dict[Any, Chunk] = {}

        def submit(some: Iterable[Chunk]) -> dict[Any, Chunk]:
            return {self._client.submit(checked, c, pure=False, workers=self._usable()): c for c in some}

        try:
            while pending := pending | submit(islice(chunks, self.count * CHUNKS_SENT_AHEAD - len(pending))):
                if done := self._next_done(list(pending)):
                    pending = {future: chunk for future, chunk in pending.items() if future not in done}
                    yield from done.values()
                else:
                    # dask cancels a future that nothing refers to.
                    pending = submit(pending.values())
        except (distributed.KilledWorker, ImportError) as error:
            self._refuse(f"has workers that cannot do the work ({type(error).__name__}). See their logs.")
        except (CancelledError, OSError, distributed.client.ClosedClientError):
            self._refuse("was lost midway. Start it again, and run the same command.")

    def _next_done(self, futures: list[Any]) -> dict[Any, Any]:
        """The first futures to finish, with their results. It is empty if the usable workers have changed."""

        async def first_done() -> dict[Any, Any]:
            with self._client.as_current():
                done, _ = await distributed.wait(futures, return_when="FIRST_COMPLETED")  # type: ignore[no-untyped-call]
            return dict(zip(done, await self._client.gather(list(done)), strict=True))

        usable, last_answer = self._usable(), time.monotonic()
        while usable == self._usable():
            with suppress(TimeoutError):
                done: dict[Any, Any] = self._client.sync(first_done, callback_timeout=PATIENCE)
                return done
            self._ask(self._probe_workers)
            if any(self._answers.values()):
                last_answer = time.monotonic()
            elif time.monotonic() - last_answer >= PATIENCE_WITH_NO_WORKERS:
                self._refuse_if_all_frozen()
                self._refuse(f"has lost all its workers. Start one: dask worker {self._address}")
        return {}


def _if_version_is(ours: str, task: Callable[[Chunk], Part], chunk: Chunk) -> Part:
    """A worker may join after the cluster was checked."""
    if (theirs := version("warpchase")) != ours:
        raise InputError(f"--cluster: a worker has warpchase {theirs}. Install warpchase {ours} there.")
    return task(chunk)


@contextmanager
def connected(address: str, progress: Progress) -> Iterator[Cluster]:
    # Given no address, dask would start a cluster of its own, or take one from its settings.
    if not isinstance(address, str) or not address.strip():
        raise InputError(f"--cluster: {shown(address)} is not an address. {_START}")
    with _quiet():
        if (client := _client_of(address.strip())) is None:
            raise InputError(f"--cluster: no dask scheduler answers at {shown(address)}. {_START}")
        try:
            yield Cluster(client, address, progress)
        finally:
            # Closing also cancels whatever the cluster has yet to do for us.
            with suppress(OSError):
                client.close(timeout=PATIENCE)


def _client_of(address: str) -> Any:
    """A client, or None. dask's own time limit misses a server that says nothing, so a thread asks."""
    answer: SimpleQueue[Any] = SimpleQueue()

    def connect() -> None:
        try:
            answer.put(_Client(address, timeout=PATIENCE, set_as_default=False))  # type: ignore[no-untyped-call]
        # What dask raises depends on how the address is wrong, and on what else is listening there.
        except Exception:
            answer.put(None)

    Thread(target=connect, daemon=True).start()
    try:
        return answer.get(timeout=PATIENCE + 1)
    except Empty:
        return None


@contextmanager
def _quiet() -> Iterator[None]:
    """dask logs a traceback for each trouble that is told here in a line."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
            yield
    finally:
        logger.setLevel(level)
