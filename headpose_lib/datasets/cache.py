"""Keep arrays that are slow to make in the user's cache folder, which is always safe to delete."""

import hashlib
import json
import os
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
from platformdirs import user_cache_dir


def folder() -> Path:
    """The cache folder: ``HEADPOSE_CACHE`` if that is set, else the system's usual place."""
    return Path(os.environ.get("HEADPOSE_CACHE") or user_cache_dir("headpose_lib")).expanduser()


def place(name: str, parameters: dict, *sources: Path) -> Path:
    """Where an array is kept. That changes with ``parameters``, and with the files ``sources``."""
    recipe = json.dumps(parameters, sort_keys=True, default=str).encode()
    key = hashlib.sha256(recipe + b"".join(file.read_bytes() for file in sources)).hexdigest()
    return folder() / f"{name}-{key[:16]}.npz"


def read(path: Path) -> np.ndarray | None:
    """The array that is kept there, or None if it is missing or damaged."""
    # Damage shows as many kinds of error, from zipfile, NumPy or the disk. All have the same cure.
    with suppress(Exception), path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return stored["arr_0"]
    return None


def write(path: Path, array: np.ndarray) -> np.ndarray:
    """Keep an array, and return it. A folder that cannot be written to only costs time."""
    # Write under a name of our own and then rename, so that nobody ever reads half a file.
    draft = path.with_suffix(f".{uuid.uuid4().hex}.npz")
    with suppress(OSError), ExitStack() as on_leaving:
        on_leaving.callback(draft.unlink, missing_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft, array)  # unlike a .npy file, it has a checksum
        draft.replace(path)
    return array
