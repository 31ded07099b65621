"""Kernel ridge regression onto label distributions (lesson 09)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_factor, cho_solve, lapack, solve
from scipy.special import softmax
from sklearn.base import clone
from sklearn.utils import gen_batches, get_tags

from ..checks import check_count, check_positive
from ..features.similarity import rbf
from ..labels import local_peak, match, most_likely
from .mld import PoseModel


@dataclass(kw_only=True, eq=False, repr=False)
class KernelMLD(PoseModel):
    """Predicts a label distribution in closed form, and names the pose that matches it best.

    Parameters
    ----------
    gamma : the RBF kernel's steepness, once the features are scaled to a typical length of 1
    alpha : the ridge penalty
    tau : by default 30°, or the grid's step where that is wider
    mirror : also learn from each picture's mirror image, with yaw and roll negated, where
        that lies within the grid's range. By default not for a lone angle, which may be a pitch.
    snap : name grid poses only; by default for those angles whose training labels lie on the grid
    temperature : the loss of ``labels.match`` that makes a pose e times less credible; it sets the
        uncertainty, and never moves the estimate
    max_rows : up to this many rows are solved exactly. Of more, half this number become the
        ``examples_``, whose weights are fitted to all rows (Nyström's method). That keeps the time
        to fit linear, and the time to predict bounded.
    """

    gamma: float = 1.5
    alpha: float = 0.003
    mirror: bool | None = None
    snap: bool | None = None
    temperature: float = 0.05
    max_rows: int = 10_000

    def _prepare(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Store the examples' features. Return their distributions, and their rows in ``X``."""
        for name in ("gamma", "alpha", "temperature"):
            check_positive(name, getattr(self, name))
        check_count("max_rows", self.max_rows)
        if self.features is None:
            raise ValueError("features=None is for paper B's models. This one mirrors pictures.")
        pictures, poses = self._training_set(X, y, least_tau=30)
        points, origins = self.grid_.points, np.arange(len(poses))
        on_grid = [np.isin(*pair).all() for pair in zip(poses.round(3).T, points.T, strict=True)]
        self.snap_ = np.array(on_grid) if self.snap is None else self.snap
        if self.mirror or (self.mirror is None and poses.shape[1] > 1):
            flipped = poses * [-1, 1, -1][: poses.shape[1]]
            outside = np.abs(flipped - flipped.clip(points.min(axis=0), points.max(axis=0)))
            kept = np.flatnonzero((outside <= self.grid_.steps / 2).all(axis=1))
            pictures = np.concatenate([pictures, pictures[kept, :, ::-1]])
            poses, origins = np.concatenate([poses, flipped[kept]]), np.concatenate([origins, kept])
        self.examples_, targets = self._examples(pictures, poses)
        self._squared = np.vecdot(self.examples_, self.examples_)
        self.gamma_ = self.gamma / (float(self._squared.mean()) or 1)
        return targets, origins

    def _ridge(self) -> np.ndarray:
        """``K + alpha I``, where ``K`` compares the examples with one another."""
        kernel = rbf(self.examples_, self.examples_, self.gamma_)
        kernel.flat[:: len(kernel) + 1] += self.alpha
        return kernel

    def _solve(self, targets: np.ndarray) -> tuple[np.ndarray, tuple]:
        """Solve ``(K + alpha I) dual = targets``. Return ``dual`` and the Cholesky factor."""
        factor = cho_factor(self._ridge().T, lower=True, overwrite_a=True, check_finite=False)
        return cho_solve(factor, targets, check_finite=False), factor

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from ``(n, size, size)`` pictures and their poses of one to three angles."""
        targets, _ = self._prepare(X, y)
        if len(targets) <= self.max_rows:
            self.dual_coef_ = self._solve(targets)[0]
            return self
        features, count = self.examples_, (self.max_rows + 1) // 2
        kept = np.random.default_rng(0).permutation(len(targets))[:count]
        self.examples_, self._squared = features[kept], self._squared[kept]
        # Least squares: (KᵀK + alpha ridge) dual = Kᵀ targets, with K summed a piece at a time.
        left, right = self.alpha * self._ridge().astype(float), np.zeros((count, targets.shape[1]))
        for rows in gen_batches(len(targets), 4000):
            kernel = rbf(features[rows], self.examples_, self.gamma_).astype(float)
            left += kernel.T @ kernel
            right += kernel.T @ targets[rows]
        self.dual_coef_ = np.linalg.solve(left, right).astype(np.float32)
        return self

    def _outputs(self, features: np.ndarray) -> np.ndarray:
        return rbf(features, self.examples_, self.gamma_, self._squared) @ self.dual_coef_

    def predict_distribution(self, X: ArrayLike) -> np.ndarray:
        """Each picture's distribution over ``grid_.points``: the output, where it is above zero."""
        positive = self.decision_function(X).clip(1e-12, None)
        return positive / positive.sum(axis=1, keepdims=True)

    def decode(self, output: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Turn ``decision_function``'s output into poses and their standard deviations."""
        scores = match(output, self.grid_, self.tau_)
        on_grid, between = most_likely(scores, self.grid_), local_peak(scores, self.grid_)
        poses = np.where(self.snap_, on_grid, between)
        belief, points = softmax(scores / self.temperature, axis=1), self.grid_.points
        variance = belief @ points**2 - 2 * poses * (belief @ points) + poses**2
        return self._like_y(poses), self._like_y(np.sqrt(variance.clip(0, None)))

    def predict(self, X: ArrayLike, return_std: bool = False) -> Any:
        """The poses; with ``return_std``, also each angle's standard deviation in degrees."""
        poses, std = self.decode(self.decision_function(X))
        return (poses, std) if return_std else poses

    def held_out(self, X: ArrayLike, y: ArrayLike, folds: Iterable[np.ndarray]) -> list[tuple]:
        """For each fold of row numbers, its poses and deviations after fitting on the other rows.

        One kernel matrix serves all folds: with ``G = (K + alpha I)⁻¹``, the held-out residuals of
        the rows ``r`` are ``G[r, r]⁻¹ (G targets)[r]``. It takes up to 10,000 pictures.
        """
        if len(np.atleast_1d(y)) > 10_000:  # with the mirror images, K then takes 1.6 GB
            raise ValueError("held_out takes up to 10,000 pictures. Use predict_unseen for more.")
        if get_tags(self.features).requires_fit:
            raise ValueError("These features would learn from the folds. Use predict_unseen.")
        model = clone(self)
        targets, origins = model._prepare(X, y)
        dual, factor = model._solve(targets)
        inverse, _ = lapack.spotri(*factor, overwrite_c=True)  # the lower triangle of G
        results = []
        for fold in folds:
            rows = np.flatnonzero(np.isin(origins, fold))  # the fold and its mirror images
            block = inverse[np.ix_(rows, rows)].astype(float)
            outputs = targets[rows] - solve(block, dual[rows], lower=True, assume_a="pos")
            results.append(model.decode(outputs[np.searchsorted(rows, fold)]))
        return results
