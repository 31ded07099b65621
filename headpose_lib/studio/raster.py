"""A z-buffer in NumPy: which triangle is nearest at each pixel, and where in it.

``points`` is ``(3, n)``: each vertex's column, row and nearness. Pixel centres lie at whole numbers
plus a half. A triangle is seen from the side where its corners run anticlockwise on the screen.
"""

from collections.abc import Callable

import numpy as np


def _ranges(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Join many ``arange(start, stop)`` end to end. Return each value's range, and the values."""
    counts = np.maximum(stops - starts, 0).astype(np.intp)
    ends = counts.cumsum()
    owner = np.bincount(ends)[:-1].cumsum()  # how many ranges have ended before each value
    first = starts.astype(np.intp) - (ends - counts)
    return owner, _at(first, owner) + np.arange(len(owner))


def _at(values: np.ndarray, index: np.ndarray) -> np.ndarray:
    """``values[..., index]``, without the time that checking the index takes."""
    return values.take(index, axis=-1, mode="clip")


def _next_centre(position: np.ndarray, size: int) -> np.ndarray:
    return np.ceil(position - 0.5).clip(0, size)


def fragments(
    points: np.ndarray, triangles: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For every pixel of every triangle: the flat pixel index, the triangle and the nearness."""
    x, y = _at(points[:2], triangles)
    area = (x[2] - x[0]) * (y[1] - y[0]) - (x[1] - x[0]) * (y[2] - y[0])
    left, right = _next_centre(x.min(axis=0), size), _next_centre(x.max(axis=0), size)
    high, low = _next_centre(y.min(axis=0), size), _next_centre(y.max(axis=0), size)
    seen = np.flatnonzero((area > 0) & (right > left) & (low > high))
    corners = _at(points, _at(triangles, seen))
    (x, y, z), (dx, dy, dz) = corners, corners[:, [1, 2, 0]] - corners

    # Each edge is a line, y = height + slope * x. It is measured from its midpoint, so that the
    # two triangles that share it agree exactly. Nearness is a plane over each triangle.
    mid_x, mid_y = (corners[:2, [1, 2, 0]] + corners[:2]) / 2
    slope = dy / (dx + (dx == 0))
    height = mid_y - slope * mid_x
    across = (dz[1] * dy[0] - dz[0] * dy[1]) / area[seen]
    down = (dz[0] * dx[1] - dz[1] * dx[0]) / area[seen]
    plane = np.array([z[0] - across * x[0] - down * (y[0] - 0.5), across, down])

    # Cut each triangle into columns, as most are tall. Edges that run left bound a column above,
    # and those that run right below.
    triangle, column = _ranges(left[seen], right[seen])
    centre = column.astype(points.dtype) + 0.5
    rise = centre * _at(slope, triangle)
    top = (rise + _at(np.where(dx < 0, height, -np.inf), triangle)).max(axis=0)
    bottom = (rise + _at(np.where(dx > 0, height, np.inf), triangle)).min(axis=0)
    span, row = _ranges(_next_centre(top, size), _next_centre(bottom, size))
    level, across, down = _at(plane, triangle)
    nearness = _at(level + across * centre, span) + _at(down, span) * row.astype(points.dtype)
    return row * size + _at(column, span), _at(_at(seen, triangle), span), nearness


def z_buffer(pixel: np.ndarray, nearness: np.ndarray, size: int) -> np.ndarray:
    """The greatest nearness at each of the ``size * size`` pixels; minus infinity where empty."""
    nearest = np.full(size * size, -np.inf, nearness.dtype)
    np.maximum.at(nearest, pixel, nearness)
    return nearest


def rasterise(points: np.ndarray, triangles: np.ndarray, size: int) -> tuple[np.ndarray, Callable]:
    """Return the flat indices of the covered pixels, and a function that interpolates onto them.

    It spreads ``(..., n)`` values at the vertices over those pixels, each of which blends the three
    corners of its nearest triangle by their barycentric weights.
    """
    pixel, triangle, nearness = fragments(points, triangles, size)
    wins = np.flatnonzero(nearness == _at(z_buffer(pixel, nearness, size), pixel))
    pixel, corners = _at(pixel, wins), _at(triangles, _at(triangle, wins))
    row = pixel // size
    x, y = _at(points[:2], corners)
    x -= (pixel - row * size).astype(points.dtype) + 0.5
    y -= row.astype(points.dtype) + 0.5
    areas = [x[k] * y[j] - x[j] * y[k] for j, k in ((1, 2), (2, 0), (0, 1))]
    weights = np.maximum(areas, 1e-12)
    weights /= weights.sum(axis=0)
    return pixel, lambda values: np.einsum("...cp,cp->...p", _at(values, corners), weights)
