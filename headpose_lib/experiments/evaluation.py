"""Fair tests: folds that keep people apart, and intervals that resample people."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import cross_val_predict

ANGLES = "yaw", "pitch"
MOST_FOLDS = 15
"""Up to this many people are left out one at a time. More are left out in this many groups."""

Fold = tuple[np.ndarray, np.ndarray]


def person_folds(people: ArrayLike, n_folds: int | None = 5, seed: int = 0) -> list[Fold]:
    """``(train, test)`` row numbers with no person on both sides; None leaves out one at a time.

    There are never more folds than people. The list serves as scikit-learn's ``cv``.
    """
    names, person = np.unique(people, return_inverse=True)
    if len(names) < 2:
        raise ValueError("Testing on unseen people needs pictures of at least two people.")
    n_folds = min(n_folds or len(names), len(names))
    fold = np.random.default_rng(seed).permutation(len(names))[person] % n_folds
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(n_folds)]


def predict_unseen(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    people: ArrayLike,
    n_folds: int | None = 5,
    seed: int = 0,
) -> np.ndarray:
    """Predict every row with a copy of ``model`` that has never seen that row's person."""
    return cross_val_predict(model, X, y, cv=person_folds(people, n_folds, seed))


class Estimate(NamedTuple):
    """A mean with its 95% interval."""

    value: float
    low: float
    high: float


def mean_interval(values: ArrayLike, people: ArrayLike, seed: int = 0) -> Estimate:
    """The mean of one value for each picture, with a bootstrap interval that resamples people.

    Pictures of one person are alike, so resampling pictures would give too narrow an interval.
    For a paired comparison, pass the differences.
    """
    _, person = np.unique(people, return_inverse=True)
    sums, counts = np.bincount(person, np.asarray(values, dtype=float)), np.bincount(person)
    draws = np.random.default_rng(seed).integers(len(sums), size=(2000, len(sums)), dtype=np.int32)
    low, high = np.percentile(
        [sums[draw].sum() / counts[draw].sum() for draw in draws], [2.5, 97.5]
    )
    return Estimate(float(sums.sum() / counts.sum()), float(low), float(high))
