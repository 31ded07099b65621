"""The one way in which commands write files, so that nobody's work is ever lost.

A command lists the checksum of each file that it writes in a hidden ``record`` in the same folder.
A file that no longer matches, or was never listed, is the user's.
"""

import hashlib
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


def write(files: Mapping[Path, bytes], remove: Iterable[Path] = ()) -> None:
    """Write ``files`` in order, each whole. Nothing is touched until all have been drafted."""
    drafts = {path: _draft(path) for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[path])
        for path in remove:
            path.unlink()
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A hidden name to stream a new file to. It becomes ``path`` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield _draft(path)
        check_new(path)
        _draft(path).replace(path)
    finally:
        _draft(path).unlink(missing_ok=True)


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.part")


def spare(out: Path) -> Path:
    """A folder, not yet made, in which to keep files of ``out`` before they are replaced."""
    folders = (out / "earlier" / str(number) for number in itertools.count(1))
    return next(folder for folder in folders if not os.path.lexists(folder))


def check(out: Path, names: Iterable[str], record: str) -> None:
    """Refuse a folder that cannot be written to, or in which one of ``names`` is the user's."""
    ours = _ours(out, record)
    for name in names:
        path = out / name
        if os.path.lexists(path) and name not in ours:
            raise FileExistsError(
                f"{path} was not written by this command, or has been edited since. "
                "Move it away, or choose another folder."
            )
        check_writable(path)


def check_new(path: Path) -> None:
    """Refuse a file that exists, whoever wrote it, or that cannot be made."""
    if os.path.lexists(path):
        raise FileExistsError(f"{path} exists already. Move it away, or write somewhere else.")
    check_writable(path)


def check_writable(path: Path) -> None:
    """Refuse a place in which no file can be made."""
    nearest = next(parent for parent in path.parents if os.path.lexists(parent))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise OSError(f"Cannot write into {nearest}: it is read-only, or not a folder.")


def publish(out: Path, files: Mapping[str, bytes], record: str) -> None:
    """Put ``files`` in the place of what an earlier run wrote to ``out``, if ``check`` allows.

    The last file is removed first and arrives last, so a folder that has it is complete.
    """
    check(out, files, record)
    old = _ours(out, record)
    new = [_entry(name, content) for name, content in files.items()]
    # Until the end the record covers old and new files, so a rerun can finish an interrupted job.
    both = "\n".join([*old.values(), *new, ""]).encode()
    paths = {out / name: content for name, content in files.items()}
    write({out / record: both} | paths, [out / name for name in old.keys() - list(files)[:-1]])
    write({out / record: "\n".join([*new, ""]).encode()})


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()} {name}"


def _ours(out: Path, record: str) -> dict[str, str]:
    """The record's entry for each file inside ``out`` that is still as it was written."""
    text = (out / record).read_text("utf-8", "replace") if (out / record).is_file() else ""
    ours = {}
    for entry in text.splitlines():
        name = entry.partition(" ")[2]
        path = out / name
        plain = path.is_file() and not path.is_symlink() and out.resolve() in path.resolve().parents
        if plain and _entry(name, path.read_bytes()) == entry:
            ours[name] = entry
    return ours
