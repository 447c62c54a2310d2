"""Step three: choose the columns that hold the words and the hints."""

import string
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from wordlists import MAX_ENTRY_LENGTH, ListError, is_letter

from . import headers, markup
from .headers import is_named, plain_name
from .model import Options, Row, Table


class Word(NamedTuple):
    number: int
    text: str
    hint: str
    section: str


class _Column(NamedTuple):
    place: int
    name: str
    sample: Sequence[str]  # some of the cells that are not empty

    def __str__(self) -> str:
        return f"column {self.place + 1}" + (f' ("{self.name}")' if self.name else "")

    def cell_of(self, row: Row) -> str:
        return row.cells[self.place] if self.place < len(row.cells) else ""

    def heading_of(self, row: Row) -> str:
        """A 3 under "Week" is Week 3."""
        cell = self.cell_of(row)
        return f"{self.name} {cell}" if cell.isdecimal() else cell or row.section

    def has_text(self, longest: int = 10**9) -> bool:
        texts = [cell for cell in self.sample if any(map(is_letter, cell))]
        return 2 * sum(len(text) <= longest for text in texts) >= len(self.sample) > 0

    def has_sections(self) -> bool:
        numbered = self.sample and all(map(markup.NUMBERED_SECTION.fullmatch, self.sample))
        return bool(numbered) or plain_name(self.name) in headers.SECTION_NAMES

    def is_bookkeeping(self) -> bool:
        """Such as an ID, or the week that each word belongs to."""
        return self.has_sections() or plain_name(self.name) in headers.SKIPPED_NAMES


def pick_words(table: Table, options: Options) -> tuple[list[Word], str]:
    """The words with their hints, and where they were found. Adds to the table's notices."""
    headers.take_header(table, options)
    names = [name for name in table.names or () if name]
    is_free = options.column is None and options.hint_column is None
    if not table.rows:
        return [], "none"
    if is_free and len(names) > 1 and all(map(markup.NUMBERED_SECTION.match, names)):
        words, found = _every_cell(table, down_columns=True), "each column is a list of words"
    elif options.column == "all" or (is_free and table.all_words):
        words, found = _every_cell(table, down_columns=False), "every cell is a word"
        if is_free and len(words) > len(table.rows):
            table.notices.append("Every cell is a word. For words with hints, give --column 1.")
    else:
        words, found = _from_columns(table, options)
    return words if table.verbatim or options.keep_all else _unmarked(words, table), found


def _every_cell(table: Table, down_columns: bool) -> list[Word]:
    names = dict(enumerate(table.names or ())) if down_columns else {}
    cells = [(place, cell, row) for row in table.rows for place, cell in enumerate(row.cells)]
    if down_columns:
        cells.sort(key=lambda found: found[0])
    return [
        Word(row.number, cell, "", names.get(place, row.section))
        for place, cell, row in cells
        if cell
    ]


def _from_columns(table: Table, options: Options) -> tuple[list[Word], str]:
    columns = _columns_of(table)
    word = _word_column(columns, table, options)
    hint = _hint_column(columns, word, options)
    section = next((column for column in columns if column.has_sections()), None)
    found = f"words in {word}" + (f", hints in {hint}" if hint else "")

    # In a file with no quoting, a hint that holds the separator spills into further cells.
    width = max(2, len(table.names or ()), headers.usual_width(table.rows))
    spills = hint is not None and word.place < hint.place == width - 1
    words = []
    for row in table.rows:
        meaning = hint.cell_of(row) if hint else ""
        if spills and len(row.cells) > width:
            meaning = table.glue.join(filter(None, row.cells[width - 1 :]))
        heading = section.heading_of(row) if section else row.section
        words.append(Word(row.number, word.cell_of(row), meaning, heading))

    others = [
        column
        for column in columns[: width if spills else None]
        if column != word and column.has_text() and not column.is_bookkeeping()
    ]
    if options.column is None and table.in_columns and others:
        unused = ", ".join([str(column) for column in others if column != hint][:5])
        if unused or (others[0].place < word.place and not word.name):
            skipped = f" Not used: {unused}." if unused else ""
            flags = "--column and --hint-column take others; --column all takes every cell"
            table.notices.append(f"Took {found}.{skipped} {flags}.")
        elif hint and not is_named(word.name, headers.WORD_NAMES):
            found += f" (--column {hint.place + 1} swaps them)"
    return words, found


def _columns_of(table: Table) -> list[_Column]:
    samples: dict[int, list[str]] = defaultdict(list)
    for row in table.rows:
        for place, cell in enumerate(row.cells):
            if cell and len(samples[place]) < 500:
                samples[place].append(cell)
    names = dict(enumerate(table.names or ()))
    width = max([*samples, *names, 0]) + 1
    return [_Column(place, names.get(place, ""), samples[place]) for place in range(width)]


def _named(wanted: str, columns: Sequence[_Column]) -> _Column:
    by_number = [column for column in columns if wanted == str(column.place + 1)]
    by_name = [column for column in columns if plain_name(wanted) == plain_name(column.name)]
    for column in by_number + by_name:
        return column
    raise ListError(f'it has no column "{wanted}". It has {", ".join(map(str, columns[:20]))}')


def _word_column(columns: Sequence[_Column], table: Table, options: Options) -> _Column:
    """One that is named so, or else the first that holds words short enough to play."""
    if options.column:
        return _named(options.column, columns)
    if not table.in_columns:
        return columns[0]
    if options.hint_column not in (None, "none"):
        hint = _named(options.hint_column or "", columns)
        columns = [column for column in columns if column != hint] or columns
    return min(
        columns,
        key=lambda column: (
            not is_named(column.name, headers.WORD_NAMES) or not column.has_text(),
            not column.has_text() or column.is_bookkeeping(),
            is_named(column.name, headers.HINT_NAMES),
            not column.has_text(MAX_ENTRY_LENGTH),
        ),
    )


def _hint_column(columns: Sequence[_Column], word: _Column, options: Options) -> _Column | None:
    """One that is named so, or else the next with text. Numbers before the words count rows."""
    if options.hint_column:
        return None if options.hint_column == "none" else _named(options.hint_column, columns)
    candidates = [
        column
        for column in columns
        if column != word
        and column.sample
        and not column.is_bookkeeping()
        and (column.place > word.place or column.has_text())
    ]
    return min(
        candidates,
        key=lambda column: (
            not is_named(column.name, headers.HINT_NAMES),
            not column.has_text(),
            column.place < word.place,
        ),
        default=None,
    )


def _unmarked(words: list[Word], table: Table) -> list[Word]:
    """Drop numbers and bullets. "1 cat" and "A. cat" count only if the whole list runs so."""
    for labels in map(str, count(1)), (f"{letter}." for letter in string.ascii_uppercase):
        split = (word.text.partition(" ") for word in words)
        if len(words) > 2 and all(first == next(labels, "") and rest for first, _, rest in split):
            table.notices.append("The words were counted off in order. --keep-all keeps the count.")
            return [word._replace(text=word.text.partition(" ")[2]) for word in words]
    marked = [word for word in words if markup.has_marker(word.text)]
    if marked and 2 * len(marked) <= len(words):
        table.notices.append(
            f'Line {marked[0].number}, "{marked[0].text}", and any like it lost a number '
            "or bullet. --keep-all keeps them."
        )
    return (
        [Word(number, markup.without_marker(text), *rest) for number, text, *rest in words]
        if marked
        else words
    )
