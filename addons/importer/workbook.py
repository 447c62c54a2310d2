"""Excel workbooks, through openpyxl."""

import datetime
import io
import warnings
import zipfile
from typing import Any

from wordlists import ListError, tidy

from .model import Row, Table
from .xml_safety import refuse_entities

_MAX_UNPACKED_BYTES = 100_000_000
_MAX_ROWS = 1_048_576  # Excel's own limit
_COVER_SHEETS = {"read me", "readme", "instructions", "info", "about", "notes", "cover"}
_ERROR_VALUES = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"}


def read_workbook(data: bytes, archive: zipfile.ZipFile, wanted: str | None) -> Table:
    if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
        raise ListError("it unpacks to over the limit of 100 MB")
    try:
        import openpyxl
    except ImportError as problem:
        raise ListError(
            "it is an Excel workbook, which needs openpyxl. Save it as CSV, or run: "
            "python -m pip install openpyxl"
        ) from problem
    try:
        for member in archive.infolist():
            refuse_entities(archive.read(member))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles, which are not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return _read_sheet(book.worksheets, wanted)
    except ListError:
        raise
    except Exception as problem:  # openpyxl passes on whatever a damaged file causes.
        raise ListError("it is a damaged workbook. Open it and save it again") from problem


def _read_sheet(sheets: list[Any], wanted: str | None) -> Table:
    """The sheet that was asked for, or else the first visible one with anything in it."""
    titles = ", ".join(sheet.title for sheet in sheets)
    candidates = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    candidates.sort(key=lambda sheet: sheet.title.lower() in _COVER_SHEETS)
    if wanted is not None:
        candidates = [sheet for sheet in sheets if sheet.title.lower() == wanted.lower()] or [
            sheet for number, sheet in enumerate(sheets, start=1) if str(number) == wanted
        ]
        if not candidates:
            raise ListError(f'it has no sheet "{wanted}". Its sheets are: {titles}')
    for sheet in candidates:
        if rows := _rows_of(sheet):
            table = Table(f'Excel workbook, sheet "{sheet.title}"', rows, in_columns=True)
            if len(sheets) > 1 and wanted is None:
                table.notices.append(f'Read sheet "{sheet.title}". --sheet takes any of: {titles}.')
            return table
    raise ListError("it is empty" if wanted is None else f'sheet "{wanted}" is empty')


def _rows_of(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut the sheet short.
    rows = []
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if number > _MAX_ROWS:
            raise ListError(f"it is over the limit of {_MAX_ROWS:,} rows")
        cells = [_text_of(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows


def _text_of(value: object) -> str:
    if isinstance(value, str):
        return "#" if value in _ERROR_VALUES else tidy(" ".join(value.split()))
    if isinstance(value, bool):  # Excel makes these of the words "true" and "false".
        return str(value).lower()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
