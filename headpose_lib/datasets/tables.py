"""Read a small table as people and spreadsheets save it."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice, product
from pathlib import Path

import chardet
import pandas as pd

MAX_PICTURES = 50_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_UNIT = r"\s*[(\[]?(°|º|deg|degrees|px|pixels)[)\]]?$"
_USUAL_NAMES = {
    "file": "(image|img|picture|photo|file)(file)?(name|path)?|path",
    "yaw": "pan",
    "pitch": "tilt",
    "person": "(person|subject|subj|participant|identity|individual)(id|name|no|number)?",
}


def read_table(path: Path, required: list[str]) -> pd.DataFrame:
    """The text below the first row that names the ``required`` columns, less what is empty.

    The index says where each row is, and ``attrs`` holds the ``header`` and the ``delimiter``.
    """
    try:
        for delimiter, grid in _grids(path):
            rows = (
                (f"{path}, row {number}", [cell.strip() for cell in cells])
                for number, cells in enumerate(grid, 1)
            )
            above: list[list[str]] = []
            for where, header in islice(rows, 100):
                if set(required) <= set(names := _names(header)):
                    angles = [names.index(name) for name in required[1:]]
                    if any(_is_data(cells, angles) for cells in above):
                        raise ValueError(f"{where}: there is data above this header.")
                    table = _body(rows, names, angles, delimiter)
                    table.attrs = {"header": header, "delimiter": delimiter}
                    return table.loc[:, (table != "").any() | table.columns.isin(required)]
                above.append(header)
    except csv.Error as error:
        raise ValueError(f"{path}: is a quote left open? ({error})") from None
    except (UnicodeError, zipfile.BadZipFile) as error:
        raise ValueError(f"Cannot read {path} ({error}). Save it as 'CSV UTF-8'.") from None
    raise ValueError(f"{path} needs a header row with {', '.join(required)} (in degrees).")


def _grids(path: Path) -> Iterator[tuple[str, Iterable[list[str]]]]:
    """The cells of each sheet of a workbook, or of a text split at each usual delimiter."""
    if path.suffix.lower() == ".xlsx":
        sheets = pd.read_excel(path, None, header=None, dtype=str, na_filter=False, nrows=110_000)
        yield from (("\t", sheet.fillna("").to_numpy()) for sheet in sheets.values())
    else:
        content = path.read_bytes()
        found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
        text = content.decode(found["encoding"] or "utf-8")
        for quote, mark in product(['"', None], ",;\t|"):  # A title may leave a quote open.
            lines = io.StringIO(text, newline=None)
            yield mark, csv.reader(lines, delimiter=mark, quotechar=quote, skipinitialspace=True)


def _names(header: list[str]) -> list[str]:
    """Names in lower case, without units or gaps. A usual name stands in for a missing one."""
    names = [re.sub(rf"{_UNIT}|[\s_]|\b[.-]\b", "", cell.lower()) for cell in header]
    for ours, usual in [("file", "filename"), *_USUAL_NAMES.items()]:
        if ours not in names:
            names = [ours if re.fullmatch(usual, name) else name for name in names]
    return names


def _is_data(cells: list[str], angles: list[int]) -> bool:
    return all(i < len(cells) and re.fullmatch(r"\W*\d[\d.,e+-]*\W*", cells[i]) for i in angles)


def _body(
    rows: Iterable[tuple[str, list[str]]], names: list[str], angles: list[int], delimiter: str
) -> pd.DataFrame:
    width = max(i for i, name in enumerate(names, 1) if name)
    body = {}
    for where, cells in rows:
        lines = delimiter.join(cells).split("\n")
        if lines[1:] and sum(_is_data(line.split(delimiter), angles) for line in lines) > 1:
            raise ValueError(f"{where}: a quote is left open, and takes in the rows below.")
        if any(cells[width:]):
            raise ValueError(f"{where}: more cells than columns. Quote values with {delimiter!r}.")
        if any(cells):
            body[where] = (cells + [""] * width)[:width]
        if len(body) > MAX_PICTURES:
            raise ValueError(f"{where}: there are more than {MAX_PICTURES:,} pictures. Use fewer.")
    return pd.DataFrame(list(body.values()), list(body), names[:width], dtype=object)


def refuse(bad: pd.Series, cells: pd.Series, problem: str) -> None:
    """Stop at the first of a column's ``cells`` that is ``bad``."""
    if bad.any():
        raise ValueError(f"{bad.idxmax()}: {cells.name} {cells[bad.idxmax()]!r} {problem}.")


def texts(table: pd.DataFrame, name: str) -> pd.Series:
    """A column with no cell left empty."""
    if list(table).count(name) > 1:
        raise ValueError(f"The table has more than one column for {name}: {table.attrs['header']}.")
    refuse(table[name] == "", table[name], "is empty. Every row needs one")
    return table[name]


def numbers(table: pd.DataFrame, name: str, limit: float) -> pd.Series:
    """A column of numbers within ±``limit``, written like ``+30``, ``−7,5`` or ``15°``."""
    cells = texts(table, name)
    plain = cells.str.replace(_UNIT, "", regex=True).str.normalize("NFKC")
    plain = plain.str.replace(r"[^\D0-9]", lambda digit: str(int(digit[0])), regex=True)
    values = pd.to_numeric(plain.str.translate(str.maketrans(",−–", ".--")), errors="coerce")
    refuse(~(values.abs() <= limit), cells, f"is not a number from -{limit:,} to {limit:,}")
    return values.astype(float)
