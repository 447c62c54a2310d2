"""The reader of Excel workbooks."""

import io
import zipfile

import pytest

from addons.importer import model
from addons.importer.model import CHECK, LEFT_OUT, Remark, Row
from addons.importer.sources.workbook import read_workbook
from wordlists import ListError

from .test_word import zipped

MAY_5 = 45417  # of 2024, a Sunday
HALF_PAST_THREE = 15.5 / 24


def by_hand(rows, style=0, settings="", namespace="excel"):
    """One sheet, with a number format that is a built-in's number or a custom code."""
    custom = ""
    if isinstance(style, str):
        custom, style = f"<numFmts><numFmt numFmtId='164' formatCode='{style}'/></numFmts>", 164
    space = f'xmlns="{namespace}"'
    sheets = '<sheets><sheet name="S" id="a"/></sheets>'
    links = '<link Id="a" Target="s.xml"/><link Id="b" Type="styles" Target="/xl/f.xml"/>'
    members = {
        "xl/workbook.xml": f"<workbook {space}>{settings}{sheets}</workbook>",
        "xl/_rels/workbook.xml.rels": f"<links>{links}</links>",
        "xl/f.xml": f'<styles {space}>{custom}<cellXfs><xf numFmtId="{style}"/></cellXfs></styles>',
        "xl/s.xml": f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>",
    }
    [sheet] = read_workbook(zipped(members), None)
    return sheet


def inline(text, place=""):
    return f'<c {place} t="inlineStr"><is><t>{text}</t></is></c>'


def number(value, kind="n"):
    return f'<row><c t="{kind}"><v>{value}</v></c></row>'


def book_of(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def read(book, wanted=None):
    data = io.BytesIO()
    book.save(data)
    return [*read_workbook(zipfile.ZipFile(data), wanted)]


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (0.1 + 0.2, 0, "0.3"),
        (7, 1, "7"),
        (1234.5, 4, "1,234.50"),
        (0.125, 9, "13%"),
        (MAY_5, 14, "2024-05-05"),
        (MAY_5, 15, "5-May-24"),
        (MAY_5, 16, "5-May"),
        (MAY_5, 17, "May-24"),
        (HALF_PAST_THREE, 18, "3:30 PM"),
        (0, 18, "12:00 AM"),
        (HALF_PAST_THREE, 19, "3:30:00 PM"),
        (0.645833333333333, 20, "15:30"),
        (HALF_PAST_THREE, 21, "15:30:00"),
        (MAY_5 + HALF_PAST_THREE, 22, "2024-05-05 15:30"),
        (HALF_PAST_THREE, 45, "30:00"),
        (1 + HALF_PAST_THREE, 46, "39:30:00"),
        (61.7 / 86_400, 47, "01:01.7"),
        (7, 49, "7"),
        (0.125, "0.0%", "12.5%"),
        (7, r"0_);[Red]\(0\)", "7"),
        (MAY_5, "d mmmm yyyy", "5 May 2024"),
        (MAY_5, 'mmmm" "d", "yyyy', "May 5, 2024"),
        (MAY_5, r"[$-409]dddd\,\ mmm\ dd;@", "Sunday, May 05"),
        (MAY_5, "[$-407]DD.MM.YY", "05.05.24"),
        (MAY_5, '"Day "d', "Day 5"),
        (61, 14, "1900-03-01"),
    ],
)
def test_a_simple_format_is_shown_as_in_excel(value, style, text):
    sheet = by_hand(number(value), style)
    assert (sheet.rows[0].cells, sheet.remarks) == ((text,), [])


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (0.5, 12, "0.5"),
        (1500, 11, "1500"),
        (2.5, '"$"0.00', "2.5"),
        (3, '0" days"', "3"),
        (3, "000", "3"),
        (3, ";;;", "3"),
        (-3, "0;(0)", "-3"),
        (3, "[>5]0;0.0", "3"),
        (MAY_5, "[$-407]d mmmm", "2024-05-05"),
        (MAY_5 + 0.5, "mmmmm", "2024-05-05 12:00:00"),
        (MAY_5, 31, "2024-05-05"),
        (HALF_PAST_THREE, 32, "15:30:00"),
        (60, 14, "60"),
        (-1, 14, "-1"),
        (2_000_000, 14, "2000000"),
    ],
)
def test_any_other_format_gives_the_plain_value_and_a_doubt(value, style, text):
    sheet = by_hand(number(value), style)
    [remark] = sheet.remarks
    assert sheet.rows[0].cells == (text,)
    assert (remark.deed, remark.line, remark.cells) == (CHECK, 1, [text])


@pytest.mark.parametrize(("value", "text"), [(0, "1904-01-01"), (MAY_5 - 1462, "2024-05-05")])
def test_dates_may_count_from_1904(value, text):
    assert by_hand(number(value), 14, '<workbookPr date1904="1"/>').rows[0].cells == (text,)


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [("2024-05-05T00:00:00", 15, "5-May-24"), ("15:30:00.000", 20, "15:30")],
)
def test_a_strict_workbook_writes_its_dates_out(value, style, text):
    sheet = by_hand(number(value, "d"), style, namespace="http://purl.oclc.org/ooxml")
    assert (sheet.is_strict, sheet.rows[0].cells) == (True, (text,))


def test_rows_and_gaps():
    [sheet] = read(book_of(Pets=[["Our pets"], [], [1, " cat ", "a\n\nb"], [None, True]]))
    assert (sheet.kind, sheet.title) == ("an Excel workbook", "Pets")
    assert sheet.rows == [
        Row(1, ("Our pets",), table=1),
        Row(3, ("1", "cat", "a\nb"), table=1, follows_gap=True),
        Row(4, ("", "true"), table=1),
    ]


def test_runs_are_joined_without_the_reading_above_them():
    runs = "<r><t>c</t></r><r><t>_x0061_t</t></r><rPh><t>kat</t></rPh>"
    assert by_hand(f"<row><c><is>{runs}</is></c></row>").rows[0].cells == ("cat",)


def test_what_is_left_out_is_named_and_makes_no_gap():
    book = book_of(Pets=[["x", "cat"], ["y", "dog"], ["z", "#N/A"], ["", "hen", "=A1"]])
    book["Pets"].column_dimensions["A"].hidden = True
    book["Pets"].row_dimensions[2].hidden = True
    [sheet] = read(book)
    assert sheet.rows == [Row(1, ("", "cat"), table=1), Row(4, ("", "hen"), table=1)]
    *others, formula = sheet.remarks
    assert others == [
        Remark(LEFT_OUT, 1, ["x", "y", "z"], "it is hidden", "column 1"),
        Remark(LEFT_OUT, 2, ["dog"], "it is hidden"),
        Remark(LEFT_OUT, 3, ["#N/A"], "it is an error value"),
    ]
    assert (formula.cells, "no stored value" in formula.reason) == (["=A1"], True)


def test_a_merged_cell_counts_in_each_of_its_rows():
    book = book_of(Pets=[["Week 1", "cat"], [None, "dog"], [None, "hen"]])
    book["Pets"].merge_cells("A1:A2")
    [sheet] = read(book)
    assert [row.cells[0] for row in sheet.rows] == ["Week 1", "Week 1", ""]


def test_sheets_are_passed_over_or_chosen():
    book = book_of(Instructions=[["Fill me in"]], Pets=[["cat"]], Old=[["oak"]], Empty=[])
    book["Old"].sheet_state = "hidden"
    assert {sheet.title: sheet.passed_over for sheet in read(book)} == {
        "Instructions": "it looks like a cover (--sheet reads it)",
        "Pets": "",
        "Old": "it is hidden (--sheet reads it)",
    }
    assert [sheet.title for sheet in read(book, "pets") + read(book, "3")] == ["Pets", "Old"]
    with pytest.raises(ListError, match="Instructions, Pets, Old, Empty"):
        read(book, "5")


def test_the_edge_of_the_limit_on_columns():
    last, too_far = inline("x", 'r="IV1"'), inline("x", 'r="IW1"')
    assert len(by_hand(f'<row>{last}<c r="XFD1"/></row>').rows[0].cells) == 256
    with pytest.raises(ListError, match="256 columns"):
        by_hand(f"<row>{too_far}</row>")


def test_the_edge_of_the_limit_on_cells(monkeypatch):
    monkeypatch.setattr(model, "MAX_CELLS", 4)
    assert len(by_hand(number(1) * 4).rows) == 4
    with pytest.raises(ListError, match="4 cells"):
        by_hand(number(1) * 5)


def test_every_column_of_a_hidden_range_is_left_out():
    book = book_of(Pets=[["a", "b", "c", "cat"]])
    book["Pets"].column_dimensions.group("A", "C", hidden=True)
    [sheet] = read(book)
    assert sheet.rows == [Row(1, ("", "", "", "cat"), table=1)]
