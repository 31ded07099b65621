"""The sliding window (lesson 10), after Dalal and Triggs (CVPR 2005).

A *place* is where a face may be: its centre's x and y, its side, and its roll in degrees.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from ..features import felzenszwalb_cells
from ..pictures import CONTEXT

CELL, CELLS = 4, 7
"""A window is 7 x 7 cells of 4 x 4 pixels, and is framed like a crop."""
FACE = CELL * CELLS / CONTEXT
"""The side in pixels of the face that fills a window."""
STEP = 1.2
_MARGIN = 3 * CELL  # lets a window hang over the picture's edge


def pyramid(picture: np.ndarray) -> list[Image.Image]:
    """The picture, and copies that are each `STEP` times smaller, down to the size of `FACE`."""
    levels = [Image.fromarray(picture)]
    while min(size := np.array(levels[0].size) / STEP ** len(levels)) >= FACE / STEP:
        levels.append(levels[-1].resize(size.round().astype(int).tolist()))
    return levels


def score_map(cells: np.ndarray, templates: np.ndarray) -> np.ndarray:
    """Each of ``(k, side, side, 31)`` templates' dot product with every window of the cells."""
    count, side = templates.shape[:2]
    rows, columns = np.array(cells.shape[:2]) - side + 1
    strips = sliding_window_view(cells, (side, 31), axis=(1, 2)).reshape(-1, side * 31)
    products = templates.reshape(count * side, -1) @ strips.T  # a template's row on a window's row
    products = products.reshape(count, side, -1, columns)
    return np.sum([products[:, row, row : row + rows] for row in range(side)], axis=0)


def scan(
    levels: list[Image.Image], templates: np.ndarray, biases: np.ndarray, smallest: float
) -> tuple[np.ndarray, np.ndarray]:
    """The places and scores of all windows that beat their neighbours, the best first."""
    found = [np.empty((0, 5))]
    for level in levels:
        across, down = np.divide(levels[0].size, level.size)
        if FACE * across * STEP > smallest and min(level.size) > FACE / 2:
            cells = felzenszwalb_cells(np.pad(np.asarray(level), _MARGIN, "edge"), CELL)
            scores = (score_map(cells, templates) + biases[:, None, None]).max(axis=0)
            neighbours = sliding_window_view(np.pad(scores, 1, "edge"), scores.shape)
            row, column = np.nonzero(scores == neighbours.max(axis=(0, 1)))
            x, y = (np.array([column, row]) + 1 + CELLS / 2) * CELL - _MARGIN
            parts = x * across, y * down, FACE * across, 0, scores[row, column]
            found.append(np.column_stack(np.broadcast_arrays(*parts)))
    table = np.vstack(found)
    table = table[np.argsort(-table[:, 4])]
    return table[:, :4], table[:, 4]


def suppress(places: np.ndarray, scores: np.ndarray, overlap: float = 0.5) -> np.ndarray:
    """The rows to keep, the best first: a place goes if it and a better one share too much.

    ``overlap`` is a share of the smaller square, so that an eye inside a face goes too.
    """
    low, high = places[:, :2] - places[:, 2:3] / 2, places[:, :2] + places[:, 2:3] / 2
    waiting, kept = np.argsort(-scores), []
    while len(waiting):
        best, waiting = waiting[0], waiting[1:]
        kept.append(best)
        shared = np.minimum(high[best], high[waiting]) - np.maximum(low[best], low[waiting])
        smaller = np.minimum(places[best, 2], places[waiting, 2]) ** 2
        waiting = waiting[shared.clip(0).prod(axis=1) <= overlap * smaller]
    return np.array(kept, int)


def views(levels: list[Image.Image], places: np.ndarray, size: int, span: float) -> np.ndarray:
    """Each place, stood upright, in a picture of ``size`` pixels that is ``span`` faces wide."""
    pictures = np.empty((len(places), size, size), np.float32)
    for k, (x, y, side, roll) in enumerate(places):
        pixel = side * span / size  # of the view, in the picture's pixels
        level = levels[int(np.clip(np.log(pixel) / np.log(STEP), 0, len(levels) - 1))]
        cos, sin = pixel * np.cos(np.radians(roll)), pixel * np.sin(np.radians(roll))
        matrix = [[cos, sin, x - (cos + sin) * size / 2], [-sin, cos, y - (cos - sin) * size / 2]]
        on_level = (matrix * np.divide(level.size, levels[0].size)[:, None]).ravel().tolist()
        view = level.transform(
            (size, size), Image.Transform.AFFINE, on_level, Image.Resampling.BILINEAR
        )
        pictures[k] = np.asarray(view)
    return pictures


def moved(places: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """Places after steps right and down (in sides, as seen in `views`), in log side and in roll."""
    x, y, side, roll = places.T
    right, down, growth, turn = steps.T
    cos, sin = side * np.cos(np.radians(roll)), side * np.sin(np.radians(roll))
    x, y = x + cos * right + sin * down, y - sin * right + cos * down
    return np.column_stack([x, y, side * np.exp(growth), roll + np.degrees(turn)])
