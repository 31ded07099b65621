import multiprocessing
import subprocess
import sys
import time

import numpy as np
import pytest
from sklearn.decomposition import _pca
from threadpoolctl import threadpool_info, threadpool_limits

from headpose_lib import features, labels, models
from headpose_lib.chunks import map_chunks, map_on_cores, map_on_threads, one_thread


def threads():
    return {
        library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"
    }


@pytest.fixture
def two_threads():
    with threadpool_limits(2):
        if threads() != {2}:
            pytest.skip("needs a BLAS whose threads can be set")
        yield


def test_limits_that_overlap_end_with_the_last(two_threads):
    first, second = one_thread(), one_thread()
    assert (first.__enter__(), second.__enter__()) == (2, 1)
    first.__exit__(None, None, None)
    assert threads() == {1}
    second.__exit__(None, None, None)
    assert threads() == {2}


def test_an_error_in_a_chunk_gives_the_threads_back(two_threads):
    with pytest.raises(np.linalg.LinAlgError):
        map_chunks(np.linalg.inv, np.zeros((9, 2, 2)), rows=2)
    assert threads() == {2}


def test_the_svms_find_their_components_on_one_thread(two_threads, monkeypatch):
    seen, flip = [], _pca.svd_flip
    monkeypatch.setattr(_pca, "svd_flip", lambda *a, **k: seen.append(threads()) or flip(*a, **k))
    models.gray_svm().fit(np.random.default_rng(0).random((20, 48, 48)), [0, 1] * 10)
    assert (seen, threads()) == ([{1}], {2})


@pytest.mark.filterwarnings("error")
def test_an_error_in_one_job_ends_the_other_workers():
    before = set(multiprocessing.active_children())
    with pytest.raises(ValueError, match="non-negative"):
        list(map_on_cores(time.sleep, [-1, *[0.1] * 5000], 2))
    assert set(multiprocessing.active_children()) <= before


def test_a_fit_does_not_depend_on_the_threads(two_threads):
    rng = np.random.default_rng(0)
    images, yaws = rng.random((800, 16, 16)), rng.choice(labels.PAPER_GRID.axes[0], 800)
    model = models.discrete_mld(features=features.Pixels(size=28))
    on_two = model.fit(images, yaws).theta_sheets()
    with one_thread():
        np.testing.assert_array_equal(model.fit(images, yaws).theta_sheets(), on_two)


@pytest.mark.parametrize(("n_jobs", "each"), [(1, 2), (2, 1), (None, 1)])
def test_only_a_job_that_runs_alone_keeps_the_products_threads(two_threads, n_jobs, each):
    assert list(map_on_threads(lambda k: (k, threads()), range(5), n_jobs)) == [
        (k, {each}) for k in range(5)
    ]


def test_a_blas_that_scipy_loads_later_is_limited_too():
    code = """
from threadpoolctl import threadpool_info
from headpose_lib.chunks import one_thread
with one_thread():
    pass
import scipy.linalg
with one_thread():
    print(max(one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"))
"""
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"1"
