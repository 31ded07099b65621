"""Experiments: they return numbers and tables, and draw nothing.

A `Study` runs `paper_a` and `paper_b` on the faces that `material` picks. `tables` lays its
`scores` beside the `published` ones, and `claims` turns them into `verdicts` (lesson 08).
"""

from .claims import judge_claims
from .evaluation import Estimate, mean_interval, person_folds, predict_unseen
from .study import Study
from .verdicts import Check

__all__ = [
    "Check",
    "Estimate",
    "Study",
    "judge_claims",
    "mean_interval",
    "person_folds",
    "predict_unseen",
]
