"""The maximum-entropy learner of label distributions (lesson 05)."""

import warnings
from concurrent.futures import Executor
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import OptimizeResult, minimize
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import check_is_fitted, validate_data

from ..checks import check_choice, check_positive
from ..chunks import threads

ALPHA = 3.0

_DIRECTIONS = 100
_ROWS = 700  # in one thread's share; fixed, so that the result does not depend on the cores
_FLOOR = 1e-13  # stands in for a target of 0, which would make Jeffrey's divergence infinite


def divergence(
    logits: np.ndarray, targets: np.ndarray, loss: str = "kl"
) -> tuple[float, np.ndarray]:
    """The summed divergence of ``softmax(logits)`` from the targets, and its gradient in logits.

    "kl" is ``KL(target, predicted)``; "jeffrey" adds ``KL(predicted, target)``.
    """
    check_choice("loss", loss, ["kl", "jeffrey"])
    log_predicted = log_softmax(logits, axis=1)
    predicted = np.exp(log_predicted.clip(-60, 0))
    log_ratio = log_predicted - np.log(targets.clip(_FLOOR, 1))
    value, gradient = -(targets * log_ratio).sum(dtype=float), predicted - targets
    if loss == "jeffrey":
        backwards = np.vecdot(predicted, log_ratio)[:, None]
        value += backwards.sum(dtype=float)
        gradient += predicted * (log_ratio - backwards)
    return float(value), gradient


class MaxEnt(BaseEstimator):
    """``p(y|x) = softmax(θ x + b)``, fitted to one distribution for each row of features.

    It minimises the summed ``divergence`` plus ``alpha / 2 * |θ|²``. With hard labels that is
    scikit-learn's ``LogisticRegression(C=1 / alpha)``.

    Parameters
    ----------
    alpha : the strength of the penalty
    loss : "kl" or "jeffrey"
    tol : stop when the last third of the steps gained less than this share of the objective.
        What is then left to gain is usually about half of that.
    max_iter : the most L-BFGS steps

    Attributes
    ----------
    coef_ : θ, of shape ``(labels, features)``
    intercept_ : b, of shape ``(labels,)``
    n_iter_ : the steps taken
    """

    def __init__(
        self, alpha: float = ALPHA, *, loss: str = "kl", tol: float = 1e-3, max_iter: int = 500
    ):
        self.alpha = alpha
        self.loss = loss
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit ``(n, features)`` to ``(n, labels)`` distributions."""
        check_positive("alpha", self.alpha)
        features, targets = validate_data(self, X, y, multi_output=True, dtype=np.float32)
        if targets.ndim != 2 or targets.min() < 0 or not np.allclose(targets.sum(1), 1, atol=1e-4):
            raise ValueError("Each row of y must be a distribution: not negative, summing to 1.")
        # Far tails would be subnormal in float32, and arithmetic on those is very slow.
        targets = np.where(targets > _FLOOR, targets, 0).astype(np.float32)
        mean = features.mean(axis=0)
        features = features - mean

        # Most of θ lies along the features' strongest directions, and a rough fit there is cheap.
        with threads() as pool:
            _, strength, axes = randomized_svd(features, _DIRECTIONS, n_iter=0, random_state=0)
            descend = partial(self._descend, pool, targets, strength)
            zeros = np.zeros((len(axes) + 1, targets.shape[1]), np.float32)
            rough = descend(
                features @ axes.T, np.eye(len(axes), dtype=np.float32), zeros, 20 * self.tol
            )
            rows = descend(features, axes, np.vstack([axes.T @ rough[:-1], rough[-1]]), self.tol)

        if self.n_iter_ >= self.max_iter:
            message = f"The fit had not converged after max_iter={self.max_iter} steps."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.coef_, self.intercept_ = rows[:-1].T, rows[-1] - mean @ rows[:-1]
        return self

    def _descend(
        self,
        pool: Executor,
        targets: np.ndarray,
        strength: np.ndarray,
        features: np.ndarray,
        axes: np.ndarray,
        start: np.ndarray,
        tol: float,
    ) -> np.ndarray:
        """Run L-BFGS from ``start``, whose rows are θ for each feature and then the intercept.

        L-BFGS is slow in a long, narrow valley. So it steps in other units, in which the strong
        ``axes`` and the intercept are about as steep as everything else.
        """
        n, labels = targets.shape
        shrink = (1 + strength[:, None] ** 2 / (labels * self.alpha)) ** -0.5 - 1

        parts = [np.array_split(array, n // _ROWS + 1) for array in (features, targets)]

        def rescale(rows: np.ndarray) -> np.ndarray:
            rows[:-1] += axes.T @ (shrink * (axes @ rows[:-1]))
            rows[:-1] *= self.alpha**-0.5
            rows[-1] *= (labels / n) ** 0.5
            return rows

        def parameters(step: np.ndarray) -> np.ndarray:
            return start + rescale(step.reshape(start.shape).astype(np.float32))

        def objective(step: np.ndarray) -> tuple[float, np.ndarray]:
            rows = parameters(step)
            theta, intercept = rows[:-1], rows[-1]

            def share(x: np.ndarray, wanted: np.ndarray) -> tuple[float, np.ndarray]:
                value, slope = divergence(x @ theta + intercept, wanted, self.loss)
                return value, np.vstack([x.T @ slope, slope.sum(axis=0)])

            value = self.alpha / 2 * float(np.vdot(theta, theta))
            gradient = np.vstack([self.alpha * theta, 0 * intercept])
            for more, more_gradient in pool.map(share, *parts):
                value += more
                gradient += more_gradient
            return value, rescale(gradient).ravel().astype(float)

        values: list[float] = []

        def stop_when_flat(intermediate_result: OptimizeResult) -> None:
            values.append(intermediate_result.fun)
            if len(values) > 3 and values[2 * len(values) // 3 - 1] < (1 + tol) * values[-1]:
                raise StopIteration

        options = {"ftol": 0, "gtol": 0, "maxiter": self.max_iter, "maxcor": 4}
        result = minimize(
            objective,
            np.zeros(start.size),
            jac=True,
            method="L-BFGS-B",
            callback=stop_when_flat,
            options=options,
        )
        self.n_iter_ = result.nit
        return parameters(result.x)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The logits ``θ x + b``, of shape ``(n, labels)``."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_.T + self.intercept_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The predicted distributions, of shape ``(n, labels)``."""
        return softmax(self.decision_function(X), axis=1)
