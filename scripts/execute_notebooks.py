"""Run lessons from a fresh kernel and save them as they are committed.

    python scripts/execute_notebooks.py [NOTEBOOK ...]

With no arguments it runs them all. An explorer is saved as its still picture.
"""

import base64
import io
import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from headpose_lib.cli.copy import course_files
from headpose_lib.cli.stills import keep_stills

COURSE = [file for name, file in course_files().items() if len(name.parts) == 1]
LESSONS = [file for file in COURSE if file.name[0].isdigit()]
DATA_LINE = 'DATA = "studio"'
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

FIND_EXPLORERS = """
import gc

from headpose_lib.explorers import Explorer

explorers = [thing for thing in gc.get_objects() if issubclass(type(thing), Explorer)]
assert explorers, "this lesson has no explorer"
"""
"""Code that, run after a lesson and in its kernel, lists its ``explorers``."""

SWEEP = FIND_EXPLORERS + "from scripts.sweep import sweep\nfor one in explorers:\n    sweep(one)"


def execute(path: Path, data: str = "studio", then: str = "") -> nbformat.NotebookNode:
    """Run a lesson on ``data``, and ``then`` more code. The file stays as it is."""
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict(METADATA)
    if data != "studio":
        (switch,) = (cell for cell in notebook.cells if cell.source.startswith(DATA_LINE))
        switch.source = f"DATA = {data!r}"
    if then:
        notebook.cells.append(nbformat.v4.new_code_cell(then))
    return run(notebook)


def run(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    client = NotebookClient(notebook, store_widget_state=False, coalesce_streams=True)
    return client.execute(env=os.environ | {"TQDM_DISABLE": "1"})


def lighter(png: str) -> str:
    """A picture of over 100 kB, as photographs make, in a palette of 256 colours."""
    if len(png) < 100_000:
        return png
    file = io.BytesIO()
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def save(notebook: nbformat.NotebookNode, path: Path) -> None:
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "image/png" in data:
                data["image/png"] = lighter(data["image/png"])
    keep_stills(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or COURSE:
        save(execute(lesson), lesson)
        print(f"Saved {lesson.name}")
