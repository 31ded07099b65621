"""``headpose reproduce``, and through it the two notebooks of the reproduction."""

import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import unquote

import nbformat
import numpy as np
import pandas as pd
import pytest

from headpose_lib import experiments
from headpose_lib.cli import kernel, main, reproduce
from headpose_lib.shipped import DATA

NAME = "=1+1 & $x$ 顔"
FEW_RENDERED = """
from functools import partial
for name in "studio_grid", "studio_even", "studio_lighting":
    setattr(datasets, name, partial(getattr(datasets, name), people=2))
"""


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def table(out, name):
    return pd.read_csv(out / "tables" / f"{name}.csv")


def report(root, relabel, *options, papers=slice(None)):
    """Report on the example folder with other labels, and two people in each stand-in."""
    labels = shutil.copytree(DATA / "example", root / NAME) / "labels.csv"
    relabel(pd.read_csv(labels)).to_csv(labels, index=False)
    copies = [root / path.name for path in reproduce.PAPERS]
    for path, copy in zip(reproduce.PAPERS, copies, strict=True):
        notebook = nbformat.read(path, as_version=4)
        next(c for c in notebook.cells if c.id.endswith("imports")).source += FEW_RENDERED
        nbformat.write(notebook, copy)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reproduce, "PAPERS", copies[papers])
        options = "--data", str(labels.parent), "--jobs", "1", *options
        assert main(["reproduce", str(root / "out"), *options]) == 0
    return root / "out"


def own_code(root, monkeypatch, *code):
    """Let the command run this code in place of the papers."""
    cells = [nbformat.v4.new_code_cell(source) for source in ("DATA = ...", *code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), root / "own.ipynb")
    monkeypatch.setattr(reproduce, "PAPERS", [root / "own.ipynb"])


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """The labels have nothing to do with the pictures, and most of them are nearly frontal."""
    yaws, pitches = np.random.default_rng(0).normal(0, [[15], [5]], (2, 240)).round(1)
    root = tmp_path_factory.mktemp("report")
    return report(root, lambda rows: rows.assign(yaw=yaws, pitch=pitches), "--seed", "3")


def test_no_claim_is_judged_where_a_constant_answer_does_as_well(out):
    assert table(out, "a_five_yaws").set_index("method").value[experiments.CONSTANT] > 0.9
    claims = table(out, "claims")
    assert len(claims) == 34
    assert set(claims.verdict) == {"cannot be told"}
    own = claims[claims.data == f"'{NAME}"]
    assert len(own) >= 20
    assert own.doubt.str.contains("constant answer").all()


def test_every_table_of_scores_has_the_constant_answer(out):
    texts = [path.read_text("utf-8") for path in out.glob("tables/*.csv")]
    assert ["constant" in text for text in texts if '"measure"' in text] == [True] * 17


def test_the_page_links_to_every_file_and_needs_none(out):
    page = (out / "report.html").read_text("utf-8")
    links = set(re.findall(r'href="(.*?)"', page))
    written = {path.relative_to(out).as_posix() for path in contents(out)}
    assert written - links == {"report.html", reproduce.RECORD}
    assert len(written) == 2 + 2 * 20 + 27
    anchors = {unquote(link[1:]) for link in links - written}
    assert anchors <= set(map(unquote, re.findall(r'id="(.*?)"', page)))
    assert page.count(">rule</a>") == page.count(">figure</a>") == 17
    assert set(re.findall(r'src="(.{5})', page)) == {"data:"}
    assert not re.search(r'alt="(&lt;Figure|No description|")', page)


def test_a_name_stays_text_and_the_seed_is_recorded(out):
    page = (out / "report.html").read_text("utf-8")
    assert "=1+1 &amp; $x$ 顔" in page
    assert NAME not in page
    assert table(out, "settings").set_index("name").value["seed"] == "3"


def test_the_results_page_is_filled_and_its_prose_is_kept(out):
    script = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "update_results.py"))
    page = script["PAGE"].read_text("utf-8")
    filled = script["fill"](page, out, out)
    assert NAME in filled
    assert script["REGION"].sub("", filled) == script["REGION"].sub("", page)
    assert script["fill"](filled, out, out) == filled


def test_names_stay_text_and_numbers_stay_numbers(monkeypatch, tmp_path):
    shown = {}
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: shown.update(bundle))
    people = ["007", "=A1", "-2+3", "@x", "<script>", 'Zoë, "Z"']
    experiments.show_table(pd.DataFrame({"data": "<script>", "person": people, "yaw": -1.5}))
    (tmp_path / "t.csv").write_text(shown["text/csv"], "utf-8")
    saved = pd.read_csv(tmp_path / "t.csv")
    assert saved.person.tolist() == [*(f"'{name}" for name in people[:-1]), people[-1]]
    assert saved.yaw.tolist() == [-1.5] * 6
    assert "<script>" not in shown["text/html"]


@pytest.mark.parametrize("name", ["report.html", "tables/claims.csv", "figures"])
def test_a_users_file_of_our_name_is_refused_before_any_work(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(OSError, match=re.escape(Path(name).name)):
        reproduce.run(tmp_path, "data that is never looked for", 0, 1)
    assert contents(tmp_path) == {tmp_path / name: b"mine"}


@pytest.mark.filterwarnings("default")
def test_this_python_runs_and_its_warning_and_error_are_a_line_each(tmp_path, monkeypatch, capfd):
    other = tmp_path / "kernels" / "python3" / "kernel.json"
    other.parent.mkdir(parents=True)
    other.write_text('{"argv": ["another-python"], "display_name": "", "language": "python"}')
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    own_code(
        tmp_path, monkeypatch, "import sys; warnings.warn('Odd.')", "raise OSError(sys.prefix)"
    )
    assert main(["reproduce", str(tmp_path / "out")]) == 1
    error = f"headpose: error: own.ipynb failed: {sys.prefix}"
    assert capfd.readouterr().err == f"headpose: warning: Odd.\n{error}\n"
    assert not (tmp_path / "out").exists()


def test_a_kernel_that_dies_is_one_line(tmp_path, monkeypatch, capfd):
    own_code(tmp_path, monkeypatch, "import os; os._exit(1)")
    assert main(["reproduce", str(tmp_path / "out")]) == 1
    [line] = capfd.readouterr().err.splitlines()
    assert "lack of memory" in line


def test_one_notebooks_error_stops_the_other(tmp_path):
    def notebook(*code):
        return nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code)))

    slow = notebook("import time; time.sleep(600)", f"open({str(tmp_path / 'late')!r}, 'w')")
    with pytest.raises(ValueError, match="bad failed: division by zero"):
        kernel.run_all({"slow": slow, "bad": notebook("1 / 0")}, at_once=2)
    assert not (tmp_path / "late").exists()


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_stops_the_kernel_and_writes_nothing(tmp_path, monkeypatch):
    started = tmp_path / "pid"
    code = (
        f"import os, time; print(os.getpid(), file=open({str(started)!r}, 'w', 1)); time.sleep(99)"
    )
    own_code(tmp_path, monkeypatch, code)
    script = f"""
import pathlib, signal, sys
from headpose_lib.cli import main, reproduce
signal.signal(signal.SIGINT, signal.default_int_handler)
reproduce.PAPERS = [pathlib.Path({str(tmp_path / "own.ipynb")!r})]
sys.exit(main(["reproduce", {str(tmp_path / "out")!r}]))
"""
    process = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True)
    while process.poll() is None and not (started.exists() and started.read_text()):
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30)[1] == "headpose: interrupted\n"
    assert (process.returncode, (tmp_path / "out").exists()) == (130, False)
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)


@pytest.mark.slow
def test_with_pitch_always_0_paper_b_is_judged_on_yaw_whatever_the_cores(tmp_path):
    one, two = (
        report(
            tmp_path / jobs, lambda rows: rows.assign(pitch=0), "--jobs", jobs, papers=slice(1, 2)
        )
        for jobs in "12"
    )
    assert not table(one, "b_unseen_people").setting.str.contains("pitch").any()
    closer = table(one, "claims").query("claim.str.contains('closer to the truth')")
    assert "holds" in set(closer.verdict)
    for path in one.glob("tables/*.csv"):
        assert path.read_bytes() == (two / "tables" / path.name).read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keep", "own"), [("person == 'p01'", 0), ("abs(yaw) < 10", 1)], ids=["one person", "one yaw"]
)
def test_rendered_heads_stand_in_where_they_must(tmp_path, keep, own):
    out = report(tmp_path, lambda rows: rows.query(keep))
    assert (~table(out, "data").data.str.startswith("Stand-in")).sum() == own
    claims = table(out, "claims")
    assert claims["stand-in's verdict"].notna().equals(claims.data.str.startswith("Stand-in"))
