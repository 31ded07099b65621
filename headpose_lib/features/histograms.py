"""From gradients to paper A's histograms, blocks and norms (lesson 02)."""

from math import ceil

import numpy as np

from ..checks import check_choice, check_count
from .filters import polar

NORMS = ("l2", "l1", "l2-hys", "none")


def bin_centres(bins: int = 9, wrap: bool = True) -> np.ndarray:
    """The direction of each bin in degrees.

    With ``wrap``, the bins go round the half circle: -90, -70, ..., 70. Without it they are paper
    A's -90, -67.5, ..., 90, whose two end bins stand for the same direction.
    """
    check_count("bins", bins, least=2)
    return 180 * np.arange(bins) / (bins if wrap else bins - 1) - 90


def _tiles(array: np.ndarray, side: int) -> np.ndarray:
    """View ``(..., h, w)`` as ``(..., rows, side, columns, side)``; leftover pixels go."""
    check_count("cell", side)
    *batch, height, width = array.shape
    if side > min(height, width):
        raise ValueError(f"A cell of {side} pixels is larger than the {height}x{width} picture.")
    rows, columns = height // side, width // side
    return array[..., : rows * side, : columns * side].reshape(*batch, rows, side, columns, side)


def _vote(position: np.ndarray, magnitude: np.ndarray, slots: int) -> np.ndarray:
    """A histogram for each of ``_tiles``: at position 2.3, slot 2 gets 70% and slot 3 gets 30%.

    All of that vote reaches slots 0, 1 and 2, and 30% of it reaches slot 3. A slot keeps what
    reaches it, less what reaches the next.
    """
    *rows, side, columns, _ = position.shape
    ones = np.ones(side, position.dtype)  # a product with these is a quick sum
    reaching = np.zeros((slots + 1, *rows, columns * side), position.dtype)
    share, rest = magnitude.copy(), position * magnitude
    for slot in range(slots):
        np.matmul(ones, share.reshape(*rows, side, -1), out=reaching[slot])
        rest -= np.minimum(rest, magnitude, out=share)
    kept = (reaching[:-1] - reaching[1:]).reshape(-1, side) @ ones
    return kept.reshape(slots, -1).T.reshape(*rows, columns, slots)


def cell_histograms(
    dx: np.ndarray,
    dy: np.ndarray,
    cell: int = 8,
    bins: int = 9,
    *,
    wrap: bool = True,
    dominant: bool = False,
    interpolate: bool = True,
) -> np.ndarray:
    """Sum the gradient magnitudes by direction in each cell: ``(..., rows, columns, bins)``.

    Parameters
    ----------
    cell : the side of a cell in pixels
    bins, wrap : see ``bin_centres``
    dominant : measure directions from each cell's dominant direction, as paper A does
    interpolate : share each vote between the two nearest bins; otherwise the nearest takes it all
    """
    centres = bin_centres(bins, wrap)
    magnitude, direction = polar(_tiles(dx, cell), _tiles(dy, cell))
    if dominant:  # the mean direction by magnitude; doubling makes -90° and 90° the same angle
        doubled = np.radians(2 * direction)
        y, x = ((magnitude * f(doubled)).sum((-3, -1), keepdims=True) for f in (np.sin, np.cos))
        direction -= np.degrees(np.arctan2(y, x)) / 2
        direction -= 180 * np.rint(direction / 180)
    position = (direction + 90) / float(centres[1] - centres[0])
    histograms = _vote(position if interpolate else np.floor(position + 0.5), magnitude, bins + 1)
    if wrap:  # 90° is the same direction as -90°
        histograms[..., 0] += histograms[..., bins]
    return histograms[..., :bins]


def spread_blocks(
    array: np.ndarray, cell: int = 8, block: int = 2, overlap: float = 0
) -> np.ndarray:
    """Lay a map's blocks side by side, repeating the pixels that neighbouring blocks share.

    ``overlap`` is in cells; paper A compares 0, 0.5 and 1. Overlapping blocks cover every whole
    cell, and move closer if they must: half a cell gives 48 pixels blocks at 0, 11, 21 and 32.
    """
    check_count("cell", cell)
    check_count("block", block)
    if not 0 <= overlap < block:
        raise ValueError(f"overlap must be from 0 to less than {block} cells, got {overlap}.")
    side = cell * block
    step = side - int(overlap * cell)
    for axis in (-2, -1):
        length = array.shape[axis]
        if side > length:
            raise ValueError(f"A block of {side} pixels is larger than the picture ({length}).")
        if overlap or length % side:
            spare = length % (cell if overlap else side)
            last = length - spare - side
            starts = spare // 2 + np.linspace(0, last, ceil(last / step) + 1).round().astype(int)
            array = array.take((starts[:, None] + np.arange(side)).ravel(), axis=axis)
    return array


def group_blocks(cells: np.ndarray, block: int = 2) -> np.ndarray:
    """Join each block's histograms into one vector: ``(..., rows, columns, values)``."""
    check_count("block", block)
    *batch, rows, columns, bins = cells.shape
    if rows % block or columns % block:
        raise ValueError(f"{rows}x{columns} cells do not divide into blocks of {block}x{block}.")
    tiles = cells.reshape(*batch, rows // block, block, columns // block, block, bins)
    return tiles.swapaxes(-4, -3).reshape(*batch, rows // block, columns // block, -1)


def normalise(blocks: np.ndarray, norm: str = "l2") -> np.ndarray:
    """Scale each vector along the last axis to length 1. A vector of zeros stays as it is.

    "l2-hys" is Dalal and Triggs's: L2, clip at 0.2, and L2 again.
    """
    check_choice("norm", norm, NORMS)
    if norm == "none":
        return blocks
    if norm == "l2-hys":
        return normalise(np.minimum(normalise(blocks), 0.2))
    length = np.abs(blocks).sum(axis=-1) if norm == "l1" else np.sqrt(np.vecdot(blocks, blocks))
    return blocks / (length[..., None] + 1e-5)
