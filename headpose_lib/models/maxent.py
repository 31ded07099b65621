"""The maximum-entropy learner of label distributions (lesson 05)."""

import warnings
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from ..checks import check_choice, check_count, check_positive
from ..chunks import one_thread

_FLOOR = 1e-13  # stands in for a target of 0, which would make Jeffrey's divergence infinite


def divergence(logits: np.ndarray, targets: np.ndarray, loss: str = "kl") -> tuple:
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


def _passes(x: np.ndarray, targets: np.ndarray, theta: np.ndarray) -> Iterator[float]:
    """Improve θ in place, 96 rows at a time. After each pass, yield the gap as a share of the loss.

    At KL's optimum, ``θ = xᵀ (targets - predicted)``. So keep a guess at each row's prediction, let
    θ follow from the guesses, and move those towards what θ predicts. The gap is their distance.
    This is dual coordinate ascent (Shalev-Shwartz and Zhang, JMLR 2013).
    """
    guesses, random = targets.copy(), np.random.default_rng(0)
    while True:
        gap = loss = 0.0
        for rows in np.array_split(random.permutation(len(x)), len(x) // 96 + 1):
            some, guess = x[rows], guesses[rows]
            value, slope = divergence(some @ theta, targets[rows])
            move = slope + targets[rows] - guess
            distance, change = np.sum(move**2 / (guess + move / 2 + 1e-6)), some.T @ move
            # Newton's step would have 1 for this 2, but a shorter one disturbs other rows less.
            step = distance / (2 * distance + np.vdot(change, change) + 1e-30)
            guesses[rows] += step * move
            theta -= np.multiply(change, step, out=change)
            gap, loss = gap + distance / 2, loss + value
        shift = x[:, -1] @ (targets - guesses)  # b has no penalty, so this must end at 0
        yield (gap + shift @ shift) / (loss + np.vdot(theta[:-1], theta[:-1]) / 2 + 1e-30)
        theta[-1] += shift


@dataclass(eq=False, repr=False)
class MaxEnt(BaseEstimator):
    """``p(y|x) = softmax(θ x + b)``, fitted to one distribution for each row of features.

    It minimises the summed ``divergence`` of the kind ``loss``, plus ``alpha / 2 * |θ|²``. With
    hard labels that is scikit-learn's ``LogisticRegression(alpha=alpha)``. It stops when a pass
    over the rows gains less than about the share ``tol``, or after ``max_iter`` passes. Then θ is
    ``coef_``, of shape ``(labels, features)``, b is ``intercept_``, and ``n_iter_`` the passes.
    """

    alpha: float = 3.0
    _: KW_ONLY
    loss: str = "kl"
    tol: float = 2e-4
    max_iter: int = 500

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit ``(n, features)`` to ``(n, labels)`` distributions."""
        check_positive("alpha", self.alpha)
        check_count("max_iter", self.max_iter)
        features, targets = validate_data(self, X, y, multi_output=True, dtype=np.float32)
        if targets.ndim != 2 or targets.min() < 0 or not np.allclose(targets.sum(1), 1, atol=1e-4):
            raise ValueError("Each row of y must be a distribution: not negative, summing to 1.")
        targets = np.where(targets > _FLOOR, targets, 0).astype(np.float32)  # subnormals are slow
        # Fitting is quickest on centred features, in units that make the penalty |θ|² / 2.
        mean, unit = features.mean(axis=0), float(self.alpha) ** 0.5
        x = np.ones((len(features), len(mean) + 1), np.float32)  # its last column multiplies b
        np.subtract(features, mean, out=x[:, :-1])
        x[:, :-1] /= unit
        x[:, -1] = max(1, np.linalg.norm(x) / x.size**0.5)  # or large features would drown b

        with one_thread():
            theta, self.n_iter_ = self._minimise(x, targets)
        if self.n_iter_ >= self.max_iter:
            message = f"The fit had not converged after max_iter={self.max_iter} passes."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.coef_ = theta[:-1].T / unit
        self.intercept_ = x[0, -1] * theta[-1] - self.coef_ @ mean
        return self

    def _minimise(self, x: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, int]:
        """θ, whose last row is b, and the passes taken. L-BFGS ends what `_passes` cannot."""

        def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
            theta = flat.reshape(x.shape[1], -1).astype(np.float32)
            value, slope = divergence(x @ theta, targets, self.loss)
            theta[-1] = 0  # b has no penalty
            return value + float(np.vdot(theta, theta)) / 2, (x.T @ slope + theta).ravel()

        theta, gaps = np.zeros((x.shape[1], targets.shape[1]), np.float32), []
        theta[-1] = np.log(targets.mean(axis=0) + 1e-6) / x[0, -1]
        for gap in _passes(x, targets, theta):
            gaps.append(gap)
            close = gap < 25 * self.tol  # a gap is about 25 times what the next pass would gain
            if len(gaps) == self.max_iter or (close and self.loss == "kl"):
                return theta, len(gaps)
            if close or (len(gaps) > 3 and gap > gaps[-4] / 2):  # they crawl if alpha is small
                break
        options = {"ftol": self.tol, "maxiter": self.max_iter - len(gaps)}
        end = minimize(objective, theta.ravel(), jac=True, method="L-BFGS-B", options=options)
        return end.x.reshape(theta.shape).astype(np.float32), len(gaps) + end.nit

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The logits ``θ x + b``, of shape ``(n, labels)``."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_.T + self.intercept_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The predicted distributions, of shape ``(n, labels)``."""
        return softmax(self.decision_function(X), axis=1)
