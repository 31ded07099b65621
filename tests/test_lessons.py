"""The lessons as saved, and on other data. nbval runs them on the studio."""

import re

import nbformat
import pytest

from headpose_lib import shipped
from scripts.execute_notebooks import DATA_LINE, LESSONS, SWEEP, execute

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [output for cell in code_cells(notebook) for output in cell.outputs]


def test_there_are_ten_lessons():
    assert [lesson.name[:2] for lesson in LESSONS] == [f"{n:02}" for n in range(10)]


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
    assert "✓" in shown
    for cell in notebook.cells:
        for link in re.findall(r"\]\((\w+\.ipynb)", cell.source):
            assert (lesson.parent / link).is_file()


@pytest.mark.slow
@each_lesson
@pytest.mark.parametrize("data", ["pointing04", "folder"])
def test_runs_on_other_data_with_every_control(lesson, data, request):
    if data == "pointing04":
        request.getfixturevalue("pointing04")
    source = data if data == "pointing04" else str(shipped.DATA / "example")
    notebook = execute(lesson, source, then=SWEEP)
    assert [output.text for output in outputs(notebook) if output.get("name") == "stderr"] == []
