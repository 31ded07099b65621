"""Paper B's discrete and continuous estimators (lessons 05 and 07)."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted

from ..chunks import map_chunks
from ..features import Descriptor
from ..labels import Grid, gaussian_mld, most_likely
from ..pictures import as_batch
from ..polynomials import Surface, choose_orders, fit_surface
from .base import PoseModel
from .maxent import ALPHA, MaxEnt

PAPER_ORDERS = 4, 8


def peak_orders(
    theta: np.ndarray, axes: Sequence[np.ndarray], criterion: str = "aicc"
) -> tuple[int, ...]:
    """The orders that a criterion picks for θ's sheets, from 5 to 13 along each axis.

    A criterion judges the whole sheet, but only the peak matters. Fewer functions are too stiff to
    put it in its place, and more swing up between the outer grid points.
    """
    return choose_orders(theta, axes, criterion, least=5, most=13)


class DiscreteMLD(PoseModel):
    """Fits a maximum-entropy model to Gaussian label distributions; names the likeliest grid pose.

    Parameters
    ----------
    features : the descriptor of a picture
    tau : the distributions' width in degrees; by default each angle's finest step on the grid
    grid : by default ``Grid.from_poses`` of the training poses
    alpha, loss : see ``MaxEnt``

    Attributes
    ----------
    learner_ : the fitted ``MaxEnt``
    """

    def __init__(
        self,
        features: Descriptor,
        *,
        tau: ArrayLike | None = None,
        grid: Grid | None = None,
        alpha: float = ALPHA,
        loss: str = "kl",
    ):
        self.features = features
        self.tau = tau
        self.grid = grid
        self.alpha = alpha
        self.loss = loss

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from ``(n, size, size)`` pictures and their poses of one to three angles."""
        pictures, poses = self._training_set(X, y)
        self.grid_ = self.grid or Grid.from_poses(poses)
        self.tau_ = self.grid_.steps if self.tau is None else self.tau
        targets = gaussian_mld(poses, self.grid_, self.tau_)
        learner = MaxEnt(self.alpha, loss=self.loss)
        self.learner_ = learner.fit(self.features.transform(pictures), targets)
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Each picture's logits over ``grid_.points``."""
        check_is_fitted(self)
        return map_chunks(
            lambda chunk: self.learner_.decision_function(self.features.transform(chunk)),
            as_batch(X),
            rows=256,
        )

    def predict_distribution(self, X: ArrayLike) -> np.ndarray:
        return softmax(self.decision_function(X), axis=1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._like_y(most_likely(self.decision_function(X), self.grid_))

    def theta_sheets(self) -> np.ndarray:
        """θ as one sheet for each feature: ``(features, pitches, yaws)``."""
        check_is_fitted(self)
        return self.grid_.sheets(self.learner_.coef_.T)


class ContinuousMLD(DiscreteMLD):
    """Fits orthogonal polynomials through a picture's logits, and names the surface's maximum.

    The paper fits each sheet of θ. The fit is linear, so fitting the logits is the same.

    Parameters
    ----------
    orders : basis functions as ``(p, q)`` for pitch and yaw, or "aic" or "aicc" to choose them from
        θ. See ``peak_orders``.
    features, tau, grid, alpha, loss : see ``DiscreteMLD``

    Attributes
    ----------
    orders_ : the orders in use
    """

    def __init__(
        self,
        features: Descriptor,
        *,
        orders: str | Sequence[int] = "aicc",
        tau: ArrayLike | None = None,
        grid: Grid | None = None,
        alpha: float = ALPHA,
        loss: str = "kl",
    ):
        super().__init__(features, tau=tau, grid=grid, alpha=alpha, loss=loss)
        self.orders = orders

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        sheets, axes, orders = self.theta_sheets(), self.grid_.sheet_axes, self.orders
        if isinstance(orders, str):
            orders = peak_orders(sheets, axes, orders)
        self.orders_ = fit_surface(sheets[0], axes, orders).coefficients.shape  # checks them too
        return self

    def surface(self, X: ArrayLike) -> Surface:
        """Each picture's fitted logits, as a function of ``(pitch, yaw)``."""
        logits = self.decision_function(X)
        return fit_surface(self.grid_.sheets(logits), self.grid_.sheet_axes, self.orders_)

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._like_y(self.surface(X).maximum()[:, ::-1])
