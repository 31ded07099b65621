"""The one rule that turns intervals into a verdict (lesson 08)."""

from collections.abc import Sequence
from typing import NamedTuple

from .evaluation import Estimate

HOLDS, FAILS, UNTOLD = "holds", "fails", "cannot be told"


class Check(NamedTuple):
    """Something that must be above ``bar`` for a claim to hold."""

    what: str
    estimate: Estimate
    bar: float = 0

    def verdict(self) -> str:
        """Whether the whole interval is above the bar, or below it, or neither."""
        _, low, high = self.estimate
        return HOLDS if low > self.bar else FAILS if high < self.bar else UNTOLD

    def sentence(self) -> str:
        value, low, high = (f"{number:z.1f}" for number in self.estimate)
        side = {HOLDS: "above", FAILS: "below", UNTOLD: "too close to call against"}[self.verdict()]
        interval = f" ({low} to {high})" if self.estimate.low < self.estimate.high else ""
        return f"{self.what} is {value}{interval}, {side} the bar of {self.bar:g}."


def deciding(checks: Sequence[Check]) -> Check:
    """The weakest check, whose verdict is the claim's: a claim needs all of its checks to hold."""
    order = [FAILS, UNTOLD, HOLDS]
    return min(checks, key=lambda c: (order.index(c.verdict()), c.estimate.value - c.bar))
