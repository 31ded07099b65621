"""Spectacle frames, bent from wire to fit a head."""

import numpy as np

from .geometry import TILE, Mesh, join, sheet, unit


def glasses(random: np.random.RandomState, head: np.ndarray, eye: tuple[float, float]) -> Mesh:
    """Frames for the ``(3, n)`` points of a ``head`` whose left eye has ``eye`` as its x and y."""
    x, _, z = head[:, np.abs(head[1] - eye[1]) < 1]
    front, side = z.max() + 0.3, x[z > 3].max() + 0.2
    width, height = random.uniform(2.3, 2.6), random.uniform(1.3, 1.9)
    radius, shade = 0.06 + 0.17 * random.rand() ** 2, 0.01 + 0.12 * random.rand() ** 3

    turn = np.linspace(0, 2 * np.pi, 21)
    circle = np.array([np.cos(turn), np.sin(turn)])
    squareness = random.uniform(2, 4)
    across, up = circle / (np.abs(circle) ** squareness).sum(axis=0) ** (1 / squareness)
    centre, level = eye[0] + 0.25, eye[1] + 0.4
    rim = [centre + width * across, eye[1] - 0.25 + height * up, front - 0.35 * (across + 1)]
    bridge = [[0, centre - width], [level + 0.2, level], [front + 0.1, front]]
    arm = [
        [centre + width, side - 0.3, side + 0.2, side],
        [level, level, level, level - 0.6],
        [front - 0.7, front - 1.1, 3, -0.5],
    ]
    paths = [np.array(path) * [[sign], [1], [1]] for path in (rim, bridge, arm) for sign in (-1, 1)]
    return join([_wire(path, radius, shade) for path in paths])


def _wire(path: np.ndarray, radius: float, shade: float) -> Mesh:
    """A four-sided tube along the ``(3, n)`` points of ``path``."""
    along = unit(np.gradient(path, axis=1))
    out = unit(np.cross(along, [[0.3], [0.1], [1]], axis=0))
    beside = np.cross(out, along, axis=0)
    vertices = (path[..., None] + radius * np.dstack([out, beside, -out, -beside])).reshape(3, -1)
    ones = np.ones(vertices.shape[1])
    texture, texels = np.full((1, TILE), shade), np.full((2, len(ones)), 0.5)
    return Mesh(vertices, sheet(path.shape[1], 4), texture, texels, ones, 0.3 * ones, ones)
