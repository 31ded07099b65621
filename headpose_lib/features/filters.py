"""From grey values to gradients (lesson 01)."""

import numpy as np
from numpy.typing import ArrayLike

from ..checks import check_choice
from ..pictures import as_values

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
    array = as_values(pictures)
    rows = array.reshape(-1, array.shape[-2] * array.shape[-1])
    low, high = rows.min(axis=1, keepdims=True), rows.max(axis=1, keepdims=True)
    # The floor on the range keeps the rounding errors of a flat picture from being stretched.
    levels = np.rint((rows - low) * (255 / np.maximum(high - low, 1e-3))).astype(np.intp)
    levels += 256 * np.arange(len(rows))[:, None]  # 256 counters for each picture
    counts = np.bincount(levels.ravel(), minlength=256 * len(rows)).reshape(-1, 256)
    shares = (counts.cumsum(axis=1) / rows.shape[1]).astype(np.float32)
    return shares.take(levels).reshape(array.shape)


def kernel_pair(kernel: str | ArrayLike) -> tuple[np.ndarray, ...]:
    """Return the 2-D weights for ``dx`` and for ``dy``.

    ``kernel`` is a name in ``KERNELS``, a row or matrix for ``dx`` (its transpose gives ``dy``),
    or a pair of matrices.
    """
    if isinstance(kernel, str):
        check_choice("kernel", kernel, KERNELS)
        kernel = KERNELS[kernel]
    weights = np.atleast_2d(np.asarray(kernel, dtype=np.float32))
    pair = (weights, weights.T) if weights.ndim == 2 else tuple(weights)
    if weights.ndim > 3 or len(pair) != 2:
        raise ValueError(f"A kernel is a row, a matrix or two matrices, got shape {weights.shape}.")
    if not (pair[0].any() and pair[1].any() and np.isfinite(weights).all()):
        raise ValueError("A kernel needs finite weights, and at least one that is not zero.")
    return pair


def _neighbours(pictures: np.ndarray, offset: int, axis: int) -> np.ndarray:
    """Each pixel's neighbour, ``offset`` pixels along an axis. The border pixels repeat."""
    pixels = np.arange(offset, offset + pictures.shape[axis])
    return pictures.take(pixels, axis, mode="clip") if offset else pictures


def _correlate(pictures: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each pixel's neighbours times their weights, summed: a quicker ``ndimage.correlate``."""
    total = np.zeros(pictures.shape, np.float32)
    top, left = ((side - 1) // 2 for side in weights.shape)
    for (row, column), weight in np.ndenumerate(weights):
        if weight:
            total += _neighbours(_neighbours(pictures, row - top, -2), column - left, -1) * weight
    return total


def gradients(pictures: ArrayLike, kernel: str | ArrayLike = "central") -> tuple[np.ndarray, ...]:
    """Return ``dx`` (rightwards) and ``dy`` (downwards), each of the pictures' shape.

    The kernel slides over the picture unflipped, and the border pixels repeat beyond the edge.
    """
    array = as_values(pictures)
    return tuple(_correlate(array, weights) for weights in kernel_pair(kernel))


def polar(dx: np.ndarray, dy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each gradient's magnitude, and its direction ``arctan(dy/dx)`` in -90..90 degrees.

    Since ``dy`` points down, positive directions turn clockwise. A tiny term makes 0/0 give 0°.
    """
    magnitude = np.sqrt(dx * dx + dy * dy)
    magnitude *= magnitude >= 1e-5  # less than one 16-bit grey is round-off
    return magnitude, _arctan(dy / (dx + np.float32(1e-30)))


def _arctan(slope: np.ndarray) -> np.ndarray:
    """``np.arctan`` in degrees. For float32, a polynomial is within 0.00003° and quicker."""
    if slope.dtype != np.float32:
        return np.degrees(np.arctan(slope))
    slope = slope.clip(-1e9, 1e9)
    half = slope / (1 + np.sqrt(1 + slope * slope))  # the tangent of half the angle, within ±1
    square, angle = half * half, np.full_like(half, -0.522512)
    for term in 2.725047, -6.741393, 11.308887, -16.046589, 22.880453, -38.195444, 114.591546:
        angle *= square
        angle += term
    return angle * half
