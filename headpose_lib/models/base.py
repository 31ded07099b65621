"""What all models of label distributions share."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.metrics import mean_absolute_error
from sklearn.utils import Tags

from ..labels import Grid, as_poses
from ..pictures import as_batch


class PoseModel(RegressorMixin, BaseEstimator, ABC):
    """Learns a distribution over a grid of poses from pictures.

    Attributes
    ----------
    grid_ : the ``labels.Grid`` in use
    tau_ : the width of the label distributions in degrees
    """

    grid_: Grid
    tau_: ArrayLike

    @abstractmethod
    def predict(self, X: ArrayLike) -> np.ndarray:
        """The poses of ``(n, size, size)`` pictures, with as many angles as ``fit`` was given."""

    @abstractmethod
    def predict_distribution(self, X: ArrayLike) -> np.ndarray:
        """Each picture's distribution over ``grid_.points``."""

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: np.ndarray | None = None) -> float:
        """Minus the mean absolute error in degrees, so that larger is better."""
        return -float(mean_absolute_error(y, self.predict(X), sample_weight=sample_weight))

    def _training_set(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        pictures, poses = as_batch(X), as_poses(y)
        if len(pictures) != len(poses):
            raise ValueError(f"There are {len(pictures)} pictures but {len(poses)} poses.")
        self._flat = np.ndim(y) == 1
        return pictures, poses

    def _like_y(self, poses: np.ndarray) -> np.ndarray:
        return poses[:, 0] if self._flat else poses

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.target_tags.multi_output = True
        return tags
