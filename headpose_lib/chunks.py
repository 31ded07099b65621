"""Work on a long array in pieces small enough to stay in the processor's cache."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from joblib import cpu_count
from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)


def map_chunks(
    function: Callable[[np.ndarray], np.ndarray], array: np.ndarray, rows: int
) -> np.ndarray:
    """Return ``function(array)``, computed ``rows`` rows at a time on all cores.

    Working memory does not grow with the array. The threads are those that NumPy's matrix
    products would use, so ``OMP_NUM_THREADS``, threadpoolctl and joblib's workers limit them too.
    """
    first = function(array[:rows])
    if len(array) <= rows:
        return first
    result = np.empty((len(array), *first.shape[1:]), first.dtype)
    result[:rows] = first

    def fill(start: int) -> None:
        result[start : start + rows] = function(array[start : start + rows])

    blas = _libraries().select(user_api="blas")
    threads = min((library["num_threads"] for library in blas.info()), default=cpu_count())
    with blas.limit(limits=1), ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, range(rows, len(array), rows)))
    return result
