"""Links that open a lesson on Binder or Colab, and the edition of it that Colab needs."""

from copy import deepcopy
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell


def links(repository: str, name: str) -> list[tuple[str, str]]:
    """The ``(text, address)`` of each service's link to the notebook ``name``."""
    place = quote(f"lab/tree/headpose-course/{name}", safe="")
    binder = f"https://mybinder.org/v2/git/{quote(repository, safe='')}/HEAD?urlpath={place}"
    return [("Open on Binder", binder), ("Notebook for Colab", f"colab/{name}")]


def colab_edition(lesson: NotebookNode, repository: str) -> NotebookNode:
    """A copy of ``lesson`` whose first cell installs the kit."""
    edition = deepcopy(lesson)
    edition.cells.insert(0, new_code_cell(f"%pip install git+{repository}", id="install"))
    return edition
