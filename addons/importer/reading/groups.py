"""Split a block whose columns are several lists side by side."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ..model import Block, Flags, cell_at
from . import kinds
from .columns import Column, columns_of


def side_by_side(block: Block, flags: Flags) -> list[Block]:
    """A block for each group of columns, by the first sign that gives several."""
    if flags.names_a_column or not block.rows[0].has_columns:
        return [block]
    columns = [column for column in columns_of(block) if column.cells]
    if "column-lists" in flags.read_as:
        starts = [x.place for x in columns if not kinds.is_named(x.name, kinds.HINT_NAMES)]
        return _split_at(block, starts, is_title=bool)
    starts = (
        _at_list_names(columns)
        or _at_row_numbers(columns)
        or _at_repeated_names(columns)
        or _after_empty_columns(columns)
        or _at_alternating_alphabets(columns)
    )
    return _split_at(block, starts, is_title=kinds.names_a_list)


def _at_list_names(columns: Sequence[Column]) -> list[int]:
    starts = [column.place for column in columns if kinds.names_a_list(column.name)]
    return starts if len(starts) > 1 else []


def _at_row_numbers(columns: Sequence[Column]) -> list[int]:
    starts = [column.place for column in columns if column.holds_numbers()]
    return _if_even(starts, columns, least_width=2) if columns[0].holds_numbers() else []


def _at_repeated_names(columns: Sequence[Column]) -> list[int]:
    named = _named(columns)
    starts = [column.place for column in named if column.name == named[0].name]
    return _if_even(starts, columns, least_width=1)


def _after_empty_columns(columns: Sequence[Column]) -> list[int]:
    places = [column.place for column in columns]
    return _if_even([place for place in places if place - 1 not in places], columns, least_width=2)


def _at_alternating_alphabets(columns: Sequence[Column]) -> list[int]:
    alphabets = [column.usual_kind() for column in columns]
    if _named(columns) or len(columns) < 4 or alphabets[0] == alphabets[1]:
        return []
    alternates = alphabets == alphabets[:2] * (len(columns) // 2)
    return [column.place for column in columns[::2]] if alternates else []


def _named(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.name and not column.holds_numbers()]


def _if_even(starts: list[int], columns: Sequence[Column], least_width: int) -> list[int]:
    """The starts, if they make several groups of one width."""
    spans = pairwise([*starts, columns[-1].place + 1])
    widths = {sum(start <= column.place < end for column in columns) for start, end in spans}
    return starts if len(starts) > 1 and len(widths) == 1 and min(widths) >= least_width else []


def _split_at(block: Block, starts: Sequence[int], is_title: Callable[[str], bool]) -> list[Block]:
    """A block for each group. `is_title` says whether a group's first header names its list."""
    if len(starts) < 2:
        return [block]
    groups = []
    width = max(len(row.cells) for row in block.rows)
    for start, end in pairwise([0, *starts[1:], width]):
        rows = [row._replace(cells=row.cells[start:end]) for row in block.rows]
        name = cell_at(block.names, max(start, starts[0]))
        if filled := [row for row in rows if row.filled]:
            title = name if is_title(name) else ""
            groups.append(Block(filled, block.names[start:end], start, title))
    return groups
