"""The headpose command, and the student's copy of the course."""

import io
import os
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.v4 import new_code_cell, new_notebook

from headpose_lib.cli import copy, main


def read(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {f.relative_to(folder).as_posix(): nbformat.read(f, 4).cells[0].source for f in files}


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A small course in place of the real one."""
    files = {
        "00.ipynb": "zero",
        "reproduce/a.ipynb": "paper",
        "assignments/release/a/a.ipynb": "question",
        "assignments/release/a/.ipynb_checkpoints/a-checkpoint.ipynb": "draft",
        "assignments/source/a/a.ipynb": "solution",
    }
    for name, text in files.items():
        path = tmp_path / "shipped" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=[new_code_cell(text)]), path)
    monkeypatch.setattr(copy, "NOTEBOOKS", tmp_path / "shipped")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "shipped"


@pytest.fixture
def launched(shipped, monkeypatch):
    """The arguments that JupyterLab would have been started with."""
    arguments = []
    monkeypatch.setattr(LabApp, "launch_instance", arguments.extend)
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    return arguments


def test_the_copy_holds_lessons_and_questions_but_no_solutions(launched):
    assert main(["lab"]) == 0
    assert read(Path("headpose-course")) == {
        "00.ipynb": "zero",
        "reproduce/a.ipynb": "paper",
        "assignments/a/a.ipynb": "question",
    }


def test_a_name_that_the_terminal_cannot_show_is_no_failure(launched, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr("headpose_lib.cli.export._run_all", lambda lessons: None)
    assert main(["lab", "课"]) == main(["export", "课"]) == 0
    assert terminal.buffer.getvalue().count(rb"\u8bfe") == 2


def test_the_originals_open_in_place(shipped, launched):
    before = read(shipped)
    assert main(["lab", "shipped"]) == 0
    assert read(shipped) == before


@pytest.mark.parametrize(
    ("command", "folder", "options"),
    [
        ("lab", "headpose-course", []),
        ("lab --port 8890", "headpose-course", ["--port=8890"]),
        ("lab --no-browser mine", "mine", ["--no-browser"]),
        ("lab --port 8890 mine --no-browser", "mine", ["--port=8890", "--no-browser"]),
    ],
)
def test_jupyter_gets_the_options_and_nothing_about_token_or_address(
    launched, command, folder, options
):
    main(command.split())
    assert launched == [
        f"--ServerApp.root_dir={Path(folder).resolve()}",
        "--ServerApp.jpserver_extensions=headpose_lib.cli.server=True",
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
        *options,
    ]


def test_root_is_allowed_when_run_as_root(launched, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    main(["lab"])
    assert launched[-1] == "--allow-root"


def fake_report(monkeypatch, write):
    monkeypatch.setitem(sys.modules, "headpose_lib.cli.reproduce", SimpleNamespace(run=write))


@pytest.mark.filterwarnings("default")
def test_reproduce_passes_its_options_and_warns_in_one_line(monkeypatch, capsys):
    def write(out, data, seed, jobs):
        assert (out, data, seed, jobs) == (Path("out"), "my faces", 3, -1)
        warnings.warn("flattered", stacklevel=1)

    fake_report(monkeypatch, write)
    assert main(["reproduce", "--data", "my faces", "out", "--seed", "3", "--jobs", "-1"]) == 0
    assert capsys.readouterr() == ("", "headpose: warning: flattered\n")


@pytest.mark.parametrize(
    ("error", "status", "line"),
    [
        (ValueError("row 3:\nbad"), 1, "error: row 3: bad"),
        (FileNotFoundError("gone"), 1, "error: gone"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_a_failure_is_one_line(monkeypatch, capsys, error, status, line):
    def write(**_):
        raise error

    fake_report(monkeypatch, write)
    assert main(["reproduce", "out"]) == status
    assert capsys.readouterr().err == f"headpose: {line}\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "required"),
        ("reproduce", "OUT"),
        ("reproduce out --seed -1", "--seed"),
        ("reproduce out --jobs 0", "--jobs"),
        ("reproduce out --port 1", "--port"),
        ("lab my course", "course"),
    ],
)
def test_a_wrong_command_line_is_one_line(launched, capsys, command, cause):
    with pytest.raises(SystemExit, match="2"):
        main(command.split())
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
