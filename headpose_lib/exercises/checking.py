"""The kinds of exercise, and how an answer is judged."""

import inspect
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np

from ..binding import with_present_names
from .comparing import read, same
from .trials import Trial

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


_UNTOUCHED = Feedback("Replace the `...` with your answer, and run the cell.", NOT_TRIED)


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    """An exercise with a check, hints from gentle to plain, and an explanation of the answer."""

    hints: Sequence[str]
    explanation: str

    @abstractmethod
    def _judge(self, attempt: Any) -> Feedback:
        """The feedback on anything but the placeholder."""

    @abstractmethod
    def _worked(self) -> str:
        """The answer, as Markdown."""

    @abstractmethod
    def solve(self, cell: str) -> str:
        """The code of this exercise's untouched cell, with the answer in place of ``...``."""

    def check(self, attempt: Any) -> Feedback:
        """Judge an attempt. It never raises, so Run All goes on."""
        if attempt is None or attempt is ...:
            return _UNTOUCHED
        with np.errstate(all="ignore"):
            return self._judge(attempt)

    def hint(self, number: int = 1) -> Message:
        """The first hint, or a later and plainer one."""
        number = min(max(number, 1), len(self.hints))
        then = self._code(f"hint({number + 1})" if number < len(self.hints) else "solution()")
        return Message(f"**Hint {number}.** {self.hints[number - 1]}\n\nStill stuck? Run {then}.")

    def solution(self) -> Message:
        """The worked solution."""
        return Message(f"{self._worked()}\n\n{self.explanation}")

    def _code(self, call: str) -> str:
        """A call of one of this exercise's methods as it is typed: `lesson02.count.hint(2)`."""
        starts = f"{__package__}.lesson", f"{__package__}.build_"
        lessons = [name for name in list(sys.modules) if name.startswith(starts)]
        homes = {name: name.rpartition(".")[2] + "." for name in lessons} | {"__main__": ""}
        for module, prefix in homes.items():
            for name, value in vars(sys.modules[module]).items():
                if value is self:
                    return f"`{prefix}{name}.{call}`"
        return f"this exercise's method `{call}`"


@dataclass(kw_only=True, repr=False)
class Question(Exercise):
    """A prediction or a calculation by hand, whose ``answer`` is a word, a number or an array.

    A number may be off by ``tolerance``, in its own units. ``also_right`` lists other exact
    answers, and ``mistakes`` maps what to tell the student to the wrong answer that prompts it.
    """

    answer: Any
    mistakes: Mapping[str, Any]
    tolerance: float = 1e-3
    also_right: Sequence[Any] = ()

    def _judge(self, attempt: Any) -> Feedback:
        given = read(attempt)
        is_listed = any(same(given, read(other), 0) for other in self.also_right)
        if is_listed or same(given, read(self.answer), self.tolerance):
            return Feedback(self.explanation, RIGHT)
        return Feedback(self._advice(given), WRONG)

    def _advice(self, given: str | np.ndarray | None) -> str:
        for advice, wrong in self.mistakes.items():
            # A mistake is still that mistake after rounding.
            if same(given, read(wrong), self.tolerance, relative=0.01):
                return advice
        if isinstance(self.answer, str):
            words = sorted(f'`"{word}"`' for word in [self.answer, *self.mistakes.values()])
            return f"Answer with one of {', '.join(words)}."
        shape = np.squeeze(self.answer).shape
        if not isinstance(given, np.ndarray) or given.shape != shape:
            many = (
                f"a list of {shape[0]} numbers" if len(shape) == 1 else f"an array of shape {shape}"
            )
            return f"Answer with {many if shape else 'one number'}, without quotes or units."
        return f"That is not the answer. {self._code('hint()')} gives a nudge."

    def _worked(self) -> str:
        return f"The answer is `{self.answer!r}`."

    def solve(self, cell: str) -> str:
        return cell.replace("= ...", f"= {self.answer!r}", 1)


@dataclass(kw_only=True, repr=False)
class Task(Exercise):
    """A function to write, which must agree with ``answer`` on all ``cases`` of arguments.

    A result may be off by ``tolerance``, in its own units, and by the round-off of float32.
    ``mistakes`` maps what to tell the student to a function that makes that mistake. Give many
    varied cases, and the edge cases: the student sees only the smallest that fails.

    A task can be called like its function. That runs the student's, if it passed the last check,
    and otherwise ``answer``.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple]
    mistakes: Mapping[str, Callable[..., Any]]
    tolerance: float = 1e-4
    _yours: Callable[..., Any] | None = field(default=None, init=False)
    _checking: bool = field(default=False, init=False)

    @property
    def is_yours(self) -> bool:
        """Whether a call runs the student's function."""
        return self._yours is not None

    @property
    def whose(self) -> str:
        """Whose function a call runs, in words for a figure's title."""
        return "your code" if self.is_yours else "the course's code"

    def check(self, attempt: Any) -> Feedback:
        """Judge a function, and keep it for later cells if it is right."""
        self._yours, self._checking = None, True
        try:
            feedback = super().check(attempt)
        finally:
            self._checking = False
        if feedback.status == RIGHT:
            self._yours = with_present_names(attempt)
        return feedback

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if self._checking:
            raise RuntimeError("This calls the very step that you are to write.")
        if self._yours is None:
            return self.answer(*arguments, **named)
        if named:  # the student may have renamed the parameters
            arguments = inspect.signature(self.answer).bind(*arguments, **named).args
        trial = Trial(self._yours, arguments)
        if isinstance(trial.value, str):
            return trial.value
        if trial.value is not None:
            # A right answer may come as a list, or with a spare axis. Later cells expect our form.
            dimensions, dtype = self._form
            if trial.value.ndim == dimensions and np.isfinite(trial.value).all():
                return trial.value.real.astype(dtype)[()]
            ours = self.answer(*arguments)
            if same(trial.value, read(ours), self.tolerance, relative=1e-3):
                return trial.value.real.astype(dtype).reshape(np.shape(ours))[()]
        ours = self.answer(*arguments)  # if the arguments are at fault, this raises
        self._yours = None
        name, cause = self.answer.__name__.lstrip("_"), trial.error.strip() or "a wrong result"
        print(f"Your {name} passed its check but failed here ({cause}). The course's stands in.")
        return ours

    @cached_property
    def _form(self) -> tuple[int, np.dtype]:
        """How many axes the answer's results have, and their type."""
        results = [np.asarray(trial.result) for trial in self._try(self.answer)]
        return max(result.ndim for result in results), np.result_type(*results)

    def _judge(self, attempt: Any) -> Feedback:
        if not callable(attempt):
            return Feedback("Pass the function itself to `check`, without calling it.", WRONG)
        trials, right = self._try(attempt), self._try(self.answer)
        if all(trial.result is ... for trial in trials):  # the placeholder is `return ...`
            return _UNTOUCHED
        failed = [trials[index] for index in np.flatnonzero(~self._agree(trials, right))]
        if not failed:
            return Feedback(self.explanation, RIGHT)
        smallest = min(failed, key=lambda trial: sum(map(_size, trial.case)))
        advice = self._usual_mistake(trials, right) or _symptom(smallest, trials)
        tally = f"It fails {len(failed)} of {len(trials)} cases. The smallest is:"
        return Feedback(f"{advice}\n\n{tally}\n\n{smallest.beside(self.answer)}", WRONG)

    def _try(self, function: Callable[..., Any]) -> list[Trial]:
        return [Trial(function, case) for case in self.cases]

    def _agree(self, some: list[Trial], others: list[Trial]) -> np.ndarray:
        pairs = zip(some, others, strict=True)
        return np.array([one.agrees_with(other, self.tolerance) for one, other in pairs])

    def _usual_mistake(self, trials: list[Trial], right: list[Trial]) -> str | None:
        """The advice for a mistake that goes wrong where these trials do, and in the same way.

        A few cases may differ, since two ways to make one mistake often part at the edges.
        """
        passed, likeness = self._agree(trials, right), {}
        for advice, mistake in self.mistakes.items():
            mistaken = self._try(mistake)
            either_fails = ~passed | ~self._agree(mistaken, right)
            likeness[advice] = self._agree(trials, mistaken)[either_fails].mean()
        alike = [advice for advice in likeness if likeness[advice] >= 0.8]
        return max(alike, key=likeness.__getitem__, default=None)

    def _worked(self) -> str:
        return f"```python\n{self._source()}```"

    def solve(self, cell: str) -> str:
        return f"{self._source()}\n\n{cell.splitlines()[-1]}"

    def _source(self) -> str:
        return inspect.getsource(self.answer).replace("def _", "def ", 1)


def exercise_in(cell: str) -> Exercise | None:
    """The course's exercise that a cell's code checks, if any."""
    found = re.search(r"^(\w+)\.(\w+)\.check\(", cell, re.MULTILINE)
    return getattr(import_module(f".{found[1]}", __package__), found[2]) if found else None


def whose_code(steps: Sequence[Task]) -> str:
    """A sentence on how many of these steps run the student's own function."""
    yours = sum(step.is_yours for step in steps)
    return f"{yours} of {len(steps)} steps {'is' if yours == 1 else 'are'} yours"


def _symptom(failed: Trial, trials: list[Trial]) -> str:
    if failed.error:
        return "Your function raised an error."
    if failed.result is not None:
        return "Your function gives a wrong result."
    if all(trial.result is None for trial in trials):
        return "Your function returns nothing. Does it end with `return`?"
    return "Your function returns a result for some arguments, but None for others."


def _size(argument: Any) -> int:
    """How many values an argument holds."""
    if isinstance(argument, list | tuple):
        return sum(map(_size, argument))
    return np.size(argument)
