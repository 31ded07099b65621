"""Move a finished report into its folder, touching no file that an earlier report did not write."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

PAGE = "report.html"
RECORD = ".headpose-report"
"""Lists the checksum and name of each file written, so that a rerun knows which are its own."""
_HEADING = "Files written by headpose reproduce"


def _entry(folder: Path, name: str) -> str:
    return f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()} {name}"


def _record(out: Path) -> list[str]:
    path = out / RECORD
    return path.read_text("utf-8", errors="replace").splitlines() if path.is_file() else []


def check(out: Path, names: Sequence[str]) -> None:
    """Refuse a folder that cannot be written to, or in which one of ``names`` is someone else's."""
    record = _record(out)
    for name in [*names, RECORD]:
        path = out / name
        if os.path.lexists(path):
            plain = path.is_file() and not path.is_symlink()
            if not plain or (_HEADING if name == RECORD else _entry(out, name)) not in record:
                raise FileExistsError(
                    f"{path} was not written by this command, or has been edited since. "
                    "Move it away, or choose another folder."
                )
        nearest = next(parent for parent in path.parents if os.path.lexists(parent))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise OSError(f"Cannot write into {nearest}: it is read-only, or not a folder.")


def publish(draft: Path, out: Path, names: Sequence[str]) -> None:
    """Move ``names`` and then the page from ``draft`` into ``out``.

    Each file arrives whole. The old page goes first and the new one comes last, so a folder that
    has a page is complete. The record covers old and new files, so a rerun can finish the job.
    """
    names = [*names, PAGE]
    check(out, names)  # again, since minutes have passed
    old = [_entry(out, name) for name in names if (out / name).exists()]
    record = dict.fromkeys([_HEADING, *old, *(_entry(draft, name) for name in names)])
    (draft / RECORD).write_text("\n".join(record) + "\n", "utf-8")
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".headpose-", dir=out) as scratch:  # renaming needs one disk
        ready = Path(shutil.copytree(draft, Path(scratch, "ready")))
        (out / PAGE).unlink(missing_ok=True)
        for name in [RECORD, *names]:
            (out / name).parent.mkdir(exist_ok=True)
            (ready / name).replace(out / name)
