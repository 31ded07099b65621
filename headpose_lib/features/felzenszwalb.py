"""The HOG of Felzenszwalb, Girshick, McAllester and Ramanan (PAMI 2010), for lesson 05.

Inside this module the picture index comes last, so that every step runs along contiguous memory.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..checks import check_count
from ..pictures import as_values
from .filters import polar


def felzenszwalb_cells(pictures: ArrayLike, cell: int = 3) -> np.ndarray:
    """Return 31 values for each cell but the border ones: ``(..., rows, columns, 31)``.

    They are 18 signed directions, 9 unsigned directions and 4 measures of local energy.
    """
    array = as_values(pictures)
    check_count("cell", cell)
    *batch, height, width = array.shape
    rows, columns = int(height / cell + 0.5), int(width / cell + 0.5)
    if min(rows, columns) < 3:
        raise ValueError(f"A cell of {cell} pixels is too large: 3x3 must fit in {height}x{width}.")
    grey = array.reshape(-1, height, width)[:, : rows * cell, : columns * cell]
    signed = _vote(np.ascontiguousarray(grey.transpose(1, 2, 0)), cell, rows, columns)
    return _normalise(signed).transpose(3, 1, 2, 0).reshape(*batch, rows - 2, columns - 2, 31)


@lru_cache(maxsize=32)
def _nearest_cells(shape: tuple, cell: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """For each inner pixel, the first of the 2x2 cells around it, and each cell's share of it."""
    y, x, picture = np.indices(shape, sparse=True)
    (top, down), (left, right) = (np.divmod((pixel + 1.5) / cell + 0.5, 1) for pixel in (y, x))
    first = (top * (columns + 2) + left).astype(np.intp) * shape[-1] + picture
    shares = [[v * h for h in (1 - right, right)] for v in (1 - down, down)]
    return first.ravel(), np.array(shares, np.float32).repeat(shape[-1], -1).reshape(2, 2, -1)


def _vote(grey: np.ndarray, cell: int, rows: int, columns: int) -> np.ndarray:
    """Histograms ``(18, rows, columns, n)``: a pixel votes for one direction in four cells."""
    dx, dy = grey[1:-1, 2:] - grey[1:-1, :-2], grey[2:, 1:-1] - grey[:-2, 1:-1]
    magnitude, angle = polar(dx.ravel(), dy.ravel())
    # The nearest of 18 directions. A vertical gradient lies halfway, and goes to the lower one.
    direction = np.floor(angle / 20 + 0.4999) + np.float32(9) * (dx.ravel() < 0)
    direction += np.float32(18) * (direction < 0)

    n = grey.shape[-1]
    histograms = np.zeros((18, rows + 2, columns + 2, n), np.float32)  # with a spare cell all round
    first, shares = _nearest_cells(dx.shape, cell, columns)
    index = direction.astype(np.intp) * histograms[0].size + first
    for down, right in np.ndindex(2, 2):
        shifted = histograms.reshape(-1)[(down * (columns + 2) + right) * n :]
        np.add.at(shifted, index, magnitude * shares[down, right])
    return histograms[:, 1:-1, 1:-1]


def _normalise(signed: np.ndarray) -> np.ndarray:
    """Normalise inner cells by the four 2x2 blocks around them: ``(31, rows-2, columns-2, n)``."""
    unsigned = signed[:9] + signed[9:]
    energy = np.einsum("d...,d...->...", unsigned, unsigned)
    blocks = energy[:-1, :-1] + energy[:-1, 1:] + energy[1:, :-1] + energy[1:, 1:]
    scale = 1 / np.sqrt(blocks + 1e-4 / 255**2)  # the original's guard against 0/0

    inner = np.concatenate([signed[:, 1:-1, 1:-1], unsigned[:, 1:-1, 1:-1]])
    values = np.zeros((31, *inner.shape[1:]), np.float32)
    clipped = np.empty_like(inner)
    for k, block in enumerate([scale[1:, 1:], scale[:-1, 1:], scale[1:, :-1], scale[:-1, :-1]]):
        np.multiply(inner, block.copy(), out=clipped).clip(0, 0.2, out=clipped)
        values[:27] += clipped
        values[27 + k] = 0.2357 * clipped[:18].sum(axis=0)
    values[:27] *= 0.5
    return values
