"""The Pointing'04 database, from a folder, an archive or its publisher.

N. Gourier, D. Hall, J. L. Crowley, "Estimating Face Orientation from Robust Detection of Salient
Facial Features", Pointing 2004 (ICPR workshop). Cite that article when you use the pictures.
"""

import glob
import hashlib
import os
import re
import tarfile
import warnings
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd

from .. import pictures
from . import cache, reading
from .faces import Faces
from .reading import read_crops

URL = "http://crowley-coutaz.fr/HeadPoseDataSet/HeadPoseImageDatabase.tar.gz"
SHA256 = "5629cb428f38c65ba0220f480ea53ba859f56fbfc5a34e7396a981f0485ed209"
N_PICTURES = 2790

# Person, series, number, pitch and yaw. Front/ is left out: it repeats other pictures.
_NAME = re.compile(r"(?<!front[/\\])\bperson(?:ne)?(\d\d)(\d)(\d\d)([+-]\d+)([+-]\d+)\.jpg$")


def load_pointing04(path: str | os.PathLike[str] | None = None, size: int = 64) -> Faces:
    """Load Pointing'04: 15 people, 2 series, 93 poses, in that order.

    ``path`` is a folder, or a tar or zip archive. Without it, the environment variable
    ``HEADPOSE_POINTING04`` gives the path; without that, the archive is downloaded once (30 MB).
    """
    path = Path(path or os.environ.get("HEADPOSE_POINTING04") or _download()).expanduser()
    files = _read_files(path)
    shots: dict[tuple[int, ...], str] = {}
    for match in filter(None, map(_NAME.search, files)):
        first = shots.setdefault(tuple(map(int, match.groups())), match.string)
        if first != match.string:
            raise ValueError(f"{path} holds both {first} and {match.string}. Keep one.")
    if not shots:
        raise ValueError(f"{path} holds no Pointing'04 pictures. Unpack any other archive first.")
    if len(shots) != N_PICTURES:
        warnings.warn(f"{path} holds {len(shots):,} pictures, not {N_PICTURES:,}.", stacklevel=2)
    names = [shots[shot] for shot in sorted(shots)]
    photos = pd.DataFrame([(files[n], _box(n, files)) for n in names], names, ["file", "box"])

    contents = hashlib.sha256(b"".join(photos["file"])).hexdigest()
    key = {"contents": contents, "boxes": list(photos["box"]), "size": size}
    place = cache.place("pointing04", key, Path(pictures.__file__), Path(reading.__file__))
    if (crops := cache.read(place)) is None:
        crops = cache.write(place, read_crops(photos, size))
    person, series, _, pitch, yaw = np.array(sorted(shots)).T
    poses = np.column_stack([yaw, pitch]).astype(float)
    return Faces(crops, poses, person, "Pointing'04", {"series": series})


def _download() -> Path:
    """Fetch the archive into the cache folder, unless a download or the user put one there."""
    site, name = URL.rsplit("/", 1)
    target = cache.folder() / name
    if not target.exists():
        import pooch  # slow to import, and seldom needed

        publisher = pooch.create(target.parent, site, registry={name: SHA256}, retry_if_failed=3)
        try:
            publisher.fetch(name, progressbar=True)
        except (OSError, ValueError) as error:
            cause = "its checksum is wrong" if "SHA256" in str(error) else type(error).__name__
            raise OSError(
                f"Could not download Pointing'04 ({cause}). Get {URL} and save it as {target}, "
                "or set HEADPOSE_POINTING04 to the archive or folder of any copy."
            ) from error
        target.chmod(0o644)  # pooch leaves it private, and a class may share the cache
    return target


def _read_files(path: Path) -> dict[str, bytes]:
    """The pictures and text files of a folder or an archive, by their names in lower case."""
    wanted = re.compile(r"(?i)person[^/\\]*\.(jpg|txt)$").search
    if path.is_dir():
        names = glob.glob("**", root_dir=path, recursive=True)  # noqa: PTH207, to follow links
        return {name.lower(): (path / name).read_bytes() for name in filter(wanted, names)}
    try:
        if tarfile.is_tarfile(path):
            with tarfile.open(path) as tar:
                streams = ((m.name, tar.extractfile(m)) for m in tar if m.isfile())
                return {name.lower(): s.read() for name, s in streams if s and wanted(name)}
        with zipfile.ZipFile(path) as archive:
            return {name.lower(): archive.read(name) for name in filter(wanted, archive.namelist())}
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ValueError(f"{path} is not a complete tar or zip archive of Pointing'04.") from error


def _box(name: str, files: dict[str, bytes]) -> pictures.Box:
    """The box in a picture's text file, which ends: centre x, centre y, width, height."""
    try:
        x, y, width, height = map(float, files[name.removesuffix("jpg") + "txt"].split()[-4:])
    except (KeyError, ValueError):
        raise ValueError(f"{name} needs its .txt, ending in the face box's four numbers.") from None
    return pictures.Box(x - width / 2, y - height / 2, width, height)
