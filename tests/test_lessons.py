"""The lessons as saved, and on other data. nbval runs them on the studio."""

import builtins
import keyword
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from headpose_lib import shipped
from headpose_lib.cli.copy import students_edition
from scripts.execute_notebooks import (
    COURSE,
    DATA_LINE,
    FIND_EXPLORERS,
    LESSONS,
    SWEEP,
    execute,
    run,
)
from tests.exercise_list import ALL
from tests.exercise_list import LESSONS as EXERCISES

each_lesson = pytest.mark.parametrize("lesson", COURSE, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [output for cell in code_cells(notebook) for output in cell.outputs]


def test_no_lesson_is_missing():
    assert [lesson.name[:2] for lesson in LESSONS] == [f"{n:02}" for n in range(12)]


@each_lesson
def test_saved_executed_on_the_studio_with_stills_and_alt_text(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    code = code_cells(notebook)
    assert code[0].source.startswith(DATA_LINE)
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    for output in outputs(notebook):
        assert output.output_type != "error" and output.get("name") != "stderr"
        data = output.get("data", {})
        assert not any("widget" in kind for kind in data)
        if "image/png" in data or data.get("text/plain", "").startswith("Explorer"):
            assert data["image/png"] and output.metadata["image/png"]["alt"]


@each_lesson
def test_has_three_untouched_exercises_conclusions_and_links_that_lead_somewhere(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    shown = str(outputs(notebook))
    assert shown.count("'text/plain': '**○ Not tried yet") >= 3
    assert "✓" in shown and "✗" not in shown
    for cell in notebook.cells:
        for link in re.findall(r"\]\(([\w/]+\.ipynb)", cell.source):
            assert (lesson.parent / link).is_file()


@each_lesson
def test_a_student_sees_no_output_and_at_most_two_conclusions(lesson):
    handed_out = students_edition(lesson)
    assert outputs(handed_out) == []
    assert sum(cell.source.count("conclude(") for cell in code_cells(handed_out)) <= 2


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_sets_each_of_its_exercises_once_and_ends_with_a_quiz_and_readings(lesson):
    text = "\n".join(cell.source for cell in students_edition(lesson).cells)
    module, checked = f"lesson{lesson.name[:2]}", re.findall(r"([\w.]+)\.check\(", text)
    assert sorted(checked) == sorted(name for name in ALL if name.startswith(module))
    assert checked[-3:] == [f"{module}.quiz{number}" for number in (1, 2, 3)]
    assert len(re.findall(r"^- ", text.partition("## Further reading")[2], re.MULTILINE)) in (2, 3)


@pytest.mark.slow
@each_lesson
def test_the_students_edition_runs_on_their_right_answers(lesson):
    notebook = students_edition(lesson)
    for cell in code_cells(notebook):
        cell.source = re.sub(r"([\w.]+)\.check\(.*\)", r"\1.check(\1.answer)", cell.source)
    notebook.cells.append(new_code_cell(SWEEP))
    shown = str(outputs(run(notebook)))
    assert "✓ Right" in shown
    assert not re.search("✗|Not tried|failed here", shown)


@pytest.mark.slow
@each_lesson
@pytest.mark.parametrize("data", ["pointing04", "folder"])
def test_runs_on_other_data_with_every_control(lesson, data, request):
    if data == "pointing04":
        request.getfixturevalue("pointing04")
    source = data if data == "pointing04" else str(shipped.DATA / "example")
    notebook = execute(lesson, source, then=SWEEP)
    assert [output.text for output in outputs(notebook) if output.get("name") == "stderr"] == []


COLLECT_FIGURES = """
import matplotlib.pyplot as plt
from headpose_lib import plots

def collect(text, alt_text=plots.alt_text):
    _figures.append(plt.gcf())
    alt_text(text)

_figures, plots.alt_text = [], collect
"""
CHECK_FIGURES = """
from headpose_lib.explorers import CloudExplorer
from scripts.figure_checks import flaws

_figures += [one.figure for one in explorers]
_figures += [one.figure for one in gc.get_objects() if type(one) is CloudExplorer]
_flaws = [flaw for one in _figures for flaw in flaws(one)]
_flaws += [f"in a column, {flaw}" for one in _figures for flaw in flaws(plots.to_column(one))]
assert not _flaws, "\\n".join(_flaws)
"""
CHECK_EXPLORERS = """
for one in explorers:
    _before = one.picture.value
    one.reset()
    assert one.picture.value == _before, one.question
"""


def shown_by_the_lesson(notebook, ids):
    cells = [cell for cell in code_cells(notebook) if cell.id in ids]
    return [
        (cell.id, out.get("text"), *map(out.get("data", {}).get, ["text/plain", "image/png"]))
        for cell in cells
        for out in cell.outputs
    ]


@pytest.mark.slow
@each_lesson
def test_figures_are_readable_and_no_name_of_a_students_changes_them(lesson):
    clean, spoilt = (nbformat.read(lesson, as_version=4) for _ in range(2))
    ids = {cell.id for cell in code_cells(clean) if ".check(" not in cell.source}
    words = set(re.findall(r"\b[A-Za-z]\w*", "\n".join(c.source for c in clean.cells), re.ASCII))
    words -= {*keyword.kwlist, *dir(builtins), "In", "Out", *EXERCISES}
    junk = " = ".join([*sorted(words), "'junk'"])
    for exercise in [cell for cell in spoilt.cells if ".check(" in cell.source]:
        spoilt.cells.insert(spoilt.cells.index(exercise) + 1, new_code_cell(junk))
        exercise.source += f"\n{junk}"
    spoilt.cells.append(new_code_cell(FIND_EXPLORERS + CHECK_EXPLORERS))
    clean.cells.insert(0, new_code_cell(COLLECT_FIGURES))
    clean.cells.append(new_code_cell(FIND_EXPLORERS + CHECK_FIGURES))
    assert shown_by_the_lesson(run(spoilt), ids) == shown_by_the_lesson(run(clean), ids)
