"""Choosing the workers. Those that need a heavy library are imported only when they are asked for."""

from collections.abc import Iterator
from contextlib import contextmanager

from des.analysis.workers.workers import JOBS, Progress, Workers, unwatched
from des.core.errors import InputError


@contextmanager
def worker_pool(jobs: int, cluster: str | None, progress: Progress = unwatched) -> Iterator[Workers]:
    """So many local processes, or the workers of a dask cluster."""
    jobs = JOBS.checked(jobs, "jobs")
    if cluster is not None:
        if jobs != 1:
            raise InputError("--jobs: a cluster has its own count of workers. Leave out --jobs or --cluster.")
        try:
            from des.analysis.workers.cluster import connected
        except ImportError:
            raise InputError(
                '--cluster: this needs dask. Run pip install ".[cluster]" in the checkout.'
            ) from None
        with connected(cluster, progress) as workers:
            yield workers
    elif jobs == 1:
        yield Workers(progress)
    else:
        from des.analysis.workers.cores import local_cores

        with local_cores(jobs, progress) as workers:
            yield workers
