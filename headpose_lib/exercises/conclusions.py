"""Keep a lesson's prose true: each conclusion is tested on the numbers just computed."""

from pathlib import Path


class Conclusions:
    """Call it with a statement and whether that holds.

    The prose is written for the studio, so there a false statement is an error. On other ``data``
    it is a finding, and is only reported.
    """

    def __init__(self, data: str | Path):
        self.strict = data == "studio"

    def __call__(self, statement: str, holds: object) -> None:
        if holds:
            print(f"✓ {statement}")
        elif self.strict:
            raise AssertionError(f"With these settings it is no longer true that: {statement}")
        else:
            print(f"✗ Not so on this data: {statement}")
