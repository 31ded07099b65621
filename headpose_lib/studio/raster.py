"""A z-buffer in NumPy: which triangle is nearest at each pixel, and where in it.

``points`` is ``(3, n)``: each vertex's column, row and nearness. Pixel centres lie at whole numbers
plus a half. A triangle is seen from the side where its corners run anticlockwise on the screen.
"""

import numpy as np
from scipy.sparse import csr_array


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
    seen = np.flatnonzero((area > 0) & (right > left) & (y.min(axis=0) < size))
    x, y, z = _at(points, _at(triangles, seen))
    dx, dy, dz = (v[[1, 2, 0]] - v for v in (x, y, z))

    # Cut each triangle into columns, as most are tall. Edges that run left bound a column above,
    # the rest below. Shared edges are measured from their midpoints, so neighbours agree exactly.
    triangle, column = _ranges(left[seen], right[seen])
    centre = column.astype(points.dtype) + 0.5
    slope = dy / np.where(dx == 0, 1, dx)
    mid_x, mid_y = ((v[[1, 2, 0]] + v) / 2 for v in (x, y))
    far = points.dtype.type(1e9)
    crossing = (centre - _at(mid_x, triangle)) * _at(slope, triangle)
    top = (crossing + _at(np.where(dx < 0, mid_y, -far), triangle)).max(axis=0)
    bottom = (crossing + _at(np.where(dx > 0, mid_y, far), triangle)).min(axis=0)
    span, row = _ranges(_next_centre(top, size), _next_centre(bottom, size))

    # Nearness is a plane over each triangle.
    gradient = np.array([dz[1] * dy[0] - dz[0] * dy[1], dz[0] * dx[1] - dz[1] * dx[0]])
    across, down = _at(gradient / area[seen], triangle)
    at_top = _at(z[0], triangle) + down * (top - _at(y[0], triangle))
    at_top += across * (centre - _at(x[0], triangle))
    along = row.astype(points.dtype) + 0.5 - _at(top, span)
    nearness = _at(at_top, span) + _at(down, span) * along
    return row * size + _at(column, span), _at(_at(seen, triangle), span), nearness


def z_buffer(pixel: np.ndarray, nearness: np.ndarray, size: int) -> np.ndarray:
    """The greatest nearness at each of the ``size * size`` pixels; minus infinity where empty."""
    nearest = np.full(size * size, -np.inf, nearness.dtype)
    np.maximum.at(nearest, pixel, nearness)
    return nearest


def rasterise(points: np.ndarray, triangles: np.ndarray, size: int) -> tuple[np.ndarray, csr_array]:
    """Return the flat indices of the covered pixels, and a matrix that interpolates onto them.

    The matrix has a row for each such pixel, holding the barycentric weights of the three corners
    of its nearest triangle. So ``matrix @ values`` spreads values at the vertices over the picture.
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
    entries = np.column_stack(tuple(weights)).ravel(), np.column_stack(tuple(corners)).ravel()
    rows = np.arange(0, weights.size + 1, 3)
    return pixel, csr_array((*entries, rows), shape=(len(pixel), points.shape[1]))
