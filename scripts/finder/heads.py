"""Rendered heads without a background, to be pasted into scenes."""

from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from headpose_lib.datasets import cache
from headpose_lib.progress import progress
from headpose_lib.studio import EXPRESSIONS, Light, Scene, rotation
from headpose_lib.studio.camera import PORTRAIT, _face_box, _project, _within
from headpose_lib.studio.geometry import Mesh, vertex_normals
from headpose_lib.studio.head import model
from headpose_lib.studio.people import MIDDLE, posed
from headpose_lib.studio.raster import rasterise
from headpose_lib.studio.shading import shade

SIDE = 224
FIRST_PERSON = 100_000  # far from the people of the lessons and the tests
POSES_EACH = 8


def _scene(person: int, random: np.random.Generator) -> Scene:
    """Mostly a pose that people hold in photographs, and otherwise any that shows a face."""
    if random.random() < 0.55:
        yaw, pitch = random.normal(0, [33, 14]).clip([-100, -60], [100, 60])
    else:
        yaw, pitch = random.uniform([-100, -62], [100, 62])
    lamp, exposure = random.uniform(0.3, 0.95), random.lognormal(0.25, 0.35)
    from_above = random.uniform(-180, 180), random.uniform(40, 90)
    from_the_front = random.normal(0, 50), random.uniform(-10, 55)
    azimuth, elevation = from_above if random.random() < 0.45 else from_the_front
    return Scene(
        person,
        yaw,
        pitch,
        roll=random.normal(0, 6),
        light=Light(azimuth, elevation, lamp * exposure, (1 - lamp) * exposure + 0.05),
        expression=str(random.choice(EXPRESSIONS, p=[0.33, 0.22, 0.25, 0.07, 0.07, 0.06])),
        gaze=(yaw * random.uniform(-0.4, 0.4), pitch * random.uniform(-0.5, 0.7)),
        shoulders=random.uniform(0, 1),
        distance=random.uniform(60, 400),
    )


def _reshaped(mesh: Mesh, scene: Scene, random: np.random.Generator) -> Mesh:
    """Real heads differ more than the studio's do, in nose, jaw and neck above all."""
    turn = rotation(scene.yaw, scene.pitch, scene.roll)
    points = turn.T @ mesh.vertices + MIDDLE
    tip = model()["vertices"][:, model()["vertices"][2].argmax()]
    x, y, z = points

    def near(height: float, depth: float, reach: float) -> np.ndarray:
        return np.exp(-(x**2 + (y - height) ** 2 + (z - depth) ** 2) / reach**2)

    nose, jaw, throat = near(tip[1] + 0.7, tip[2], 2.4), near(-10, 8, 7), near(-13, 5, 4.5)
    wider = random.normal(0.1, 0.15) * nose + random.normal(0.15, 0.2) * jaw
    higher = random.normal(0, 0.3) * nose + random.normal(0, 0.6) * jaw
    higher += 0.25 * np.sin(y / random.uniform(2, 4) + random.uniform(0, 7))
    forwards = random.normal(0.3, 0.45) * nose + random.normal(0, 0.5) * jaw
    forwards += random.uniform(-0.2, 1.3) * throat + random.normal(0, 0.35) * near(2, 10, 4)
    return mesh._replace(vertices=mesh.vertices + turn @ [wider * x, higher, forwards])


def _sitting(person: int) -> list[tuple]:
    random, shots = np.random.default_rng(person), []
    for _ in range(POSES_EACH):
        scene = _scene(person, random)
        mesh = _reshaped(posed(scene)[0], scene, random)
        normals = vertex_normals(mesh.vertices, mesh.triangles)
        mesh = mesh._replace(  # deeper creases, and more or less shine, than the studio's
            tint=mesh.tint ** random.uniform(0.9, 2), gloss=mesh.gloss * random.uniform(0.3, 2)
        )
        points = _project(mesh.vertices, scene.distance)
        on_screen = (points - [[PORTRAIT.left], [PORTRAIT.top], [0]]) * (SIDE / PORTRAIT.width)
        pixels, spread = rasterise(on_screen.astype(np.float32), mesh.triangles, SIDE)
        picture = np.zeros((SIDE, SIDE), np.uint8)
        picture.put(pixels, 1 + np.rint(254 * shade(mesh, normals, scene.light, spread, 140)))
        box = _within(PORTRAIT, _face_box(points), SIDE)
        shots.append((picture, box, (scene.yaw, scene.pitch, scene.roll)))
    return shots


def heads(people: int) -> np.ndarray:
    """A table of ``pictures`` that are 0 where there is no head, ``boxes`` and ``poses``."""
    place = cache.place("finder_heads", {"people": people}, Path(__file__))
    if (table := cache.read(place)) is not None:
        return table
    jobs = (delayed(_sitting)(FIRST_PERSON + k) for k in range(people))
    sittings = progress(Parallel(-1, return_as="generator")(jobs), "Rendering", people)
    shots = [shot for sitting in sittings for shot in sitting]
    first = zip(("pictures", "boxes", "poses"), map(np.asarray, shots[0]), strict=True)
    columns = [(name, value.dtype, value.shape) for name, value in first]
    return cache.write(place, np.array(shots, columns))
