"""The frozen values that the importer's steps hand to one another."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from wordlists import ListError, clipped

from ..common.decoding import Encoding

MAX_LINES = 500_000
MAX_COLUMNS = 256
MAX_CELLS = 1_000_000
# Guesses about a block look at its first rows, and those about a sheet at its first entries.
ROWS_SAMPLED, ITEMS_SAMPLED = 300, 1000

# What the file itself marks a row as
HEADING, HEADER, BOLD = "heading", "header", "bold"
OWN_LIST = "a .HM list"
# The reasons for leaving a row out that a later step acts on
IS_HEADING = "it is a heading"
LIKE_A_HEADING = "it looks like a heading (--keep-all takes it as a word)"
LIKE_A_TITLE = "it looks like a title (--keep-all takes it as a word)"
IS_HEADER = "it is a header row (--header 0 takes it as a word)"


class Row(NamedTuple):
    """A row of a table, or a line of text. A line is one cell until it is cut at a separator."""

    line: int  # of the file, or the row of the sheet
    cells: tuple[str, ...]
    kind: str = ""  # HEADING, HEADER or BOLD
    table: int = 0  # the number of its table, from 1, if the format gives it cells
    follows_gap: bool = False  # A blank line stands above it.
    indent: int = 0
    section: str = ""  # the heading that it stands under
    separator: str = ""  # the name of the one that it was cut at
    delimiter: str = ""  # its mark, if it is one that makes columns
    as_typed: str = ""  # the line before it was cut

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_columns(self) -> bool:
        """False for a line that was cut once, into a word and its meaning."""
        return bool(self.table or self.delimiter)


class Remark(NamedTuple):
    """Some cells that are in no entry, and why."""

    line: int
    cells: Sequence[str]
    reason: str
    whole: str = ""  # such as 'column 3 ("Plural")', if they are all of one
    sheet: str = ""  # if several are read


class Sheet(NamedTuple):
    """What a source gives. A workbook has several, and any other file is one."""

    kind: str  # such as "an Excel workbook"
    rows: Sequence[Row]
    title: str = ""
    remarks: Sequence[Remark] = ()
    odd_bold: Container[tuple[int, str]] = ()  # the line and text of bold cells among plain ones
    passed_over: str = ""  # why it is read only if --sheet names it
    names: Sequence[str] = ()  # of the columns, if the format gives them
    is_literal: bool = False  # The format has no titles or numbering to guess at.
    has_lines: bool = True  # False for Word, where a teacher sees no line numbers
    is_csv: bool = False
    separator: str = ""  # if the file declares one
    clean: Callable[[str], str] = str  # takes the markup out of a cell
    notes: Sequence[str] = ()  # for the list's own file
    encoding: Encoding = Encoding()


class Flags(NamedTuple):
    """How the teacher wants the file read. What is left open is guessed for each block."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    column: str | None = None
    hint_column: str | None = None
    header: int | None = None
    keep_all: bool = False
    by_section: bool = False
    read_as: tuple[str, ...] = ()

    @property
    def names_a_column(self) -> bool:
        return bool(self.column or self.hint_column)


class Block(NamedTuple):
    """Rows that share their columns: a table, a run of like lines, or a group of columns."""

    rows: Sequence[Row]
    names: Sequence[str] = ()  # of the columns
    first_column: int = 0  # where it starts, if it stands beside another
    title: str = ""  # if its header names a list, as "Week 1" does
    under_same_header: Sequence[Row] = ()  # the rows of all the blocks that have its names


class Item(NamedTuple):
    """A word and its hint, with where they came from."""

    word: str
    hint: str
    row: Row
    section: str
    doubt: str = ""  # why the teacher should check it
    number: int = 0  # in the preview


def cell_at(cells: Sequence[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def without_empty_end(cells: Sequence[str]) -> list[str]:
    kept = [*cells]
    while kept and not kept[-1]:
        kept.pop()
    return kept


def quoted(text: str, length: int = 20) -> str:
    """A cell's start, on one line."""
    return '"' + " ".join(clipped(text.removeprefix("• "), length).split()) + '"'


def check_size(columns: int = 0, cells: int = 0, lines: int = 0) -> None:
    if columns > MAX_COLUMNS:
        raise ListError(f"it is over the limit of {MAX_COLUMNS} columns")
    if cells > MAX_CELLS:
        raise ListError(f"it is over the limit of {MAX_CELLS:,} cells")
    if lines > MAX_LINES:
        raise ListError(f"it is over the limit of {MAX_LINES:,} lines")
