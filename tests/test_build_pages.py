"""What both builds promise: one form, and a Run All that ends."""

import inspect
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from headpose_lib import shipped
from headpose_lib.cli.copy import students_edition
from headpose_lib.exercises import build_a, build_b
from scripts.execute_notebooks import SWEEP, run

STEPS = {
    "build_paper_a.ipynb": [*build_a.STEPS, build_a.fast_histograms],
    "build_paper_b.ipynb": [*build_b.STEPS, build_b.fast_gradient],
}
each_build = pytest.mark.parametrize("name", STEPS)


@each_build
def test_each_step_is_set_once_and_in_order_with_the_solutions_signature(name):
    text = "\n".join(cell.source for cell in students_edition(shipped.NOTEBOOKS / name).cells)
    signatures = [
        f"{step.answer.__name__[1:]}({', '.join(inspect.signature(step.answer).parameters)})"
        for step in STEPS[name]
    ]
    assert re.findall(r"\*\*Write\*\* `(.*?)`", text) == signatures
    placeholder = r"def ((\w+)\(.*\)):\n    return \.\.\.\s+build_[ab]\.\2\.check\(\2\)"
    assert [signature for signature, _ in re.findall(placeholder, text)] == signatures
    assert re.findall(r"### Step (\d+)", text) == [str(n + 1) for n in range(len(signatures))]


@pytest.mark.slow
@each_build
def test_run_all_ends_on_wrong_answers_and_counts_only_the_right_ones(name):
    notebook, steps = students_edition(shipped.NOTEBOOKS / name), STEPS[name]
    cells = [cell for cell in notebook.cells if "    return ...\n" in cell.source]
    wrong = ["return 1 / 0", "return np.zeros(3)", "print('no return')"]
    for n, (cell, step) in enumerate(zip(cells, steps, strict=True)):
        if n in (1, 3):
            solution = step.solution().text.split("```")[1].removeprefix("python")
            cell.source = solution + cell.source.splitlines()[-1]
        else:
            cell.source = cell.source.replace("return ...", wrong[n % 3])
    titles = "\nprint([ax.get_title() for ax in one.figure.axes])"
    notebook.cells.append(new_code_cell(SWEEP + titles))
    outputs = [output for cell in run(notebook).cells for output in cell.get("outputs", [])]
    shown = [output.get("text") or output.data["text/plain"] for output in outputs]
    assert sum("✗ Not yet" in text for text in shown) == len(steps) - 2
    assert f"2 of {len(steps) - 1} steps are yours" in shown[-1]


@each_build
def test_the_last_figure_is_the_explorer(name):
    cells = nbformat.read(shipped.NOTEBOOKS / name, as_version=4).cells
    drawn = [cell.id for cell in cells if "image/png" in str(cell.get("outputs"))]
    assert drawn[-1] == "explorer"
