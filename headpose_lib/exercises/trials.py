"""Call a student's function on one case, quietly, and describe what happened."""

import copy
import inspect
import textwrap
import traceback
import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from IPython.utils.capture import capture_output

from .comparing import read, same

_MOST_LINES, _MOST_COLUMNS = 12, 200
_FLOAT32_ROUND_OFF = 1e-6


class Trial:
    """One call: its ``result`` or its ``error``, and what it ``printed``.

    The function gets copies of the arguments, so it may change them.
    """

    def __init__(self, function: Callable[..., Any], case: tuple):
        self.case = case
        self.result: Any = None
        self.error = ""
        with capture_output() as captured, warnings.catch_warnings(action="ignore"):
            try:
                self.result = function(*copy.deepcopy(case))
            except (Exception, SystemExit) as error:
                self.error = "".join(traceback.format_exception_only(error))
        self.printed = captured.stdout
        self.value = read(self.result)

    def agrees_with(self, other: Self, tolerance: float) -> bool:
        """Whether both gave the same result, or raised the same error."""
        if self.error or other.error:
            return self.error == other.error
        return same(self.value, other.value, tolerance, relative=_FLOAT32_ROUND_OFF)

    def beside(self, answer: Callable[..., Any]) -> str:
        """A Markdown listing of the arguments, the right result and this one."""
        names = inspect.signature(answer).parameters
        rows = [(name, _show(value)) for name, value in zip(names, self.case, strict=False)]
        rows.append(("expected", _show(Trial(answer, self.case).result)))
        rows.append(("raised", self.error) if self.error else ("yours", _show(self.result)))
        if self.printed.strip():
            rows.append(("printed", self.printed))
        width = max(len(name) for name, _ in rows) + 2
        listing = "\n".join(
            f"{name + ':':{width}}" + f"\n{'':{width}}".join(_shorten(text)) for name, text in rows
        )
        return textwrap.indent(listing, "    ")  # unlike a fence, no text can end this block


def _show(value: Any) -> str:
    with np.printoptions(precision=5, suppress=True, threshold=80, legacy="1.25"):
        try:
            return repr(round(value, 5) if isinstance(value, float) else value)
        except Exception:
            return f"a {type(value).__name__}"


def _shorten(text: str) -> list[str]:
    lines = text.splitlines()
    kept = [line[:_MOST_COLUMNS] + "…" * (len(line) > _MOST_COLUMNS) for line in lines]
    return kept if len(kept) <= _MOST_LINES else [*kept[:_MOST_LINES], "…"]
