"""Keep arrays that are slow to make in the user's cache folder, which is always safe to delete."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pooch

Arrays = dict[str, np.ndarray]


def folder() -> Path:
    """The cache folder: ``HEADPOSE_CACHE`` if that is set, else the system's usual place."""
    return Path(os.environ.get("HEADPOSE_CACHE") or pooch.os_cache("headpose_lib")).expanduser()


def fingerprint(*files: Path) -> str:
    """A version for whatever is made from ``files``: it changes whenever one of them does."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def cached(name: str, parameters: dict, build: Callable[[], Arrays]) -> Arrays:
    """Return ``build()``, from the cache if it was called before with this name and parameters.

    ``parameters`` must hold everything that the arrays depend on, the `fingerprint` of the code
    included. A damaged file is rebuilt, and a folder that cannot be written to only costs time.
    """
    key = hashlib.sha256(json.dumps(parameters, sort_keys=True, default=str).encode()).hexdigest()
    path = folder() / f"{name}-{key[:16]}.npz"
    # Damage shows as many kinds of error, from zipfile, NumPy or the disk. All have the same cure.
    with suppress(Exception), path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return {str(field): stored[f"arr_{i}"] for i, field in enumerate(stored["fields"])}
    arrays = build()
    with suppress(OSError):
        _write(path, arrays)
    return arrays


def _write(path: Path, arrays: Arrays) -> None:
    """Write under a name of our own and then rename, so that nobody ever reads half a file."""
    if any(array.dtype.hasobject for array in arrays.values()):
        raise ValueError("Arrays of Python objects cannot be cached: they would need pickling.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid.uuid4().hex}.npz")
    try:
        # The list of fields has a checksum, unlike the archive's own table of contents.
        np.savez(draft, *arrays.values(), fields=list(arrays))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
