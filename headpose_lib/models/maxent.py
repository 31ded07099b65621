"""The maximum-entropy learner of label distributions (lesson 05)."""

import warnings
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import check_is_fitted, validate_data

from ..checks import check_choice, check_positive
from ..chunks import map_chunks, one_thread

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


def _preconditioner(x: np.ndarray, targets: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """A map that damps θ where the loss bends most. It saves steps, and keeps the optimum.

    The loss bends about as much as the features' variance times the labels' covariance.
    """
    every = len(x) // 1000 + 1  # a sample of the rows will do
    _, lengths, axes = randomized_svd(x[::every], 64, n_iter=1, random_state=0)
    spreads, turn = np.linalg.eigh(np.diag(targets.mean(axis=0)) - targets.T @ targets / len(x))
    cut = 1 - (1 + 0.3 * every * np.outer(lengths**2, spreads.clip(0))) ** -0.5
    # The factor of 10 lengthens L-BFGS's first step, which is always of length 1.
    return lambda theta: 10 * (theta - axes.T @ (cut * (axes @ theta @ turn) @ turn.T))


@dataclass(eq=False, repr=False)
class MaxEnt(BaseEstimator):
    """``p(y|x) = softmax(θ x + b)``, fitted to one distribution for each row of features.

    It minimises the summed ``divergence`` of the kind ``loss``, plus ``alpha / 2 * |θ|²``. With
    hard labels that is scikit-learn's ``LogisticRegression(alpha=alpha)``. It stops when a step of
    L-BFGS gains less than the share ``tol``, or after ``max_iter`` steps. As in scikit-learn, θ is
    then ``coef_``, of shape ``(labels, features)``, b is ``intercept_``, and ``n_iter_`` the steps.
    """

    alpha: float = 3.0
    _: KW_ONLY
    loss: str = "kl"
    tol: float = 2e-4
    max_iter: int = 500

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit ``(n, features)`` to ``(n, labels)`` distributions."""
        check_positive("alpha", self.alpha)
        features, targets = validate_data(self, X, y, multi_output=True, dtype=np.float32)
        if targets.ndim != 2 or targets.min() < 0 or not np.allclose(targets.sum(1), 1, atol=1e-4):
            raise ValueError("Each row of y must be a distribution: not negative, summing to 1.")
        targets = np.where(targets > _FLOOR, targets, 0).astype(np.float32)  # subnormals are slow
        # L-BFGS is quickest on centred features, in units that make the penalty |θ|² / 2.
        mean, unit = features.mean(axis=0), float(self.alpha) ** 0.5
        x = np.ones((len(features), len(mean) + 1), np.float32)  # its last column multiplies b
        np.subtract(features, mean, out=x[:, :-1])
        x[:, :-1] /= unit

        def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
            theta = damp(flat.reshape(x.shape[1], -1).astype(np.float32))  # its last row is b
            logits = map_chunks(lambda rows: rows @ theta, x, chunk, threads)
            value, slope = divergence(logits, targets, self.loss)
            gradient = map_chunks(lambda columns: columns @ slope, x.T, chunk, threads)
            theta[-1] = 0  # b has no penalty
            return value + float(np.vdot(theta, theta)) / 2, damp(gradient + theta).ravel()

        start = np.zeros(x.shape[1] * targets.shape[1])
        chunk = max(700, 2**20 // min(x.shape))  # the rows of a product that one thread takes
        options = {"ftol": self.tol, "maxiter": self.max_iter, "maxcor": 4}
        with one_thread() as threads:
            damp = _preconditioner(x, targets)
            result = minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
            theta = damp(result.x.reshape(x.shape[1], -1).astype(np.float32))
        if result.nit >= self.max_iter:
            message = f"The fit had not converged after max_iter={self.max_iter} steps."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.coef_, self.n_iter_ = theta[:-1].T / unit, result.nit
        self.intercept_ = theta[-1] - self.coef_ @ mean
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The logits ``θ x + b``, of shape ``(n, labels)``."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_.T + self.intercept_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The predicted distributions, of shape ``(n, labels)``."""
        return softmax(self.decision_function(X), axis=1)
