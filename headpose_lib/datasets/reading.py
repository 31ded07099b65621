"""Read picture files, one or a table of them."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
from PIL import Image, ImageOps, UnidentifiedImageError

from ..chunks import one_thread
from ..pictures import as_box, as_pictures, check_room, crop
from ..progress import progress

MAX_PIXELS = 80_000_000
type Source = str | os.PathLike[str] | bytes | memoryview | BinaryIO


def read_picture(source: Source) -> np.ndarray:
    """Read a path, bytes or a binary file as a grey ``(height, width)`` float32 picture in [0, 1].

    The picture is upright, as a viewer shows it, and white wherever it is transparent.
    """
    with opened(source) as image:
        ImageOps.exif_transpose(image, in_place=True)
        return as_pictures(image)


@contextmanager
def opened(source: Source) -> Iterator[Image.Image]:
    """Open a picture. A failure to decode it, here or in the block, is a `ValueError`."""
    if isinstance(source, bytes | bytearray | memoryview):
        source = io.BytesIO(source)
    elif isinstance(source, str | os.PathLike):
        source = Path(source).expanduser()
    quietly = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    try:
        with quietly, Image.open(source) as image:
            if image.format == "EPS":  # a program, which Pillow would have Ghostscript run
                raise UnidentifiedImageError
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.getexif()
            image.info.pop("exif", None)  # Or Pillow rewrites it, and fails on any malformed tag.
            yield image
            return
    except (FileNotFoundError, IsADirectoryError, PermissionError):
        raise
    except UnidentifiedImageError:
        cause = "It is in no format that Pillow reads. Export HEIC and the like as JPEG."
    except Image.DecompressionBombError:
        cause = f"It has more than {MAX_PIXELS:,} pixels. Save a smaller copy."
    except Exception as error:  # Each of Pillow's decoders has its own way to fail.
        cause = str(error) if isinstance(error, ValueError) else f"It is damaged ({error})."
    raise ValueError(f"Cannot read {source if isinstance(source, Path) else 'it'}. {cause}")


@one_thread()
def read_crops(photos: pd.DataFrame, size: int, frames: bool = False) -> np.ndarray:
    """Crop each ``file`` to its ``box``. The index says where each row came from, for messages.

    A picture without a box is the face box. In whole ``frames`` it is the middle square instead.
    A finder would do harm here: it misses some poses most, so the framing would give them away.
    """
    check_room(len(photos), size)
    crops, oblong = np.empty((len(photos), size, size), np.float32), []
    for row, photo in enumerate(progress(photos.itertuples(), "Reading pictures", len(photos))):
        try:
            picture = read_picture(photo.file)
            height, width = picture.shape
            whole = ((width - height) / 2, 0, height, height) if frames else (0, 0, width, height)
            box = as_box(getattr(photo, "box", whole), picture.shape, inside=0.5)
        except (OSError, ValueError) as error:
            raise ValueError(f"{photo.Index}: {error}") from None
        crops[row] = crop(picture, box, size)
        oblong.append(max(width, height) > 1.25 * min(width, height))
    if "box" not in photos and np.mean(oblong) > 0.75:
        warnings.warn("These look like whole scenes. Give face boxes in a table.", stacklevel=2)
    return crops
