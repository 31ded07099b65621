"""Run many fits on all cores, with results that do not depend on how many there are."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from ..progress import progress

Result = TypeVar("Result")


def run_jobs(jobs: Sequence[Callable[[], Result]], description: str, n_jobs: int) -> list[Result]:
    """Call each job under a progress bar, and return their results in order."""
    done = Parallel(n_jobs, return_as="generator")(delayed(_on_one_thread)(job) for job in jobs)
    return list(progress(done, description, len(jobs)))


def _on_one_thread(job: Callable[[], Result]) -> Result:
    with threadpool_limits(1):  # the number of threads would change how sums are rounded
        return job()
