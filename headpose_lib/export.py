"""The saved lessons as static HTML pages, with an index. Nothing is run."""

import re
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from . import lab

INDEX = "index.html"
_MARK = "headpose export"
"""Each page names this as its generator, and only such a page is ever replaced."""

_TEMPLATE = """
{%- extends "lab/index.html.j2" -%}

{%- block html_head_js -%}
<meta name="generator" content="{{ resources.mark }}">
{%- endblock html_head_js -%}

{%- block html_head_js_mermaidjs -%}{%- endblock html_head_js_mermaidjs -%}

{%- block html_head_css -%}
<style>
  main { max-width: 62rem; margin: auto; font-family: var(--jp-content-font-family); }
  nav { display: flex; flex-wrap: wrap; gap: 0.5em 2em; padding: 1em; }
  nav a { color: var(--jp-content-link-color); }
  .jp-RenderedImage img { max-width: 100%; }
  .cm-editor.cm-s-jupyter .highlight pre { overflow-x: auto; }
</style>
{%- endblock html_head_css -%}

{%- block body_header -%}
{{ super() }}
{% block navigation %}
<nav>
{% for text, page in resources.links %}
<a href="{{ page | urlencode }}">{{ text | e }}</a>
{% endfor %}
</nav>
{% endblock navigation %}
{%- endblock body_header -%}

{%- block body_footer -%}{{ self.navigation() }}{{ super() }}{%- endblock body_footer -%}

{%- block data_png scoped -%}
{%- set text = output.data.get("text/plain", "") -%}
<div class="jp-RenderedImage jp-OutputArea-output">
{% if text.startswith("Explorer.") %}<p><b>{{ text | e }}</b> (A still picture.)</p>{% endif %}
<img src="data:image/png;base64,{{ output.data['image/png'] | e }}"
     alt="{{ (output | get_metadata('alt', 'image/png') or text) | e }}">
</div>
{%- endblock data_png -%}
"""

_INTRODUCTION = """# Head pose, the classical way

These pages are the lessons as they were last run. To move the sliders and try the exercises, open
the notebooks with `headpose lab`. Formulas are typeset by MathJax, which is fetched from the
network; without one they show as TeX.

"""


def write(out: Path) -> Path:
    """Write a page for each lesson to the folder ``out``, and return the index page."""
    lessons = {
        name.with_suffix(".html").name: nbformat.read(file, as_version=4)
        for name, file in lab.course_files().items()
        if len(name.parts) == 1
    }
    _check_free(out, [INDEX, *lessons])
    titles = {page: _title(notebook) for page, notebook in lessons.items()}
    contents = _INTRODUCTION + "\n".join(f"- [{title}]({page})" for page, title in titles.items())
    index = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(contents)])

    exporter = HTMLExporter(raw_template=_TEMPLATE)
    pages, order = {INDEX: _page(exporter, index, [])}, list(lessons)
    for i, page in enumerate(order):
        links = [("Contents", INDEX)]
        links += [(f"Previous: {titles[other]}", other) for other in order[:i][-1:]]
        links += [(f"Next: {titles[other]}", other) for other in order[i + 1 :][:1]]
        pages[page] = _page(exporter, lessons[page], links)

    out.mkdir(parents=True, exist_ok=True)
    for page, html in pages.items():
        (out / page).write_text(html, encoding="utf-8")
    return out / INDEX


def _check_free(out: Path, pages: list[str]) -> None:
    if out.exists() and not out.is_dir():
        raise NotADirectoryError(f"{out} is a file. Name a folder for the pages.")
    for path in (out / page for page in pages):
        ours = path.is_file() and f'content="{_MARK}"'.encode() in path.read_bytes()
        if path.is_symlink() or (path.exists() and not ours):
            raise FileExistsError(
                f"{path} was not written by {_MARK}. Move it, or name another folder."
            )


def _title(notebook: nbformat.NotebookNode) -> str:
    return notebook.cells[0].source.partition("\n")[0].lstrip("# ")


def _page(
    exporter: HTMLExporter, notebook: nbformat.NotebookNode, links: list[tuple[str, str]]
) -> str:
    resources = {"metadata": {"name": _title(notebook)}, "mark": _MARK, "links": links}
    html, _ = exporter.from_notebook_node(notebook, resources)
    return re.sub(r'(<a href="[^":#]+)\.ipynb(?=["#])', r"\1.html", html)
