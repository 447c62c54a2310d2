"""Take a card from each row of a block: its word and its hint, as they are written."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from wordlists import MAX_ENTRY_LENGTH

from ..model import MAX_COLUMNS, Item, Remark, Row, cell_at
from . import kinds
from .columns import ARTICLE, HINT, NUMBER, SECTION, UNUSED, WORD, describe
from .layout import Layout

_COLUMN_REASONS = {
    UNUSED: "it is not used",
    NUMBER: "it numbers the rows",
    SECTION: "it names the lists",
}


def cards_of(layout: Layout) -> tuple[list[Item], list[Remark]]:
    """The cards, and a remark on each number and column that is on none."""
    words, hints = _word_places(layout), _hint_places(layout)
    of_sections = [column for column in layout.columns if layout.roles[column.place] == SECTION]
    aligned = [_aligned(row, layout) for row in layout.block.rows]
    cards, remarks, latest = [], [*_unused_columns(aligned, {*words, *hints}, layout)], ""
    for row, cells in zip(layout.block.rows, aligned, strict=True):
        for column in of_sections:  # An empty cell repeats the one above it.
            if text := cell_at(cells, column.place):  # A 3 under "Week" is Week 3.
                latest = f"{column.name} {text}".strip() if text.isdecimal() else text
        section = layout.block.title or latest or row.section
        for word, hint in _words_and_hints(cells, words, hints, layout):
            *others, last = (layout.splits_cells and kinds.items_in(word)) or [word]
            cards += [Item(each, "", row, section) for each in others]
            cards.append(Item(last, hint, row, section))
        if len(cells) < len(row.cells):
            remarks.append(Remark(row.line, row.cells[:1], "it numbers the row"))
    return cards, remarks


def _aligned(row: Row, layout: Layout) -> Sequence[str]:
    """A row can lack the number that the others have, or have one that they lack."""
    cells = row.cells
    if layout.roles[0] == NUMBER and len(cells) < len(layout.roles) and cells[0]:
        return cells if kinds.is_number(cells[0]) else ("", *cells)
    starts_with_words = layout.roles[0] == WORD and not layout.flags.column
    is_numbered = len(cells) > 2 and kinds.is_number(cells[0])
    return cells[1:] if starts_with_words and is_numbered else cells


def _word_places(layout: Layout) -> list[int]:
    """The column of words, after any column of their articles."""
    places = [place for place, role in enumerate(layout.roles) if role in (ARTICLE, WORD)]
    if layout.takes_every_cell:  # Rows below the sample can be wider than those in it.
        places += range(len(layout.roles), max(len(row.cells) for row in layout.block.rows) + 1)
    return places


def _hint_places(layout: Layout) -> range:
    """In a file with no quoting, a hint that holds the separator spills into further cells."""
    if HINT not in layout.roles:
        return range(0)
    hint = layout.roles.index(HINT)
    later = layout.columns[hint + 1 :]
    are_columns = any(x.name or 2 * len(x.cells) > len(layout.sample) for x in later)
    spills = not (are_columns or layout.sample[0].table) and hint > layout.roles.index(WORD)
    return range(hint, MAX_COLUMNS if spills else hint + 1)


def _words_and_hints(
    cells: Sequence[str], words: Sequence[int], hints: range, layout: Layout
) -> list[tuple[str, str]]:
    parts = [cell_at(cells, place) for place in words]
    if layout.takes_every_cell:
        return [(part, "") for part in parts if part]
    word = " ".join(parts).strip()
    glue = layout.first_cut.delimiter.strip("\t") + " "  # for a hint that spilled
    hint = glue.join(filter(None, cells[hints.start : hints.stop]))
    if len(word) > MAX_ENTRY_LENGTH and word.count("\n") == hint.count("\n") > 0:
        return [*zip(word.split("\n"), hint.split("\n"), strict=True)]  # a list in each cell
    if parts[-1]:
        return [(word, hint)]
    return [("", f"{word} {hint}".strip())] if word or hint else []  # An article alone is no word.


def _unused_columns(
    aligned: Sequence[Sequence[str]], used: set[int], layout: Layout
) -> Iterator[Remark]:
    for place, column in enumerate(zip_longest(*aligned)):
        if place not in used and (cells := [*filter(None, column)]):
            reason = _COLUMN_REASONS[cell_at(layout.roles, place)]
            yield Remark(layout.sample[0].line, cells, reason, describe(layout.block, place))
