"""The shipped finder and pose model, which scripts/finder/train.py makes.

Five linear SVMs propose places. Two regressors, the rough and the fine, each move a place onto its
face. The judge says whether it is one, and the last regressor reads its pose.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from PIL import Image

from ..checks import check_positive
from ..chunks import one_thread
from ..pictures import Box, as_box, as_pictures, thumbnail
from ..shipped import DATA
from .regressors import Regressor, mirrored
from .windows import moved, pyramid, scan, suppress

MODEL = DATA / "face_finder.npz"
COLUMNS = [*Box._fields, "yaw", "pitch", "roll", "yaw_std", "pitch_std", "roll_std"]
WORKING_SIDE = 1280
THRESHOLD = -0.15
"""The judge's score above which a place is a face. The other bars were set, like this one, by
trading misses against false alarms and time; docs/methods.md says on which pictures."""
_CONVENTION = np.array([3, 7, 3])  # how far people's ideas of a level, frontal head differ
_IGNORANCE = np.array([60, 40, 30])  # the deviations of a pose that is a guess


class Stages(NamedTuple):
    """The trained arrays, in the order of their use."""

    templates: np.ndarray
    biases: np.ndarray
    rough: Regressor
    fine: Regressor
    judge: Regressor
    pose: Regressor


@cache
def load() -> Stages:
    """Read the shipped arrays, once."""
    with np.load(MODEL) as stored:
        arrays = {name: array.astype(np.float32) for name, array in stored.items()}
    regressors = (
        Regressor(*(arrays[f"{stage}_{name}"] for name in Regressor._fields))
        for stage in Stages._fields[2:]
    )
    return Stages(arrays["templates"], arrays["biases"], *regressors)


def _levels(picture: ArrayLike | Image.Image) -> tuple[list[Image.Image], float]:
    """A picture's pyramid, and how many of its own pixels make one of the first level's."""
    grey = as_pictures(picture)
    if grey.ndim != 2:
        raise ValueError(f"Expected one grey picture (height, width), got shape {grey.shape}.")
    small = thumbnail(grey, WORKING_SIDE)
    return pyramid(small), max(grey.shape) / max(small.shape)


def _judged(levels: list[Image.Image], places: np.ndarray) -> np.ndarray:
    judge = load().judge
    return (judge.look(levels, places) + judge.look(levels, places, mirrored))[:, 0] / 2


def _find(levels: list[Image.Image], smallest: float) -> np.ndarray:
    """The places of the faces, the surest first. Each stage passes fewer on to the next."""
    check_positive("smallest", smallest)
    stages = load()
    places, scores = scan(levels, stages.templates, stages.biases, smallest)
    # A picture has many more small windows than large ones, so a small face must be surer.
    side = np.sqrt(levels[0].width * levels[0].height)
    places = places[scores + 1.5 * places[:, 2] / side > -0.1][: 100 + int(side**2 / 3000)]
    for mover, least in (stages.rough, -0.7), (stages.fine, -0.45):
        outputs = mover.look(levels, places)
        places = moved(places, outputs[:, 1:])[outputs[:, 0] > least]
    scores = _judged(levels, places) + 0.1 * np.log2(4 * places[:, 2] / side)
    places, scores = places[scores > THRESHOLD], scores[scores > THRESHOLD]
    places = places[suppress(places, scores)]
    return moved(places, stages.fine.look(levels, places)[:, 1:])


def _boxes(places: np.ndarray, scale: float) -> list[Box]:
    squares = (scale * places[:, :3]).tolist()
    return [Box(x - side / 2, y - side / 2, side, side) for x, y, side in squares]


@one_thread()
def find_faces(picture: ArrayLike | Image.Image, smallest: float = 32) -> list[Box]:
    """A square box for every face in a grey picture, the surest first.

    ``smallest`` is the side of the smallest face to look for, in pixels, once the picture has been
    shrunk to at most 1,280. It can go down to 22, and twice the side is four times as quick.
    """
    levels, scale = _levels(picture)
    return _boxes(_find(levels, smallest), scale)


def find_face(picture: ArrayLike | Image.Image) -> Box | None:
    """The surest of `find_faces`, or None if there is none."""
    return next(iter(find_faces(picture)), None)


@one_thread()
def estimate(
    picture: ArrayLike | Image.Image, boxes: Sequence[Box] | None = None, smallest: float = 32
) -> pd.DataFrame:
    """A row for each of `find_faces`, or of your ``boxes``: the box, the pose and its deviations.

    A box that holds no face gets the wide deviations of a guess.
    """
    (levels, scale), stages = _levels(picture), load()
    if boxes is None:
        places, doubt = _find(levels, smallest), np.zeros((1, 1))
        boxes = _boxes(places, scale)
    else:
        boxes = [as_box(box, np.shape(as_pictures(picture))) for box in boxes]
        squares = [(x + w / 2, y + h / 2, max(w, h), 0) for x, y, w, h in boxes]
        places = np.reshape(squares, (-1, 4)) / scale
        for mover in stages.rough, stages.fine, stages.fine:
            places = moved(places, mover.look(levels, places)[:, 1:])
        doubt = 1 / (1 + np.exp(20 * (_judged(levels, places)[:, None] - THRESHOLD + 0.15)))
    in_mirror = stages.pose.look(levels, places, mirrored) * [-1, 1, -1, 1, 1, 1]
    poses, std = np.hsplit((stages.pose.look(levels, places) + in_mirror) / 2, 2)
    poses[:, 2] += places[:, 3]
    std = np.sqrt(std.clip(2) ** 2 + _CONVENTION**2 + doubt * _IGNORANCE**2)
    return pd.DataFrame(np.hstack([np.reshape(boxes, (-1, 4)), poses, std]), columns=COLUMNS)
