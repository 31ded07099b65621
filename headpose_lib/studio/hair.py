"""Hair with volume: a sheet of locks that run from the crown over the skull, and then hang."""

import numpy as np

from .geometry import TILE, Mesh, ramp, sheet, unit
from .looks import Looks, smooth_noise

LOCKS, STEPS, WISPS = 80, 13, 500
CENTRE = np.array([[0], [2.5], [1.5]])
RADIUS = 8.8
"""The centre and rough radius of the skull."""


def hair(looks: Looks, random: np.random.RandomState, skull: np.ndarray) -> Mesh:
    """Dress the ``(3, n)`` points of a ``skull``."""
    around = np.linspace(-180, 180, LOCKS, endpoint=False)
    parting = random.uniform(-25, 25)
    progress = np.linspace(0, 1, STEPS)[:, None]
    angle = progress * _lengths(looks, random, around, parting)
    # Long hair leaves the skull just below its widest point.
    polar = np.minimum(angle, 1.7 if looks.hair_length else np.pi)
    drop = RADIUS * (angle - polar)
    bearing, outward = np.radians(around), np.sin(polar)
    rays = np.array([outward * np.sin(bearing), np.cos(polar), outward * np.cos(bearing)])
    rays = rays.reshape(3, -1)

    hanging = ramp(np.abs(around), 40, 65) * bool(looks.hair_length)
    cropped = ramp(progress, 1.15, 0.5) * ramp(polar, 2.6, 0)
    taper = np.maximum(cropped, hanging * (0.6 + 0.4 * ramp(polar, 0, 1.5)))
    lumps = 0.07 * random.randn(LOCKS) + (0.04 + 0.2 * looks.curl) * random.randn(STEPS, LOCKS)
    lift = taper * (looks.hair_volume + looks.curl + lumps * ramp(polar, 0, 0.6))
    lift += 0.12 + looks.fringe / 12 + 0.7 * ramp(drop, 0, 3) - 1.5 * ramp(drop, 6, 20)
    vertices = CENTRE + rays * (_reach(skull - CENTRE, rays) + lift.ravel())
    vertices[1] -= drop.ravel()

    wisps = _wisps(looks, random, vertices.reshape(3, STEPS, LOCKS))
    slivers = STEPS * LOCKS + np.arange(3 * WISPS).reshape(3, -1)
    triangles, vertices = np.hstack([sheet(STEPS, LOCKS), slivers]), np.hstack([vertices, wisps])

    # Away from the crown, hair is also seen from inside, where it lies in shadow.
    count = vertices.shape[1]
    inside = count + triangles[::-1, vertices[1, triangles].min(axis=0) < 7.5]
    triangles, vertices = np.hstack([triangles, inside]), np.tile(vertices, 2)
    tint = np.repeat([1, 0.45], count)
    gloss = 0.03 * (1 - 0.7 * looks.curl) * tint**3
    texels, follow = _strand_texels(vertices - CENTRE, parting), ramp(vertices[1], -24, -6)
    return Mesh(vertices, triangles, _strands(looks, random), texels, tint, gloss, follow)


def _wisps(looks: Looks, random: np.random.RandomState, locks: np.ndarray) -> np.ndarray:
    """The corners of slivers that stray from the locks, softening the outline and the ends."""
    step = random.randint(2, STEPS + 5, WISPS).clip(max=STEPS - 2)
    lock = random.randint(LOCKS, size=WISPS)
    root = locks[:, step, lock]
    along, across = locks[:, step + 1, lock] - root, locks[:, step, (lock + 1) % LOCKS] - root
    root = root + random.rand(WISPS) * across + 0.1 * unit(root - CENTRE)
    tip = root + along + random.uniform(0.2, 1.2, WISPS) * unit(along)
    tip += (0.12 + 0.25 * looks.curl) * random.randn(3, WISPS)
    return np.hstack([root, tip, root + (0.35 + 0.4 * looks.curl) * unit(across)])


def _lengths(
    looks: Looks, random: np.random.RandomState, around: np.ndarray, parting: float
) -> np.ndarray:
    """Each lock's length, as an angle in radians from the crown."""
    bearing = np.abs(around)
    ends = looks.hairline(bearing) + 0.5 - looks.fringe * ramp(bearing, 60, 30)
    lengths = np.pi / 2 - np.arcsin(((ends - CENTRE[1]) / 10.5).clip(-0.75, 1))
    if looks.hair_length:
        curtain = 0.3 * ramp(np.abs(around - parting), 0, 50) * (not looks.fringe)
        start = random.uniform(45, 80)
        fall = ramp(bearing, start, start + 22)
        lengths = (1 - fall) * (lengths + curtain) + fall * (1.7 + looks.hair_length / RADIUS)
    return lengths * (1 + (0.006 + 0.006 * looks.fringe) * random.randn(LOCKS))


def _reach(points: np.ndarray, rays: np.ndarray) -> np.ndarray:
    """How far from the origin each ray meets the surface that ``points`` lie on."""
    points, rays = points.astype(np.float32), rays.astype(np.float32)
    weights = np.maximum(rays.T @ unit(points) - 0.96, 0) ** 2 + 1e-12
    return weights @ np.linalg.norm(points, axis=0) / weights.sum(axis=1)


def _strand_texels(points: np.ndarray, parting: float) -> np.ndarray:
    """Lay the texture so that its strands fan out from the front of the parting."""
    x, y, z = points
    x, back = x - parting / 8 * ramp(y, 0, 8), 0.55 * ramp(y, -6, 4) * y - 0.8 * z
    fan = np.abs(np.arctan2(x, back)) / np.pi
    along = np.sqrt(x**2 + (y - 9) ** 2 + (z - 6) ** 2) / 32
    return 0.5 + (TILE - 1) * np.array([fan, along]).clip(0, 1)


def _strands(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    rows = round((6 if looks.hair_length else 14) + 45 * looks.curl)
    fine, coarse = smooth_noise(random, 2 * rows, 170, TILE), smooth_noise(random, rows, 45, TILE)
    return looks.hair * (1 + 0.2 * fine + 0.14 * coarse) ** 2
