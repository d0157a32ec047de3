"""Slow work, such as odds and advice. It is done in other processes, so that it delays no seat."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException

from des.core import limits

T = TypeVar("T")


class Work:
    def __init__(self) -> None:
        self._askers: set[Hashable] = set()
        self._processes = anyio.CapacityLimiter(limits.SERVED_JOBS)

    async def run(self, job: Callable[[], T], asker: Hashable = None) -> T:
        """An asker that is named may have only one job at a time, so that it cannot take every process."""
        asker = asker or object()
        if asker in self._askers:
            raise HTTPException(429, "Your last question is still being worked out. Wait for its answer.")
        self._askers.add(asker)
        try:
            with anyio.fail_after(limits.SERVED_JOB_SECONDS):
                return await to_process.run_sync(job, cancellable=True, limiter=self._processes)
        except TimeoutError:
            limit = f"the limit of {limits.SERVED_JOB_SECONDS} seconds"
            raise HTTPException(503, f"That took longer than {limit}. Ask it on the command line.") from None
        except anyio.BrokenWorkerProcess:
            raise HTTPException(503, "The process that was working that out has died. Ask again.") from None
        finally:
            self._askers.remove(asker)
