"""A notebook as one HTML page that needs no network."""

import base64
import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from math_core import LatexError, LatexToMathML
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

_HERE = Path(__file__).parent
_MATHML = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas as MathML, which browsers typeset themselves."""

    def inline_math(self, body: str, display: bool = False) -> str:
        try:
            return _MATHML.convert_with_local_state(body, displaystyle=display)
        except LatexError as error:
            warnings.warn(f"The formula {body} stays TeX: {error}", stacklevel=1)
            return f"<code>{self.escape_html(body)}</code>"

    def block_math(self, body: str) -> str:
        return f'<span class="formula">{self.inline_math(body, display=True)}</span>'

    def block_html(self, html: str) -> str:  # such as a <summary>
        return re.sub(r"\$([^$]+)\$", lambda found: self.inline_math(found[1]), html) + "\n"


def _markdown(source: str) -> str:
    text = MarkdownWithMath(renderer=_Renderer(escape=False)).render(source)
    # Notebooks in other folders get no page, so their links become plain text.
    text = re.sub(r'<a href="[^":#]+/[^":#]+\.ipynb">(.*?)</a>', r"\1", text)
    return re.sub(r'(<a href="[^":#]+)\.ipynb(?=["#])', r"\1.html", text)


def title(notebook: NotebookNode) -> str:
    """The notebook's first line, which is its heading."""
    return notebook.cells[0].source.partition("\n")[0].lstrip("# ")


def page(notebook: NotebookNode, links: Sequence[tuple[str, str]] = (), code: bool = True) -> bytes:
    """The page, between bars of ``(text, address)`` links, with or without the cells' ``code``."""
    return _html(notebook, links=links, code=code)


def deck(notebook: NotebookNode) -> bytes:
    """The cells that have one of nbconvert's slide types, each slide under its section's title."""
    slides, heading = [], title(notebook)
    for cell in notebook.cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type") or "skip"
        if kind in ("slide", "subslide"):
            slides.append((heading, [cell]))
        elif kind != "skip" and slides:
            slides[-1][1].append(cell)
        if cell.cell_type == "markdown":
            heading = [heading, *re.findall(r"(?m)^###? (?!Exercise)(.*)", cell.source)][-1]
    return _html(notebook, slides=slides) if slides else b""


def _html(notebook: NotebookNode, **resources: object) -> bytes:
    resources["title"] = title(notebook)
    resources["colours"] = HtmlFormatter().get_style_defs(".highlight")
    filters = {
        "markdown": _markdown,
        "file": lambda name: (_HERE / name).read_text("utf-8"),
        "file64": lambda name: base64.b64encode((_HERE / name).read_bytes()).decode(),
    }
    exporter = HTMLExporter(raw_template=filters["file"]("page.html.j2"), filters=filters)
    return exporter.from_notebook_node(notebook, resources)[0].encode(errors="replace")
