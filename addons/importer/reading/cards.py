"""Take a card from each row of a block: its word and its hint, as they are written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlists import MAX_ENTRY_LENGTH

from ..model import LEFT_OUT, MAX_COLUMNS, Remark, Row, cell_at
from . import kinds
from .columns import ARTICLE, HINT, NUMBER, SECTION, UNUSED, WORD, describe
from .layout import Layout
from .separators import NAMED

_COLUMN_REASONS = {
    UNUSED: "it is not used",
    NUMBER: "it numbers the rows",
    SECTION: "it names the lists",
}


class Card(NamedTuple):
    row: Row
    section: str
    word: str
    hint: str = ""


def cards_of(layout: Layout) -> tuple[list[Card], list[Remark]]:
    """The cards, and a remark on each number and column that is on none."""
    rows = layout.block.rows
    aligned = [_aligned(row, layout) for row in rows]
    words, hints = _word_places(layout), _hint_places(layout)
    cards = [
        Card(row, section, word, hint)
        for row, cells, section in zip(rows, aligned, _sections(aligned, layout), strict=True)
        for word, hint in _words_and_hints(cells, words, hints, layout)
    ]
    if layout.splits_cells:
        cards = [each for card in cards for each in _split(card)]
    numbers = [
        Remark(LEFT_OUT, row.line, row.cells[:1], "it numbers the row")
        for row in rows
        if _has_stray_number(row, layout)
    ]
    return cards, [*numbers, *_unused_columns(aligned, {*words, *hints}, layout)]


def _has_stray_number(row: Row, layout: Layout) -> bool:
    starts_with_words = layout.roles[0] == WORD and not layout.flags.column
    return starts_with_words and len(row.cells) > 2 and kinds.is_number(row.cells[0])


def _aligned(row: Row, layout: Layout) -> Sequence[str]:
    """A row can lack the number that the others have, or have one that they lack."""
    cells = row.cells
    if layout.roles[0] == NUMBER and len(cells) < len(layout.roles) and cells[0]:
        return cells if kinds.is_number(cells[0]) else ("", *cells)
    return cells[1:] if _has_stray_number(row, layout) else cells


def _sections(aligned: Sequence[Sequence[str]], layout: Layout) -> Iterator[str]:
    """Each row's section. In a column of sections, an empty cell repeats the one above it."""
    columns = [column for column in layout.columns if layout.roles[column.place] == SECTION]
    section = ""
    for row, cells in zip(layout.block.rows, aligned, strict=True):
        for column in columns:
            if text := cell_at(cells, column.place):  # A 3 under "Week" is Week 3.
                section = f"{column.name} {text}".strip() if text.isdecimal() else text
        yield layout.block.title or section or row.section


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
    hint = _glue(layout.separator).join(filter(None, cells[hints.start : hints.stop]))
    if len(word) > MAX_ENTRY_LENGTH and word.count("\n") == hint.count("\n") > 0:
        return [*zip(word.split("\n"), hint.split("\n"), strict=True)]  # a list in each cell
    if parts[-1]:
        return [(word, hint)]
    return [("", f"{word} {hint}".strip())] if word or hint else []  # An article alone is no word.


def _glue(separator: str) -> str:
    """What joins the cells that one hint has spilled into."""
    mark = NAMED[separator].delimiter if separator in NAMED else separator
    return " " if mark in ("\t", "") else f"{mark} "


def _unused_columns(
    aligned: Sequence[Sequence[str]], used: set[int], layout: Layout
) -> list[Remark]:
    """A remark on each, with all of its cells."""
    filled = defaultdict(list)
    for row, cells in zip(layout.block.rows, aligned, strict=True):
        for place, cell in enumerate(cells):
            if cell and place not in used:
                filled[place].append((row.line, cell))
    remarks = []
    for place, found in filled.items():
        lines, texts = zip(*found, strict=True)
        reason = _COLUMN_REASONS[cell_at(layout.roles, place)]
        remarks.append(Remark(LEFT_OUT, lines[0], texts, reason, describe(layout.block, place)))
    return remarks


def _split(card: Card) -> list[Card]:
    """A card for each of the words in one cell. A hint from the line below stays with the last."""
    *others, last = kinds.items_in(card.word) or [card.word]
    return [*(card._replace(word=word, hint="") for word in others), card._replace(word=last)]
