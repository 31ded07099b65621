"""A closer look at a place: kernel ridge regression on its HOG, as in lesson 09."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..chunks import map_chunks
from ..features import felzenszwalb_cells
from ..features.similarity import rbf
from .windows import views


def mirrored(pictures: np.ndarray) -> np.ndarray:
    return pictures[..., ::-1]


def describe(
    levels: list[Image.Image], places: np.ndarray, framings: np.ndarray, alter: Callable
) -> np.ndarray:
    """A row for each place: the HOG of an altered view for each ``(size, cell, span)``."""
    parts = []
    for size, cell, span in framings:
        cells = felzenszwalb_cells(alter(views(levels, places, int(size), span)), int(cell))
        parts.append(cells.reshape(len(places), -1))
    return np.hstack(parts)


class Regressor(NamedTuple):
    """It shortens a place's features by a projection, and compares them with stored examples."""

    framings: np.ndarray
    mean: np.ndarray
    projection: np.ndarray
    examples: np.ndarray
    weights: np.ndarray
    intercept: np.ndarray

    def predict(self, features: np.ndarray) -> np.ndarray:
        """The outputs for rows of `describe`."""
        shortened = (features - self.mean) @ self.projection
        return rbf(shortened, self.examples, gamma=1) @ self.weights + self.intercept

    def look(
        self, levels: list[Image.Image], places: np.ndarray, alter: Callable = np.asarray
    ) -> np.ndarray:
        """The outputs for places in a pyramid. ``alter`` may be `mirrored`."""
        if not len(places):
            return np.empty((0, len(self.intercept)))
        return map_chunks(
            lambda some: self.predict(describe(levels, some, self.framings, alter)), places, 64
        )
