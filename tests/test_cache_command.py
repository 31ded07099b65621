"""headpose cache fills all that the lessons, the builds and the assignments load."""

import ast

import nbformat

from headpose_lib import datasets
from headpose_lib.cli import copy, main
from headpose_lib.datasets import rendered


def loads_of_rendered_heads():
    """Each call in the students' notebooks that loads a set of the studio."""
    for name, file in copy.course_files().items():
        cells = nbformat.read(file, 4).cells if name.parts[0] != "reproduce" else []
        for cell in (cell for cell in cells if cell.cell_type == "code"):
            for node in ast.walk(ast.parse(cell.source)):
                call = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
                if call == "datasets.load" or call.startswith("datasets.studio_"):
                    yield ast.unparse(node)


def refuse(shots, size):
    raise AssertionError("A person was not in the cache.")


def test_no_lesson_renders_a_data_set_once_the_cache_is_filled(monkeypatch):
    assert main(["cache"]) == 0
    monkeypatch.setattr(rendered, "labelled_crops", refuse)
    loads = set(loads_of_rendered_heads())
    assert len(loads) > 10
    for load in loads:
        assert len(eval(load, {"datasets": datasets, "DATA": "studio"}))


def test_a_cache_that_cannot_be_written_is_refused(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HEADPOSE_CACHE", str(tmp_path / "file"))
    assert main(["cache"]) == 1
    assert "Cannot write into" in capsys.readouterr().err
