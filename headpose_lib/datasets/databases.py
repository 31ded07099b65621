"""CVL and CMU PIE, the databases of paper A, for people who hold a copy. Neither has face boxes."""

import os
import re
import warnings
from collections.abc import Mapping
from pathlib import Path

from .faces import Faces
from .photos import Photo, load_photos
from .tables import read_rows

_CVL_YAWS = {1: -90, 2: -45, 3: 0, 4: 45, 5: 90, 6: 0, 7: 0}


def load_cvl(path: str | os.PathLike[str], size: int = 64) -> Faces:
    """Load CVL from ``<person>/MVC-001F.JPG`` to ``MVC-007F.JPG``.

    ``details["view"]`` is 1 to 5 for yaw -90° to 90°, and 6 or 7 for the frontal smiles.
    """
    folder = Path(path).expanduser()
    photos, extras = [], []
    for file in cvl_files(folder):
        match = re.fullmatch(r"mvc-00([1-7])f", file.stem.lower())
        if match and file.parent.name.isdecimal():
            view, person = int(match[1]), int(file.parent.name)
            photos.append(Photo(file, "CVL", (_CVL_YAWS[view], 0), person, {"view": view}))
        else:
            extras.append(file.relative_to(folder))
    if not photos:
        raise FileNotFoundError(f"{folder} holds no CVL pictures, such as 1/MVC-001F.JPG.")
    if extras:
        warnings.warn(
            f"Leaving out {len(extras)} CVL pictures whose pose is unknown, such as {extras[0]}.",
            stacklevel=2,
        )
    return load_photos(sorted(photos, key=lambda photo: photo.person), "CVL", size)


def load_pie(
    path: str | os.PathLike[str], cameras: Mapping[int, float] | None = None, size: int = 64
) -> Faces:
    """Load CMU PIE from ``<person>/ILLUM/<camera>_<flash>.jpg``.

    ``cameras`` gives the yaw of each camera to load, by its number; pitch is taken as 0. Without
    it they are read from a ``cameras.csv`` with the columns ``camera, yaw``, in or beside ``path``.
    """
    folder = Path(path).expanduser()
    files = pie_files(folder)
    if not files:
        raise FileNotFoundError(f"{folder} holds no PIE pictures, such as 04000/ILLUM/27_02.jpg.")
    yaws = {int(camera): yaw for camera, yaw in (cameras or _read_cameras(folder)).items()}
    if not all(abs(yaw) <= 180 for yaw in yaws.values()):
        raise ValueError(f"Each camera's yaw must be from -180° to 180°, got {yaws}.")
    photos = []
    for file in files:
        if not (match := re.fullmatch(r"(\d+)_(\d+)", file.stem)):
            raise ValueError(f"{file} is not named <camera>_<flash>.jpg. Rename or move it.")
        camera, flash = map(int, match.groups())
        if camera in yaws:
            details: dict[str, float] = {"camera": camera, "flash": flash}
            photos.append(Photo(file, "CMU PIE", (yaws[camera], 0), file.parts[-3], details))
    if unused := yaws.keys() - {photo.details["camera"] for photo in photos}:
        raise ValueError(f"{folder} holds no pictures from the cameras {sorted(unused)}.")
    return load_photos(photos, "CMU PIE", size)


def cvl_files(folder: Path) -> list[Path]:
    """The pictures of a CVL copy; none if the folder is something else."""
    has_views = any(folder.glob("*/[Mm][Vv][Cc]-00[1-7][Ff].*"))
    return sorted(folder.glob("*/[!.]*.[Jj][Pp][Gg]")) if has_views else []


def pie_files(folder: Path) -> list[Path]:
    """The pictures of a PIE copy; none if the folder is something else."""
    return sorted(folder.glob("*/[Ii][Ll][Ll][Uu][Mm]/[!.]*.[Jj][Pp][Gg]"))


def _read_cameras(folder: Path) -> dict[int, float]:
    places = (folder / "cameras.csv", folder.resolve().parent / "cameras.csv")
    table = next(filter(Path.is_file, places), None)
    if table is None:
        raise FileNotFoundError(
            f"CMU PIE needs the yaw of each camera: write {places[0]} with the columns camera, yaw."
        )
    yaws = {}
    for row in read_rows(table, ["camera", "yaw"], []):
        camera = row.text("camera").lstrip("cC")
        if not camera.isdecimal() or int(camera) in yaws:
            raise ValueError(f"{row.where}: camera {camera!r} is no number, or is listed twice.")
        yaws[int(camera)] = row.angle("yaw")
    return yaws
