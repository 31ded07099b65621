"""Run lessons from a fresh kernel and save them as they are committed.

    python scripts/execute_notebooks.py [NOTEBOOK ...]

With no arguments it runs them all. An explorer keeps only its still picture, since a saved widget
shows as an error until its cell is run again.
"""

import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from headpose_lib.shipped import NOTEBOOKS

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict(METADATA)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    for notebook_path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        start = time.perf_counter()
        execute(notebook_path)
        print(f"{notebook_path.name}: {time.perf_counter() - start:.0f} s")
