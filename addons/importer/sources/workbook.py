"""Excel workbooks, with each cell as Excel shows it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from wordlists import ListError, tidy

from ..model import CHECK, LEFT_OUT, Remark, Row, Sheet, cell_at, check_size
from . import number_formats, xml

_COVER_SHEETS = {"read me", "readme", "instructions", "info", "about", "notes", "cover"}
_TRUE = "1", "true"
_EXCELS_COLUMNS = 16_384

_HIDDEN = "it is hidden"
_ERROR = "it is an error value"
_NO_VALUE = "it is a formula with no stored value. Open the workbook and save it"
_BOLD = "it is in bold, where the others are not"
_ODD_FORMAT = "it is in a format of Excel's that is not copied here"


def read_workbook(archive: ZipFile, wanted: str | None) -> Iterator[Sheet]:
    """Each sheet with anything in it, or just the one that is wanted."""
    book = _Book(archive)
    for title in book.sheets if wanted is None else [_find_title([*book.sheets], wanted)]:
        sheet = book.read_sheet(title)
        if sheet.rows or sheet.remarks:
            yield sheet


def _find_title(titles: list[str], wanted: str) -> str:
    for title in titles:
        if title.lower() == wanted.lower():
            return title
    for number, title in enumerate(titles, start=1):
        if str(number) == wanted:
            return title
    raise ListError(f'it has no sheet "{wanted}". Its sheets are: {", ".join(titles)}')


def _why_passed_over(sheet: Element) -> str:
    if sheet.get("state", "visible") != "visible":
        return "it is hidden (--sheet reads it)"
    if sheet.get("name", "").lower() in _COVER_SHEETS:
        return "it looks like a cover (--sheet reads it)"
    return ""


def _column(letters: str) -> int:
    """A is 0, Z is 25 and AA is 26."""
    number = 0
    for letter in letters[:3]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _string(element: Element) -> str:
    """The text of all its runs, but not of a reading above them."""
    text = ""
    for part in element:
        if part.tag.endswith("}t"):
            text += part.text or ""
        elif part.tag.endswith("}r"):
            text += part.findtext("{*}t", "")
    # A code such as _x000D_ stands for a character.
    text = re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
    if not text.isprintable():
        text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    return tidy(text)


def _format_codes(styles: Element) -> dict[str, str]:
    """The number format of each style, by the style's number."""
    codes = dict(number_formats.BUILT_IN)
    for custom in styles.iterfind("{*}numFmts/*"):
        codes[int(custom.get("numFmtId", 0))] = custom.get("formatCode", "")
    return {
        str(number): codes.get(int(style.get("numFmtId", 0)), number_formats.UNKNOWN)
        for number, style in enumerate(styles.iterfind("{*}cellXfs/*"))
    }


def _bold_styles(styles: Element) -> set[str]:
    weights = [font.find("{*}b") for font in styles.iterfind("{*}fonts/*")]
    fonts = {str(n) for n, b in enumerate(weights) if b is not None and b.get("val", "1") in _TRUE}
    used = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {str(number) for number, style in used if style.get("fontId") in fonts}


class _Grid:
    """The cells of one sheet, as they are gathered."""

    def __init__(self) -> None:
        self.remarks: list[Remark] = []
        self.hidden_columns: set[int] = set()
        self.hidden_lines: set[int] = set()
        self._hidden_cells: dict[int, list[str]] = {}  # by column
        self._bold: list[tuple[int, int, str]] = []  # each with its line and column
        self._cells: dict[int, list[str]] = {}
        self._size = 0

    def add(self, line: int, column: int, text: str, problem: str, is_bold: bool) -> None:
        if column in self.hidden_columns:
            cells = self._hidden_cells.setdefault(column, [])
            if not cells:
                self.remarks.append(Remark(LEFT_OUT, line, cells, _HIDDEN, f"column {column + 1}"))
            cells.append(text)
        elif problem in (_ERROR, _NO_VALUE):
            self.remarks.append(Remark(LEFT_OUT, line, [text], problem))
        elif line in self.hidden_lines:
            self.remarks.append(Remark(LEFT_OUT, line, [text], _HIDDEN))
        else:
            self._put(line, column, text)
            if problem:
                self.remarks.append(Remark(CHECK, line, [text], problem))
            if is_bold:
                self._bold.append((line, column, text))

    def _put(self, line: int, column: int, text: str) -> None:
        cells = self._cells.setdefault(line, [])
        missing = column + 1 - len(cells)
        self._size += max(1, missing)
        check_size(columns=column + 1, cells=self._size)
        cells += [""] * missing
        cells[column] = text

    def fill_merged(self, areas: list[str]) -> None:
        """Give each row of a merged cell, such as A2:A9, its text."""
        lines = sorted(self._cells)
        for letters, top, bottom in re.findall(r"([A-Z]+)(\d+):[A-Z]+(\d+)", " ".join(areas)):
            column, top_cells = _column(letters), self._cells.get(int(top), [])
            if column < len(top_cells):
                for line in lines[bisect_right(lines, int(top)) : bisect_right(lines, int(bottom))]:
                    self._put(line, column, top_cells[column])

    def bold_among_plain(self) -> list[Remark]:
        """Doubt a bold cell in a column that is mostly plain."""
        bold = Counter(column for _, column, _ in self._bold)
        filled = {x: sum(bool(cell_at(cells, x)) for cells in self._cells.values()) for x in bold}
        rare = [each for each in self._bold if 4 * bold[each[1]] <= filled[each[1]]]
        return [Remark(CHECK, line, [text], _BOLD) for line, _, text in rare]

    def take_rows(self) -> list[Row]:
        no_gaps = self.hidden_lines | {each.line for each in self.remarks if not each.column}
        rows = []
        previous = 0
        for line in sorted(self._cells):
            follows_gap = not no_gaps.issuperset(range(previous + 1, line))
            rows.append(Row(line, tuple(self._cells.pop(line)), table=1, follows_gap=follows_gap))
            previous = line
        return rows


class _Book:
    """What all the sheets share: their texts, their formats, and the day that dates count from."""

    def __init__(self, archive: ZipFile) -> None:
        root = xml.parse(archive.read("xl/workbook.xml"))
        self.sheets = {sheet.get("name", ""): sheet for sheet in root.iterfind("{*}sheets/*")}
        self._is_strict = "purl.oclc.org" in root.tag
        is_1904 = xml.attribute(root.find("{*}workbookPr"), "date1904") in _TRUE
        self._epoch = number_formats.EPOCH_1904 if is_1904 else number_formats.EPOCH_1900
        self._archive = archive
        self._parts: dict[str, str] = {}
        self._strings: list[str] = []
        self._formats: dict[str, str] = {}
        self._bold_styles: set[str] = set()
        for link in xml.links(archive, "xl/workbook.xml"):
            self._parts[link.id] = link.part
            if link.kind == "sharedStrings":
                self._strings = [*map(_string, xml.stream(archive.read(link.part), "si"))]
            elif link.kind == "styles":
                styles = xml.parse(archive.read(link.part))
                self._formats, self._bold_styles = _format_codes(styles), _bold_styles(styles)

    def read_sheet(self, title: str) -> Sheet:
        sheet = self.sheets[title]
        part = self._parts[xml.attribute(sheet, "id")]
        grid = _Grid()
        merged = []
        line = 0
        for element in xml.stream(self._archive.read(part), "col", "row", "mergeCell"):
            if element.tag.endswith("row"):
                line = int(element.get("r") or line + 1)
                self._read_row(element, line, grid)
            elif element.tag.endswith("mergeCell"):
                merged.append(element.get("ref", ""))
            elif element.get("hidden") in _TRUE:
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                grid.hidden_columns.update(range(max(first - 1, 0), min(last, _EXCELS_COLUMNS)))
        grid.fill_merged(merged)
        remarks = grid.remarks + grid.bold_among_plain()
        rows, why = grid.take_rows(), _why_passed_over(sheet)
        return Sheet("an Excel workbook", rows, title, remarks, why, is_strict=self._is_strict)

    def _read_row(self, row: Element, line: int, grid: _Grid) -> None:
        if row.get("hidden") in _TRUE:
            grid.hidden_lines.add(line)
        column = -1
        for cell in row:
            place = cell.get("r")  # such as "B7". A cell without one follows the one before.
            column = _column(place.rstrip("0123456789")) if place else column + 1
            text, problem = self._cell(cell)
            if text:
                grid.add(line, column, text, problem, cell.get("s", "0") in self._bold_styles)

    def _cell(self, cell: Element) -> tuple[str, str]:
        """Its text, and what is wrong with it, if anything."""
        kind = cell.get("t", "n")
        value = formula = None
        for part in cell:
            if part.tag.endswith("}v"):
                value = part.text or ""
            elif part.tag.endswith("}f"):
                formula = part.text or ""
            elif part.tag.endswith("}is"):
                return _string(part), ""
        if not value:
            gave_empty_text = kind == "str" and value == ""
            if formula is None or gave_empty_text:
                return "", ""
            return f"={formula}", _NO_VALUE
        if kind == "s":
            return self._strings[int(value)], ""
        if kind == "n":
            return self._number(float(value), cell)
        if kind == "b":  # Excel makes these of the words "true" and "false".
            return "true" if value in _TRUE else "false", ""
        if kind == "d":
            return self._written_date(value, cell)
        return tidy(" ".join(value.split())), _ERROR if kind == "e" else ""

    def _number(self, number: float, cell: Element) -> tuple[str, str]:
        code = self._formats.get(cell.get("s", "0"), "General")
        text, is_faithful = number_formats.show(number, code, self._epoch)
        return text, "" if is_faithful else _ODD_FORMAT

    def _written_date(self, iso: str, cell: Element) -> tuple[str, str]:
        number = number_formats.days_since(self._epoch, iso)
        if number is None or self._formats.get(cell.get("s", "0"), "General") == "General":
            return tidy(iso), _ODD_FORMAT
        return self._number(number, cell)
