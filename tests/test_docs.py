import ast
import re
from pathlib import Path

import nbformat
import pytest

from headpose_lib.cli.copy import course_files

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/layout.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_name_that_a_notebook_uses_is_documented():
    modules = (
        "datasets|detection|experiments|features|labels|models|pictures|plots|polynomials|studio"
    )
    used = set()
    for notebook in course_files().values():
        cells = nbformat.read(notebook, as_version=4).cells
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        for node in ast.walk(ast.parse(re.sub(r"(?m)^%.*", "", code))):
            if isinstance(node, ast.Attribute) and re.fullmatch(modules, ast.unparse(node.value)):
                used.add(node.attr)
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("headpose_lib."):
                used.update(alias.name for alias in node.names)
    documented = set(re.findall(r"[`.](\w+)", (ROOT / "docs" / "library.md").read_text("utf-8")))
    assert {name for name in used - documented if not re.match(r"lesson\d|build_", name)} == set()
