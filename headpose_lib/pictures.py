"""Grey pictures as arrays: checking, resizing and cropping them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from .checks import check_count, check_positive

CONTEXT = 1.3
"""The side of a crop, as a multiple of the face box's longer side."""


class Box(NamedTuple):
    """A face box in pixels from the picture's top left corner: brow to chin, cheek to cheek."""

    left: float
    top: float
    width: float
    height: float


def as_batch(pictures: ArrayLike) -> np.ndarray:
    """View one grey picture ``(h, w)`` or many ``(n, h, w)`` as ``(n, h, w)``."""
    if isinstance(pictures, list | tuple) and len({np.shape(one) for one in pictures}) > 1:
        raise ValueError("The pictures differ in size. Use pictures.resize to give them one size.")
    array = np.asarray(pictures)
    if array.size == 0:
        raise ValueError(f"There are no pictures: the array is empty, with shape {array.shape}.")
    one_in_colour = array.ndim == 3 and array.shape[2] <= 4 < array.shape[1]
    if array.ndim not in (2, 3) or array.dtype.kind not in "buif" or one_in_colour:
        raise ValueError(
            "Expected grey pictures as numbers of shape (height, width) or (n, height, width), "
            f"got {array.dtype} of shape {array.shape}. skimage.color.rgb2gray removes colour."
        )
    return array.reshape(-1, *array.shape[-2:])


def as_pictures(pictures: ArrayLike) -> np.ndarray:
    """Return one grey picture or many as float32, in the shape they came in.

    8-bit and 16-bit pictures are scaled to [0, 1]. Other numbers keep their values.
    """
    array = as_batch(pictures).reshape(np.shape(pictures))
    if array.dtype.kind == "u" and array.itemsize <= 2:
        return array / np.float32(np.iinfo(array.dtype).max)
    array = array.astype(np.float32, copy=False)
    if not np.isfinite([array.min(), array.max()]).all():
        raise ValueError("The pictures contain NaN or infinity.")
    return array


@lru_cache(maxsize=64)
def _sampling(n_in: int, start: float, length: float, n_out: int) -> np.ndarray:
    """The ``(n_out, n_in)`` matrix that resamples a stretch of a row of pixels.

    Its triangular filter widens when shrinking, which prevents aliasing. Beyond the ends of the
    row, the end pixels repeat.
    """
    check_count("size", n_out)
    step = length / n_out
    reach = max(step, 1.0)
    centres = start + step * (np.arange(n_out)[:, None] + 0.5) - 0.5
    taps = np.floor(centres - reach).astype(int) + np.arange(int(2 * reach) + 2)
    weights = np.maximum(1 - np.abs(taps - centres) / reach, 0)
    matrix = np.zeros((n_out, n_in))
    np.add.at(matrix, (np.arange(n_out)[:, None], taps.clip(0, n_in - 1)), weights)
    return (matrix / matrix.sum(axis=1, keepdims=True)).astype(np.float32)


def resample(pictures: np.ndarray, region: Box, size: int) -> np.ndarray:
    """Stretch ``region`` of each picture to ``size`` x ``size`` pixels."""
    rows = _sampling(pictures.shape[-2], region.top, region.height, size)
    columns = _sampling(pictures.shape[-1], region.left, region.width, size)
    return rows @ pictures @ np.ascontiguousarray(columns.T)


def resize(
    pictures: ArrayLike, size: int, zoom: float = 1, shift: tuple[float, float] = (0, 0)
) -> np.ndarray:
    """Resize one picture or many to ``size`` x ``size`` pixels.

    ``zoom`` magnifies the middle: ``zoom=CONTEXT`` turns a crop back into the bare face box.
    ``shift`` moves the view right and down, in fractions of the picture's side.
    """
    array = as_pictures(pictures)
    check_positive("zoom", zoom)
    height, width = array.shape[-2:]
    left, top = ((1 - 1 / zoom) / 2 + offset for offset in shift)
    region = Box(left * width, top * height, width / zoom, height / zoom)
    return array if region == (0, 0, size, size) and zoom == 1 else resample(array, region, size)


def around(box: Box) -> Box:
    """The square that a crop of this face box takes in."""
    left, top, width, height = map(float, box)
    side = CONTEXT * max(width, height)
    return Box(left + (width - side) / 2, top + (height - side) / 2, side, side)


def shrink(picture: ArrayLike, side: int) -> np.ndarray:
    """One picture in its own proportions, but no longer than ``side`` pixels."""
    image = Image.fromarray(as_pictures(picture))
    image.thumbnail((side, side), Image.Resampling.BILINEAR)
    return np.array(image)


def crop(picture: ArrayLike, box: Box, size: int = 64) -> np.ndarray:
    """Cut out the face in ``box``, framed as every data set and model of the kit expects."""
    return resample(as_pictures(picture), around(box), size).clip(0, 1)
