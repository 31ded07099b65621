"""The memory and processor time of several processes together."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event

import psutil


@dataclass
class Cost:
    """Memory in MB, at its peak and at the end; seconds of CPU, and on the clock."""

    peak: float = 0
    after: float = 0
    cpu: float = 0
    wall: float = 0


def usage(processes: list[psutil.Process]) -> tuple[float, float]:
    """PSS in MB, and the CPU seconds so far, with those of children that have ended."""
    megabytes = seconds = 0.0
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
            megabytes += process.memory_full_info().pss / 1e6
    return megabytes, seconds


@contextmanager
def watch(parent: psutil.Process, itself: bool = True) -> Iterator[Cost]:
    """The cost of a block to a process's kernels and workers, and by default to itself."""
    cost, done = Cost(), Event()

    def now() -> tuple[float, float]:
        return usage(([parent] if itself else []) + parent.children(recursive=True))

    def sample() -> None:
        while not done.wait(0.2):
            cost.peak = max(cost.peak, now()[0])

    started, (_, before) = time.monotonic(), now()
    with ThreadPoolExecutor() as pool:
        sampling = pool.submit(sample)
        try:
            yield cost
        finally:
            done.set()
        sampling.result()
    cost.after, total = now()
    cost.peak = max(cost.peak, cost.after)
    cost.cpu, cost.wall = total - before, time.monotonic() - started
