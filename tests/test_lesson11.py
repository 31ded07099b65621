"""Lesson 11 as a template: its classes, the files that it writes, and a project made from it."""

import json
import re
import sys
from types import ModuleType

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell
from skimage.feature import local_binary_pattern
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator

from headpose_lib import shipped
from headpose_lib.cli.copy import students_edition
from headpose_lib.exercises import lesson11
from scripts.execute_notebooks import run

LESSON = shipped.NOTEBOOKS / "11_your_own_project.ipynb"
CELLS = {cell.id: cell.source for cell in nbformat.read(LESSON, as_version=4).cells}


@pytest.fixture
def names(monkeypatch):
    """What the lesson's cells define, without its data."""
    monkeypatch.setitem(sys.modules, "lesson", ModuleType("lesson"))  # where pickle can find it
    names = vars(sys.modules["lesson"])
    for cell in "imports", "lbp-codes", "lbp-class", "regressor-class":
        exec(CELLS[cell].partition("LBP().fit_transform")[0], names)
    exec(CELLS["patch"].splitlines()[0], names)
    return names


def test_the_regressor_keeps_scikit_learns_rules(names):
    check_estimator(names["NeighbourMedian"](), on_skip=None)


def test_the_codes_are_scikit_images_where_both_look_at_whole_pixels(names):
    """Its diagonal neighbours are interpolated. It starts at the right, and goes anticlockwise."""
    picture = np.random.default_rng(0).integers(0, 9, (12, 15), dtype=np.uint8)
    ours = names["lbp_codes"](picture[None])[0]
    theirs = local_binary_pattern(picture, P=8, R=1)[1:-1, 1:-1].astype(int)
    for our_bit, their_bit in (3, 0), (1, 2), (7, 4), (5, 6):
        np.testing.assert_array_equal(ours >> our_bit & 1, theirs >> their_bit & 1)


@pytest.mark.parametrize("cells", [1, 4, 6])
def test_each_cell_counts_its_own_codes(names, cells):
    images = np.random.default_rng(0).random((2, 26, 26))
    rows = clone(names["LBP"](size=24)).set_params(cells=cells).fit_transform(images)
    side = 24 // cells
    top_right = names["lbp_codes"](images)[1, :side, -side:]
    expected = np.bincount(top_right.ravel(), minlength=256)
    np.testing.assert_array_equal(rows.reshape(2, cells, cells, 256)[1, 0, -1], expected)


def keep(names, out):
    names |= dict.fromkeys(["arrays", "pdf"], names["io"].BytesIO(b"new"))
    names |= dict.fromkeys(["results", "ablation"], pd.DataFrame())
    names |= dict.fromkeys(["about_text", "caption"], "new")
    exec(CELLS["keep"].replace("OUT = None", f"OUT = {out!r}"), names)


@pytest.mark.parametrize("out", [None, "", "run", "run/errors.pdf", "run/errors.pdf/below"])
def test_nothing_is_written_but_into_a_new_folder(names, out, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "errors.pdf").write_bytes(b"mine")
    keep(names, out)
    assert [path.name for path in sorted(tmp_path.rglob("*"))] == ["run", "errors.pdf"]
    assert (tmp_path / "run" / "errors.pdf").read_bytes() == b"mine"
    assert "Set OUT" in capsys.readouterr().out


@pytest.mark.slow
def test_a_copy_made_as_section_9_says_runs_and_saves_its_results(tmp_path):
    notebook, out = students_edition(LESSON), tmp_path / "run_1"
    for cell in notebook.cells:
        if task := re.match(r"def (binary_code|median_pose)\(", cell.source):
            cell.source = getattr(lesson11, task[1]).solution().text.split("```")[1][6:]
        cell.source = re.sub(r"lesson11\.(binary_code|median_pose)\(", r"\1(", cell.source)
        cell.source = re.sub(r"(?m)^keep_names_apart.*", "", cell.source)
        cell.source = cell.source.replace("OUT = None", f"OUT = {str(out)!r}")
    notebook.cells.append(new_code_cell("assert (rebuilt.predict(new.images) == expected).all()"))
    run(notebook)

    assert (out / "errors.pdf").read_bytes().startswith(b"%PDF")
    assert len(pd.read_csv(out / "comparison.csv")) == 8
    cells = json.loads((out / "model.json").read_bytes())["settings"]["features__cells"]
    with np.load(out / "model.npz") as model:
        assert model["rows"].shape == (len(model["poses"]), 256 * cells**2)
