"""Textures for skin and eyes. The skin's is one side of the head unrolled, and serves for both."""

import numpy as np

from .geometry import TILE, ramp
from .looks import Looks, smooth_noise

TOP, BOTTOM = 10.0, -24.0
EYE_TEXELS_PER_CM = 50

# Columns go by the sine of half the bearing from the nose, which gives the face the most detail.
BEARING = np.degrees(2 * np.arcsin((np.arange(TILE, dtype=np.float32) + 0.5) / TILE))
HEIGHT = np.linspace(TOP, BOTTOM, TILE, dtype=np.float32)[:, None]


def skin_texels(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
    """Where points of the average head lie in `skin_texture`."""
    # Count the way out along the shoulders as the way down, so that a collar can ring the neck.
    height = y - 0.9 * np.maximum(np.hypot(x, z + 1) - 6, 0) * ramp(y, -12.5, -14.5)
    column, row = np.abs(np.sin(np.arctan2(x, z) / 2)), (TOP - height) / (TOP - BOTTOM)
    return 0.5 + (TILE - 1) * np.array([column, row]).clip(0, 1)


def skin_texture(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    """Skin, with brows, beard, the roots of the hair, and a shirt."""
    grain, blotches = smooth_noise(random, 110, 200, TILE), smooth_noise(random, 24, 16, TILE)
    texture = looks.skin * (1 + 0.025 * grain + (0.025 + 0.04 * looks.age) * blotches)
    texture *= 1 - random.uniform(0.15, 0.5) * _spot(16, 0.1, 13, 1.3)  # round the eyes
    texture *= 1 - random.uniform(0, 0.2 + 0.2 * looks.age) * _spot(16, -1.5, 9, 0.4)  # under them
    fold = np.interp(HEIGHT, [-8, -6.5, -5, -3.4], [18, 17.5, 14.5, 9])  # from nose to mouth
    texture *= 1 - random.uniform(0, 0.15 + 0.25 * looks.age) * _spot(fold, -5.2, 1.8, 1.7)

    scalp = ramp(HEIGHT - looks.hairline(BEARING) + 0.2 * grain, -0.5, 0.6)
    scalp *= 0.97 if looks.hair_volume else random.uniform(0.1, 0.85)
    brows, beard = _brows(looks, random), _beard(looks, random)
    for cover, shade in (brows, min(looks.hair, 0.05)), (beard, looks.hair), (scalp, looks.hair):
        share = (cover * (1 + 0.45 * (1 - cover) * grain)).clip(0, 1)
        texture += share * (shade * (1 + 0.25 * grain) - texture)

    neckline = np.interp(BEARING, [0, 35, 85, 180], [random.uniform(-21, -18.5), -17.8, -15.4, -14])
    below = neckline.astype(np.float32) - HEIGHT
    cloth = float(random.choice([0.015, 0.75, 0.03, 0.08, 0.05])) * (1 + 0.04 * grain)
    collar = 1 - 0.35 * ramp(np.abs(below - 0.9), 0.25, 0)
    return texture + ramp(below, -0.1, 0.1) * (cloth * collar - texture)


def _spot(bearing: float | np.ndarray, height: float, wide: float, tall: float) -> np.ndarray:
    """A round blot. Its tails are cut short, since tiny floats are slow."""
    across, up = (BEARING - np.float32(bearing)) / wide, (HEIGHT - height) / tall
    return np.exp(-np.minimum(across**2, 36)) * np.exp(-np.minimum(up**2, 36))


def _brows(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    along = (BEARING - random.uniform(3, 6)) / random.uniform(29, 34)
    arch = random.uniform(0.15, 0.35) + 0.12 * (not looks.male)
    middle = random.uniform(1.15, 1.65) + arch * (1 - ((along - 0.55) / 0.42) ** 2).clip(-2)
    width = (random.uniform(0.27, 0.42) + 0.1 * looks.male) * (1 - 0.6 * ramp(along, 0.5, 1))
    ends = ramp(along, -0.08, 0.15) * ramp(along, 1.08, 0.8)
    return random.uniform(0.55, 0.95) * ends * ramp(np.abs(HEIGHT - middle) / width, 1.6, 0.3)


def _beard(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    cheek = np.interp(BEARING, [0, 9, 20, 40, 58, 68], [-5, -4.9, -5.9, -5.6, -3.8, -1])
    jaw = np.interp(BEARING, [0, 45, 72], [-12.6, -11.6, -7])
    mouth = ramp(np.sqrt((BEARING / 14) ** 2 + ((HEIGHT + 7) / 1.05) ** 2), 0.8, 1.2)
    reach = 24 if random.rand() < 0.3 else 70  # a goatee, or from ear to ear
    sides = looks.beard * ramp(BEARING, reach + 5, reach - 5)
    return sides * mouth * ramp(cheek - HEIGHT, -0.4, 0.7) * ramp(HEIGHT - jaw, -1, 1)


def eye_texture(looks: Looks, random: np.random.RandomState) -> np.ndarray:
    """The white, iris and pupil seen from the front, with the glint of a window."""
    across = (np.arange(TILE, dtype=np.float32) - TILE / 2) / EYE_TEXELS_PER_CM
    up = across[:, None] - 0.05
    radius = np.sqrt(across**2 + up**2)
    iris = 0.025 + 0.16 * looks.ancestry[2] * random.rand() ** 2
    rings = np.interp(radius, [0.18, 0.23, 0.45, 0.56, 0.63], [0.004, iris, iris, 0.02, 0.72])
    return rings + 0.9 * ramp((across - 0.15) ** 2 + (up - 0.12) ** 2, 0.01, 0.002)
