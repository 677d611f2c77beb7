"""CSV and xlsx files: finding the tables in one as people save it, and writing one that is safe to open."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from engine.protocol import Table
from processor import files
from processor.errors import UserError

LARGEST = 5 * files.LARGEST_FILE
LARGEST_UNZIPPED = 10 * LARGEST
MOST_ROWS = 10_000
MOST_COLUMNS = 100
ROWS_ABOVE_THE_HEADER = 50
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
IsHeader = Callable[[Sequence[str]], bool]


def write_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe. Excel knows UTF-8 by its byte-order mark."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def read(file: Path, is_header: IsHeader, remarks: list[str]) -> list[Table]:
    with file.open("rb") as opened:
        data = opened.read(LARGEST + 1)
    try:
        if len(data) > LARGEST:
            raise UserError(f"the file is over the limit of {LARGEST >> 20} MB")
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise UserError("this is an old .xls file, or has a password; save it as CSV or .xlsx")
        tables = (
            _workbook(data, is_header, remarks)
            if data.startswith(b"PK\x03\x04")
            else _text(files.decode(data), is_header)
        )
        if not tables:
            raise UserError(
                f"no header was found in the first {ROWS_ABOVE_THE_HEADER} rows; `export` shows the columns"
            )
        if sum(len(table.rows) for table in tables) > MOST_ROWS:
            raise UserError(f"the file is over the limit of {MOST_ROWS:,} rows")
    except UserError as error:
        raise UserError(f"{file}: {error}") from None
    return tables


def _text(text: str, is_header: IsHeader) -> list[Table]:
    """The separator is the one under which some row is a header."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t")
        try:
            tables = _tables(reader, is_header, "")
        except csv.Error as error:
            raise UserError(f"line {reader.line_num}: {error}") from None
        if tables:
            _check_quotes(tables, separator)
            return tables
    return []


def _check_quotes(tables: list[Table], separator: str) -> None:
    for table in tables:
        for where, cells in table.rows.items():
            swallowed = (line for cell in cells for line in cell.splitlines()[1:])
            if any(line.count(separator) >= len(table.header) - 1 for line in swallowed):
                raise UserError(f"{where}: a quotation mark is not closed, so its cell runs on into the rows below")


def _workbook(data: bytes, is_header: IsHeader, remarks: list[str]) -> list[Table]:
    import openpyxl  # Slow to import, and CSV does without.

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > LARGEST_UNZIPPED:
            raise UserError(f"the workbook unpacks to over the limit of {LARGEST_UNZIPPED >> 20} MB")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tables = []
            for tab in (tab for tab in book.worksheets if tab.sheet_state == "visible"):
                tab.reset_dimensions()  # Some programs state them wrongly.
                rows = (["" if cell is None else str(cell) for cell in row] for row in tab.iter_rows(values_only=True))
                tables += (found := _tables(rows, is_header, tab.title if len(book.worksheets) > 1 else ""))
                remarks += [] if found else [f"The tab “{tab.title}” has no header, and was not read."]
    except UserError:
        raise
    except Exception:  # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise UserError("this is not a workbook that can be read; save it as CSV or .xlsx") from None
    return tables


def _tables(rows: Iterable[Sequence[str]], is_header: IsHeader, tab: str) -> list[Table]:
    """Each header starts a table, so that one which is repeated further down does no harm."""
    tables: list[Table] = []
    for count, (number, cells) in enumerate(_filled(rows)):
        if count > MOST_ROWS + ROWS_ABOVE_THE_HEADER:
            raise UserError(f"the file is over the limit of {MOST_ROWS:,} rows")
        if is_header(cells):
            tables.append(Table(tab, cells, {}))
        elif tables:
            tables[-1].rows[f"{tab}, row {number}".removeprefix(", ")] = cells
        elif number > ROWS_ABOVE_THE_HEADER:
            break
    return tables


def _filled(rows: Iterable[Sequence[str]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(rows, 1):
        if any(cell.strip() for cell in row):
            yield (
                number,
                [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row[:MOST_COLUMNS]],
            )
