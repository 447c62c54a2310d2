"""Whether a row names the columns below it."""

from collections.abc import Sequence
from itertools import pairwise

from ..model import BOLD, HEADER, Row, cell_at
from . import kinds
from .kinds import is_named, is_number, kind_of
from .separators import has_columns

_SURE_NAMES = kinds.WORD_NAMES | kinds.HINT_NAMES | kinds.LANGUAGE_NAMES
_ALL_NAMES = kinds.CONTENT_NAMES | kinds.BOOKKEEPING_NAMES


def _columns(row: Row, below: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Each of the row's cells that has any under it, with those."""
    columns = [
        (cell, [each.cells[place] for each in below if cell_at(each.cells, place)])
        for place, cell in enumerate(row.cells)
    ]
    return [(cell, cells) for cell, cells in columns if cell and cells]


def _is_of_another_kind(cell: str, below: Sequence[str]) -> bool:
    """It is text over numbers, in another alphabet, a date over words, or far longer."""
    if kinds.names_a_list(cell):
        return not any(map(kinds.names_a_list, below))
    usual = {kind_of(each) for each in below}
    is_text = kinds.is_alphabet(kind_of(cell))
    if is_text and len(below) > 1 and len(usual) == 1 and kind_of(cell) not in usual:
        return True
    longest = max(map(len, below))
    return len(below) > 2 and longest < 5 and len(cell) > 2 * max(3, longest)


def _is_only_capital(cell: str, below: Sequence[str]) -> bool:
    return len(below) > 2 and cell[0].isupper() and not any(each[0].isupper() for each in below)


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
    if row.kind == HEADER:
        return True
    if len(cells) == 1:
        is_alone = all(len(each.filled) == 1 for each in below)
        return is_alone and not cells[0].islower() and is_named(cells[0], _SURE_NAMES)
    if is_number(cells[0]) or kinds.has_marker(cells[0]) or "__" in cells[-1]:
        return False
    numbers_weeks = kinds.plain_name(cells[0]) in kinds.SECTION_NAMES and cells[1:3] == ["1", "2"]
    if numbers_weeks or has_only_names(row) or _repeats_itself(cells):
        return True
    columns = _columns(row, below)
    if not has_columns(row) or not columns:
        return False
    if all(map(is_number, columns[0][1])) or (row.kind == BOLD and below[0].kind != BOLD):
        return True
    unlike = [cell for cell, under in columns if _is_of_another_kind(cell, under)]
    if any(is_named(cell, _SURE_NAMES) for cell in cells):
        may_be_a_pair = len(cells) == 2 and any(cell[0].islower() for cell in cells)
        return bool(unlike) or not may_be_a_pair
    is_mostly_unlike = 2 * len(unlike) >= len(columns)
    has_the_only_capitals = all(_is_only_capital(*each) for each in columns)
    return is_mostly_unlike or has_the_only_capitals
