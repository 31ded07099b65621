"""``headpose export``: run the lessons, and write them as pages whose sliders need no Python."""

import base64
import hashlib
import re
from copy import deepcopy
from pathlib import Path

import nbformat
from joblib import cpu_count
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ..exercises.checking import exercise_in
from . import copy, folder, frames, kernel, launch
from .pages import deck, page, title
from .stills import keep_stills

INDEX = "index.html"
RECORD = ".headpose-export"

_SETUP = f"import {frames.__name__}; {frames.__name__}.record(get_ipython())"
_FOR_STUDENTS = """# Head pose, the classical way

These pages are the lessons, run on rendered heads. They need no Python and no network. The sliders
play pictures that were drawn in advance, so some have fewer steps than in the notebooks. Hints and
solutions unfold below each exercise. To run the code, and to have your own answers checked, open
the notebooks with `headpose lab`.
"""
_FOR_TEACHERS = """# Head pose, the classical way: the lecturer's pack

Each lesson is here with its exercises solved, as a page and as a notebook. In the slides, the arrow
keys or a clicker go on, the sliders work, and the answer to a question unfolds from the bottom left
corner. Nothing here needs Python or a network.
"""


def run(out: Path, teacher: bool, repository: str | None) -> None:
    """Write a page for each lesson to the folder ``out``, and the explorers' frames beside them."""
    lessons = {
        name.stem: copy.students_edition(file)
        for name, file in copy.course_files().items()
        if len(name.parts) == 1
    }
    files: dict[str, bytes] = {}
    for name, lesson in lessons.items():
        if repository:
            files[f"colab/{name}.ipynb"] = _file(launch.colab_edition(lesson, repository))
        for cell in lesson.cells:
            if teacher and cell.cell_type == "code" and (exercise := exercise_in(cell.source)):
                cell.source = exercise.solve(cell.source)
    endings = [".html", ".ipynb", ".slides.html"] if teacher else [".html"]
    names = [name + ending for name in lessons for ending in endings]
    folder.check(out, [*names, *files, INDEX, "frames/any.webp"], RECORD)

    print(f"Running {len(lessons)} notebooks and drawing their frames. This takes some minutes.")
    _run_all(lessons)
    chapters = [(title(lesson), f"{name}.html") for name, lesson in lessons.items()]
    contents = _FOR_TEACHERS if teacher else _FOR_STUDENTS
    for i, (name, lesson) in enumerate(lessons.items()):
        contents += f"\n- [{title(lesson)}]({name}.html)"
        if teacher:
            files[f"{name}.ipynb"] = _file(lesson)
            contents += f' · <a download href="{name}.ipynb">notebook</a>'
        for cell in (cell for cell in lesson.cells if cell.cell_type == "code"):
            _fold_help(cell, teacher)
            files |= _take_frames(cell)
        if teacher and (slides := deck(lesson)):
            files[f"{name}.slides.html"] = slides
            contents += f" · [slides]({name}.slides.html)"
        links = [("Contents", INDEX)]
        links += [(f"Previous: {text}", other) for text, other in chapters[:i][-1:]]
        links += [(f"Next: {text}", other) for text, other in chapters[i + 1 :][:1]]
        links += launch.links(repository, f"{name}.ipynb") if repository else []
        files[f"{name}.html"] = page(lesson, links)
    files[INDEX] = page(new_notebook(cells=[new_markdown_cell(contents)]))

    folder.publish(out, files, RECORD)
    print(f"Wrote {out / INDEX} ({sum(map(len, files.values())) / 1e6:.0f} MB in all)")


def _file(lesson: NotebookNode) -> bytes:
    """The lesson as a notebook file, with stills. nbconvert is told to skip its untagged cells."""
    lesson = deepcopy(lesson)
    for cell in lesson.cells:
        cell.metadata.setdefault("slideshow", {"slide_type": "skip"})
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(frames.PLAYER, None)
    keep_stills(lesson)
    return nbformat.writes(lesson).encode(errors="replace")


def _run_all(lessons: dict[str, NotebookNode]) -> None:
    """Run the lessons' code in place, on rendered heads, and let explorers record their frames."""
    notebooks = {}
    for name, lesson in lessons.items():
        if code := [cell for cell in lesson.cells if cell.cell_type == "code"]:
            code[0].source = re.sub(r'^DATA = (?!"studio").*', 'DATA = "studio"', code[0].source)
            notebooks[f"{name}.ipynb"] = new_notebook(cells=[new_code_cell(_SETUP), *code])
    kernel.run_all(notebooks, at_once=min(cpu_count(), 4))


def _fold_help(cell: NotebookNode, solved: bool) -> None:
    """Put an exercise's hints and solution in the place of its check's verdict."""
    if exercise := exercise_in(cell.source):
        hints = {f"Hint {number}": hint for number, hint in enumerate(exercise.hints, 1)}
        parts = ({} if solved else hints) | {"Solution": exercise.solution().text}
        folds = [f"<details><summary>{k}</summary>\n\n{v}\n\n</details>" for k, v in parts.items()]
        cell.outputs[-1:] = [new_output("display_data", {"text/markdown": "\n\n".join(folds)})]


def _take_frames(cell: NotebookNode) -> dict[str, bytes]:
    """Move frames out of a cell, into files named by their content, which no cache can confuse."""
    files = {}
    for output in cell.outputs:
        pictures = output.get("data", {}).get(frames.PLAYER, {}).get("frames", [])
        for k, content in enumerate(map(base64.b64decode, pictures)):
            pictures[k] = f"frames/{hashlib.sha256(content).hexdigest()[:16]}.webp"
            files[pictures[k]] = content
    return files
