"""For the assignments' tests: tell code that does the work from code that hands it on."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def without(*functions: Callable) -> Iterator[None]:
    """Fail if the block calls one of these Python functions, by whatever name it was imported."""
    barred = {inspect.unwrap(function).__code__ for function in functions}
    called = set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code in barred:
            called.add(frame.f_code.co_qualname)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(previous)
    if called:
        raise AssertionError(f"Write this yourself, without {' or '.join(sorted(called))}.")
