"""Textures for skin and eyes. The skin's is one side of the head unrolled, and serves for both."""

import numpy as np

from .geometry import TILE, ramp
from .looks import Looks, smooth_noise

TOP, BOTTOM = 10.0, -22.0

# Columns go by the sine of half the bearing from the nose, which gives the face the most detail.
BEARING = np.degrees(2 * np.arcsin((np.arange(TILE) + 0.5) / TILE))
HEIGHT = np.linspace(TOP, BOTTOM, TILE)[:, None]


def skin_texels(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
    """Where points of the average head lie in `skin_texture`."""
    column, row = np.abs(np.sin(np.arctan2(x, z) / 2)), (TOP - y) / (TOP - BOTTOM)
    return 0.5 + (TILE - 1) * np.array([column, row]).clip(0, 1)


def skin_texture(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    """Skin, with brows, beard, the roots of the hair, and a shirt."""
    grain, blotches = smooth_noise(random, 110, 200, TILE), smooth_noise(random, 24, 16, TILE)
    texture = looks.skin * (1 + 0.02 * grain + (0.02 + 0.03 * looks.age) * blotches)
    sockets = np.exp(-(((BEARING - 17) / 13) ** 2)) * np.exp(-(((HEIGHT + 0.1) / 1.4) ** 2))
    texture *= 1 - random.uniform(0.1, 0.4) * sockets

    scalp = ramp(HEIGHT - looks.hairline(BEARING) + 0.2 * grain, -0.5, 0.6)
    scalp *= 0.97 if looks.hair_volume else random.uniform(0.1, 0.85)
    for cover, shade in (
        (_brows(looks, random), min(looks.hair, 0.07)),
        (_beard(looks, random), looks.hair),
        (scalp, looks.hair),
    ):
        texture += (cover * (1 + 0.35 * (1 - cover) * grain)).clip(0, 1) * (
            shade * (1 + 0.25 * grain) - texture
        )

    neckline = np.interp(BEARING, [0, 35, 85, 180], [random.uniform(-21, -17.5), -17.3, -14.9, -14])
    cloth = (0.015 + 0.6 * random.rand() ** 3) * (1 + 0.06 * grain + 0.08 * blotches)
    collar = 1 - 0.35 * ramp(np.abs(neckline - HEIGHT - 0.9), 0.25, 0)
    return texture + ramp(neckline - HEIGHT, -0.1, 0.1) * (cloth * collar - texture)


def _brows(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    along = (BEARING - random.uniform(3, 6)) / random.uniform(31, 35)
    arch = random.uniform(0.2, 0.45) + 0.15 * (not looks.male)
    middle = random.uniform(1.3, 1.7) + arch * (1 - ((along - 0.55) / 0.42) ** 2).clip(-2)
    width = (random.uniform(0.28, 0.45) + 0.15 * looks.male) * (1 - 0.6 * ramp(along, 0.5, 1))
    ends = ramp(along, -0.08, 0.15) * ramp(along, 1.08, 0.8)
    return random.uniform(0.7, 0.97) * ends * ramp(np.abs(HEIGHT - middle) / width, 1.4, 0.5)


def _beard(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    cheek = np.interp(BEARING, [0, 9, 20, 40, 58, 68], [-5, -4.9, -5.9, -5.6, -3.8, -1])
    jaw = np.interp(BEARING, [0, 45, 72], [-12.6, -11.6, -7])
    mouth = ramp(np.hypot(BEARING / 14, (HEIGHT + 7.15) / 1.2), 0.8, 1.2)
    reach = 24 if random.rand() < 0.3 else 70  # a goatee, or from ear to ear
    sides = looks.beard * ramp(BEARING, reach + 5, reach - 5)
    return sides * mouth * ramp(cheek - HEIGHT, -0.4, 0.7) * ramp(HEIGHT - jaw, -1, 1)


def eye_texture(looks: Looks, random: np.random.RandomState, texels_per_cm: float) -> np.ndarray:
    """The white, iris and pupil seen from the front, with the glint of a window."""
    across = (np.arange(TILE) - TILE / 2) / texels_per_cm
    up = across[:, None] - 0.05
    radius = np.sqrt(across**2 + up**2)
    iris = 0.025 + 0.16 * looks.ancestry[2] * random.rand() ** 2
    rings = np.interp(radius, [0.18, 0.23, 0.45, 0.56, 0.63], [0.004, iris, iris, 0.02, 0.75])
    return rings + 0.9 * ramp((across - 0.15) ** 2 + (up - 0.12) ** 2, 0.01, 0.002)
