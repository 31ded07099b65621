"""The kit's use of cores, and work on a long array in pieces that fit the processor's cache."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

import numpy as np
from joblib import effective_n_jobs
from joblib.externals.loky import ProcessPoolExecutor
from threadpoolctl import ThreadpoolController

ONE_THREAD_EACH = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
"""The environment for new processes that are to share the cores."""

_lock, _limits, _callers = Lock(), ExitStack(), 0


@cache
def _blas(with_scipy: bool) -> ThreadpoolController:
    """The loaded BLAS libraries. The search is slow, and is redone only once SciPy adds its own."""
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread() -> Iterator[int]:
    """Run matrix products on one thread, and yield how many they had. Calls may overlap."""
    global _callers
    with _lock:
        blas = _blas("scipy.linalg" in sys.modules)
        threads = [library["num_threads"] for library in blas.info()] or [1]
        if max(threads) > 1:
            _limits.enter_context(blas.limit(limits=1))
        _callers += 1
    try:
        yield min(threads)
    finally:
        with _lock:
            _callers -= 1
            if not _callers:
                _limits.close()


def reuse_memory() -> None:
    """Having freed 24 MB at once, glibc keeps arrays of up to that size for the next to reuse."""
    np.empty(24_000_000, np.uint8)


def map_on_threads(function: Callable, jobs: Iterable, n_jobs: int | None = None) -> Iterator:
    """``map`` on ``n_jobs`` threads: -1 is all cores, and None as many as matrix products have."""
    if n_jobs == 1:  # which leaves the matrix products their threads
        yield from map(function, jobs)
        return
    with one_thread() as free, ThreadPoolExecutor(effective_n_jobs(n_jobs or free)) as pool:
        yield from pool.map(function, jobs)


def map_chunks(function: Callable, array: np.ndarray, rows: int) -> np.ndarray:
    """Return ``function(array)``, working on ``rows`` rows at a time."""
    if len(array) <= rows:
        return function(array)
    reuse_memory()
    chunks = [array[start : start + rows] for start in range(0, len(array), rows)]
    for k, piece in enumerate(map_on_threads(function, chunks)):
        if k == 0:
            result = np.empty((len(array), *piece.shape[1:]), piece.dtype)
        result[k * rows : (k + 1) * rows] = piece
    return result


def map_on_cores(function: Callable, jobs: Iterable, count: int) -> Iterator:
    """``map`` in up to ``count`` processes that, unlike joblib's, free their memory at its end."""
    workers = min(count, effective_n_jobs(-1))
    if workers < 2:
        yield from map(function, jobs)
        return
    with ProcessPoolExecutor(workers, env=ONE_THREAD_EACH) as pool:
        yield from pool.map(function, jobs)
