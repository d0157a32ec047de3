"""The workers of a dask cluster that is already running. dask itself redoes the share of one that is lost."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache, partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NoReturn

import distributed

from des.analysis.workers.futures import as_done, check_sendable
from des.analysis.workers.workers import Chunk, Part, Progress, Workers
from des.core.errors import InputError
from des.core.words import shown

# In seconds: for a scheduler to answer, and for a cluster with no workers to get one.
PATIENCE = 4
PATIENCE_WITH_NO_WORKERS = 10
_START = "Start `dask scheduler`, then `dask worker ADDRESS`, and give the address that the scheduler prints."
_INSTALL = "Install there the same commit of warpchase, and the same dask, as here."


class _Client(distributed.Client):
    def __del__(self) -> None:
        """dask would close here a client that never connected, and then hang and print a traceback."""


@cache
def fingerprint() -> str:
    """Stands for the code that plays the games. Many commits share a version number, and play otherwise."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"), key=lambda file: file.parts)
    # The pytest plugin lies here in a checkout, but is installed outside the package.
    sources = (file.read_text(encoding="utf-8") for file in files if file.name != "pytest_warpchase.py")
    return sha256("".join((version("distributed"), *sources)).encode()).hexdigest()


def _on_a_worker(wanted: str, task: Callable[[Chunk], Part], chunk: Chunk) -> Part:
    """A worker may join after the cluster was checked."""
    if fingerprint() != wanted:
        raise InputError(f"--cluster: a worker that has just joined runs other code. {_INSTALL}")
    return task(chunk)


class Cluster(Workers):
    def __init__(self, client: Any, address: str, progress: Progress) -> None:
        self._client, self._address = client, address
        self._await_a_worker()
        try:
            found = client.run(fingerprint, on_error="return")
            found["its scheduler"] = client.run_on_scheduler(fingerprint)
        except (ImportError, AttributeError):
            found = {"its scheduler": None}
        # A worker that has just died gives a broken connection, and dask will do without it.
        for place, theirs in found.items():
            if theirs != fingerprint() and not isinstance(theirs, OSError):
                self._refuse(f"runs other code on {place}. {_INSTALL}")
        super().__init__(progress, sum(client.nthreads().values()))

    def _refuse(self, trouble: str) -> NoReturn:
        raise InputError(f"--cluster: the cluster at {shown(self._address)} {trouble}") from None

    def _await_a_worker(self) -> None:
        """dask would wait for ever on a cluster that has no workers."""
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE_WITH_NO_WORKERS)
        except TimeoutError:
            self._refuse(f"has no workers. Start one: dask worker {self._address}")

    def _send(self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk]) -> Generator[Part, None, None]:
        check_sendable(task, "--cluster")
        submit = partial(self._client.get_executor(pure=False).submit, _on_a_worker, fingerprint(), task)
        try:
            yield from as_done(submit, chunks, self.count, meanwhile=self._await_a_worker)
        except distributed.KilledWorker:
            self._refuse("has workers that die at this work. See their logs.")
        except (CancelledError, OSError, distributed.client.ClosedClientError):
            self._refuse("was lost midway. Start it again, and run the same command.")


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
        yield
    finally:
        logger.setLevel(level)
