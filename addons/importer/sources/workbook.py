"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from wordlists import ListError, tidy

from ...common import libraries
from ..model import CHECK, LEFT_OUT, Remark, Row, Sheet, check_size

with libraries.needed():
    import defusedxml  # noqa: F401  (openpyxl uses it if it is there.)
    from openpyxl import load_workbook
    from openpyxl.cell import Cell
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet.cell_range import CellRange
    from openpyxl.worksheet.worksheet import Worksheet

Cells = Mapping[tuple[int, int], Cell]  # by line and column, both from 1
Texts = dict[tuple[int, int], str]

_COVER_SHEETS = {"read me", "readme", "instructions", "info", "about", "notes", "cover"}
_AREA = re.compile(rb"""(?:mergeCell|hyperlink)\s[^>]*?ref=["'](\w+:\w+)""")
_HIDDEN = "it is hidden"
_NO_VALUE = "it is a formula with no stored value. Open the workbook and save it"
_BOLD = "it is in bold, where the others are not"

warnings.filterwarnings("ignore", module="openpyxl")  # They are about what a save would lose.


def read_workbook(data: bytes, wanted: str | None) -> list[Sheet]:
    """Each sheet with anything in it, or just the one that is wanted."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    xml = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
    areas = [CellRange(area.decode()).size for area in _AREA.findall(xml)]
    check_size(cells=sum(x["rows"] * x["columns"] for x in areas))  # openpyxl makes each of them.
    book = load_workbook(io.BytesIO(data), data_only=True)
    formulas = load_workbook(io.BytesIO(data)) if re.search(rb"[<:]f[ >]", xml) else book
    titles = [sheet.title for sheet in book.worksheets]
    if not titles:
        raise ValueError("openpyxl finds no sheets in Strict Open XML")
    chosen = titles if wanted is None else [_find_title(titles, wanted)]
    sheets = [_read_sheet(book[title], _cells_of(formulas[title])) for title in chosen]
    if not (filled := [sheet for sheet in sheets if sheet.rows or sheet.remarks]):
        raise ListError("it is empty" if wanted is None else f'sheet "{wanted}" is empty')
    return filled


def _find_title(titles: list[str], wanted: str) -> str:
    names = {str(number): title for number, title in enumerate(titles, start=1)}
    names |= {title.lower(): title for title in titles}
    if wanted.lower() not in names:
        raise ListError(f'it has no sheet "{wanted}". Its sheets are: {", ".join(titles)}')
    return names[wanted.lower()]


def _cells_of(sheet: Worksheet) -> Cells:
    """iter_rows would make every cell up to the farthest one that has a style."""
    return dict(sorted(vars(sheet)["_cells"].items()))


def _text(value: object) -> str:
    if isinstance(value, bool):  # Excel makes these of the words "true" and "false".
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    lines = unescape("" if value is None else str(value)).splitlines()
    return tidy("\n".join(" ".join(line.split()) for line in lines if line.strip()))


def _read_sheet(sheet: Worksheet, formulas: Cells) -> Sheet:
    hidden_lines = {line for line, row in sheet.row_dimensions.items() if row.hidden}
    spans = [span for span in sheet.column_dimensions.values() if span.hidden]
    hidden_columns = {x for span in spans for x in range(span.min or 1, (span.max or 0) + 1)}
    shown: Texts = {}
    remarks = []
    for (line, column), cell in _cells_of(sheet).items():
        text, formula = _text(cell.value), formulas[line, column]
        if not text and cell.data_type == "n" and formula.data_type == "f":
            remarks.append(Remark(LEFT_OUT, line, [str(formula.value)], _NO_VALUE))
        elif text and column in hidden_columns:
            remarks.append(Remark(LEFT_OUT, line, [text], _HIDDEN, f"column {column}"))
        elif cell.data_type == "e":
            remarks.append(Remark(LEFT_OUT, line, [text], "it is an error value"))
        elif text and line in hidden_lines:
            remarks.append(Remark(LEFT_OUT, line, [text], _HIDDEN))
        elif text:
            shown[line, column] = text
    no_gaps = hidden_lines | {each.line for each in remarks if not each.column}
    rows = _rows(shown | _merged_texts(sheet, shown), no_gaps)
    remarks += _bold_among_plain(sheet, shown)
    return Sheet("an Excel workbook", rows, sheet.title, remarks, _why_passed_over(sheet))


def _merged_texts(sheet: Worksheet, shown: Texts) -> Texts:
    """A merged cell, such as A2:A9, counts in each of its rows that has anything in it."""
    lines = {line for line, _ in shown}
    return {
        (line, area.min_col): text
        for area in sheet.merged_cells.ranges
        if (text := shown.get((area.min_row, area.min_col)))
        for line in lines.intersection(range(area.min_row, area.max_row + 1))
    }


def _rows(texts: Texts, no_gaps: set[int]) -> list[Row]:
    widths = dict(sorted(texts))
    check_size(columns=max(widths.values(), default=0), cells=sum(widths.values()))
    rows, previous = [], 0
    for line, width in widths.items():
        cells = tuple(texts.get((line, column), "") for column in range(1, width + 1))
        follows_gap = not no_gaps.issuperset(range(previous + 1, line))
        rows.append(Row(line, cells, table=1, follows_gap=follows_gap))
        previous = line
    return rows


def _bold_among_plain(sheet: Worksheet, shown: Texts) -> list[Remark]:
    bold = [place for place in shown if sheet.cell(*place).font.b]
    filled, in_bold = Counter(column for _, column in shown), Counter(column for _, column in bold)
    rare = [(line, column) for line, column in bold if 4 * in_bold[column] <= filled[column]]
    return [Remark(CHECK, line, [shown[line, column]], _BOLD) for line, column in rare]


def _why_passed_over(sheet: Worksheet) -> str:
    if sheet.sheet_state != "visible":
        return "it is hidden (--sheet reads it)"
    return (
        "it looks like a cover (--sheet reads it)" if sheet.title.lower() in _COVER_SHEETS else ""
    )
