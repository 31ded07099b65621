"""Read a small CSV table as people and spreadsheets save it."""

import csv
import math
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

_ANGLE_LIMITS = {"yaw": 180, "pitch": 90, "roll": 180}
_DEGREES = r"\s*[(\[]?(°|deg|degrees)[)\]]?$"


@dataclass(frozen=True)
class Row:
    """One row: its filled cells by column, and where it is, for messages."""

    cells: dict[str, str]
    where: str
    delimiter: str

    def text(self, column: str) -> str:
        if column not in self.cells:
            raise ValueError(f"{self.where}: {column} is empty.")
        return self.cells[column]

    def number(self, column: str) -> float:
        value = _to_number(self.text(column))
        if not math.isfinite(value):
            raise ValueError(f"{self.where}: {column} is {self.text(column)!r}, not a number.")
        return value

    def angle(self, column: str) -> float:
        value, limit = self.number(column), _ANGLE_LIMITS[column]
        if abs(value) > limit:
            raise ValueError(f"{self.where}: {column} is {value:g}, outside -{limit}° to {limit}°.")
        return value

    def pixels(self, column: str) -> float:
        text, thousands = self.text(column), "." if self.delimiter == ";" else ","
        if re.fullmatch(rf"[1-9][{thousands}]\d\d\d", text):
            raise ValueError(
                f"{self.where}: {column} is {text!r}, which may be thousands or decimals. "
                "Write it as a whole number of pixels, without a separator."
            )
        return self.number(column)


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str]) -> Iterator[Row]:
    """The rows below the header, which is the first line that names the ``required`` columns."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        try:
            header_row, header, delimiter = _find_header(file, path, required)
            columns = _choose_columns(header, path, [*required, *optional])
            rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
            for number, cells in enumerate(rows, header_row + 1):
                where = f"{path}, row {number}"
                cells = [cell.strip() for cell in cells]
                if any(re.search("[\r\n]", cell) for i, cell in enumerate(cells) if i in columns):
                    raise ValueError(f"{where}: a value spans lines. Is a quote left open?")
                if any(cells[len(header) :]):
                    raise ValueError(
                        f"{where}: there are more cells than columns. "
                        f"Put quotes around any value that contains {delimiter!r}."
                    )
                if any(cells):
                    filled = {columns[i]: c for i, c in enumerate(cells) if c and i in columns}
                    yield Row(filled, where, delimiter)
        except UnicodeDecodeError:
            raise ValueError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8'.") from None
        except csv.Error as error:
            raise ValueError(f"{path} is not a CSV table: {error}.") from None


def _to_number(text: str) -> float:
    """Read ``+30``, ``−7,5`` or ``15°``. Anything that is no number becomes NaN."""
    text = unicodedata.normalize("NFKC", text.replace("º", "°"))
    text = re.sub(_DEGREES, "", text).replace(",", ".").replace("−", "-").replace("–", "-")
    try:
        return float(text)
    except ValueError:
        return math.nan


def _column_name(cell: str) -> str:
    name = re.sub(_DEGREES, "", cell.strip().lower()).rstrip("_")
    return "file" if re.fullmatch(r"file[ _]?name", name) else name


def _find_header(
    lines: Iterable[str], path: Path, required: Sequence[str]
) -> tuple[int, list[str], str]:
    """Read past any title. Return the header's row number, its names and its delimiter."""
    above: list[str] = []
    for number, line in zip(range(1, 101), lines, strict=False):
        for delimiter in ",;\t|":
            *earlier, cells = (
                next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
                for text in [*above, line]
            )
            header = [_column_name(cell) for cell in cells]
            if set(required) <= set(header):
                yaw = header.index("yaw")
                full = (row for row in earlier if len(row) > max(map(header.index, required)))
                if any(math.isfinite(_to_number(row[yaw])) for row in full):
                    raise ValueError(f"{path}, row {number}: there is data above this header.")
                while not header[-1]:
                    header.pop()
                return number, header, delimiter
        above.append(line)
    raise ValueError(
        f"{path} needs a header row that names the columns {', '.join(required)}, "
        "separated by commas, semicolons or tabs, and saved as 'CSV UTF-8'."
    )


def _choose_columns(header: list[str], path: Path, known: list[str]) -> dict[int, str]:
    """The known columns by position."""
    for name in known:
        if header.count(name) > 1:
            raise ValueError(f"{path} has more than one column named {name}.")
    if unknown := [name for name in header if name and name not in known]:
        warnings.warn(
            f"{path.name}: ignoring the columns {unknown}. Known columns: {', '.join(known)}.",
            stacklevel=2,
        )
    return {position: name for position, name in enumerate(header) if name in known}
