"""How bright each visible point is: room light, lamp light, highlights and cast shadows."""

from collections.abc import Callable

import numpy as np

from .geometry import DOWNWARDS, TILE, Mesh, ramp, rotation, unit
from .raster import fragments, z_buffer
from .scene import Light

SHADOW_FIELD = 44.0
"""The width in centimetres of what the lamp sees."""


def shade(
    mesh: Mesh, normals: np.ndarray, light: Light, spread: Callable, shadow_size: int
) -> np.ndarray:
    """The grey of the pixels that ``spread``, from `rasterise`, interpolates onto."""
    lamp = rotation(light.azimuth, light.elevation).astype(np.float32)
    towards = lamp[:, 2]
    facing = towards @ normals
    # Light spreads under skin, so it wraps a little past the edge of the lit side.
    direct = float(light.strength) * np.maximum(facing + 0.1, 0) / 1.1
    halfway = unit(towards + np.float32([0, 0, 1]))
    highlight = mesh.gloss * direct * (ramp(halfway @ normals, 0.85, 1.0) ** 2) ** 2 * 2
    room = float(light.ambient) * (0.78 + 0.32 * normals[1] + 0.15 * normals[2]) * mesh.tint

    # The lamp's own view. Lifting points off the surface stops it from shadowing itself.
    view = DOWNWARDS * lamp.T
    casters = (shadow_size / SHADOW_FIELD * view) @ mesh.vertices
    casters[:2] += shadow_size / 2
    receivers = casters + (1.2 * view) @ normals

    at_pixels = spread(np.vstack([room, direct * mesh.tint, highlight, mesh.texels, receivers]))
    room, direct, highlight = at_pixels[:3]
    column, row = at_pixels[3:5].astype(np.intp)
    colour = mesh.texture.take(row * TILE + column, mode="clip")
    lit = _lit(casters, mesh.triangles, at_pixels[5:], shadow_size)
    # Like a camera, record roughly the square root of the light.
    return np.sqrt((colour * (room + lit * direct) + lit * highlight).clip(0, 1))


def _lit(casters: np.ndarray, triangles: np.ndarray, points: np.ndarray, size: int) -> np.ndarray:
    """How much of the lamp each point sees, blended over the four nearest pixels of its view."""
    pixel, _, nearness = fragments(casters, triangles, size)
    nearest = z_buffer(pixel, nearness, size)
    position = (points[:2] - 0.5).clip(0, size - 1.001)
    corner = np.floor(position)
    across, down = position - corner
    index = (corner[1] * size + corner[0]).astype(np.intp)
    a, b, c, d = (
        (points[2] + 1 - nearest.take(index + step)).clip(0, 1) for step in (0, 1, size, size + 1)
    )
    upper, lower = a + across * (b - a), c + across * (d - c)
    return upper + down * (lower - upper)
