"""The two kinds of item in a report. Each writes its files, and returns its part of the page."""

import base64
import csv
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from pathlib import Path

import pandas as pd

from ..experiments import Study
from ..experiments.tables import wide
from ..plots import Canvas

_USERS_TEXT = ["data", "person"]


@dataclass(frozen=True)
class Figure:
    """A figure, saved as PNG and PDF."""

    name: str
    caption: str
    make: Callable[[Study], Canvas]

    @property
    def files(self) -> list[str]:
        return [f"figures/{self.name}.png", f"figures/{self.name}.pdf"]

    def write(self, study: Study, folder: Path) -> str:
        canvas = self.make(study)
        for name in self.files:
            canvas.save(folder / name)
        png = base64.b64encode((folder / self.files[0]).read_bytes()).decode()
        width = round(96 * canvas.figure.get_figwidth())
        image = (
            f'<img src="data:image/png;base64,{png}" width="{width}" alt="{escape(canvas.alt)}">'
        )
        return _captioned(image, self.caption, self.files)


@dataclass(frozen=True)
class Table:
    """A table, saved as CSV. The page rounds to ``digits``, and leaves out ``hidden`` columns."""

    name: str
    caption: str
    make: Callable[[Study], pd.DataFrame]
    digits: int = 2
    hidden: tuple[str, ...] = ()
    folded: bool = False

    @property
    def files(self) -> list[str]:
        return [f"tables/{self.name}.csv"]

    def write(self, study: Study, folder: Path) -> str:
        table = self.make(study)
        write_csv(table, folder / self.files[0])
        shown = wide(table, self.digits) if "setting" in table else table
        html = _html(shown.drop(columns=list(self.hidden)), self.digits)
        if self.folded:
            html = f"<details><summary>Show {len(shown)} rows</summary>{html}</details>"
        return _captioned(html, self.caption, self.files)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Save a table so that a spreadsheet takes a user's names for text, not formulas or numbers."""
    table = table.round(4)
    for column in table.columns.intersection(_USERS_TEXT):
        table[column] = [text if text[:1].isalpha() else f"'{text}" for text in table[column]]
    # The byte order mark tells Excel that this is UTF-8.
    table.to_csv(
        path, index=False, quoting=csv.QUOTE_NONNUMERIC, encoding="utf-8-sig", errors="replace"
    )


def _html(table: pd.DataFrame, digits: int) -> str:
    """The table with all text escaped. Names that are the same in every row go above it."""
    same = [c for c in table.columns.intersection(_USERS_TEXT) if table[c].nunique() == 1]
    names = "; ".join(f"{column}: <b>{escape(table[column].iloc[0])}</b>" for column in same)
    html = table.drop(columns=same).to_html(
        index=False, border=0, na_rep="", float_format=f"{{:z.{digits}f}}".format
    )
    return f'<div class="table">{names}{html}</div>'


def _captioned(html: str, caption: str, files: list[str]) -> str:
    caption = f"{escape(caption)} <small>{', '.join(files)}</small>"
    return f"<figure><figcaption>{caption}</figcaption>{html}</figure>"
