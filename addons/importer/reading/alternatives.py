"""Read a file in which each word has a line of its own, with its meaning on the lines below."""

from collections.abc import Callable, Iterator, Sequence

from wordlists import MAX_ENTRY_LENGTH, tidy

from ..model import BOLD, HEADING, Row, Sheet
from . import kinds

_ROWS_SAMPLED = 300
# Besides a heading, the ways in which a word's line can be told from the lines of a meaning
_STARTS: list[Callable[[Row], bool]] = [
    lambda row: row.kind == BOLD,
    lambda row: row.indent == 0 and kinds.has_marker(row.cells[0]),
    lambda row: row.indent == 0,
    lambda row: row.follows_gap,
]


def _cards(rows: Sequence[Row], sheet: Sheet, starts: Callable[[Row], bool]) -> Iterator[Row]:
    clean, groups = sheet.clean or str, list[list[Row]]()
    for row in rows:
        if not groups or starts(row) or row.kind == HEADING:
            groups.append([])
        groups[-1].append(row)
    for group in groups:
        word, *meaning = (tidy(clean(" ".join(row.cells)).replace("\t", " ")) for row in group)
        hint = tidy(" ".join(kinds.without_marker(line.lstrip("> ")) for line in meaning))
        if word and (hint or group[0].kind != HEADING):
            yield Row(group[0].line, (word, hint), table=1)
        elif word or hint:
            yield Row(group[0].line, (word or hint,), HEADING)


def _count(sheet: Sheet, starts: Callable[[Row], bool]) -> int:
    pairs = (row.cells for row in _cards(sheet.rows[:_ROWS_SAMPLED], sheet, starts) if row.table)
    return sum(len(kinds.without_marker(word)) <= MAX_ENTRY_LENGTH for word, hint in pairs if hint)


def has_cards(sheet: Sheet) -> bool:
    is_text = not sheet.is_csv and not any(row.table for row in sheet.rows[:_ROWS_SAMPLED])
    return is_text and any(_count(sheet, starts) > 2 for starts in _STARTS)


def cards_of(sheet: Sheet) -> list[Row]:
    """A row of a word and its hint for each card, cut in the way that gives the most."""
    return [*_cards(sheet.rows, sheet, max(_STARTS, key=lambda starts: _count(sheet, starts)))]
