"""Workers on the local cores, through joblib, that can be stopped at any moment without a trace."""

import signal
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker

from joblib import Parallel, cpu_count, delayed  # type: ignore[import-untyped]

from des.analysis.workers import Chunk, Part, Progress, Workers
from des.core.errors import InputError


class Cores(Workers):
    def __init__(self, progress: Progress, jobs: int) -> None:
        super().__init__(progress, min(jobs, cpu_count()))

    def _send(self, task: Callable[[Chunk], Part], chunks: Iterable[Chunk]) -> Generator[Part, None, None]:
        parallel = Parallel(self.count, backend="loky", batch_size=1, return_as="generator_unordered")
        with _no_noise_on_stopping(), ExitStack() as stack:
            try:
                with _ctrl_c_held_back():
                    parts = parallel(delayed(task)(chunk) for chunk in chunks)
                    # Closing the parts early kills the workers.
                    stack.callback(parts.close)
                yield from parts
            except BrokenExecutor:
                raise InputError(
                    "--jobs: a worker was killed, perhaps for lack of memory. Use fewer."
                ) from None


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Ctrl-C waits for the block's end, so that no worker is left half started.

    The workers started in the block never hear it, and so print no traceback. Their parent ends them.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    heard = []
    # The handler serves this process, whose other threads may take the signal. The mask is what is inherited.
    handler = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    # Starting the tracker lifts the mask, so it must be running already.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _no_noise_on_stopping() -> Iterator[None]:
    """joblib warns of dropped work, and its manager thread may trip over it once the workers are dead."""
    hook = threading.excepthook

    def unless_dropped_work(failure: threading.ExceptHookArgs) -> None:
        if not (failure.exc_type is KeyError and type(failure.thread).__name__ == "_ExecutorManagerThread"):
            hook(failure)

    threading.excepthook = unless_dropped_work
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*adjusting the input task iterator", UserWarning)
            yield
    finally:
        threading.excepthook = hook
