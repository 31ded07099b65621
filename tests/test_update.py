"""Students' work survives an update of the course."""

import io
import json
import random
import re
import shutil
import subprocess
import sys
import tarfile
from copy import deepcopy
from pathlib import Path

import nbformat
import numpy as np
import pytest
from jupyterlab.labapp import LabApp
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from headpose_lib.cli import copy, main
from scripts.execute_notebooks import LESSONS, execute
from tests.exercise_list import ALL
from tests.test_assignments import COURSE, NAMES, gradebook, nbgrader, needs_nbgrader, role

ROOT = Path(__file__).parents[1]
FIRST = {
    "title": "# Lesson",
    "data": 'DATA = "studio"',
    "figure": "old_figure()",
    "gone": "helper = 1",
    "task": "x = ...\nlesson.x.check(x)",
    "end": "# The end",
}
SECOND = {
    "title": "# Lesson",
    "data": 'DATA = "studio"',
    "task": "x = ...\nlesson.x.check(x)",
    "added": "more()",
    "figure": "new_figure()",
    "end": "# The new end",
}
ANSWER = "x = 5\nlesson.x.check(x)"
FIRST_LESSONS = LESSONS[:10]  # those of version 0.1
GONE = {"lesson09.mirrored"}
"""The exercises of version 0.1 that the course no longer sets."""


@pytest.fixture(autouse=True)
def no_server(monkeypatch):
    monkeypatch.setattr(LabApp, "launch_instance", lambda _: None)


def start(folder):
    assert main(["lab", str(folder)]) == 0


def files(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


class Copy:
    """A student's copy of a course of one lesson."""

    def __init__(self, root):
        self.shipped, self.folder = root / "shipped", root / "mine"
        self.path = self.folder / "lesson.ipynb"
        self.shipped.mkdir()

    def release(self, texts):
        kinds = {True: new_markdown_cell, False: new_code_cell}
        cells = [kinds[text.startswith("#")](text, id=key) for key, text in texts.items()]
        nbformat.write(new_notebook(cells=cells), self.shipped / self.path.name)
        start(self.folder)
        notebook = nbformat.read(self.path, 4)
        nbformat.validate(notebook)
        self.notebook, self.cells = notebook, {cell.id: cell for cell in notebook.cells}
        return [cell.source for cell in notebook.cells]

    def add(self, after, cell):
        self.notebook.cells.insert(self.notebook.cells.index(self.cells[after]) + 1, cell)

    def save(self):
        nbformat.write(self.notebook, self.path)
        return self.path.read_bytes()


@pytest.fixture
def mine(tmp_path, monkeypatch):
    mine = Copy(tmp_path)
    monkeypatch.setattr(copy, "NOTEBOOKS", mine.shipped)
    mine.release(FIRST)
    return mine


def test_a_lesson_that_was_only_run_counts_as_untouched(mine, capsys):
    mine.cells["figure"].update(execution_count=3, outputs=[new_output("stream", text="ran")])
    mine.add("end", new_code_cell())  # Shift+Enter adds one at the end
    mine.notebook.metadata.language_info = {"name": "python", "version": "3.12"}
    mine.save()
    assert mine.release(SECOND) == list(SECOND.values())
    assert list(files(mine.folder)) == [Path("lesson.ipynb")]
    assert "Updating" not in capsys.readouterr().out


def test_nothing_changes_until_the_kits_lesson_does(mine):
    mine.cells["figure"].source = "my_figure()"
    saved = mine.save()
    mine.release(FIRST)
    assert files(mine.folder) == {Path("lesson.ipynb"): saved}


def test_work_is_carried_to_its_place_and_the_old_file_is_kept(mine, capsys):
    mine.cells["data"].source = 'DATA = "my faces"'
    mine.cells["task"].source = ANSWER
    mine.cells["title"].source += "\nAsk about this."
    mine.add("gone", new_code_cell("after_gone"))
    mine.add("figure", new_markdown_cell("On the figure"))
    mine.add("task", new_raw_cell("raw"))
    mine.notebook.cells.insert(0, new_markdown_cell("My name"))
    saved = mine.save()
    expected = ["My name", "# Lesson\nAsk about this.", 'DATA = "my faces"', ANSWER, "raw"]
    expected += ["more()", "new_figure()", "On the figure", "after_gone", "# The new end"]
    assert mine.release(SECOND) == expected
    kept = mine.folder / "earlier" / "1" / "lesson.ipynb"
    assert kept.read_bytes() == saved
    assert str(kept) in capsys.readouterr().out

    assert mine.release(SECOND | {"last": "again()"}) == [*expected, "again()"]
    assert kept.read_bytes() == saved


@pytest.mark.parametrize("key", ["figure", "gone", "end"])
def test_an_edit_of_the_lessons_own_cell_is_kept_as_text_below_the_new_one(mine, key):
    mine.cells[key].source += " + my_change"
    mine.save()
    texts = mine.release(SECOND)
    [note] = (cell for cell in mine.notebook.cells if FIRST[key] + " + my_change" in cell.source)
    assert note.cell_type == "markdown"
    assert texts[texts.index(note.source) - 1] == SECOND.get(key, "new_figure()")
    assert [text for text in texts if text != note.source] == list(SECOND.values())


@pytest.mark.parametrize("has_ids", [True, False])
def test_an_answer_to_an_exercise_that_was_replaced_is_kept_and_the_new_one_is_unanswered(
    mine, has_ids
):
    mine.cells["task"].source = ANSWER
    if not has_ids:
        mine.notebook.nbformat_minor = 4
        for cell in mine.notebook.cells:
            del cell["id"]
    mine.save()
    third = {key: text for key, text in FIRST.items() if key != "task"}
    third["other"] = "y = ...\nlesson.y.check(y)"
    texts = mine.release(third)
    [kept] = (cell for cell in mine.notebook.cells if ANSWER in cell.source)
    assert [text for text in texts if text != kept.source] == list(third.values())
    if has_ids:
        assert kept.cell_type == "markdown"
    else:  # nothing tells it from a cell that the student added
        assert kept.metadata.tags == ["raises-exception"]


def test_an_editor_that_drops_ids_loses_nothing_and_doubles_nothing(mine):
    mine.cells["task"].source = ANSWER
    mine.add("figure", new_code_cell("scratch"))
    mine.notebook.nbformat_minor = 4
    for cell in mine.notebook.cells:
        del cell["id"]
    mine.save()
    texts = list((SECOND | {"task": ANSWER}).values())
    assert mine.release(SECOND) == [*texts[:-1], "scratch", texts[-1]]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_a_student_does_their_text_and_the_whole_new_lesson_are_there(mine, seed):
    chance, cells = random.Random(seed), mine.notebook.cells
    for step in range(6):
        place = chance.randrange(len(cells))
        action = chance.choice(["edit", "add", "copy", "move", "delete"])
        if action == "edit":
            cells[place].source += f"\n# mark {step}"
        elif action == "add":
            cells.insert(place, new_code_cell(f"# mark {step}"))
        elif action == "copy":
            cells.append(nbformat.from_dict(deepcopy(cells[place]) | {"id": f"copy{step}"}))
        elif action == "move":
            cells.insert(chance.randrange(len(cells)), cells.pop(place))
        else:
            del cells[place]
    mine.save()
    written = [cell.source for cell in cells if "# mark" in cell.source]
    texts = mine.release(SECOND)
    assert all(any(text in new for new in texts) for text in written)
    assert [key for key in mine.cells if key in SECOND] == list(SECOND)
    assert all(mine.cells[key].source == SECOND[key] for key in ("added", "figure", "end"))


FOREIGN = nbformat.writes(new_notebook(cells=[new_code_cell("mine", id="title")])).encode()


@pytest.mark.parametrize(
    "content", [b"", b"notes", b"[]", b"{}", b"\xff\xd8", FOREIGN[:40], FOREIGN]
)
def test_a_file_that_is_damaged_or_not_ours_is_left_alone(mine, capsys, content):
    mine.path.write_bytes(content)
    start(mine.folder)
    assert files(mine.folder) == {Path("lesson.ipynb"): content}
    assert "Left lesson.ipynb alone" in capsys.readouterr().out


@pytest.fixture(scope="module")
def version_0_1(tmp_path_factory):
    """The course as the first release's own code copies it."""
    root = tmp_path_factory.mktemp("version_0_1")
    command = ["git", "archive", "eb13b9b", "headpose_lib", "notebooks"]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not archive:
        pytest.skip("needs commit eb13b9b: use a git clone with the whole history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(root, filter="data")
    code = "from headpose_lib import lab; lab.copy_course(lab.Path('course'))"
    subprocess.run([sys.executable, "-c", code], cwd=root, check=True)
    return root / "course"


@pytest.fixture
def course(version_0_1, tmp_path):
    return shutil.copytree(version_0_1, tmp_path / "course")


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def texts(path):
    return [(cell.id, cell.source) for cell in nbformat.read(path, 4).cells]


def handed_out(original):
    return [(cell.id, cell.source) for cell in copy.students_edition(original).cells]


def exercise(text):
    """The name of the exercise that a cell checks, if any."""
    found = re.search(r"([\w.]+)\.check\(", text)
    return found and found[1]


def work_through(cells):
    """Answer every exercise, change the data, edit a figure, and add a cell that will not run."""
    cells[1].source += ", and mine"
    for cell in cells:
        if cell.cell_type == "code" and ".check(" in cell.source:
            cell.source = f"# my answer\n{cell.source}"
    figure = next(cell for cell in cells if "plots.show(" in cell.source)
    figure.source += "  # my figure"
    cells.insert(3, new_code_cell("plots.show(plots.curves([0, 1], [0, 1]))", id="scratch"))


def test_a_copy_of_version_0_1_that_was_only_run_becomes_the_current_course(course):
    for path in course.rglob("*.ipynb"):
        edit(path, lambda cells: cells[1].update(execution_count=40))
    start(course)
    assert not (course / "earlier").exists()
    for name, original in copy.course_files().items():
        assert texts(course / name) == handed_out(original)


@pytest.mark.parametrize("renames", [0, 1, 8, 9])
def test_an_edited_copy_of_version_0_1_survives_an_interrupted_update(
    course, monkeypatch, capsys, renames
):
    for lesson in FIRST_LESSONS:
        edit(course / lesson.name, work_through)
    before = files(course)
    answers = {
        lesson: {key: text for key, text in texts(course / lesson.name) if "# my answer" in text}
        for lesson in FIRST_LESSONS
    }

    left = iter(range(renames))

    def replace(source, target, real=Path.replace):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        assert main(["lab", str(course)]) == 130
    start(course)

    said = capsys.readouterr().out
    for lesson in FIRST_LESSONS:
        kept = list(course.glob(f"earlier/*/{lesson.name}"))
        assert {path.read_bytes() for path in kept} == {before[Path(lesson.name)]}
        assert all(str(path) in said for path in kept)
        current, now = dict(handed_out(lesson)), dict(texts(course / lesson.name))
        fitting = {key: text for key, text in answers[lesson].items() if exercise(text) not in GONE}
        assert len(fitting) >= 2 and fitting.keys() <= current.keys()
        expected = current | fitting | {"cell-1": current["cell-1"] + ", and mine"}
        assert [pair for pair in now.items() if pair[0] in current] == list(expected.items())
        added = [
            cell for cell in nbformat.read(course / lesson.name, 4).cells if cell.id not in current
        ]
        assert [cell.id for cell in added if cell.cell_type == "code"] == ["scratch"]
        notes = [cell.source for cell in added if cell.cell_type == "markdown"]
        as_text = [
            "# my figure",
            *(text for text in answers[lesson].values() if exercise(text) in GONE),
        ]
        assert len(notes) == len(as_text)
        assert all(any(text in note for note in notes) for text in as_text)
    after = files(course)
    start(course)
    assert files(course) == after


@pytest.mark.parametrize("lesson", FIRST_LESSONS, ids=lambda path: path.stem)
def test_an_answer_written_for_version_0_1_still_fits_its_exercise(version_0_1, lesson):
    def exercises(path):
        return {key: text.splitlines()[-1] for key, text in texts(path) if ".check(" in text}

    old, new = exercises(version_0_1 / lesson.name), exercises(lesson)
    gone = {key for key, line in old.items() if exercise(line) in GONE}
    assert {key: line for key, line in old.items() if key not in gone}.items() <= new.items()
    assert gone.isdisjoint(dict(texts(lesson)))  # or the answer would land in another cell


LIST_SOLUTIONS = """
import importlib, json

solutions = {}
for lesson in (f"lesson{number:02}" for number in range(10)):
    for name, value in vars(importlib.import_module(f"headpose_lib.exercises.{lesson}")).items():
        if hasattr(value, "solution") and not isinstance(value, type):
            solutions[f"{lesson}.{name}"] = value.solution().text
print(json.dumps(solutions))
"""


def test_the_solutions_of_version_0_1_are_still_right_unless_their_exercise_has_gone(version_0_1):
    command = [sys.executable, "-c", LIST_SOLUTIONS]
    listed = subprocess.run(command, cwd=version_0_1.parent, capture_output=True, check=True)
    solutions = json.loads(listed.stdout)
    assert solutions.keys() - ALL.keys() == GONE
    for name in solutions.keys() - GONE:
        names = {"np": np}
        if function := re.search(r"```python\n(def (\w+).*?)```", solutions[name], re.DOTALL):
            exec(function[1], names)
        answer = names[function[2]] if function else eval(solutions[name].split("`")[1], names)
        assert ALL[name].check(answer).status == "right", name


@pytest.mark.slow
def test_an_updated_lesson_runs_to_its_end_past_a_cell_that_uses_a_name_that_has_gone(course):
    edit(course / LESSONS[0].name, work_through)
    start(course)
    cells = execute(course / LESSONS[0].name).cells
    assert [cell.id for cell in cells for out in cell.get("outputs", []) if "ename" in out] == [
        "scratch"
    ]


def test_a_teachers_own_edition_of_an_assignment_is_left_alone(course):
    def change(cells):
        cells[4].source += "\nassert slope_row(3, 1)[3] == 0"
        cells[4].metadata.nbgrader.checksum = "0" * 32  # nbgrader gives a changed cell a new one

    path = course / "assignments/paper_a/paper_a.ipynb"
    edit(path, change)
    before = path.read_bytes()
    start(course)
    assert path.read_bytes() == before


@needs_nbgrader
@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_an_assignment_begun_in_version_0_1_is_updated_and_autogrades(course, tmp_path, name):
    solutions = dict(texts(COURSE / "source" / name / f"{name}.ipynb"))

    def solve(cells):
        for cell in cells:
            if role(cell).get("solution") and not role(cell)["grade"]:
                cell.source = solutions[cell.id]
        cells.append(nbformat.from_dict(deepcopy(cells[3]) | {"id": "copy"}))
        cells[1].source += "\nimport mine"

    path = course / "assignments" / name / f"{name}.ipynb"
    edit(path, solve)
    start(course)
    assert "plots.show" not in path.read_text("utf-8")

    teacher = tmp_path / "teacher"
    shutil.copytree(COURSE / "source", teacher / "source")
    shutil.copy(COURSE / "nbgrader_config.py", teacher)
    shutil.copytree(path.parent, teacher / "submitted" / "ann" / name)
    nbgrader(teacher, "generate_assignment", name)
    nbgrader(teacher, "autograde", name)
    with gradebook(teacher) as book:
        assert book.find_submission(name, "ann").score == 20
