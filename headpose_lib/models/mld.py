"""Models of label distributions: what they share, and paper B's two (lessons 05 and 07)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin, clone
from sklearn.metrics import mean_absolute_error
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted

from ..chunks import map_chunks
from ..features import Descriptor
from ..labels import Grid, as_angles, as_poses, gaussian_mld, most_likely
from ..pictures import as_batch, as_pictures
from ..polynomials import Surface, choose_orders, fit_surface
from .maxent import MaxEnt

PAPER_ORDERS = 4, 8  # the basis functions that paper B reports, for pitch and yaw
_HOG_VARIANCE = 36  # of paper B's features on faces, summed over the 2,511


@dataclass(eq=False, repr=False)
class PoseModel(RegressorMixin, BaseEstimator):
    """Learns a distribution over a grid of poses from pictures.

    Parameters
    ----------
    features : any transformer from ``(n, h, w)`` floats in [0, 1] to rows of features of any scale.
        With None, ``X`` holds such rows already.
    grid : by default ``Grid.from_poses`` of the training poses
    tau : the distributions' width in degrees; by default each angle's finest step on the grid

    Fitting leaves them as they are, and makes ``features_``, ``grid_`` and ``tau_``.
    """

    features: TransformerMixin | None
    _: KW_ONLY
    grid: Grid | None = None
    tau: ArrayLike | None = None

    def _outputs(self, features: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Each picture's raw values over ``grid_.points``: logits, or the regression's output."""
        check_is_fitted(self, "features_")

        def decide(chunk: np.ndarray) -> np.ndarray:
            features = np.asarray(self.features_.transform(self._floats(chunk)), np.float32)
            return self._outputs(np.asarray_chkfinite(features))

        return map_chunks(decide, self._batch(X), rows=256)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: np.ndarray | None = None) -> float:
        """Minus the mean absolute error in degrees, so that larger is better."""
        return -mean_absolute_error(as_angles(y), self.predict(X), sample_weight=sample_weight)

    def _training_set(self, X: ArrayLike, y: ArrayLike, least_tau: float = 0) -> tuple:
        """Check the pictures and poses, and settle the grid and tau."""
        pictures, poses = self._batch(X), as_poses(y)
        if len(pictures) != len(poses):
            raise ValueError(f"There are {len(pictures)} pictures but {len(poses)} poses.")
        self._flat = np.ndim(y) == 1
        self.grid_ = self.grid or Grid.from_poses(poses)
        self.tau_ = np.maximum(self.grid_.steps, least_tau) if self.tau is None else self.tau
        return pictures, poses

    def _examples(self, pictures: np.ndarray, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Fit the features. Return them, and the label distributions to be learnt from them."""
        targets = gaussian_mld(poses, self.grid_, self.tau_).astype(np.float32)
        self.features_ = FunctionTransformer() if self.features is None else clone(self.features)
        features = self.features_.fit_transform(self._floats(pictures), self._like_y(poses))
        return check_array(features, dtype=np.float32, input_name="features"), targets

    def _batch(self, X: ArrayLike) -> np.ndarray:
        return check_array(X) if self.features is None else as_batch(X)

    def _floats(self, pictures: np.ndarray) -> np.ndarray:
        """The kit's own descriptors convert a few pictures at a time, which saves memory."""
        return pictures if isinstance(self.features, Descriptor | None) else as_pictures(pictures)

    def _like_y(self, poses: np.ndarray) -> np.ndarray:
        return poses[:, 0] if self._flat else poses

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.target_tags.multi_output = True
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class DiscreteMLD(PoseModel):
    """Fits a maximum-entropy model to Gaussian label distributions; names the likeliest grid pose.

    ``alpha`` and ``loss`` go to ``learner_``, the fitted ``MaxEnt``. ``alpha`` is the penalty for
    features that vary as much as paper B's, and follows the variance of any others.
    """

    alpha: float = 3.0
    loss: str = "kl"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from ``(n, size, size)`` pictures and their poses of one to three angles."""
        features, targets = self._examples(*self._training_set(X, y))
        scale = float(features.var(axis=0).sum()) / _HOG_VARIANCE or 1
        self.learner_ = MaxEnt(self.alpha * scale, loss=self.loss).fit(features, targets)
        return self

    def _outputs(self, features: np.ndarray) -> np.ndarray:
        return features @ self.learner_.coef_.T + self.learner_.intercept_

    def predict_distribution(self, X: ArrayLike) -> np.ndarray:
        """Each picture's distribution over ``grid_.points``."""
        return softmax(self.decision_function(X), axis=1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The pictures' poses, with as many angles as ``fit`` was given."""
        return self._like_y(most_likely(self.decision_function(X), self.grid_))

    def theta_sheets(self) -> np.ndarray:
        """θ as one sheet for each feature: ``(features, pitches, yaws)``."""
        check_is_fitted(self)
        return self.grid_.sheets(self.learner_.coef_.T)


@dataclass(kw_only=True, eq=False, repr=False)
class ContinuousMLD(DiscreteMLD):
    """Fits orthogonal polynomials through a picture's logits, and names the surface's maximum.

    The paper fits each sheet of θ. The fit is linear, so fitting the logits is the same.

    Parameters
    ----------
    orders : basis functions as ``(p, q)`` for pitch and yaw, or "aic" or "aicc" to choose them.
        ``orders_`` holds those in use.
    aicc_range : the least and most functions an axis that "aicc" may choose; None for any. Fewer
        than 5 are too stiff to place the peak, and over 13 swing up between the outer grid points.
    """

    orders: str | Sequence[int] = "aicc"
    aicc_range: tuple[int, int] | None = (5, 13)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        sheets, axes, orders = self.theta_sheets(), self.grid_.sheet_axes, self.orders
        if isinstance(orders, str):
            bounds = self.aicc_range if orders == "aicc" and self.aicc_range else ()
            orders = choose_orders(sheets, axes, orders, *bounds)
        self.orders_ = fit_surface(sheets[0], axes, orders).coefficients.shape  # checks them too
        return self

    def surface(self, X: ArrayLike) -> Surface:
        """Each picture's fitted logits, as a function of ``(pitch, yaw)``."""
        logits = self.decision_function(X)
        return fit_surface(self.grid_.sheets(logits), self.grid_.sheet_axes, self.orders_)

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._like_y(self.surface(X).maximum()[:, ::-1])
