"""``headpose reproduce``: run the two notebooks of the reproduction, and keep what they show.

A cell's tags name the files of its outputs, such as ``tables/a_kernels.csv``. Cells tagged
``summary`` move to the top of the page.
"""

import base64
import warnings
from pathlib import Path

import nbformat

from ..shipped import NOTEBOOKS
from . import folder, kernel, pages

PAGE = "report.html"
RECORD = ".headpose-report"
PAPERS = [NOTEBOOKS / "reproduce" / f"paper_{letter}.ipynb" for letter in "ab"]

_TYPES = {".png": "image/png", ".pdf": "application/pdf", ".csv": "text/csv"}
_SETUP = """
%config InlineBackend.figure_formats = {"png", "pdf"}
%config InlineBackend.print_figure_kwargs = {"dpi": 150, "bbox_inches": None}
import warnings
warnings.formatwarning = lambda message, *_: f"{message}\\n"
warnings.filterwarnings("ignore", "Glyph .* missing from")  # the page still shows the name
"""


def run(out: Path, data: str, seed: int, jobs: int) -> None:
    """Run the experiments on ``data``, and write the report into ``out``."""
    papers = [nbformat.read(path, as_version=4) for path in PAPERS]
    cells = [cell for paper in papers for cell in paper.cells]
    folder.check(out, [PAGE, *(name for cell in cells for name in _files(cell))], RECORD)
    for paper in papers:
        settings = next(cell for cell in paper.cells if cell.cell_type == "code")
        settings.source = f"DATA, SEED, JOBS = {data!r}, {seed}, {jobs}{_SETUP}"
    # Paper B goes first, as it is the first to load the data and find any fault in it.
    named = {path.name: paper for path, paper in zip(PAPERS[::-1], papers[::-1], strict=True)}
    if jobs > 0:
        kernel.run_all(named, at_once=1, LOKY_MAX_CPU_COUNT=str(jobs))
    else:  # each keeps the cores busy while the other draws
        kernel.run_all(named, at_once=2)

    files: dict[str, bytes] = {}
    for cell in cells:
        for printed in [out for out in cell.get("outputs", []) if out.output_type == "stream"]:
            cell.outputs.remove(printed)
            warnings.warn(printed.text.strip(), stacklevel=1)
        for name, kind in _files(cell).items():
            for content in (output.data[kind] for output in cell.outputs if kind in output.data):
                if kind != "text/csv":
                    files[name] = base64.b64decode(content)
                elif name in files:  # further rows, without their heading
                    files[name] += content.partition("\n")[2].encode(errors="replace")
                else:  # the byte order mark tells Excel that this is UTF-8
                    files[name] = content.encode("utf-8-sig", errors="replace")
        if links := ", ".join(f'<a href="{name}">{name}</a>' for name in _files(cell)):
            cell.outputs.append(nbformat.v4.new_output("display_data", {"text/html": links}))
    cells.sort(key=lambda cell: "summary" not in cell.metadata.get("tags", []))
    title = nbformat.v4.new_markdown_cell("# Two head pose papers, reproduced")
    report = nbformat.v4.new_notebook(cells=[title, *cells])
    files[PAGE] = pages.page(report, code=False)
    folder.publish(out, files, RECORD)
    print(f"Wrote {out / PAGE}")


def _files(cell: nbformat.NotebookNode) -> dict[str, str]:
    """The files that a cell's tags name, each with the type of output that fills it."""
    return {tag: _TYPES[Path(tag).suffix] for tag in cell.metadata.get("tags", []) if "/" in tag}
