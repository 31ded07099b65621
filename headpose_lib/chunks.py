"""Work on a long array in pieces small enough to stay in the processor's cache."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import numpy as np
from joblib import cpu_count
from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)

# glibc returns freed memory to the system, so each chunk would fetch it afresh, which can
# cost more than the work. Once it has seen a block this large freed, it keeps that much.
np.empty(2**24, np.uint8)


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """A pool that takes over the threads of NumPy's and SciPy's matrix products.

    So ``OMP_NUM_THREADS``, threadpoolctl and joblib's workers limit it too.
    """
    blas = _libraries().select(user_api="blas")
    count = min((library["num_threads"] for library in blas.info()), default=cpu_count())
    with blas.limit(limits=1), ThreadPoolExecutor(count) as pool:
        yield pool


def map_chunks(
    function: Callable[[np.ndarray], np.ndarray], array: np.ndarray, rows: int
) -> np.ndarray:
    """Return ``function(array)``, computed ``rows`` rows at a time, in bounded working memory."""
    if len(array) <= rows:
        return function(array)
    starts = range(0, len(array), rows)
    with threads() as pool:
        pieces = pool.map(lambda start: function(array[start : start + rows]), starts)
        for start, piece in zip(starts, pieces, strict=True):
            if start == 0:
                result = np.empty((len(array), *piece.shape[1:]), piece.dtype)
            result[start : start + rows] = piece
    return result
