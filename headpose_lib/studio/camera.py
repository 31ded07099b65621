"""Take the picture: perspective, framing, background, blur and noise."""

from typing import Any

import numpy as np
import scipy

from .. import pictures
from ..checks import check_count
from ..chunks import reuse_memory
from ..pictures import Box
from .geometry import DOWNWARDS, Mesh
from .head import model
from .looks import smooth_noise
from .people import forget, posed
from .raster import rasterise
from .scene import Scene, check_number
from .shading import shade

PORTRAIT = Box(-17.5, -16.5, 35, 35)
"""What a whole picture takes in, in centimetres from the middle of the head."""
EXACT = Box(0, 0, 1, 1)
CHEEK = 1.2
MAX_SIZE = 2048


def render(
    person: int = 0, yaw: float = 0, pitch: float = 0, size: int = 96, **settings: Any
) -> np.ndarray:
    """A grey picture of a whole head: ``(size, size)`` float32 in [0, 1].

    The head nods by ``pitch`` (positive looks up), then turns by ``yaw`` (negative points the nose
    at the picture's right edge), then leans by ``roll`` (positive is anticlockwise in the picture),
    all in degrees. `Scene` lists the ``settings``: ``roll``, ``light``, ``expression`` and more.
    """
    return photograph(person, yaw, pitch, size, **settings)[0]


def photograph(
    person: int = 0, yaw: float = 0, pitch: float = 0, size: int = 256, **settings: Any
) -> tuple[np.ndarray, Box]:
    """The picture that `render` gives, and the exact box of its face, from brow to chin."""
    scene = Scene(person, yaw, pitch, **settings)
    mesh, normals = posed(scene)
    points = _project(mesh.vertices, scene.distance)
    picture = _expose(scene, mesh, normals, points, PORTRAIT, size)
    return _develop(scene, picture), _within(PORTRAIT, _face_box(points), size)


def face(
    person: int = 0, yaw: float = 0, pitch: float = 0, size: int = 64, **settings: Any
) -> np.ndarray:
    """The face alone, cropped as in the data sets. It takes the same keywords as `render`."""
    return cropped(Scene(person, yaw, pitch, **settings), size)


def cropped(scene: Scene, size: int, slip: Box = EXACT) -> np.ndarray:
    """Crop a scene to its face box, first moved and stretched by ``slip``, in units of that box."""
    mesh, normals = posed(scene)
    points = _project(mesh.vertices, scene.distance)
    left, top, width, height = _face_box(points)
    left, top = left + slip.left * width, top + slip.top * height
    box = Box(left, top, slip.width * width, slip.height * height)
    return _develop(scene, _expose(scene, mesh, normals, points, pictures.around(box), size))


def labelled_crops(shots: list[tuple[Scene, Box]], size: int) -> np.ndarray:
    """A table with a row for each scene and its slip: the `cropped` picture, and its labels."""
    reuse_memory()
    columns = [("image", np.uint8, (size, size)), ("pose", float, 2), ("person", int)]
    columns += [(name, float) for name in ("roll", "light_azimuth", "light_elevation")]
    rows = []
    for scene, slip in shots:
        image, light = np.rint(255 * cropped(scene, size, slip)), scene.light
        labels = (scene.yaw, scene.pitch), scene.person, scene.roll, light.azimuth, light.elevation
        rows.append((image, *labels, scene.expression))
    forget()  # a data set does not come back to them
    return np.array(rows, [*columns, ("expression", "U16")])


def _project(vertices: np.ndarray, distance: float) -> np.ndarray:
    """Rightwards, downwards and nearness, as a pinhole camera sees them."""
    return vertices * DOWNWARDS / (1 - vertices[2] / float(distance))


def _face_box(points: np.ndarray) -> Box:
    """Enclose the brows, nose and chin, with a margin at the sides for the cheeks."""
    features = points[:2].take(model()["face"], axis=1)
    (left, top), (width, height) = features.min(axis=1), np.ptp(features, axis=1)
    return Box(left - CHEEK, top, width + 2 * CHEEK, height)


def _within(view: Box, box: Box, size: int) -> Box:
    """``box`` in the pixels of a picture of ``view``."""
    moved = (box.left - view.left, box.top - view.top, box.width, box.height)
    return Box(*(float(value * size / view.width) for value in moved))


def _expose(
    scene: Scene, mesh: Mesh, normals: np.ndarray, points: np.ndarray, view: Box, size: int
) -> np.ndarray:
    """Draw ``view`` larger than ``size``, and shrink it, which smooths the edges."""
    check_count("size", size)
    check_number("size", size, 1, MAX_SIZE)
    samples = int(size) + min(int(size), 128)
    if size <= 64:  # too small to show all of the head's triangles, which come first
        others = mesh.triangles[:, model()["triangles"].shape[1] :]
        mesh, samples = mesh._replace(triangles=np.hstack([model()["coarse"], others])), 96
    on_screen = (points - np.float32([[view.left], [view.top], [0]])) * float(samples / view.width)
    pixels, spread = rasterise(on_screen, mesh.triangles, samples)
    picture = _background(scene, samples)
    picture.put(pixels, shade(mesh, normals, scene.light, spread, shadow_size=samples * 5 // 8))
    return pictures.resize(picture, size)


def _background(scene: Scene, size: int) -> np.ndarray:
    """A wall, with patches of light and the straight edges of furniture if it is cluttered."""
    wall = np.full((size, size), scene.background, np.float32)
    if scene.clutter:
        random = np.random.RandomState([scene.seed, 1])
        for _ in range(random.randint(8)):
            edges = np.sort(random.uniform(-0.3, 1.3, (2, 2))).clip(0) * size
            top, bottom, left, right = edges.astype(int).ravel()
            wall[top:bottom, left:right] += 0.25 * scene.clutter * random.randn()
        for scale in (3, random.randint(5, 30)):
            wall += 0.2 * scene.clutter * random.rand() * smooth_noise(random, scale, scale, size)
    return wall.clip(0, 1)


def _develop(scene: Scene, picture: np.ndarray) -> np.ndarray:
    picture = picture.astype(float) ** scene.contrast
    if scene.blur:
        picture = scipy.ndimage.gaussian_filter(picture, scene.blur)
    if scene.noise:
        random = np.random.RandomState(np.random.PCG64(scene.seed))  # which is quick to seed
        picture += random.normal(0, scene.noise, picture.shape)
    return picture.clip(0, 1).astype(np.float32)
