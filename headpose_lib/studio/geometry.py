"""Rotations and meshes. Lengths are in centimetres, from a point between the ears at eye level.

x points to the picture's right, y up, and z at the camera.
"""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np

TILE = 320
"""The side of every texture, in texels."""
DOWNWARDS = np.array([[1], [-1], [1]], np.float32)
"""Turns y over, as the rows of a picture run."""


def rotation(yaw: float = 0, pitch: float = 0, roll: float = 0) -> np.ndarray:
    """The 3x3 matrix that turns a head from facing the camera to a pose in degrees.

    x points to the picture's right, y up and z at the camera. The columns are the head's own
    axes: out of its left ear, out of its crown, and along its nose. To draw one on a picture,
    whose rows run downwards, step x columns and -y rows.

    The head first nods by ``pitch`` (positive looks up), then turns about the vertical by ``yaw``
    (negative points the nose at the picture's right edge), and last leans by ``roll`` about the
    camera's axis (positive is anticlockwise in the picture).
    """
    (cy, sy), (cp, sp), (cr, sr) = ((cos(a), sin(a)) for a in map(radians, (yaw, pitch, roll)))
    nod = np.array([[1, 0, 0], [0, cp, sp], [0, -sp, cp]])
    turn = np.array([[cy, 0, -sy], [0, 1, 0], [sy, 0, cy]])
    lean = np.array([[cr, -sr, 0], [sr, cr, 0], [0, 0, 1]])
    return lean @ turn @ nod


def angles(matrix: np.ndarray) -> np.ndarray:
    """The yaw, pitch and roll that `rotation` turns into ``matrix``, with pitch within ±90°."""
    side = np.copysign(1, matrix[2, 2])  # -1 for a head that is turned beyond its profile
    yaw = np.arctan2(matrix[2, 0], side * np.hypot(matrix[2, 1], matrix[2, 2]))
    pitch = np.arctan2(-side * matrix[2, 1], side * matrix[2, 2])
    lean = matrix @ rotation(*np.degrees([yaw, pitch])).T
    return np.degrees([yaw, pitch, np.arctan2(lean[1, 0], lean[0, 0])])


class Mesh(NamedTuple):
    """A painted surface. Arrays have one column for each vertex or triangle."""

    vertices: np.ndarray  # (3, n)
    triangles: np.ndarray  # (3, m) vertex numbers, anticlockwise seen from outside
    texture: np.ndarray  # (rows, TILE) the share of light that the surface scatters
    texels: np.ndarray  # (2, n) each vertex's column and row in the texture
    tint: np.ndarray  # (n,) multiplies the texture
    gloss: np.ndarray  # (n,) the strength of highlights
    follow: np.ndarray  # (n,) 1 moves with the head, 0 with the shoulders


def join(parts: Sequence[Mesh]) -> Mesh:
    """One mesh from several, their textures stacked one under another."""
    shifted, vertices, rows = [], 0, 0
    for part in parts:
        texels = part.texels + np.array([[0], [rows]])
        shifted.append(part._replace(triangles=part.triangles + vertices, texels=texels))
        vertices, rows = vertices + part.vertices.shape[1], rows + len(part.texture)
    axes = [0 if name == "texture" else -1 for name in Mesh._fields]
    return Mesh(*map(np.concatenate, zip(*shifted, strict=True), axes))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.sqrt((vectors**2).sum(axis=0)) + 1e-12)


def ramp(value: np.ndarray, start: float, stop: float) -> np.ndarray:
    """Rise smoothly from 0 where ``value`` is ``start`` to 1 where it is ``stop``."""
    t = (np.subtract(value, start, dtype=np.float32) / float(stop - start)).clip(0, 1)
    return t * t * (3 - 2 * t)


def vertex_normals(vertices: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Outward unit vectors: the mean of the triangles round each vertex, weighted by area."""
    a, b, c = vertices.take(triangles, axis=1).swapaxes(0, 1)
    facing = np.tile(np.cross(b - a, c - a, axis=0), 3)
    sums = [np.bincount(triangles.ravel(), one, vertices.shape[1]) for one in facing]
    return unit(np.array(sums, vertices.dtype))


def split_quads(quads: np.ndarray) -> np.ndarray:
    """Two triangles for each column of four corners."""
    return np.hstack([quads[[0, 1, 2]], quads[[0, 2, 3]]])


def sheet(rows: int, columns: int) -> np.ndarray:
    """The triangles of a grid of vertices whose last column joins its first, as in a tube."""
    here = np.arange(rows * columns).reshape(rows, columns)
    beside = np.roll(here, -1, axis=1)
    return split_quads(np.array([here[:-1], here[1:], beside[1:], beside[:-1]]).reshape(4, -1))
