"""Word documents. Paragraphs become lines of text, and the rows of tables stay rows."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from wordlists import tidy

from ...common import libraries
from ..model import BOLD, HEADING, Row, Sheet, check_size, without_empty_end

with libraries.needed():
    import docx

_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
# The first paragraph of each cell is on its row's line.
_COUNT_OF_LINES = "count(//w:p) - count(//w:tc) + count(//w:tr) + count(//w:br)"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Settings, deleted text, readings above characters, and the second copy of a text box
_UNSEEN = {"pPr", "del", "moveFrom", "rt", "Fallback"}
_BLOCKS = {"p", "tbl"}
# Word puts these in the place of -->, <--, ==>, <== and <=>. The last are from its Symbol menu.
_ARROWS = {"Wingdings": ("E0", "DF", "E8", "E7", "F3"), "Symbol": ("AE", "DE")}


def read_word(data: bytes) -> Sheet:
    document = docx.Document(io.BytesIO(data))
    check_size(lines=int(document.element.xpath(_COUNT_OF_LINES)))
    reader = _Reader({_attribute(style, "styleId"): style for style in document.styles.element})
    reader.read(document.element)
    return Sheet("a Word document", reader.rows, has_lines=False)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return element.get(f"{{{_NAMESPACE}}}{name}", "")


def _setting(path: str, *owners: Element | None) -> str:
    """The value from the first owner that has this setting. One with no value is "on"."""
    for owner in owners:
        if owner is not None and (setting := owner.find(path, {"": _NAMESPACE})) is not None:
            return _attribute(setting, "val") or "on"
    return ""


def _is_on(path: str, *owners: Element | None) -> bool:
    return _setting(path, *owners) in ("on", "true", "1")


def _inside(parent: Element, names: set[str]) -> Iterator[Element]:
    """The outermost elements of these names. python-docx does not look in content controls."""
    for child in parent:
        if _name(child) in names:
            yield child
        elif _name(child) not in _UNSEEN | _BLOCKS:
            yield from _inside(child, names)


def _text_of(run: Element) -> str:
    return "".join(map(_text_of_part, _inside(run, {"t", "sym", "Fallback", *_CHARACTERS})))


def _text_of_part(part: Element) -> str:
    if _name(part) == "sym":  # Any other picture at least keeps its neighbors apart.
        font, code = _attribute(part, "font"), _attribute(part, "char").upper()[-2:]
        return "→" if code in _ARROWS.get(font, ()) else " "
    if _name(part) == "Fallback":  # An emoji's has its text. A text box's has none of its own.
        return part.findtext("{*}t", "")
    return _CHARACTERS.get(_name(part), part.text or "")


class _Reader:
    """Gathers the rows of a document from top to bottom."""

    def __init__(self, styles: dict[str, Element]) -> None:
        self.rows: list[Row] = []
        self._styles = styles
        self._line = self._tables = self._cells = 0
        self._follows_gap = False

    def read(self, parent: Element, is_cell: bool = False) -> None:
        """Of a cell, only the tables and boxes: its paragraphs are in its row already."""
        for block in _inside(parent, _BLOCKS):
            if _name(block) == "tbl":
                self._read_table(block)
                continue
            if not is_cell:
                self._read_paragraph(block)
            for run, _ in self._runs(block):  # A text box sits inside a run.
                self.read(run)

    def _add(self, cells: list[str], kind: str = "", table: int = 0, indent: int = 0) -> None:
        cells = without_empty_end(cells)
        self._line += 1
        self._cells += len(cells)
        check_size(cells=self._cells, lines=self._line)
        if cells:
            self.rows.append(Row(self._line, tuple(cells), kind, table, self._follows_gap, indent))
        self._follows_gap = not cells

    def _runs(self, paragraph: Element) -> Iterator[tuple[Element, bool]]:
        """Each run of text that is not hidden, and whether it is bold."""
        for run in _inside(paragraph, {"r"}):
            run_style = self._styles.get(_setting("rPr/rStyle", run))
            paragraph_style = self._styles.get(_setting("pPr/pStyle", paragraph))
            if not _is_on("rPr/vanish", run, run_style, paragraph_style):
                yield run, _is_on("rPr/b", run, run_style, paragraph_style)

    def _lines(self, paragraph: Element) -> list[tuple[str, bool]]:
        """A paragraph, cut at its line breaks: the text of each, and whether it is all bold."""
        runs = [(_text_of(run), is_bold) for run, is_bold in self._runs(paragraph)]
        texts = "".join(text for text, _ in runs).split("\n")
        plain = "".join("\n" * x.count("\n") if is_bold else x for x, is_bold in runs).split("\n")
        texts = [text.strip().removeprefix("→").strip() for text in texts]  # There it is a bullet.
        return [(text, not rest.strip()) for text, rest in zip(texts, plain, strict=True)]

    def _read_paragraph(self, paragraph: Element) -> None:
        lines = self._lines(paragraph)
        filled = [text for text, _ in lines if text]
        style_id = _setting("pPr/pStyle", paragraph)
        style = self._styles.get(style_id)
        name = (_setting("name", style) or style_id).lower()  # IDs are translated, but not names.
        is_listed = _setting("pPr/numPr/numId", paragraph, style) not in ("", "0")
        if not tidy("".join(filled)):
            self._add([])
        elif name.startswith(("heading", "title", "subtitle")):
            self._add([" ".join(" ".join(filled).split())], HEADING)
        elif is_listed or re.match("list ?(number|bullet)", name):
            level = int(_setting("pPr/numPr/ilvl", paragraph, style) or 0)
            item = f"• {filled[0]}\t{' '.join(filled[1:])}"  # After a line break comes its meaning.
            self._add([item.rstrip()], _kind(lines), indent=level)
        else:
            for text, is_bold in lines:
                self._add([text], BOLD if is_bold else "")

    def _read_table(self, table: Element) -> None:
        self._add([])  # Each edge of a table counts as a blank line.
        cells = [*_inside(table, {"tc"})]
        if len(cells) == 1:  # It is only a frame.
            self.read(cells[0])
        else:
            self._tables += 1
            above: list[str] = []
            for row in _inside(table, {"tr"}):
                above = self._read_row(row, above)
            for cell in cells:  # What they hold comes later, so that the table stays in one piece.
                self.read(cell, is_cell=True)
        self._add([])

    def _read_row(self, row: Element, above: list[str]) -> list[str]:
        """Add a row of a table, and give its text by column."""
        skipped = int(_setting("trPr/gridBefore", row) or 0)
        check_size(columns=skipped)
        texts = [""] * skipped
        all_lines = []
        for cell in _inside(row, {"tc"}):
            lines = [line for each in _inside(cell, {"p"}) for line in self._lines(each)]
            all_lines += lines
            text = "\n".join(filter(None, (tidy(text.replace("\t", " ")) for text, _ in lines)))
            is_merged = _setting("tcPr/vMerge", cell) not in ("", "restart")
            text = above[len(texts)] if is_merged and len(texts) < len(above) else text
            span = int(_setting("tcPr/gridSpan", cell) or 1)
            check_size(columns=len(texts) + span)
            texts += [text] + [""] * (span - 1)
        self._add(texts, BOLD if _is_on("trPr/tblHeader", row) else _kind(all_lines), self._tables)
        return texts


def _kind(lines: list[tuple[str, bool]]) -> str:
    return BOLD if {is_bold for text, is_bold in lines if text} == {True} else ""
