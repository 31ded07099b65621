"""report.html: one page that needs no other file."""

from collections.abc import Mapping
from html import escape

from ..experiments import Study, published
from .contents import SECTIONS

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #111; background: white;
       max-width: 72rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
p, figcaption { max-width: 50rem }
h2 { margin-top: 3rem; border-bottom: 2px solid #0072B2 }
figure { margin: 2rem 0 }
figcaption { margin-bottom: .5rem }
small { color: #555; display: block }
img { max-width: 100% }
.table { overflow-x: auto; font-size: 14px }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .5rem; text-align: left; vertical-align: top;
         border-bottom: 1px solid #ddd }
.holds { background: #d9ecf7 } .fails { background: #fbdfca }
"""


def page(study: Study, parts: Mapping[str, str]) -> str:
    """Join the ``parts`` that the items wrote, which are keyed by their names."""
    title = escape(f"Two head pose papers, reproduced on: {study.material.name}")
    links, body = [], ""
    for number, section in enumerate(SECTIONS):
        links.append(f'<a href="#part{number}">{escape(section.title)}</a>')
        body += f'<h2 id="part{number}">{escape(section.title)}</h2><p>{escape(section.text)}</p>'
        body += "\n".join(parts[item.name] for item in section.items)
    for verdict in "holds", "fails":
        body = body.replace(f"<td>{verdict}</td>", f'<td class="{verdict}">{verdict}</td>')
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><style>{_STYLE}</style></head>
<body><h1>{title}</h1>
<p><b>Paper A:</b> {escape(published.PAPER_A)}.<br><b>Paper B:</b> {escape(published.PAPER_B)}.</p>
<p>Figures marked <i>published</i> are the papers'. All others were measured in this run, with seed
{study.seed} and no person in both training and test. Brackets and bars are 95% intervals from
resampling the people tested. They do not cover the luck of the training set, and are not widened
for the number of claims.</p>
<nav>{" · ".join(links)}</nav>
{body}
</body></html>
"""
