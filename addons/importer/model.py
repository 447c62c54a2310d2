"""What the importer's steps hand to one another."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Options(NamedTuple):
    """The teacher's answers to whatever the importer would otherwise guess."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    column: str | None = None
    hint_column: str | None = None
    header: int | None = None
    keep_all: bool = False


class Row(NamedTuple):
    number: int  # the line of the file, or the row of the sheet
    cells: list[str]
    section: str = ""  # the heading that it stands under


class LeftOut(NamedTuple):
    number: int
    text: str
    reason: str


@dataclass
class Table:
    """A file as rows of cells, whatever shape it had."""

    shape: str
    rows: list[Row] = field(default_factory=list)
    names: list[str] | None = None  # the columns' names, if the format itself gives them
    in_columns: bool = False  # a real table, where any column may hold the words
    verbatim: bool = False  # already entries, with no numbering to drop
    all_words: bool = False  # every cell is a word, and none is a hint
    glue: str = " "  # what rejoins a hint that held the separator
    encoding: str = ""
    notes: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
