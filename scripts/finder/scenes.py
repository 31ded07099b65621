"""Pictures to learn from: a rendered head on a faceless photograph, or such a photograph alone."""

import io
import string
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageFilter
from scipy.ndimage import gaussian_filter

from headpose_lib.studio.looks import smooth_noise

from .heads import SIDE

PHOTOS = Path(__file__).with_name("photos.csv")
Random = np.random.Generator
AFFINE, BICUBIC = Image.Transform.AFFINE, Image.Resampling.BICUBIC


def read_photos(archive: Path) -> list[np.ndarray]:
    """The photographs that photos.csv lists, in grey, from GCompris's source."""
    wanted = set(pd.read_csv(PHOTOS)["file"])
    photos = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            name = member.name.partition("/activities/")[2]
            if name in wanted and (file := tar.extractfile(member)):
                photos[name] = Image.open(io.BytesIO(file.read())).convert("L")
                photos[name].thumbnail((800, 800))
    return [np.asarray(photos[name]) for name in sorted(wanted)]


def _log_uniform(random: Random, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def _patch(photos: list[np.ndarray], side: int, random: Random) -> Image.Image:
    """A square from a photograph, at any scale, and upright or at any angle."""
    weights = np.sqrt([photo.size for photo in photos])
    photo = Image.fromarray(photos[random.choice(len(photos), p=weights / weights.sum())])
    reach = min(photo.size) * _log_uniform(random, 0.3, 1)
    left, top = random.uniform(0, np.array(photo.size) - reach)
    angle = random.normal(0, 6) if random.random() < 0.5 else random.uniform(0, 360)
    larger = int(side * (abs(np.cos(np.radians(angle))) + abs(np.sin(np.radians(angle))))) + 2
    patch = photo.resize((larger, larger), box=(left, top, left + reach, top + reach))
    if random.random() < 0.5:
        patch = patch.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if random.random() < 0.15:
        patch = patch.point(lambda grey: 255 - grey)
    corner = (larger - side) // 2
    patch = patch.rotate(angle, Image.Resampling.BILINEAR)
    return patch.crop((corner, corner, corner + side, corner + side))


def _blob(
    size: tuple[int, int],
    place: np.ndarray,
    reach: np.ndarray,
    random: Random,
    corners: tuple = (4, 5, 6, 24, 24),
) -> Image.Image:
    """The mask of an ellipse or a polygon at any angle."""
    turn = np.linspace(0, 2 * np.pi, random.choice(corners))
    outline = (reach[0] * np.cos(turn) + 1j * reach[1] * np.sin(turn)) * 1j ** random.uniform(0, 4)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon((place + np.c_[outline.real, outline.imag]).ravel().tolist(), 255)
    return mask.filter(ImageFilter.BoxBlur(random.uniform(0.3, 1.5)))


def _backdrop(photos: list[np.ndarray], side: int, random: Random) -> Image.Image:
    """A photograph, at times under pieces of others, or under letters."""
    picture = _patch(photos, side, random)
    if random.random() < 0.3:
        others = [_patch(photos, side, random) for _ in range(2)]
        for k in range(random.integers(3, 12)):
            place, reach = random.uniform(0, side, 2), side * random.uniform(0.04, 0.3, 2)
            picture.paste(others[k % 2], mask=_blob(picture.size, place, reach, random))
    if random.random() < 0.1:
        lines = ("".join(random.choice(list(string.printable[:75] + "  "), 20)) for _ in range(6))
        (x, y), ink = random.uniform(-0.3, 0.5, 2) * side, int(random.choice([10, 245]))
        letters = int(_log_uniform(random, 8, 70))
        ImageDraw.Draw(picture).text((x, y), "\n".join(lines), ink, font_size=letters)
    return picture


def _developed(picture: Image.Image, random: Random) -> np.ndarray:
    """As a camera and a JPEG file would leave it."""
    if (chance := random.random()) < 0.25:
        picture = picture.filter(ImageFilter.GaussianBlur(random.uniform(0.2, 1.1)))
    elif chance < 0.55:
        picture = picture.filter(ImageFilter.UnsharpMask(random.uniform(1, 4), 70, 0))
    greys = (np.asarray(picture, np.float32) / 255) ** _log_uniform(random, 0.7, 1.8)
    greys = 255 * greys * random.uniform(0.7, 1.2) + random.uniform(0, 15)
    greys += _log_uniform(random, 0.3, 4) * random.standard_normal(greys.shape, np.float32)
    file = io.BytesIO()
    quality = int(random.integers(45, 98))
    Image.fromarray(greys.clip(0, 255).astype(np.uint8)).save(file, "jpeg", quality=quality)
    return np.asarray(Image.open(file))


def faceless(photos: list[np.ndarray], random: Random) -> np.ndarray:
    """A picture with no face in it."""
    return _developed(_backdrop(photos, int(random.choice([200, 320])), random), random)


def round_things(photos: list[np.ndarray], random: Random) -> np.ndarray:
    """One disc or a heap of pebbles, cut from photographs: a head's outline, with no face in it."""
    side, heap = 160, random.random() < 0.35
    picture = Image.new("L", (side, side), int(random.uniform(0, 255)))
    picture = Image.blend(picture, _patch(photos, side, random), random.random() ** 2)
    for _ in range(random.integers(15, 50) if heap else 1):
        width = int(_log_uniform(random, 25, 70) if heap else _log_uniform(random, 36, 130))
        thing = _patch(photos, width, random)
        plain = Image.new("L", thing.size, int(random.uniform(30, 255)))
        shading = Image.linear_gradient("L").rotate(random.uniform(0, 360)).crop((40, 40, 216, 216))
        thing = Image.blend(thing, plain, random.uniform(0, 0.8))
        thing = Image.blend(thing, shading.resize(thing.size), random.uniform(0, 0.4))
        reach = width / 2 * np.array([0.97, 0.97 - 0.3 * random.random() ** 2])
        outline = _blob(thing.size, np.full(2, width / 2), reach, random, (7, 9, 40, 40, 40))
        corner = random.uniform(-10, side - width + 10, 2).astype(int).tolist()
        picture.paste(thing, corner, outline)
    return _developed(picture, random)


def _mottled(head: np.ndarray, box: np.ndarray, photos: list, random: Random) -> Image.Image:
    """Real skin, hair and clothes are less even than rendered ones."""
    pattern = np.asarray(_patch(photos, SIDE, random), np.float32)
    pattern = ((pattern - pattern.mean()) / (pattern.std() + 10)).clip(-2, 2)
    left, top, width, height = box
    y, x = np.ogrid[:SIDE, :SIDE]
    away = np.hypot(x - left - width / 2, y - top - height / 2) / max(width, height)
    outside = ((away - 0.55) / 0.25).clip(0, 1)
    blotches = smooth_noise(np.random.RandomState(random.integers(2**31)), 50, 50, SIDE)
    greys = head * (1 + random.uniform(0, 0.06) * pattern + random.uniform(0, 0.04) * blotches)
    greys += outside * (random.uniform(0, 25) * pattern + random.uniform(-0.2, 0.4) * (255 - head))
    return Image.fromarray(greys.clip(0, 255).astype(np.uint8))


def with_head(
    heads: np.ndarray, row: int, photos: list[np.ndarray], random: Random
) -> tuple[np.ndarray, np.ndarray]:
    """A picture of one head, and its face's x, y, side, roll, yaw and pitch."""
    head, box = heads["pictures"][row], heads["boxes"][row].copy()
    yaw, pitch, roll = heads["poses"][row]
    if random.random() < 0.5:
        head, yaw, roll, box[0] = head[:, ::-1], -yaw, -roll, SIDE - box[0] - box[2]
    lean = random.normal(0, 7 if random.random() < 0.6 else 22)
    face = _log_uniform(random, 32, 120)
    side = 2 * int(face * random.uniform(0.9, 1.2))
    centre = side / 2 + (side - face) * random.uniform(-0.55, 0.55, 2) * random.random()

    # The head is pasted at twice the size or more, and shrunk with the scene, to smooth its edge.
    large = max(side, int(side * 80 / face))
    picture = _backdrop(photos, large, random)
    if (chance := random.random()) < 0.3:
        wall = Image.new("L", picture.size, int(255 * random.beta(1, 0.7)))
        picture = Image.blend(picture, wall, random.uniform(0.9, 1))
    elif chance < 0.5:
        picture = picture.filter(ImageFilter.GaussianBlur(random.uniform(1, 5)))
    place, reach = centre * large / side, face * large / side
    cos, sin = np.cos(np.radians(lean)), np.sin(np.radians(lean))
    matrix = np.array([[cos, -sin], [sin, cos]]) * box[2:].max() / reach
    matrix[0] *= random.normal(0.99, 0.04)
    back = np.c_[matrix, box[:2] + box[2:] / 2 - matrix @ place].ravel().tolist()
    mask = Image.fromarray(255 * (head > 0).astype(np.uint8)).filter(ImageFilter.BoxBlur(0.6))
    mask = mask.point(lambda share: max(0, 2 * share - 255)).transform(picture.size, AFFINE, back)
    front = _mottled(head, box, photos, random).transform(picture.size, AFFINE, back, BICUBIC)
    picture.paste(front, mask=mask)

    if random.random() < 0.15:  # a hat
        above = place - reach * random.uniform(0.85, 1.1) * np.array([sin, cos])
        hat = _blob(picture.size, above, reach * random.uniform(0.5, 0.7, 2), random)
        picture.paste(_patch(photos, large, random), mask=hat)
    if random.random() < 0.25:  # a hand, a microphone or a lock of hair
        where = place + reach * random.uniform(-0.65, 0.65, 2)
        thing = _blob(picture.size, where, reach * random.uniform([0.05, 0.1], [0.2, 0.6]), random)
        picture.paste(_patch(photos, large, random), mask=thing)
    picture = picture.resize((side, side), Image.Resampling.LANCZOS)
    return _developed(picture, random), np.array([*centre, face, roll + lean, yaw, pitch])


def wrinkled(views: np.ndarray, random: Random) -> np.ndarray:
    """Most views get patches of fine streaks, which stand in for wrinkles and loose hair."""
    if random.random() > 0.6:
        return views
    noise, places = random.standard_normal((2, *views.shape), np.float32)
    streaks = gaussian_filter(noise, (0, random.uniform(0.5, 2.5), random.uniform(0.4, 1.2)))
    patches = gaussian_filter(places, (0, 7, 7), truncate=2)
    strength = random.uniform(0, 0.25) * views.std(axis=(1, 2), keepdims=True)
    return views + strength * streaks / streaks.std() * (patches / patches.std() + 0.3).clip(0, 1.5)
