"""The kinds of exercise, and how an answer is judged."""

import copy
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

NOT_TRIED, WRONG, RIGHT = "not tried", "wrong", "right"
_OPENINGS = {NOT_TRIED: "○ Not tried yet.", WRONG: "✗ Not yet.", RIGHT: "✓ Right."}


@dataclass(frozen=True)
class Message:
    """Markdown that shows itself in a notebook."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return repr(self)


@dataclass(frozen=True, repr=False)
class Feedback(Message):
    """The outcome of a check; ``status`` is "not tried", "wrong" or "right"."""

    status: str

    def __repr__(self) -> str:
        return f"**{_OPENINGS[self.status]}** {self.text}".strip()


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    """An exercise with a check, hints from gentle to plain, and an explanation of the answer."""

    hints: Sequence[str]
    explanation: str

    @abstractmethod
    def _mistake(self, attempt: Any) -> str | None:
        """What is wrong with an attempt, or None."""

    @abstractmethod
    def _worked(self) -> str:
        """The answer, as Markdown."""

    def _tried(self, attempt: Any) -> bool:
        return attempt is not None and attempt is not ...

    def check(self, attempt: Any) -> Feedback:
        """Judge an attempt. It never raises, so Run All goes on."""
        if not self._tried(attempt):
            return Feedback("Replace the `...` with your answer, and run the cell.", NOT_TRIED)
        mistake = self._mistake(attempt)
        return Feedback(self.explanation, RIGHT) if mistake is None else Feedback(mistake, WRONG)

    def hint(self, number: int = 1) -> Message:
        """The first hint, or a later and plainer one."""
        number = min(max(number, 1), len(self.hints))
        then = f".hint({number + 1})" if number < len(self.hints) else ".solution()"
        return Message(f"**Hint {number}.** {self.hints[number - 1]}\n\nStill stuck? Try `{then}`.")

    def solution(self) -> Message:
        """The worked solution."""
        return Message(f"{self._worked()}\n\n{self.explanation}")


def _shape(attempt: Any) -> tuple[int, ...] | None:
    """The shape of some numbers, or None for anything else."""
    try:
        return np.asarray(attempt, dtype=float).shape
    except (TypeError, ValueError):
        return None


def _listing(**values: Any) -> str:
    with np.printoptions(precision=3, suppress=True, threshold=40, legacy="1.25"):
        lines = "\n".join(f"{name + ':':11}{value!r}" for name, value in values.items())
    return f"\n```\n{lines}\n```"


def _same(attempt: Any, answer: Any, tolerance: float) -> bool:
    if isinstance(answer, str):
        return isinstance(attempt, str) and attempt.strip().casefold() == answer.casefold()
    if isinstance(answer, tuple):
        is_row = isinstance(attempt, tuple | list) or np.ndim(attempt) > 0
        return (
            is_row
            and len(attempt) == len(answer)
            and all(_same(a, b, tolerance) for a, b in zip(attempt, answer, strict=True))
        )
    return _shape(attempt) == np.shape(answer) and np.allclose(
        np.asarray(attempt, dtype=float), answer, tolerance, tolerance, equal_nan=True
    )


@dataclass(kw_only=True, repr=False)
class Question(Exercise):
    """A prediction or a calculation by hand, whose ``answer`` is a word, a number or an array.

    ``mistakes`` maps what to tell the student to the wrong answer that prompts it.
    """

    answer: Any
    mistakes: Mapping[str, Any]
    tolerance: float = 1e-3

    def _mistake(self, attempt: Any) -> str | None:
        if _same(attempt, self.answer, self.tolerance):
            return None
        for advice, wrong in self.mistakes.items():
            if _same(attempt, wrong, self.tolerance):
                return advice
        if isinstance(self.answer, str):
            words = sorted(f'`"{word}"`' for word in [self.answer, *self.mistakes.values()])
            return f"Answer with one of {', '.join(words)}."
        if _shape(attempt) != (shape := np.shape(self.answer)):
            many = (
                f"a list of {shape[0]} numbers" if len(shape) == 1 else f"an array of shape {shape}"
            )
            return f"Answer with {many if shape else 'one number'}, without quotes or units."
        return "That is not the answer. `.hint()` gives a nudge."

    def _worked(self) -> str:
        return f"The answer is `{self.answer!r}`."


@dataclass(kw_only=True, repr=False)
class Task(Exercise):
    """A function to write, which must agree with ``answer`` on all ``cases`` of arguments.

    ``mistakes`` maps what to tell the student to a function that makes that mistake. Put a case
    that is small enough to read first.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple]
    mistakes: Mapping[str, Callable[..., Any]]
    tolerance: float = 1e-4

    def _run(self, function: Callable[..., Any], cases: Sequence[tuple] = ()) -> tuple:
        with np.errstate(all="ignore"):
            return tuple(function(*copy.deepcopy(case)) for case in cases or self.cases)

    def _tried(self, attempt: Any) -> bool:
        if not callable(attempt):
            return super()._tried(attempt)
        try:  # the notebook's placeholder is `return ...`
            return not all(result is ... for result in self._run(attempt))
        except Exception:
            return True

    def _mistake(self, attempt: Any) -> str | None:
        if not callable(attempt):
            return "Pass the function itself to `check`, without calling it."
        results: tuple = ()
        for case in self.cases:
            try:
                results += self._run(attempt, [case])
            except Exception as error:
                raised = f"Your function raised `{type(error).__name__}: {error}`"
                return raised + _listing(arguments=case)
        expected = self._run(self.answer)
        if _same(results, expected, self.tolerance):
            return None
        if any(result is None for result in results):
            return "Your function returns nothing. Does it end with `return`?"
        for advice, wrong in self.mistakes.items():
            if _same(results, self._run(wrong), self.tolerance):
                return advice
        case, got, wanted = next(
            row
            for row in zip(self.cases, results, expected, strict=True)
            if not _same(row[1], row[2], self.tolerance)
        )
        return _listing(arguments=case, expected=wanted, yours=got)

    def _worked(self) -> str:
        source = inspect.getsource(self.answer).replace("def _", "def ", 1)
        return f"```python\n{source}```"
