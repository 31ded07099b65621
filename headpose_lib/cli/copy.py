"""``headpose copy``: give a student their own copy of the course, or bring it up to date."""

import os
from pathlib import Path

import nbformat

from ..shipped import NOTEBOOKS
from . import update
from .folder import spare, write

PROSE_CHECK = "prose-check"
"""The tag of a cell that only tests whether the lesson's text is true."""
_SORT_AS = {"build_paper_a.ipynb": "04~", "build_paper_b.ipynb": "07~"}  # after lessons 04 and 07


def course_files() -> dict[Path, Path]:
    """Each notebook's original by its place in a copy. Solutions, in source/, are not listed."""
    files = sorted(NOTEBOOKS.glob("*.ipynb"), key=lambda file: _SORT_AS.get(file.name, file.name))
    files += sorted(NOTEBOOKS.glob("reproduce/*.ipynb"))
    if not files:
        raise FileNotFoundError(f"There are no lessons in {NOTEBOOKS}. Install the kit again.")
    places = {file.relative_to(NOTEBOOKS): file for file in files}
    for file in sorted(NOTEBOOKS.glob("assignments/release/*/*.ipynb")):
        places[Path("assignments", file.parent.name, file.name)] = file
    return places


def students_edition(original: Path) -> nbformat.NotebookNode:
    """A notebook as it is handed out: no prose checks, and no outputs, for students to predict."""
    notebook = nbformat.read(original, as_version=4)
    notebook.cells = [c for c in notebook.cells if PROSE_CHECK not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def _renew(folder: Path, name: Path, original: Path, kept: Path) -> None:
    """Bring one notebook of a copy up to date. If it holds work, first save it as ``kept``."""
    path, backup = folder / name, {}
    new = students_edition(original)
    new.metadata.headpose = current = update.fingerprints(new)
    if os.path.lexists(path):
        try:
            content = path.read_bytes()
            old = nbformat.v4.upgrade(nbformat.reads(content.decode("utf-8-sig"), as_version=4))
            handed_out, found = update.as_handed_out(name, old, new), update.fingerprints(old)
        except Exception:  # nbformat raises all sorts for a damaged file
            print(f"Left {name} alone: it is damaged, or not the kit's. Rename it to get ours.")
            return
        if handed_out == current:
            return
        if found not in (handed_out, current):
            print(f"Updating {name} around your work. Your old file goes to {kept}", flush=True)
            update.carry(old, new, handed_out)
            backup = {kept: content}
    write(backup | {path: nbformat.writes(new).encode(errors="replace")})


def run(folder: Path) -> None:
    """Copy the course to ``folder``. Work in an earlier copy is carried over."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for your copy of the course.")
    folder = folder.resolve()
    if folder != NOTEBOOKS.resolve():
        earlier = spare(folder)
        for name, original in course_files().items():
            _renew(folder, name, original, earlier / name)
    print(f"Your copy of the course is in {folder}")
    print("For a fresh copy of a notebook, rename or delete it and start again.", flush=True)
