"""Launch links, the Binder files and the Colab editions. Neither service is contacted."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from headpose_lib.cli import copy, launch, main

ROOT = Path(__file__).parents[1]
GITHUB = "https://github.com/uni/head.pose"
BINDER = "https://mybinder.org/v2/{}/HEAD?urlpath=lab/tree/a.ipynb"
COLAB = "https://colab.research.google.com/github/uni/head.pose/blob/gh-pages/colab/"
DOWNLOAD = ("Download to upload to Colab", "colab/a.ipynb")
TEXT = "# First\n\n[on](b.ipynb#Part), [report](reproduce/c.ipynb), [away](https://x.org/d.ipynb)"
TESTS = ["explorers", "cloud", "photo", "pointer", "redrawing", "exercises_names", "folder"]


def run(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def out(tmp_path, monkeypatch):
    """Where to export two small lessons. The first leaves a file ``ran`` if it is run."""
    trace = new_code_cell(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    nbformat.write(new_notebook(cells=[new_markdown_cell(TEXT), trace]), tmp_path / "a.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Second")]), tmp_path / "b.ipynb")
    monkeypatch.setattr(copy, "NOTEBOOKS", tmp_path)
    return tmp_path / "out"


@pytest.mark.parametrize(
    "pasted",
    [
        GITHUB,
        f" {GITHUB}/\n",
        f"git+{GITHUB}.git",
        "http://www.GitHub.com/uni/head.pose.git/",
        "git@github.com:uni/head.pose.git",
        "ssh://git@github.com/uni/head.pose",
    ],
)
def test_every_form_of_a_github_address_gives_the_same_links_and_edition(pasted):
    assert launch.links(pasted, "a.ipynb") == [
        ("Open on Binder", BINDER.format("gh/uni/head.pose")),
        ("Open in Colab", f"{COLAB}a.ipynb"),
    ]
    assert f'git+{GITHUB}"' in launch.colab_edition(new_notebook(), pasted).cells[0].source


@pytest.mark.parametrize("pasted", ["https://gitlab.com/a/b/c.git/", "git@gitlab.com:a/b/c.git"])
def test_another_host_gets_binder_and_a_download(pasted):
    binder = BINDER.format("git/https%3A%2F%2Fgitlab.com%2Fa%2Fb%2Fc.git")
    assert launch.links(pasted, "a.ipynb") == [("Open on Binder", binder), DOWNLOAD]


@pytest.mark.parametrize("url", ["file:///srv/my%20kit", "file:///C:/kit"])
def test_a_local_repository_gets_only_the_download(url):
    assert launch.links(url, "a.ipynb") == [DOWNLOAD]


@pytest.mark.parametrize(
    "pasted",
    [
        "https://me:secret@github.com/uni/kit",
        "https://secret@gitlab.com/uni/kit",
        "https://gitlab.com/uni/kit?private_token=secret",
        f"{GITHUB}/tree/main",
        f"{GITHUB}@v1",
        f"{GITHUB}#readme",
        "https://gitlab.com/uni/kit/-/tree/main",
        "https://github.com/uni",
        "ssh://git@example.org:2222/uni/kit",
        "http://example.org/kit",
        "uni/kit",
        "/srv/kit",
        "file:///srv/my kit",
        'https://example.org/"kit"',
        "https://example.org/<b>kit",
        "https://example.org/kit\nprint(1)",
    ],
)
def test_a_bad_address_stops_the_export_at_once_and_is_not_repeated(out, capsys, pasted):
    assert main(["export", str(out), "--repository", pasted]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "--repository takes" in line
    assert "secret" not in line
    assert not out.exists()
    assert not (out.parent / "ran").exists()


@pytest.mark.parametrize(
    ("repository", "onward"), [(GITHUB, f"[on]({COLAB}b.ipynb)"), ("https://x.org/kit", "on")]
)
def test_the_export_links_each_page_and_writes_its_edition(out, repository, onward):
    assert main(["export", str(out), "--repository", repository]) == 0
    assert (out.parent / "ran").exists()
    for name in "ab":
        page = BeautifulSoup((out / f"{name}.html").read_bytes(), "html.parser")
        links = page.nav("a")[-2:]
        assert [(a.text, a["href"]) for a in links] == launch.links(repository, f"{name}.ipynb")
        assert [a.has_attr("download") for a in links] == [False, repository != GITHUB]
    edition = nbformat.read(out / "colab" / "a.ipynb", 4)
    nbformat.validate(edition)
    install, text, code = edition.cells
    assert f"git+{repository}" in install.source
    assert text.source == f"# First\n\n{onward}, report, [away](https://x.org/d.ipynb)"
    assert code.execution_count is None


def test_the_first_cell_stops_with_pips_words_if_the_kit_is_not_there(tmp_path):
    edition = launch.colab_edition(new_notebook(), (tmp_path / "nowhere").as_uri())
    with pytest.raises(RuntimeError, match=r"(?s)could not be installed.*nowhere"):
        exec(edition.cells[0].source, {})


def test_binder_has_the_projects_python():
    version = (ROOT / ".python-version").read_text("utf-8").strip()
    assert (ROOT / ".binder" / "runtime.txt").read_text("utf-8").strip() == f"python-{version}"


@pytest.mark.skipif(os.name == "nt", reason="needs bash")
def test_binder_starts_in_the_students_copy_on_one_core(tmp_path):
    shutil.copytree(ROOT / ".binder", tmp_path / ".binder")
    (tmp_path / "headpose-course").mkdir()
    code = """import os, joblib, numpy, threadpoolctl
threads = max(library["num_threads"] for library in threadpoolctl.threadpool_info())
print(os.path.basename(os.getcwd()), joblib.cpu_count(), threads)"""
    printed = run(tmp_path / ".binder" / "start", sys.executable, "-c", code)
    assert printed.split() == ["headpose-course", "1", "1"]


@pytest.mark.slow
def test_an_edition_and_the_explorers_tests_run_on_colabs_versions(tmp_path):
    conda = shutil.which("micromamba") or shutil.which("conda")
    if not (conda and shutil.which("git") and (ROOT / ".git").exists() and os.name != "nt"):
        pytest.skip("needs micromamba or conda, and a git checkout, on Linux or macOS")
    kit, python = tmp_path / "kit", tmp_path / "env" / "bin" / "python"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():  # the files as they are now, committed or not
            (kit / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, kit / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "The kit"]):
        run("git", *author, *command, cwd=kit)

    env = os.environ | {"PYTHONPATH": "", "JUPYTER_DATA_DIR": str(tmp_path / "jupyter")}
    env["PATH"] = f"{python.parent}{os.pathsep}{env['PATH']}"

    def module(*arguments, cwd=tmp_path):
        return run(python, "-m", *arguments, cwd=cwd, env=env)

    channel = ["--override-channels", "-c", "conda-forge"]
    run(conda, "create", "-y", "-p", tmp_path / "env", *channel, "python=3.13", "pip")
    module("pip", "install", "--no-compile", "-r", kit / "tests" / "colab.txt")
    before = set(module("pip", "freeze").splitlines())
    assert "ipywidgets==7.7.1" in before

    lesson = copy.students_edition(ROOT / "notebooks" / "00_start_here.ipynb")
    edition = launch.colab_edition(lesson, kit.as_uri())
    edition.cells.insert(0, new_code_cell("import chardet  # as Colab does, through requests"))
    edition.cells.append(new_code_cell(f"datasets.load({str(kit / 'data' / 'example')!r})"))
    nbformat.write(edition, tmp_path / "lesson.ipynb")
    module("nbconvert", "--execute", "--inplace", "lesson.ipynb")
    chardet, added = sorted(set(module("pip", "freeze").splitlines()) - before)
    assert chardet.startswith("chardet==")
    assert added.startswith("headpose-lib @ git+file://")
    cells = nbformat.read(tmp_path / "lesson.ipynb", 4).cells
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in data for data in shown)

    module("pytest", "-o", "addopts=", *[f"tests/test_{n}.py" for n in TESTS], cwd=kit)
