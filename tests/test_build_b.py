"""Build B: its steps against the library, a student's plain loops, and the graded assignment."""

import ast
import inspect
import shutil

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell
from numpy.testing import assert_allclose

from headpose_lib import datasets, features, labels, models, polynomials, shipped
from headpose_lib.cli.copy import students_edition
from headpose_lib.exercises import build_b
from scripts.execute_notebooks import SWEEP, execute, run
from tests.answers.build_b import LOOPS, fast_gradient

BUILD = shipped.NOTEBOOKS / "build_paper_b.ipynb"
ASSIGNMENT = shipped.NOTEBOOKS / "assignments/source/paper_b/paper_b.ipynb"
GRID = labels.PAPER_GRID
PITCHES, YAWS = AXES = GRID.sheet_axes
FINE = [np.linspace(axis[0], axis[-1], 37) for axis in AXES]


def from_the_page(name):
    """One of the functions with which the notebook joins the steps."""
    cells = nbformat.read(BUILD, as_version=4).cells
    code = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    (function,) = (node for node in code.body if getattr(node, "name", None) == name)
    namespace = {"np": np, "build_b": build_b}
    exec(ast.unparse(function), namespace)
    return namespace[name]


def surface(sheet, axes, orders, at):
    fit_column, fit_row = map(from_the_page("fitter"), axes, orders, at, strict=True)
    return build_b.fit_sheet(sheet, fit_row, fit_column)


def variances(sheets, axes):
    fitter, table = from_the_page("fitter"), np.zeros(sheets.shape[1:])
    for place in np.ndindex(table.shape):
        fit_column, fit_row = map(fitter, axes, np.add(place, 1), axes, strict=True)
        table[place] = np.mean(
            [(z - build_b.fit_sheet(z, fit_row, fit_column)) ** 2 for z in sheets]
        )
    return table


@pytest.fixture(scope="module")
def trained():
    """Features with their constant, targets, and the library's model of them."""
    faces = datasets.studio_grid(people=2)[::3]
    hog = features.FelzenszwalbHOG(cell=8).transform(faces.images)
    hog -= hog.mean(axis=0)
    targets = labels.gaussian_mld(faces.poses)
    learner = models.MaxEnt(alpha=0.5, tol=1e-9).fit(hog, targets)
    return np.column_stack([hog, np.ones(len(hog))]), targets, learner


def test_the_label_distributions_are_the_librarys():
    poses, tau = np.random.default_rng(0).uniform(-90, 90, (20, 2)), np.array([30.0, 15])
    expected = labels.gaussian_mld(poses, GRID, tau)
    assert_allclose(build_b.gaussian_mld(poses, GRID.points, tau), expected, atol=1e-12)


@pytest.mark.parametrize("gradient", [build_b.gradient, build_b.fast_gradient], ids=["3", "10"])
def test_descent_reaches_the_optimum_of_maxent(trained, gradient):
    x, targets, learner = trained
    start = np.zeros((len(GRID), x.shape[1]))
    theta = build_b.descend(lambda t: gradient(t, x, targets, 0.5), start, 0.2, 0.8, 100)
    assert_allclose(theta[:, :-1], learner.coef_, atol=0.005 * np.abs(learner.coef_).max())
    assert_allclose(build_b.softmax(x @ theta.T), learner.predict(x[:, :-1]), atol=1e-3)


@pytest.mark.parametrize(("nodes", "points"), [*zip(AXES, FINE, strict=True)], ids=["pitch", "yaw"])
def test_the_polynomials_are_the_librarys(nodes, points):
    expected = polynomials.OrthogonalBasis(nodes, len(nodes))(points)
    size = np.abs(expected).max(axis=0)
    ours = build_b.polynomials_at(nodes, len(nodes), points)
    assert_allclose(ours / size, expected / size, atol=1e-9)


@pytest.mark.parametrize("orders", [(4, 8), (5, 5)])
def test_the_surfaces_and_their_tops_are_the_librarys(trained, orders):
    x, _, learner = trained
    sheets = GRID.sheets(learner.decision_function(x[::4, :-1]))
    expected = polynomials.fit_surface(sheets, AXES, orders)
    ours = [surface(sheet, AXES, orders, FINE) for sheet in sheets]
    assert_allclose(ours, expected(*FINE), atol=1e-8)
    gaps = np.abs([build_b.maximum(one, *FINE)[::-1] for one in ours] - expected.maximum())
    assert gaps.mean() < 0.3 and gaps.max() < 2.5  # half a step of the scan


@pytest.mark.parametrize("name", ["aic", "aicc"])
def test_the_orders_are_the_librarys(trained, name):
    sheets = GRID.sheets(trained[2].coef_.T[::20].astype(float))
    scores = build_b.criterion(variances(sheets, AXES), name == "aicc")
    assert_allclose(scores, polynomials.criterion_map(sheets, AXES, name), atol=1e-6)
    assert from_the_page("choose")(scores) == polynomials.choose_orders(sheets, AXES, name, least=3)


def points_earned(**functions):
    """The assignment's marks from tests, with its own solutions unless ``functions`` are given."""
    namespace, points = {}, 0
    for cell in nbformat.read(ASSIGNMENT, as_version=4).cells:
        role = cell.metadata.get("nbgrader", {})
        if role.get("grade_id") == "training":  # the teacher marks the rest
            return points
        if role.get("grade"):
            try:
                exec(cell.source, namespace)
                points += role["points"]
            except AssertionError, AttributeError, IndexError, TypeError, ValueError:
                pass
        elif cell.cell_type == "code":
            exec(cell.source, namespace)
            namespace |= functions


ADAPTED = {
    "fit": lambda sheet, axes, orders: surface(sheet, axes, orders, axes),
    "evaluate": lambda mu, axes, at: surface(mu, axes, mu.shape, at),
    "fit_with_holes": lambda sheet, axes, orders: surface(np.nan_to_num(sheet), axes, orders, axes),
    "peak": lambda mu, axes: build_b.maximum(mu, *axes),
    "leverage": lambda axes, orders: surface(np.ones([*map(len, axes)]), axes, orders, axes),
    "left_out_error": lambda z, axes, pq: np.mean((z - surface(z, axes, pq, axes)) ** 2),
    "best_orders": lambda sheets, axes: from_the_page("choose")(
        build_b.criterion(variances(sheets, axes), True)
    ),
    "rounding_error": lambda axis: np.diff(axis).mean() / 4,
}
"""For each graded function, the nearest thing in the build, given the assignment's arguments."""


def test_the_assignments_own_solutions_earn_all_its_marks():
    assert points_earned() == 20


@pytest.mark.filterwarnings("ignore")
def test_no_solution_of_the_build_earns_a_mark_whether_pasted_or_adapted():
    for step in *build_b.STEPS, build_b.fast_gradient:
        assert points_earned(**dict.fromkeys(ADAPTED, step.answer)) == 0
    assert points_earned(**ADAPTED) == 0


def printed(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return "".join(out.get("text") or out.data.get("text/markdown", "") for out in outputs)


def answered(functions):
    """The students' edition, with these functions typed over their placeholders."""
    notebook = students_edition(BUILD)
    for function in functions:
        check = f"build_b.{function.__name__}.check({function.__name__})"
        (cell,) = (cell for cell in notebook.cells if cell.source.endswith(check))
        cell.source = f"import math\n\n{inspect.getsource(function)}\n\n{check}"
    return notebook


@pytest.mark.slow
def test_a_students_plain_loops_run_the_whole_method_and_give_the_same_results(tmp_path):
    texts, results = [], []
    for functions in [], [*LOOPS, fast_gradient]:
        notebook, file = answered(functions), tmp_path / f"{len(functions)}.npy"
        save = f"np.save({str(file)!r}, np.vstack([orders, errors, discrete, continuous, curve]))"
        notebook.cells += [new_code_cell(save), new_code_cell(SWEEP)]
        texts.append(printed(run(notebook)))
        results.append(np.load(file))
    assert "0 of 9 steps are yours" in texts[0]
    assert "9 of 9 steps are yours" in texts[1] and "times as fast" in texts[1]
    assert texts[1].count("✓ Right") == 10 and "failed here" not in texts[1]
    assert_allclose(*results, atol=1e-6)


FOLDERS = {
    "one person": (lambda table: table[table.person == "p01"], True),
    "pitch always 0": (lambda table: table.assign(pitch=0), True),
    "no yaw near 45": (lambda table: table[(table.yaw.abs() - 45).abs() > 10], False),
}


@pytest.mark.slow
@pytest.mark.parametrize(("change", "stands_in"), FOLDERS.values(), ids=list(FOLDERS))
def test_the_studio_stands_in_only_for_a_folder_that_will_not_do(change, stands_in, tmp_path):
    folder = shutil.copytree(shipped.DATA / "example", tmp_path / "folder")
    change(pd.read_csv(folder / "labels.csv")).to_csv(folder / "labels.csv", index=False)
    assert ("so the studio stands in" in printed(execute(BUILD, str(folder)))) == stands_in
