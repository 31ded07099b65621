"""From grey values to gradients (lesson 01)."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..checks import check_choice
from ..pictures import as_pictures

KERNELS: dict[str, list] = {
    "forward": [-1, 1],
    "central": [-1, 0, 1],
    "second": [1, 0, -2, 0, 1],
    "five-point": [1, -8, 0, 8, -1],
    "diagonal": [[[0, 1], [-1, 0]], [[-1, 0], [0, 1]]],
    "sobel": [[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]],
}
"""Paper A's five kernels, and Sobel's. The paper prefers "second", a second difference."""


def equalise(pictures: ArrayLike) -> np.ndarray:
    """Replace each pixel by the share of its picture that is at most as bright (256 levels)."""
    array = as_pictures(pictures)
    rows = array.reshape(-1, array.shape[-2] * array.shape[-1])
    low, high = rows.min(axis=1, keepdims=True), rows.max(axis=1, keepdims=True)
    # The floor on the range keeps the rounding errors of a flat picture from being stretched.
    levels = np.rint((rows - low) * (255 / np.maximum(high - low, 1e-3))).astype(np.intp)
    levels += 256 * np.arange(len(rows))[:, None]  # 256 counters for each picture
    counts = np.bincount(levels.ravel(), minlength=256 * len(rows)).reshape(-1, 256)
    shares = (counts.cumsum(axis=1) / rows.shape[1]).astype(np.float32)
    return shares.take(levels).reshape(array.shape)


def kernel_pair(kernel: str | ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return the 2-D weights for ``dx`` and for ``dy``.

    ``kernel`` is a name in ``KERNELS``, a row or matrix for ``dx`` (its transpose gives ``dy``),
    or a pair of matrices.
    """
    if isinstance(kernel, str):
        check_choice("kernel", kernel, KERNELS)
        kernel = KERNELS[kernel]
    weights = np.atleast_2d(np.asarray(kernel, dtype=np.float32))
    if not (weights.any() and np.isfinite(weights).all()):
        raise ValueError("A kernel needs finite weights, and at least one that is not zero.")
    if weights.ndim == 2:
        return weights, weights.T
    if weights.ndim == 3 and len(weights) == 2 and weights[0].any() and weights[1].any():
        return weights[0], weights[1]
    raise ValueError(f"A kernel is a row, a matrix or two matrices, got shape {weights.shape}.")


@lru_cache(maxsize=32)
def _band(length: int, weights: tuple[float, ...]) -> np.ndarray:
    """The matrix whose row ``i`` holds the weights, centred on pixel ``i`` of a line of pixels."""
    matrix, pixels = np.zeros((length, length), np.float32), np.arange(length)
    for offset, weight in enumerate(weights, start=-((len(weights) - 1) // 2)):
        matrix[pixels, (pixels + offset).clip(0, length - 1)] += weight
    return matrix


def _correlate(pictures: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Slide the weights over the pictures. Along one axis that is a matrix product."""
    height, width = pictures.shape[-2:]
    if weights.shape[0] == 1:
        lines = pictures.reshape(-1, width)
        return (lines @ _band(width, tuple(weights[0])).T).reshape(pictures.shape)
    if weights.shape[1] == 1:
        return _band(height, tuple(weights[:, 0])) @ pictures
    # Each row of a 2-D kernel filters across, and its result moves up or down into place.
    rows = zip(weights[:, None], np.eye(len(weights))[..., None], strict=True)
    return np.sum([_correlate(_correlate(pictures, row), move) for row, move in rows], axis=0)


def gradients(
    pictures: ArrayLike, kernel: str | ArrayLike = "central"
) -> tuple[np.ndarray, np.ndarray]:
    """Return ``dx`` (rightwards) and ``dy`` (downwards), each of the pictures' shape.

    The kernel slides over the picture unflipped, and the border pixels repeat beyond the edge.
    """
    array = as_pictures(pictures)
    across, down = kernel_pair(kernel)
    return _correlate(array, across), _correlate(array, down)


def polar(dx: np.ndarray, dy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each gradient's magnitude, and its direction ``arctan(dy/dx)`` in -90..90 degrees.

    Since ``dy`` points down, positive directions turn clockwise on the screen.
    """
    direction = np.arctan(dy / (dx + np.float32(1e-30)))  # the tiny term makes 0/0 point at 0°
    direction *= 180 / np.pi
    return np.sqrt(dx * dx + dy * dy), direction
