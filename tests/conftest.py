"""Fixtures that several test files share."""

import os
import shutil

import matplotlib
import pytest

from headpose_lib import datasets
from headpose_lib.chunks import ONE_THREAD_EACH


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Test files run side by side, so more threads for each would only be in the way."""
    os.environ.update(ONE_THREAD_EACH)


@pytest.fixture(autouse=True)
def own_style():
    """A style that one test sets does not reach the next."""
    with matplotlib.rc_context():
        yield


@pytest.fixture(scope="session")
def everyday(tmp_path_factory):
    """A folder of everyday photographs, with 21 of AFLW2000 in ``aflw2000/``."""
    if not os.environ.get("HEADPOSE_EVERYDAY"):
        pytest.skip("needs everyday photographs: set HEADPOSE_EVERYDAY to their archive")
    folder = tmp_path_factory.mktemp("photographs")
    shutil.unpack_archive(os.environ["HEADPOSE_EVERYDAY"], folder)
    return folder / "everyday"


@pytest.fixture(scope="session")
def pointing04():
    """The real Pointing'04 faces. Tests never download them."""
    if not os.environ.get("HEADPOSE_POINTING04"):
        pytest.skip("needs Pointing'04: set HEADPOSE_POINTING04 to its folder or archive")
    return datasets.load_pointing04()
