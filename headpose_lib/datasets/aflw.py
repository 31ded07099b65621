"""AFLW2000 and 300W-LP (Zhu et al., CVPR 2016): each ``.jpg`` has its labels in a ``.mat``."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import scipy

from ..pictures import Box, check_room
from ..progress import progress
from ..studio import angles, rotation
from .faces import PEOPLE_UNKNOWN, Faces
from .reading import read_crops

_COPY = re.compile(r"((?:AFW|HELEN|IBUG|LFPW)_.+)_\d+")  # 300W-LP: a photo, and its turn's number


def labelled_photos(folder: Path) -> list[Path]:
    """The photos with a ``.mat`` in a folder, or else one level down, but for mirrored copies."""
    files = sorted(folder.glob("[!.]*.jpg")) or sorted(folder.glob("*/[!.]*.jpg"))
    files = [file for file in files if not file.parent.name.endswith("_Flip")]
    return files if any(file.with_suffix(".mat").exists() for file in files) else []


def load_aflw(path: str | os.PathLike[str], size: int = 64) -> Faces:
    """Load AFLW2000 or 300W-LP in the kit's angles, with the roll in ``details``."""
    folder = Path(path).expanduser().resolve()
    if not (files := labelled_photos(folder)):
        raise FileNotFoundError(f"{folder} has no .jpg with a .mat, or only mirrored copies.")
    check_room(len(files), size)
    rows = [_labels(file) for file in progress(files, "Reading labels")]
    photos = pd.DataFrame(rows, files, ["file", "person", "box", "yaw", "pitch", "roll"])
    name = "300W-LP" if _COPY.fullmatch(files[0].stem) else "AFLW2000" + PEOPLE_UNKNOWN
    poses, people = photos[["yaw", "pitch"]].to_numpy(), photos["person"].to_numpy(str)
    return Faces(read_crops(photos, size), poses, people, name, {"roll": photos["roll"].to_numpy()})


def _labels(file: Path) -> tuple:
    pitch, yaw, roll = np.degrees(_read(file.with_suffix(".mat"), "Pose_Para")[0, :3])
    pose = angles(rotation(pitch=pitch) @ rotation(yaw=yaw) @ rotation(roll=-roll))
    if copy := _COPY.fullmatch(file.stem):  # its own .mat has the landmarks of the unturned photo
        marks = file.parents[1] / "landmarks" / file.parent.name / f"{file.stem}_pts.mat"
        points = _read(marks, "pts_3d")
    else:
        points = _read(file.with_suffix(".mat"), "pt3d_68")[:2].T
    box = Box(*points.min(axis=0), *np.ptp(points, axis=0))
    return file, copy[1] if copy else file.stem, box, *pose


def _read(file: Path, name: str) -> np.ndarray:
    try:
        with file.open("rb") as stream:
            arrays = scipy.io.loadmat(stream, variable_names=[name])
        return np.asarray_chkfinite(arrays[name], float)
    except Exception as error:  # a damaged file fails in many ways
        raise ValueError(f"Cannot read {name} from {file}: {error!r}") from None
