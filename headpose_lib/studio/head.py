"""The bare head and shoulders: MakeHuman's mesh, blended into one person's shape."""

from functools import cache

import numpy as np

from ..shipped import DATA
from .geometry import TILE, Mesh, ramp
from .looks import Looks
from .paint import EYE_TEXELS_PER_CM, eye_texture, skin_texels, skin_texture

MODEL = DATA / "head_model.npz"
SHAPE_UNIT = 0.005
"""The model stores changes of shape as whole multiples of this many centimetres."""

EXPRESSIONS = ("neutral", "smile", "laugh", "surprise", "frown", "eyes closed")


@cache
def model() -> dict[str, np.ndarray]:
    """The arrays that ``scripts/build_head_model.py`` makes and describes."""
    with np.load(MODEL) as stored:
        return dict(stored)


def blend(name: str, weights: np.ndarray) -> np.ndarray:
    """A weighted sum of the model's ``"types"``, ``"features"`` or ``"expressions"``."""
    return np.tensordot(np.float32(weights * SHAPE_UNIT), model()[name], 1)


def _waves(points: np.ndarray, random: np.random.RandomState, length: float) -> np.ndarray:
    """A smooth random value for each point, of spread 1, from waves about ``length`` long."""
    phases = random.normal(0, 2 * np.pi / length, (8, 3)) @ points + random.uniform(0, 7, (8, 1))
    return np.sin(phases, dtype=np.float32).sum(axis=0) / 2


def head(looks: Looks, random: np.random.RandomState) -> Mesh:
    """Skin, clothes, eyes and teeth."""
    base = model()
    maleness = random.uniform(0.75, 1) if looks.male else random.uniform(0, 0.2)
    sex, age = [1 - maleness, maleness], [1 - looks.age, looks.age]
    ancestry = 0.79 * looks.ancestry + 0.07
    vertices = base["vertices"] + blend("types", np.kron(ancestry, np.kron(sex, age)))
    vertices += blend("features", random.normal(0, 0.28, len(base["features"])).clip(-0.5, 0.5))

    x, y, z = base["vertices"].astype(float)
    # Nobody is symmetrical, or has the average proportions.
    vertices *= random.normal([1.02, 1.0, 1.0], 0.018)[:, None]
    vertices += 0.08 * np.array([_waves(base["vertices"], random, 40) for _ in range(3)])
    eyes, teeth, lips = base["eyes"], base["teeth"], base["lips"]
    texels = skin_texels(x, y, z)
    on_eye = np.array([x[eyes] - np.sign(x[eyes]) * np.abs(x[eyes]).mean(), y[eyes]])
    texels[:, eyes] = on_eye * EYE_TEXELS_PER_CM + [[TILE / 2], [1.5 * TILE]]
    texels[:, teeth] = [[1], [TILE + 1]]  # the white of the eye

    lip_shade = random.uniform(0.32, 0.5) if looks.male else random.uniform(0.3, 0.65)
    daylight = base["openness"] ** random.uniform(1.1, 1.7)
    tint = daylight * (1 - lip_shade * lips) * (1 - 0.9 * base["lashes"])
    tint *= 1 + 0.07 * _waves(vertices, random, 20) + 0.04 * _waves(vertices, random, 7)
    gloss = random.uniform(0.03, 0.14) * (1 + lips) * base["openness"] ** 2 * ramp(y, -14, -11)
    texture = np.vstack([skin_texture(looks, random), eye_texture(looks, random)])
    # The neck bends along a band that slopes from the nape down to the throat.
    follow = ramp(y + 0.55 * z.clip(-6, 8), -16, -8)
    return Mesh(vertices, base["triangles"].astype(np.intp), texture, texels, tint, gloss, follow)
