"""The cache returns what was built, and no state of its folder can make it return anything else."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

from headpose_lib.datasets import cache

ARRAY = np.array([(np.arange(60), "a"), (np.ones(60), "bc")], [("image", "u1", 60), ("name", "U2")])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HEADPOSE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def fetch(name="set", *sources, **parameters):
    """Ask for ARRAY, check it, and say whether it had to be built."""
    place = cache.place(name, parameters, *sources)
    kept = cache.read(place)
    result = cache.write(place, ARRAY) if kept is None else kept
    np.testing.assert_array_equal(result, ARRAY, strict=True)
    return kept is None


def test_builds_once_for_each_name_and_parameters():
    assert fetch(size=1, seed=2)
    assert not fetch(seed=2, size=1)
    assert fetch(size=2, seed=1)
    assert fetch("other", size=1, seed=2)


def test_folder_follows_the_environment(folder, monkeypatch):
    assert cache.folder() == folder
    monkeypatch.delenv("HEADPOSE_CACHE")
    assert "headpose_lib" in cache.folder().parts


def test_no_damaged_byte_or_short_file_gives_wrong_arrays(folder):
    fetch()
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    for i in range(0, len(whole), 5):
        path.write_bytes(whole[:i] + bytes([whole[i] ^ 0xFF]) + whole[i + 1 :])
        fetch()
    for length in (0, 10, len(whole) // 2):
        path.write_bytes(whole[:length])
        assert fetch()
        assert not fetch()


def test_nothing_is_unpickled(folder):
    fetch()
    (path,) = folder.iterdir()
    np.savez(path, np.array([{}]))
    assert fetch()


def test_a_folder_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file is in the way", encoding="utf-8")
    assert fetch()
    assert fetch()


def test_a_failed_write_leaves_nothing_behind(folder, monkeypatch):
    def fill_disk(path, *arrays, **named):
        path.write_bytes(b"half")
        raise OSError("No space left on device")

    monkeypatch.setattr(np, "savez", fill_disk)
    assert fetch()
    assert list(folder.iterdir()) == []


def test_several_writers_at_once_leave_one_good_file(folder):
    together = Barrier(4, timeout=60)

    def write(_):
        together.wait()
        cache.write(cache.place("set", {}), ARRAY)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert len(list(folder.iterdir())) == 1
    assert not fetch()


def test_a_changed_source_means_a_new_build(tmp_path):
    source = tmp_path / "code.py"
    source.write_bytes(b"first")
    assert fetch("set", source)
    assert not fetch("set", source)
    source.write_bytes(b"second")
    assert fetch("set", source)


@pytest.mark.parametrize("silenced", [False, True])
def test_progress_bar_can_be_silenced(silenced):
    code = (
        "import time; from headpose_lib.progress import progress\n"
        "for _ in progress(range(2), 'Waiting'): time.sleep(0.4)"
    )
    env = {key: value for key, value in os.environ.items() if key != "TQDM_DISABLE"}
    env |= {"TQDM_DISABLE": "1"} if silenced else {}
    run = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert run.stdout == b""
    assert run.stderr == b"" if silenced else b"Waiting" in run.stderr
