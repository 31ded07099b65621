"""Paper B's experiments. One fit of θ in each fold serves all three ways to name a pose."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.polynomial.polynomial import polyvander
from numpy.typing import ArrayLike

from .. import models
from ..datasets import Faces
from ..labels import Grid, gaussian_mld, most_likely
from ..models.mld import PAPER_ORDERS, peak_orders
from ..polynomials import OrthogonalBasis, fit_surface
from .evaluation import ANGLES, MOST_FOLDS, person_folds
from .jobs import run_jobs
from .scores import Scores

DISCRETE, PAPER, DEFAULT = "discrete", "continuous, paper", "continuous, default"
NOISE_FOLDS = 5
NOISE = 15
"""The standard deviation of the mistakes put into training labels, in degrees."""


class Fit(NamedTuple):
    """One fold: θ as sheets, the orders of each continuous method, and the test rows' results."""

    theta: np.ndarray
    orders: dict[str, tuple[int, ...]]
    logits: np.ndarray
    estimates: dict[str, np.ndarray]


def fit_fold(
    features: np.ndarray, targets: np.ndarray, grid: Grid, train: np.ndarray, test: np.ndarray
) -> Fit:
    """The stages of ``models.continuous_mld``. The paper's orders are cut to fit a small grid."""
    learner = models.MaxEnt().fit(features[train], targets[train])
    theta, axes = grid.sheets(learner.coef_.T), grid.sheet_axes
    orders = {
        PAPER: tuple(np.minimum(PAPER_ORDERS, theta.shape[1:]).tolist()),
        DEFAULT: peak_orders(theta, axes),
    }
    logits = learner.decision_function(features[test])
    estimates = {DISCRETE: most_likely(logits, grid)}
    for name, pair in orders.items():
        estimates[name] = fit_surface(grid.sheets(logits), axes, pair).maximum()[:, ::-1]
    return Fit(theta, orders, logits, estimates)


@dataclass(frozen=True)
class HeldOut:
    """The test ``faces`` fold by fold, and the ``fits`` that had not seen their people."""

    faces: Faces
    grid: Grid
    fits: list[Fit]
    seed: int = 0

    @property
    def estimates(self) -> dict[str, np.ndarray]:
        """Each method's ``(n, 2)`` poses."""
        names = self.fits[0].estimates
        return {name: np.vstack([fit.estimates[name] for fit in self.fits]) for name in names}

    @property
    def errors(self) -> Scores:
        """Each method's absolute error in "yaw" and in "pitch"."""
        values = {
            (name, angle): np.abs(poses - self.faces.poses)[:, k]
            for name, poses in self.estimates.items()
            for k, angle in enumerate(ANGLES)
        }
        return Scores(self.faces, values, self.seed)


def split_yaws(faces: Faces) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Which faces are within 7.5° of a multiple of 30°, which lie between, and those multiples."""
    nearest = 30 * np.round(faces.yaw / 30) + 0.0
    near = np.abs(faces.yaw - nearest) < 7.5
    yaws = np.unique(nearest[near])
    inside = (faces.yaw > yaws.min(initial=360)) & (faces.yaw < yaws.max(initial=-360))
    return near, ~near & inside, yaws


@dataclass(frozen=True)
class PaperB:
    """The experiments. As in the paper, the poles are trained on but never tested."""

    seed: int = 0
    n_jobs: int = -1

    def _run(
        self,
        title: str,
        faces: Faces,
        grid: Grid,
        targets: np.ndarray,
        n_folds: int = MOST_FOLDS,
        learn: ArrayLike = True,
        ask: ArrayLike = True,
    ) -> HeldOut:
        """Fit to the pictures marked in ``learn``, and test on other people's marked in ``ask``."""
        features = models.discrete_mld().features.transform(faces.images)
        learnt = np.flatnonzero(np.broadcast_to(learn, len(faces)))
        asked = np.flatnonzero((np.abs(faces.pitch) < 90) & np.asarray(ask))
        folds = [
            (np.intersect1d(train, learnt), np.intersect1d(test, asked))
            for train, test in person_folds(faces.people, n_folds, self.seed)
        ]
        folds = [(train, test) for train, test in folds if len(train) and len(test)]
        jobs = [partial(fit_fold, features, targets, grid, *fold) for fold in folds]
        fits = run_jobs(jobs, f"Paper B: {title}", self.n_jobs)
        return HeldOut(faces[np.concatenate([test for _, test in folds])], grid, fits, self.seed)

    def unseen_people(self, faces: Faces) -> HeldOut:
        """The paper's protocol, with each person left out in turn."""
        grid = Grid.from_poses(faces.poses)
        return self._run("unseen people", faces, grid, gaussian_mld(faces.poses, grid, grid.steps))

    def unseen_yaws(self, faces: Faces) -> HeldOut:
        """Train on yaws 30° apart, and test other people at the yaws between."""
        near, between, yaws = split_yaws(faces)
        whole = Grid.from_poses(faces.poses)
        grid = Grid((yaws, whole.axes[1]), whole.poles)
        targets = gaussian_mld(faces.poses, grid, grid.steps)
        return self._run("unseen yaws", faces, grid, targets, learn=near, ask=between)

    def label_noise(self, faces: Faces) -> Scores:
        """The discrete estimate's error in both angles, after training on wrong labels."""
        grid = Grid.from_poses(faces.poses)
        mistakes = np.random.default_rng(self.seed).normal(0, NOISE, faces.poses.shape)
        noisy = (faces.poses + mistakes).clip(grid.points.min(axis=0), grid.points.max(axis=0))
        values = {}
        for kind, tau in ("soft labels", grid.steps), ("hard labels", 0.01):
            for state, poses in ("clean", faces.poses), ("noisy", noisy):
                named = most_likely(gaussian_mld(poses, grid), grid)  # labellers name grid poses
                targets = gaussian_mld(named, grid, tau)
                errors = self._run(f"{state} {kind}", faces, grid, targets, NOISE_FOLDS).errors
                values[kind, state] = both_angles(errors, DISCRETE)
        return Scores(errors.faces, values, self.seed)


def both_angles(errors: Scores, method: str) -> np.ndarray:
    """Each picture's error, averaged over yaw and pitch."""
    return (errors[method, "yaw"] + errors[method, "pitch"]) / 2


def conditioning(held_out: HeldOut) -> pd.DataFrame:
    """Fit the first fold's θ with plain powers and with orthogonal polynomials.

    Every basis function is scaled to length 1, so that the powers are not blamed for the units.
    """
    fit, axes, rows = held_out.fits[0], held_out.grid.sheet_axes, {}
    sheets = fit.theta.reshape(len(fit.theta), -1).T.astype(float)
    for method, orders in fit.orders.items():
        pairs = list(zip(axes, orders, strict=True))
        plain = np.kron(*(polyvander(x, count - 1) for x, count in pairs))
        orthogonal = np.kron(*(OrthogonalBasis(x, count)(x) for x, count in pairs))
        plain, orthogonal = (a / np.linalg.norm(a, axis=0) for a in (plain, orthogonal))
        ours = fit_surface(fit.theta, axes, orders)(*axes).reshape(len(fit.theta), -1).T
        gap = np.abs(plain @ np.linalg.lstsq(plain, sheets)[0] - ours).max() / np.abs(ours).max()
        rows[method] = {
            "data": held_out.faces.name,
            "method": method,
            "orders": str(orders),
            "digits that agree, up to 10": int(-np.log10(max(gap, 1e-10))),
            "condition number, powers": round(np.linalg.cond(plain) ** 2),
            "condition number, orthogonal": round(np.linalg.cond(orthogonal) ** 2),
        }
    return pd.DataFrame(rows.values(), index=list(rows))
