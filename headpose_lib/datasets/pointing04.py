"""The Pointing'04 database, from a folder, an archive or its publisher.

N. Gourier, D. Hall, J. L. Crowley, "Estimating Face Orientation from Robust Detection of Salient
Facial Features", Pointing 2004 (ICPR workshop). Cite that article when you use the pictures.
"""

import hashlib
import inspect
import os
import re
import tarfile
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

import numpy as np
import pooch
from threadpoolctl import threadpool_limits

from ..pictures import Box, crop
from ..progress import progress
from . import cache
from .faces import Faces
from .reading import read_picture

URL = "http://crowley-coutaz.fr/HeadPoseDataSet/HeadPoseImageDatabase.tar.gz"
SHA256 = "5629cb428f38c65ba0220f480ea53ba859f56fbfc5a34e7396a981f0485ed209"
N_PICTURES = 2790

_FILE_NAME = re.compile(
    r"person(?:ne)?(\d\d)(\d)(\d\d)([+-]\d+)([+-]\d+)\.(jpg|txt)", flags=re.IGNORECASE
)


class _Shot(NamedTuple):
    """The labels in a file's name."""

    person: int
    series: int
    number: int
    pitch: int
    yaw: int


class _File(NamedTuple):
    name: PurePath
    content: bytes


def load_pointing04(path: str | os.PathLike[str] | None = None, size: int = 64) -> Faces:
    """Load Pointing'04: 15 people, 2 series, 93 poses, in that order.

    ``path`` is a folder, or a tar or zip archive. Without it, the environment variable
    ``HEADPOSE_POINTING04`` gives the path; without that, the archive is downloaded once (30 MB).
    """
    path = Path(path or os.environ.get("HEADPOSE_POINTING04") or _download()).expanduser()
    pictures, boxes = _collect(path)
    shots = sorted(pictures)
    images = _crop_all([(pictures[shot], boxes[shot]) for shot in shots], size)
    if len(shots) != N_PICTURES:
        warnings.warn(
            f"{path.name} holds {len(shots):,} pictures; Pointing'04 has {N_PICTURES:,}.",
            stacklevel=2,
        )
    person, series, _, pitch, yaw = np.array(shots).T
    poses = np.column_stack([yaw, pitch]).astype(float)
    return Faces(images, poses, person, "Pointing'04", {"series": series})


def is_pointing04(folder: Path) -> bool:
    """Whether a folder holds Person01 and its like, directly or in one folder between."""
    return any(
        _FILE_NAME.fullmatch(file.name)
        for pattern in ("[Pp]erson*/*", "*/[Pp]erson*/*")
        for file in folder.glob(pattern)
    )


def _download() -> Path:
    """Fetch the archive into the cache folder, unless a download or the user put one there."""
    target = cache.folder() / PurePosixPath(URL).name
    if target.exists():
        return target
    try:
        pooch.retrieve(URL, f"sha256:{SHA256}", target.name, target.parent, progressbar=True)
    except (OSError, ValueError) as error:
        cause = "its checksum is wrong" if "SHA256" in str(error) else type(error).__name__
        raise OSError(
            f"Could not download Pointing'04 ({cause}). Get {URL} and save it as {target}, "
            "or set HEADPOSE_POINTING04 to the archive or folder of any copy."
        ) from error
    return target


def _entries(path: Path) -> Iterator[tuple[PurePath, Callable[[], bytes]]]:
    """The name of each file in a folder or archive, with a function that reads it into memory."""
    if path.is_dir():
        for file in path.rglob("*"):
            yield file.relative_to(path), file.read_bytes
    elif tarfile.is_tarfile(path):
        with tarfile.open(path) as tar:
            for member in tar:
                if member.isfile() and (stream := tar.extractfile(member)):
                    yield PurePosixPath(member.name), stream.read
    else:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                yield PurePosixPath(name), partial(archive.read, name)


def _collect(path: Path) -> tuple[dict[_Shot, _File], dict[_Shot, _File]]:
    """The picture and the box file of every shot. Front/ is left out: it repeats other pictures."""
    if not path.exists():
        raise FileNotFoundError(f"Pointing'04 is not at {path}: there is no such file or folder.")
    pictures: dict[_Shot, _File] = {}
    boxes: dict[_Shot, _File] = {}
    try:
        for name, read in _entries(path):
            match = _FILE_NAME.fullmatch(name.name)
            if match and name.parent.name.lower() != "front":
                shot = _Shot(*map(int, match.groups()[:-1]))
                files = pictures if name.suffix.lower() == ".jpg" else boxes
                if shot in files:
                    raise ValueError(f"{path} holds both {files[shot].name} and {name}. Keep one.")
                files[shot] = _File(name, read())
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ValueError(f"{path} is not a complete tar or zip archive of Pointing'04.") from error
    if not pictures:
        raise ValueError(
            f"{path} holds no Pointing'04 pictures, such as person01146+0+0.jpg. "
            "An archive of other pictures must be unpacked first."
        )
    if unpaired := pictures.keys() ^ boxes.keys():
        lone = (pictures | boxes)[min(unpaired)].name
        raise ValueError(f"{lone} in {path} is alone: each .jpg needs its .txt with the face box.")
    return pictures, boxes


def _crop_all(pairs: list[tuple[_File, _File]], size: int) -> np.ndarray:
    """The crops, cached by the contents of the files and the code that reads and crops them."""
    digest = hashlib.sha256()
    for picture, box in pairs:
        digest.update(picture.content + box.content)
    code = cache.fingerprint(*(Path(inspect.getfile(f)) for f in (crop, read_picture, _face)))

    def build() -> cache.Arrays:
        with threadpool_limits(1):
            faces = [_face(*pair, size) for pair in progress(pairs, "Reading Pointing'04")]
        return {"images": np.stack(faces)}

    key = {"files": digest.hexdigest(), "code": code, "size": size}
    return cache.cached("pointing04", key, build)["images"]


def _face(picture: _File, box: _File, size: int) -> np.ndarray:
    """Crop a picture to the box in its text file, which ends: centre x, centre y, width, height."""
    try:
        x, y, width, height = map(float, box.content.split()[-4:])
    except ValueError:
        raise ValueError(f"{box.name} does not end with the four numbers of a face box.") from None
    try:
        grey = read_picture(picture.content)
    except ValueError as error:
        raise ValueError(f"{picture.name}: {error}") from None
    return crop(grey, Box(x - width / 2, y - height / 2, width, height), size)
