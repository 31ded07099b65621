"""Links that open a lesson on Binder or Colab, and the edition of it that Colab needs."""

import re
from copy import deepcopy
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

_GITHUB = "https://github.com/"
_INSTALL = """# Run this first. It installs the kit, and of Colab's libraries upgrades only chardet.
import subprocess
import sys

kit = "--no-deps --ignore-requires-python git+{url}"
libraries = "anywidget chardet>=7.9 matplotlib openpyxl pandas pooch scikit-image scikit-learn tqdm"
for wanted in (kit, libraries):
    command = [sys.executable, "-m", "pip", "install", *wanted.split()]
    pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode:
        raise RuntimeError(f"The kit could not be installed. pip said:\\n{{pip.stderr}}")
for name in [name for name in sys.modules if name.startswith("chardet")]:
    del sys.modules[name]  # the old one, which Colab may have loaded"""


def _public(repository: str) -> str:
    """The address that anyone can clone. It holds no login, and no sign that needs quoting."""
    url = repository.strip().removeprefix("git+").rstrip("/")
    url = re.sub(r"^(?:ssh://)?git@([\w.-]+)[:/](?!\d+/)", r"https://\1/", url)
    url = re.sub(r"(?i)^https?://(?:www\.)?github\.com/(.*?)(?:\.git)?$", rf"{_GITHUB}\1", url)
    is_page = "/-/" in url or (url.startswith(_GITHUB) and url.count("/") != 4)
    if is_page or not re.fullmatch(r"(https://[\w.-]+(:\d+)?|file://(/\w:)?)(/[\w.~%+-]+)+", url):
        raise ValueError(
            "--repository takes the address to clone, such as https://github.com/OWNER/NAME or "
            "file:///PATH, with no login, token or branch in it."
        )
    return url


def _on_colab(url: str, name: str) -> str | None:
    """Colab opens notebooks from GitHub only, where the export is to be the branch gh-pages."""
    place = f"{url.removeprefix(_GITHUB)}/blob/gh-pages/colab/{name}"
    return f"https://colab.research.google.com/github/{place}" if url.startswith(_GITHUB) else None


def links(repository: str, name: str) -> list[tuple[str, str]]:
    """The ``(text, address)`` of each way to run the notebook ``name``."""
    url, found = _public(repository), []
    if url.startswith("https:"):
        on_github = url.startswith(_GITHUB)
        source = url.replace(_GITHUB, "gh/") if on_github else f"git/{quote(url, safe='')}"
        binder = f"https://mybinder.org/v2/{source}/HEAD?urlpath=lab/tree/{name}"
        found.append(("Open on Binder", binder))
    if colab := _on_colab(url, name):
        return [*found, ("Open in Colab", colab)]
    return [*found, ("Download to upload to Colab", f"colab/{name}")]


def colab_edition(lesson: NotebookNode, repository: str) -> NotebookNode:
    """A copy of ``lesson`` whose first cell installs the kit."""

    def relink(link: re.Match[str]) -> str:  # to another edition, or else as plain text
        address = "/" not in link[2] and _on_colab(url, link[2])
        return f"[{link[1]}]({address})" if address else link[1]

    url, edition = _public(repository), deepcopy(lesson)
    for cell in edition.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\[([^][]+)\]\(([\w/]+\.ipynb)[^)]*\)", relink, cell.source)
    edition.cells.insert(0, new_code_cell(_INSTALL.format(url=url), id="install"))
    return edition
