"""A z-buffer in NumPy: which triangle is nearest at each pixel, and where in it.

``points`` is ``(3, n)``: each vertex's column, row and nearness. Pixel centres lie at whole numbers
plus a half. A triangle is seen from the side where its corners run anticlockwise on the screen.
"""

import numpy as np
from scipy.sparse import csr_array


def _ranges(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Join many ``arange(start, stop)`` end to end. Return each value's range, and the values."""
    counts = np.maximum(stops - starts, 0).astype(np.intp)
    owner = np.arange(len(counts)).repeat(counts)
    first = starts.astype(np.intp) - (counts.cumsum() - counts)
    return owner, first.take(owner) + np.arange(len(owner))


def _next_centre(position: np.ndarray, size: int) -> np.ndarray:
    return np.ceil(position - 0.5).clip(0, size)


def fragments(
    points: np.ndarray, triangles: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For every pixel of every triangle: the flat pixel index, the triangle and the nearness."""
    x, y = points[:2].take(triangles, axis=1)
    area = (x[2] - x[0]) * (y[1] - y[0]) - (x[1] - x[0]) * (y[2] - y[0])
    top, bottom = _next_centre(y.min(axis=0), size), _next_centre(y.max(axis=0), size)
    seen = np.flatnonzero((area > 0) & (bottom > top))
    x, y, z = points.take(triangles.take(seen, axis=1), axis=1)
    dx, dy, dz = (v[[1, 2, 0]] - v for v in (x, y, z))

    # Cut each triangle into rows. Edges that run down bound a row on the left, the rest on the
    # right. Shared edges are measured from their midpoints, so neighbours agree to the last bit.
    triangle, row = _ranges(top.take(seen), bottom.take(seen))
    centre = row.astype(points.dtype) + 0.5
    slope = dx / np.where(dy == 0, 1, dy)
    mid_x, mid_y = ((v[[1, 2, 0]] + v) / 2 for v in (x, y))
    far = points.dtype.type(1e9)
    crossing = (centre - mid_y.take(triangle, axis=1)) * slope.take(triangle, axis=1)
    left = (crossing + np.where(dy > 0, mid_x, -far).take(triangle, axis=1)).max(axis=0)
    right = (crossing + np.where(dy < 0, mid_x, far).take(triangle, axis=1)).min(axis=0)
    span, column = _ranges(_next_centre(left, size), _next_centre(right, size))

    # Nearness is a plane over each triangle.
    gradient = np.array([dz[1] * dy[0] - dz[0] * dy[1], dz[0] * dx[1] - dz[1] * dx[0]])
    across, down = (gradient / area.take(seen)).take(triangle, axis=1)
    at_left = z[0].take(triangle) + across * (left - x[0].take(triangle))
    at_left += down * (centre - y[0].take(triangle))
    along = column.astype(points.dtype) + 0.5 - left.take(span)
    nearness = at_left.take(span) + across.take(span) * along
    return (row * size).take(span) + column, seen.take(triangle).take(span), nearness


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
    wins = np.flatnonzero(nearness == z_buffer(pixel, nearness, size).take(pixel))
    pixel, corners = pixel.take(wins), triangles.take(triangle.take(wins), axis=1)
    row = pixel // size
    x, y = points[:2].take(corners, axis=1)
    x -= (pixel - row * size).astype(points.dtype) + 0.5
    y -= row.astype(points.dtype) + 0.5
    areas = [x[k] * y[j] - x[j] * y[k] for j, k in ((1, 2), (2, 0), (0, 1))]
    weights = np.maximum(areas, 1e-12)
    weights /= weights.sum(axis=0)
    entries = np.column_stack(tuple(weights)).ravel(), np.column_stack(tuple(corners)).ravel()
    rows = np.arange(0, weights.size + 1, 3)
    return pixel, csr_array((*entries, rows), shape=(len(pixel), points.shape[1]))
