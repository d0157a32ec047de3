"""The workers of a dask cluster that is already running.

dask waits for ever on a cluster that has no workers, or that cannot import this package. So the cluster is
checked first, and every wait here has a time limit.
"""

import asyncio
import logging
import warnings
from collections.abc import Awaitable, Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import PackageNotFoundError, version
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NoReturn

import distributed

from des.analysis.workers import Chunk, Part, Progress, Workers
from des.core.errors import InputError
from des.core.words import shown

# In seconds: for an answer to a quick question, and for a cluster that has lost every worker to find one.
PATIENCE = 4
PATIENCE_WITH_NO_WORKERS = 20
_CHUNKS_A_THREAD = 3
_PACKAGES = ("warpchase", "distributed")
_START = "Start `dask scheduler`, then `dask worker ADDRESS`, and give the address that the scheduler prints."


class _Client(distributed.Client):
    def __del__(self) -> None:
        """dask would close here a client that never connected, and then hang and print a traceback."""


class Cluster(Workers):
    def __init__(self, client: Any, address: str, progress: Progress) -> None:
        self._client, self._address = client, address
        super().__init__(progress, self._ask(self._checked_threads))

    def _refuse(self, trouble: str) -> NoReturn:
        raise InputError(f"--cluster: the cluster at {shown(self._address)} {trouble}") from None

    def _within_time(self, question: Callable[..., Awaitable[Any]], *args: Any) -> Any:
        return self._client.sync(question, *args, callback_timeout=PATIENCE)

    def _ask(self, question: Callable[[], Awaitable[int]]) -> int:
        try:
            return int(self._within_time(question))
        except OSError:
            self._refuse("does not answer. Check its scheduler and its workers.")

    async def _threads(self) -> int:
        if self._client.status != "running":
            raise ConnectionError
        return sum((await self._client.nthreads()).values())

    async def _checked_threads(self) -> int:
        # Workers that were started a moment ago get half of the time to join.
        for _ in range(PATIENCE * 5):
            if threads := await self._threads():
                break
            await asyncio.sleep(0.1)
        else:
            self._refuse(f"has no workers. Start one: dask worker {self._address}")
        for package in _PACKAGES:
            for place, found in (await self._versions(package)).items():
                if found != version(package):
                    has = f"{package} {found}" if isinstance(found, str) else f"no {package}"
                    self._refuse(f"has {has} on {place}. Install {package} {version(package)} there.")
        return threads

    async def _versions(self, package: str) -> dict[str, object]:
        """What each machine has. The question is a standard function, which any of them can import."""
        try:
            scheduler = await self._client.run_on_scheduler(version, package)
        except PackageNotFoundError:
            scheduler = None
        workers = await self._client.run(version, package, on_error="return")
        # A worker that has just died gives a broken connection for an answer, and dask will do without it.
        alive = {name: found for name, found in workers.items() if not isinstance(found, OSError)}
        return {"its scheduler": scheduler} | {f"the worker {name}": found for name, found in alive.items()}

    def _send(self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk]) -> Generator[Part, None, None]:
        """Only a few chunks are out at once, so memory stays flat. dask resends those of a dead worker."""
        chunks, ours = iter(chunks), version("warpchase")
        out: set[Any] = set()
        try:
            while True:
                room = self.count * _CHUNKS_A_THREAD - len(out)
                for chunk in islice(chunks, room):
                    out.add(self._client.submit(_if_version_is, ours, task, chunk, pure=False))
                if not out:
                    return
                done, parts = self._next_done(out)
                out -= done
                yield from parts
        except (distributed.KilledWorker, ImportError) as error:
            self._refuse(f"has workers that cannot do the work ({type(error).__name__}). See their logs.")
        except (CancelledError, OSError, distributed.client.ClosedClientError):
            self._refuse("was lost midway. Start it again, and run the same command.")

    def _next_done(self, out: set[Any]) -> tuple[set[Any], list[Any]]:
        async def first_done() -> tuple[set[Any], list[Any]]:
            with self._client.as_current():
                done, _ = await distributed.wait(list(out), return_when="FIRST_COMPLETED")  # type: ignore[no-untyped-call]
            return done, await self._client.gather(list(done))

        deserted = 0
        while True:
            try:
                answer: tuple[set[Any], list[Any]] = self._within_time(first_done)
                return answer
            except TimeoutError:
                deserted = 0 if self._ask(self._threads) else deserted + PATIENCE
            if deserted >= PATIENCE_WITH_NO_WORKERS:
                self._refuse(f"has lost all its workers. Start one: dask worker {self._address}")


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
