"""The papers' experiments: estimators, scored on people whom they have never seen (lesson 08).

Each returns *scores*: a row for each method, setting and picture, with the columns ``data``,
``measure``, ``method``, ``setting``, ``person``, ``picture`` (its row in the faces) and ``score``.
One method is always `CONSTANT`, the best answer that can be given without looking.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from joblib import cpu_count
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from ..chunks import map_on_threads
from ..datasets import Faces
from ..features import Descriptor
from ..labels import most_likely
from ..models import ContinuousMLD, DiscreteMLD
from ..progress import progress
from .evaluation import person_folds

CONSTANT = "constant answer"
ACCURACY, ERROR = "accuracy", "error (°)"


def yaw_hits(
    faces: Faces,
    estimators: Mapping[str, Any],
    tests: Mapping[str, np.ndarray] | None = None,
    *,
    seed: int = 0,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Paper A's test, in five folds: a picture scores 1 if its yaw class is named rightly.

    ``tests`` names changed copies of ``faces.images``, which are tested but never trained on.
    """
    tests, yaws = tests or {ACCURACY: faces.images}, faces.yaw_classes

    def predict(estimator: Any) -> np.ndarray:
        plain, tested = faces.images, list(tests.values())
        if isinstance(estimator, Pipeline) and isinstance(estimator[0], Descriptor):
            # A descriptor learns nothing, so its features serve every fold.
            plain = estimator[0].transform(plain)
            tested = [plain if X is faces.images else estimator[0].transform(X) for X in tested]
            estimator = estimator[1:]
        named = np.empty((len(tests), len(faces)))
        for train, test in person_folds(faces.people, 5, seed):
            fitted = clone(estimator).fit(plain[train], yaws[train])
            named[:, test] = [fitted.predict(X[test]) for X in tested]
        return named

    results = list(map_on_threads(predict, estimators.values(), n_jobs))
    answers = dict(zip(estimators, results, strict=True))
    answers[CONSTANT] = [pd.Series(yaws).mode()[0]] * len(tests)
    return pd.concat(
        _rows(faces, ACCURACY, method, setting).assign(score=1.0 * (named == yaws))
        for method, each in answers.items()
        for setting, named in zip(tests, each, strict=True)
    ).reset_index(drop=True)


def vary(
    faces: Faces, estimators: Mapping[str, Any], parameter: str, values: Iterable, **run: Any
) -> pd.DataFrame:
    """`yaw_hits`, with its keywords, at each value of a parameter such as ``"features__norm"``."""
    tables = []
    for value in values:
        each = {name: clone(e).set_params(**{parameter: value}) for name, e in estimators.items()}
        tables.append(yaw_hits(faces, each, {str(value): faces.images}, **run))
    return pd.concat(tables, ignore_index=True)


def pose_errors(
    faces: Faces,
    estimators: Mapping[str, Any],
    *,
    train: np.ndarray | bool = True,
    test: np.ndarray | bool = True,
    labels: np.ndarray | None = None,
    n_folds: int = 15,
    seed: int = 0,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Paper B's test: the absolute error in each angle, with its ``true`` and ``estimate``.

    The masks ``train`` and ``test`` limit the pictures used, and the poles are never tested.
    ``labels`` are poses to learn in place of the true ones. A `ContinuousMLD` called "x" gives two
    methods from each fit: "discrete, x" and "continuous, x".
    """
    labels = faces.poses if labels is None else labels
    learnt, asked = np.full(len(faces), train), test & (np.abs(faces.pitch) < 90)
    folds = [(a[learnt[a]], b[asked[b]]) for a, b in person_folds(faces.people, n_folds, seed)]
    folds = [(a, b) for a, b in folds if len(a) and len(b)]

    def predict(name: str, model: Any, X: np.ndarray, fold: tuple) -> dict:
        taught, held_out = fold
        model, tested = clone(model).fit(X[taught], labels[taught]), X[held_out]
        if not isinstance(model, ContinuousMLD):
            return {name: model.predict(tested)}
        discrete = most_likely(model.decision_function(tested), model.grid_)
        return {f"discrete, {name}": discrete, f"continuous, {name}": model.predict(tested)}

    estimates: dict[str, np.ndarray] = {}
    for name, model in estimators.items():
        X, threads = faces.images, n_jobs or 1
        if type(model) in (DiscreteMLD, ContinuousMLD) and isinstance(model.features, Descriptor):
            # A descriptor learns nothing, so its features serve every fold.
            X, model = model.features.transform(X), clone(model).set_params(features=None)
            threads = n_jobs or min(4, cpu_count())  # each fit uses one core, and its own memory
        fits = map_on_threads(partial(predict, name, model, X), folds, threads)
        done = list(progress(fits, name, len(folds)))
        estimates |= {method: np.vstack([fold[method] for fold in done]) for method in done[0]}
    return score_poses(faces, estimates, np.concatenate([b for _, b in folds]))


def score_poses(
    faces: Faces, estimates: Mapping[str, Any], rows: Any = slice(None)
) -> pd.DataFrame:
    """The scores of named estimates of ``faces.poses[rows]``, in each angle that varies by 1°."""
    true, tables = faces.poses[rows], []
    for method, poses in {**estimates, CONSTANT: np.median(true, axis=0)}.items():
        for k in np.flatnonzero(true.std(axis=0) >= 1):
            table = _rows(faces, ERROR, method, ("yaw", "pitch")[k]).iloc[rows]
            tables.append(table.assign(true=true[:, k], estimate=poses[..., k]))
    if not tables:
        raise ValueError(f"{faces.name}: the poses tested are all the same, to within a degree.")
    return pd.concat(tables, ignore_index=True).eval("score = abs(estimate - true)")


def _rows(faces: Faces, measure: str, method: str, setting: str) -> pd.DataFrame:
    names = {"data": faces.name, "measure": measure, "method": method, "setting": setting}
    return pd.DataFrame(names | {"person": faces.people, "picture": range(len(faces))})
