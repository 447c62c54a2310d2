"""Whether a row names the columns below it."""

from collections.abc import Sequence
from itertools import pairwise

from ..model import BOLD, Block, Row
from . import kinds
from .columns import Column, columns_of
from .kinds import is_named, is_number, kind_of

_SURE_NAMES = kinds.WORD_NAMES | kinds.HINT_NAMES | kinds.LANGUAGE_NAMES
_ALL_NAMES = kinds.CONTENT_NAMES | kinds.BOOKKEEPING_NAMES


def _is_of_another_kind(column: Column) -> bool:
    """Its top is text over numbers, in another alphabet, a date over words, or far longer."""
    cell, below = column.name, column.cells
    if kinds.names_a_list(cell):
        return not any(map(kinds.names_a_list, below))
    usual = {kind_of(each) for each in below}
    is_text = kinds.is_alphabet(kind_of(cell))
    if is_text and len(below) > 1 and len(usual) == 1 and kind_of(cell) not in usual:
        return True
    longest = max(map(len, below))
    return len(below) > 2 and longest < 5 and len(cell) > 2 * max(3, longest)


def has_only_names(row: Row) -> bool:
    """All cells are known headers, and one names words or meanings. "Day, Tag" is vocabulary."""
    cells = row.filled
    is_one_word_twice = len({cell.lower() for cell in cells}) == 1 and cells[0].islower()
    has_content = any(is_named(cell, kinds.CONTENT_NAMES) for cell in cells)
    return (
        has_content and all(is_named(cell, _ALL_NAMES) for cell in cells) and not is_one_word_twice
    )


def _repeats_itself(cells: Sequence[str]) -> bool:
    """As the header of lists that stand side by side does: Deu, Fra, Deu, Fra."""
    neighbors = [(left, right) for left, right in pairwise(cells) if left != right]
    return bool(neighbors) and len(set(neighbors)) <= 0.8 * len(neighbors)


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """Lines that were cut into a word and its meaning have a header only if it is all names."""
    cells = row.filled
    if len(cells) == 1:
        is_alone = all(len(each.filled) == 1 for each in below)
        return is_alone and not cells[0].islower() and is_named(cells[0], _SURE_NAMES)
    if is_number(cells[0]) or kinds.has_marker(cells[0]) or "__" in cells[-1]:
        return False
    numbers_weeks = kinds.plain_name(cells[0]) in kinds.SECTION_NAMES and cells[1:3] == ["1", "2"]
    if numbers_weeks or has_only_names(row) or _repeats_itself(cells):
        return True
    columns = [x for x in columns_of(Block(below, row.cells)) if x.name and x.cells]
    if not row.has_columns or not columns:
        return False
    if columns[0].all_are(is_number) or (row.kind == BOLD and below[0].kind != BOLD):
        return True
    unlike = [*filter(_is_of_another_kind, columns)]
    if any(is_named(cell, _SURE_NAMES) for cell in cells):
        may_be_a_pair = len(cells) == 2 and any(cell[0].islower() for cell in cells)
        return bool(unlike) or not may_be_a_pair
    has_capitals = all(x.name[0].isupper() and len(x.cells) > 2 for x in columns)
    has_capitals_below = any(cell[0].isupper() for x in columns for cell in x.cells)
    is_mostly_unlike = 2 * len(unlike) >= len(columns)
    return is_mostly_unlike or (has_capitals and not has_capitals_below)
