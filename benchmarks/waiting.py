"""What people wait for: lessons, their sliders, and commands. Each runs in a fresh process."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import psutil

from headpose_lib.explorers import Explorer
from scripts.execute_notebooks import COURSE, FIND_EXPLORERS, SWEEP, execute
from scripts.sweep import extremes

from .costs import watch
from .timing import duration, seconds

ROOT = Path(__file__).parents[1]
REPORT = FIND_EXPLORERS + "import benchmarks.waiting\nbenchmarks.waiting.report(explorers)"


@contextmanager
def empty_cache() -> Iterator[str]:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, HEADPOSE_CACHE=folder),
    ):
        yield folder


def moves(explorer: Explorer) -> Iterator[float]:
    """The seconds that each redraw takes, as each slider goes through its range and back."""
    for name, control in explorer.controls.items():
        values = [value for _, value in getattr(control, "options", [])] or extremes(control)
        if hasattr(control, "step"):
            values = np.linspace(control.min, control.max, 3 if explorer.slow else 12).tolist()
        for value in [*values, *values[::-1][1:]]:
            yield seconds(partial(explorer.set, **{name: value}))
        explorer.reset()


def report(explorers: list[Explorer]) -> None:
    """Run inside a lesson's kernel: print its slowest explorers' times."""
    live = [np.percentile(list(moves(e)) or [0], 95) for e in explorers if not e.slow]
    slow = [max(moves(e)) for e in explorers if e.slow]
    print(json.dumps([max(live, default=0), max(slow, default=0)]))


def _until(cell: Any, start: float) -> str:
    done = datetime.fromisoformat(cell.metadata.execution["shell.execute_reply"])
    return f"{done.timestamp() - start:.1f} s"


def lessons() -> Iterator[dict[str, str]]:
    """Times include starting the kernel."""
    for lesson in COURSE:
        with empty_cache():
            cold_start, first = time.time(), execute(lesson, then=REPORT)
            warm_start, second = time.time(), execute(lesson, then="pass")
        with empty_cache(), watch(psutil.Process(), itself=False) as cost:  # which slows the run
            execute(lesson, then=SWEEP)
        cold, warm = ([c for c in book.cells if c.cell_type == "code"] for book in (first, second))
        picture = next(c for c in cold if any("image/png" in o.get("data", {}) for o in c.outputs))
        live, slow = json.loads(cold[-1].outputs[-1].text)
        yield {
            "Lesson": lesson.stem if lesson.stem.startswith("build") else lesson.name[:2],
            "First picture": _until(picture, cold_start),
            "Run All, empty cache": _until(cold[-2], cold_start),
            "Run All, cached": _until(warm[-2], warm_start),
            "Peak MB": f"{cost.peak:,.0f}",
            "Slowest live explorer, p95": duration(live) if live else "none",
            "Slowest refit": duration(slow) if slow else "none",
        }


def python(*arguments: str, cwd: str | Path = ROOT) -> float:
    """The seconds that Python takes with these arguments. It imports the kit from ``cwd``."""
    command = [sys.executable, *arguments]
    return seconds(partial(subprocess.run, command, cwd=cwd, check=True, capture_output=True))


def beside_first_release() -> Iterator[dict[str, str]]:
    """Each job from an empty cache, here and in version 0.1, which git supplies."""
    render = "from headpose_lib import datasets; datasets.studio_{}()"
    jobs = {f"`studio_{name}()`": ["-c", render.format(name)] for name in ("grid", "even")}
    jobs["`headpose reproduce`"] = ["-m", "headpose_lib.cli", "reproduce", "{cache}/out"]
    with tempfile.TemporaryDirectory() as first:
        subprocess.run(
            ["git", "archive", "-o", f"{first}/kit.tar", "eb13b9b"], cwd=ROOT, check=True
        )
        shutil.unpack_archive(f"{first}/kit.tar", first)
        for work, arguments in jobs.items():
            times = []
            for kit in ROOT, first:
                with empty_cache() as cache:
                    times.append(python(*(one.format(cache=cache) for one in arguments), cwd=kit))
            now, then = map(duration, times)
            yield {"Work": work, "Kit": now, "0.1": then, "Speed-up": f"{times[1] / times[0]:.2f}x"}


def commands() -> Iterator[dict[str, str]]:
    for line in (
        "from headpose_lib import datasets, studio",
        "from headpose_lib import datasets, features, models, studio",
        "import sklearn.svm",
    ):
        yield {
            "Command": f"`{line}`",
            "Time": duration(np.median([python("-c", line) for _ in range(7)])),
        }
    if "HEADPOSE_POINTING04" in os.environ:
        with empty_cache() as folder:
            time_taken = python(
                "-m", "headpose_lib.cli", "reproduce", f"{folder}/out", "--data", "pointing04"
            )
        yield {
            "Command": "`headpose reproduce --data pointing04`, empty cache",
            "Time": duration(time_taken),
        }
    with empty_cache() as folder:
        time_taken = python("-m", "headpose_lib.cli", "export", f"{folder}/out")
        size = sum(file.stat().st_size for file in Path(folder, "out").rglob("*.*")) / 1e6
    yield {
        "Command": f"`headpose export`, empty cache, {size:.0f} MB written",
        "Time": duration(time_taken),
    }
