"""Your own pictures, labelled in a table: ``file, yaw, pitch``, and optionally more."""

import math
import os
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ..pictures import Box
from .faces import Faces
from .photos import Photo, at_most, load_photos
from .tables import Row, read_rows

_Listing = Callable[[Path], dict[str, str]]


def load_labelled(table: Path, size: int) -> Faces:
    """Load the pictures that ``table`` lists, in its order. Every row is checked first."""
    columns = read_rows(table, ["file", "yaw", "pitch"], ["person", "roll", *Box._fields])
    rows = at_most(columns, table)
    filled = {column for row in rows for column in row.cells}
    folder = Path(os.path.abspath(table.parent))  # noqa: PTH100, as resolve() would follow links
    listing = cache(_listing)
    photos = [
        Photo(
            path=_locate(row, folder, listing),
            where=row.where,
            pose=(row.angle("yaw"), row.angle("pitch")),
            person=_person(row) if "person" in filled else index,
            details={"roll": row.angle("roll")} if "roll" in filled else {},
            box=_box(row),
        )
        for index, row in enumerate(rows)
    ]
    _check_repeats(photos)

    angles = [abs(angle) for photo in photos for angle in photo.pose]
    if max(angles) < math.pi + 0.01 and any(angle % 1 for angle in angles):
        warnings.warn(
            f"{table.name}: no angle is above 3.15. Are they radians? The kit expects degrees.",
            stacklevel=2,
        )
    name = folder.name
    if "person" not in filled:
        name += " (people unknown: results may be flattered)"
        warnings.warn(
            f"{table.name} has no person column, so each picture counts as its own person. "
            "Results may be flattered: the same face can be in both training and test pictures.",
            stacklevel=2,
        )
    return load_photos(photos, name, size)


def _fold(name: str) -> str:
    """Forget what Windows and macOS ignore in a name: letter case, and how accents are stored."""
    return unicodedata.normalize("NFC", name).casefold()


def _listing(folder: Path) -> dict[str, str]:
    """The names in a folder, by their own spelling and, where that is unique, by a folded one."""
    names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
    counts = Counter(map(_fold, names))
    return {_fold(name): name for name in names if counts[_fold(name)] == 1} | {n: n for n in names}


def _locate(row: Row, folder: Path, listing: _Listing) -> Path:
    """The row's picture, found in the same way on every system."""
    written = row.text("file")
    target = Path(os.path.normpath(folder / written.replace("\\", "/")))
    if not target.is_relative_to(folder):
        raise ValueError(f"{row.where}: {written!r} is outside the table's folder. Move it inside.")
    path = folder
    for part in target.relative_to(folder).parts:
        names = listing(path)
        if not (found := names.get(part) or names.get(_fold(part))):
            raise FileNotFoundError(f"{row.where}: there is no picture {written!r} in {folder}.")
        path /= found
    return path


def _person(row: Row) -> str:
    return unicodedata.normalize("NFC", " ".join(row.text("person").split()))


def _box(row: Row) -> Box | None:
    if row.cells.keys().isdisjoint(Box._fields):
        return None
    if missing := [side for side in Box._fields if side not in row.cells]:
        raise ValueError(f"{row.where}: the face box lacks its {' and '.join(missing)}.")
    box = Box(*map(row.pixels, Box._fields))
    if min(box.width, box.height) <= 1:
        raise ValueError(
            f"{row.where}: the face box is {box.width:g} x {box.height:g}. Give its size in pixels."
        )
    return box


def _check_repeats(photos: list[Photo]) -> None:
    """Refuse what would put one face on both sides of a split: a file or person listed two ways."""
    files: dict[Path, Photo] = {}
    people: dict[str, Photo] = {}
    for photo in photos:
        first = files.setdefault(photo.path, photo)
        if first is not photo:
            raise ValueError(f"{photo.where}: {photo.path.name} is already in {first.where}.")
        first = people.setdefault(_fold(str(photo.person)).lstrip("0"), photo)
        if first.person != photo.person:
            raise ValueError(
                f"{photo.where}: is person {photo.person!r} the same as {first.person!r}? "
                "Spell one person one way, and give different people clearly different names."
            )
