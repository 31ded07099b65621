"""Build A's steps joined up, against the library; and its notebook, answered with plain loops."""

import inspect
import re
import shutil
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell
from sklearn.decomposition import PCA
from sklearn.svm import LinearSVC

from headpose_lib import datasets, features, pictures, shipped
from headpose_lib.cli.copy import students_edition
from headpose_lib.exercises import build_a
from scripts.execute_notebooks import SWEEP, execute, run
from tests.answers.build_a import LOOPS

NOTEBOOK = shipped.NOTEBOOKS / "build_paper_a.ipynb"
CENTRAL = np.array([[-1.0, 0, 1]])
PENALTY, RATE, STEPS = 0.01, 2, 25


@pytest.fixture(params=["solutions", "loops"])
def steps(request):
    chosen = LOOPS if request.param == "loops" else [step.answer for step in build_a.STEPS]
    return SimpleNamespace(**{function.__name__.lstrip("_"): function for function in chosen})


@pytest.fixture(scope="module")
def faces():
    return datasets.studio_lighting(people=3)


@pytest.fixture(scope="module")
def small(faces):
    return pictures.resize(faces.images, 24, zoom=pictures.CONTEXT).astype(float)


@pytest.fixture(scope="module")
def rows(small):
    return features.BlockHOG(size=24, cell=4).transform(small).astype(float)


@pytest.mark.parametrize("dominant", [False, True])
def test_the_first_five_steps_are_the_librarys_hog(steps, small, dominant):
    def hog(face):
        dx, dy = (steps.filter2d(face, kernel) for kernel in (CENTRAL, CENTRAL.T))
        magnitude, direction = steps.polar(dx, dy)
        if dominant:
            direction = steps.from_dominant(magnitude, direction, 4)
        return steps.join_blocks(steps.cell_histograms(magnitude, direction, 4))

    expected = features.BlockHOG(size=24, cell=4, dominant=dominant).transform(small[::9])
    np.testing.assert_allclose([hog(face) for face in small[::9]], expected, atol=1e-3)


def test_the_components_are_scikit_learns_with_their_signs(steps, rows):
    expected = PCA(3, svd_solver="full").fit(rows).components_
    np.testing.assert_allclose(steps.principal_components(rows, 3), expected, atol=1e-8)


def test_the_svms_come_close_to_linear_svcs_optimum_and_answers(steps, rows, faces):
    points, yaws = PCA(3, whiten=True, svd_solver="full").fit_transform(rows), faces.yaw_classes
    # LinearSVC penalises b too, but hardly at all when its feature is this large.
    settings = {"intercept_scaling": 20, "max_iter": 10**6, "random_state": 0}
    exact = LinearSVC(loss="hinge", C=1 / (PENALTY * len(points)), **settings).fit(points, yaws)
    optima = np.column_stack([exact.coef_, exact.intercept_])
    thetas = []
    for yaw, optimum in zip(exact.classes_, optima, strict=True):
        problem = points, np.where(yaws == yaw, 1, -1), PENALTY
        thetas.append(steps.train_svm(*problem, RATE, STEPS))
        least = steps.svm_loss(optimum, *problem)
        patient = steps.train_svm(*problem, RATE / 5, 16 * STEPS)
        assert steps.svm_loss(patient, *problem) == pytest.approx(least, rel=0.01)
        assert steps.svm_loss(thetas[-1], *problem) == pytest.approx(least, rel=0.1)
    answers = steps.classify(points, np.array(thetas), exact.classes_)
    assert np.mean(answers == exact.predict(points)) > 0.95


def answered_with_loops():
    notebook = students_edition(NOTEBOOK)
    for function in LOOPS:
        (cell,) = (c for c in notebook.cells if c.source.startswith(f"def {function.__name__}("))
        cell.source = inspect.getsource(function) + cell.source.splitlines()[-1]
    return notebook


def shown(notebook, *ids):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [out for cell in cells if not ids or cell.id in ids for out in cell.outputs]
    return "\n".join(out.get("text") or out.data["text/plain"] for out in outputs)


@pytest.mark.slow
def test_plain_loops_in_every_step_give_the_saved_results():
    notebook = answered_with_loops()
    (table_2,) = (cell for cell in notebook.cells if cell.id == "experiment-figure")
    table_2.source += "\nprint(axes[0].get_title())"
    last = SWEEP + "\n    print(one.figure.axes[2].get_title())"
    notebook.cells.append(new_code_cell(last))
    everything = shown(run(notebook))
    assert everything.count("✓ Right") == 11
    assert everything.count("11 of 11 steps are yours") == 2
    assert not re.search("✗|failed here", everything)
    tables, saved = ["experiment-table", "why", "roll"], nbformat.read(NOTEBOOK, as_version=4)
    assert "HOG + dominant" in shown(saved, *tables)
    assert shown(notebook, *tables) == shown(saved, *tables)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kept", "stands_in"),
    [("abs(yaw) < 30", True), ("person == 'p01'", True), ("person < 'p05'", False)],
    ids=["nearly frontal", "one person", "four people"],
)
def test_the_studio_stands_in_only_for_a_folder_that_cannot_be_tested(kept, stands_in, tmp_path):
    folder = shutil.copytree(shipped.DATA / "example", tmp_path / "faces")
    pd.read_csv(folder / "labels.csv").query(kept).to_csv(folder / "labels.csv", index=False)
    notebook = execute(NOTEBOOK, str(folder))
    assert ("so the studio stands in" in shown(notebook, "faces")) == stands_in
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    assert [out.text for out in outputs if out.get("name") == "stderr"] == []
