"""Put a numbered person together, and pose them."""

from functools import cache, lru_cache

import numpy as np

from .geometry import Mesh, join, rotation, vertex_normals
from .glasses import glasses
from .hair import hair
from .head import EXPRESSIONS, blend, head, model
from .looks import Looks
from .paint import EYE_TEXELS_PER_CM
from .scene import Scene

MIDDLE = np.array([[0], [0], [2]], np.float32)
"""The point of the head that stays in front of the camera as it turns."""
NECK = np.array([[0], [-8], [-1]], np.float32)
EYE_RADIUS = 1.4


@lru_cache(maxsize=16)
def _assemble(person: int) -> Mesh:
    random = np.random.RandomState([person])
    looks = Looks.draw(random)
    parts = [head(looks, random)]
    vertices, base = parts[0].vertices, model()
    if looks.hair_volume:
        parts.append(hair(looks, random, vertices[:, base["skull"]]))
    if looks.glasses:
        x, y, _ = vertices[:, base["eyes"]]
        parts.append(glasses(random, vertices, (np.abs(x).mean(), y.mean())))
    mesh = join(parts)
    return Mesh(*(part if part is mesh.triangles else part.astype(np.float32) for part in mesh))


@cache
def _change(expression: str) -> np.ndarray:
    return blend("expressions", np.array(EXPRESSIONS) == expression)


@lru_cache(maxsize=32)
def _with_expression(person: int, expression: str) -> tuple[Mesh, np.ndarray]:
    mesh = _assemble(person)
    change = _change(expression)
    vertices = mesh.vertices.copy()
    vertices[:, : change.shape[1]] += change
    return mesh._replace(vertices=vertices), vertex_normals(vertices, mesh.triangles)


def forget() -> None:
    """Free the people who were kept for their next picture."""
    _assemble.cache_clear()
    _with_expression.cache_clear()


def posed(scene: Scene) -> tuple[Mesh, np.ndarray]:
    """The person of a scene as the camera finds them, and their normals."""
    mesh, normals = _with_expression(scene.person, scene.expression)
    pose = np.array([scene.yaw, scene.pitch, scene.roll])
    head_turn = rotation(*pose).astype(np.float32)
    body_turn = rotation(*pose * [scene.shoulders, 0.4, 0.3]).astype(np.float32)

    def turn(vectors: np.ndarray) -> np.ndarray:
        return body_turn @ vectors + mesh.follow * ((head_turn - body_turn) @ vectors)

    # Eyelids follow the gaze up and down.
    vertices = mesh.vertices - NECK
    lids = _change("eyes closed")
    vertices[:, : lids.shape[1]] -= scene.gaze[1] / 60 * (scene.expression != "eyes closed") * lids
    vertices = turn(vertices) + head_turn @ (NECK - MIDDLE)
    # An eye is a ball, so sliding its texture is as good as turning it.
    texels = mesh.texels.copy()
    texels[:, model()["eyes"]] -= EYE_RADIUS * EYE_TEXELS_PER_CM * rotation(*scene.gaze)[:2, 2:]
    return mesh._replace(vertices=vertices, texels=texels), turn(normals)
