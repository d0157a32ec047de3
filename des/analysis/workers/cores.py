"""Workers on the local cores.

They are loky's. The standard library's pool would run a user's script again in each worker, could not send
a pilot that was written in a notebook, and cannot stop a worker in the middle of its task.
"""

import os
import re
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, Pipe
from threading import Thread

import loky  # type: ignore[import-untyped]
from loky.process_executor import TerminatedWorkerError  # type: ignore[import-untyped]

from des.analysis.workers.futures import as_done, check_sendable
from des.analysis.workers.workers import Chunk, Part, Progress, Workers
from des.core.errors import InputError


class Cores(Workers):
    def __init__(self, executor: Executor, progress: Progress, count: int) -> None:
        super().__init__(progress, count)
        self._executor = executor

    def _send(self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk]) -> Generator[Part, None, None]:
        check_sendable(task, "--jobs")
        try:
            # Ctrl-C interrupts only the main thread, so one that submits never leaves a worker half started.
            with ThreadPoolExecutor(1, initializer=_block_ctrl_c) as thread:

                def submit(chunk: Chunk) -> Future[Part]:
                    return thread.submit(self._executor.submit, task, chunk).result()

                yield from as_done(submit, chunks, self.count)
        except TerminatedWorkerError as error:
            raise InputError(f"--jobs: {_cause_of_death(str(error))}") from None
        except loky.BrokenProcessPool as error:
            cause = str(error.__cause__ or error).strip('"\n').splitlines()[-1]
            raise InputError(
                f"--jobs: a worker could not unpack its job: {cause}. Leave out --jobs."
            ) from None


def _cause_of_death(message: str) -> str:
    """loky gives its workers' exit codes only within its message, as in {SIGSEGV(-11)}."""
    codes = re.search("{(.+)}", message)
    if not codes or "SIGKILL" in codes[1]:
        return "a worker was killed, perhaps for lack of memory. Use fewer."
    return f"a worker ended with {codes[1]}. Leave out --jobs to see why."


@contextmanager
def local_cores(jobs: int, progress: Progress) -> Iterator[Cores]:
    """The processes start when work is first sent, and none outlives the block."""
    count = min(jobs, loky.cpu_count())
    reader, writer = Pipe(duplex=False)
    with reader, writer, loky.ProcessPoolExecutor(count, initializer=_set_up, initargs=[reader]) as executor:
        try:
            yield Cores(executor, progress, count)
        except BaseException:
            executor.shutdown(kill_workers=True)
            raise


def _block_ctrl_c() -> None:
    """Workers inherit this from their thread, and so print no traceback while Python is still starting."""
    if sys.platform != "win32":
        # Starting the tracker lifts the block, so it goes first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _set_up(parent: Connection) -> None:
    # Ctrl-C reaches every process of a terminal. The parent alone answers it, and stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with, args=[parent], daemon=True).start()


def _exit_with(parent: Connection) -> None:
    """The parent sends nothing. The system closes its end of the pipe however it dies, even by `kill -9`."""
    with suppress(EOFError):
        parent.recv()
    os._exit(1)
