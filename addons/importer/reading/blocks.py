"""Group the rows into blocks: each is a table or a run of like lines, with its own header."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high

from ..model import HEADER, IS_HEADER, LIKE_A_TITLE, ROWS_SAMPLED, Block, Flags, Remark, Row, Sheet
from . import headers, kinds
from .separators import BAR

_MOST_TITLE_ROWS = 10


def _runs(rows: Sequence[Row]) -> list[list[Row]]:
    """Each table is a run, and so are the lines between tables. A second header starts another."""
    runs = [[row] for row in rows[:1]]
    last_cut: Row | None = None  # the run's latest row of several cells
    for above, row in pairwise(rows):
        last_cut = above if len(above.cells) > 1 else last_cut
        is_cut_otherwise = len(row.cells) > 1 and last_cut and not _are_cut_alike(row, last_cut)
        is_header = row.kind == HEADER or _is_another_header(row, above)
        starts_table = row.table != above.table or (is_header and not _are_titles(runs[-1]))
        if starts_table or is_cut_otherwise:
            runs.append([])
            last_cut = None
        runs[-1].append(row)
    return runs


def _are_cut_alike(one: Row, other: Row) -> bool:
    """Lines of a word and its meaning stay in one block, even with different separators."""
    if one.section != other.section and one.separator == other.separator == BAR.name:
        return len(one.cells) == len(other.cells)  # Markdown tables of two widths are two tables.
    return one.separator == other.separator or not (one.has_columns or other.has_columns)


def _are_titles(run: Sequence[Row]) -> bool:
    """A few lone cells at the top of a table."""
    return len(run) < _MOST_TITLE_ROWS and all(x.has_columns and len(x.filled) == 1 for x in run)


def _is_another_header(row: Row, above: Row) -> bool:
    """It must stand apart, since "Englisch = English" in the middle of a list is vocabulary."""
    stands_apart = row.follows_gap or row.line > above.line + 1 or len(above.cells) == 1
    if not stands_apart or len(row.cells) < 2 or not row.cells[-1][:1].isupper():
        return False
    return kinds.plain_name(row.cells[-1]) in kinds.CONTENT_NAMES and headers.has_only_names(row)


def _header_place(run: Sequence[Row], flags: Flags) -> int | None:
    """Where the flags or the file put the header. Failing that, where one seems to be."""
    if flags.header == 0:
        return None
    lines = [row.line for row in run]
    if flags.header in lines:
        return lines.index(flags.header)
    named = {kinds.plain_name(name) for name in (flags.column, flags.hint_column) if name}
    wanted = {name for name in named - {"all", "none"} if not name.isdecimal()}
    for place, row in enumerate(run[:_MOST_TITLE_ROWS]):
        if row.kind == HEADER or wanted & set(map(kinds.plain_name, row.cells)):
            return place
    return None if flags.keep_all else _likely_header_place(run[:ROWS_SAMPLED])


def _likely_header_place(rows: Sequence[Row]) -> int | None:
    """The header has only titles above it, which are rows that fill fewer cells."""
    usual_width = median_high(len(row.filled) for row in rows)
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        below = [each for each in rows[place + 1 :] if each.cells != row.cells]
        if headers.is_header(row, below):
            return place
        may_be_title = (below and below[0].follows_gap) or kinds.names_a_list(row.filled[0])
        if len(row.filled) >= usual_width and not may_be_title:
            break  # The words have begun.
    return None


def _names_in(header: Row) -> Sequence[str]:
    """The header "Week, 1, 2" names Week 1 and Week 2."""
    first = header.cells[0]
    if kinds.plain_name(first) in kinds.SECTION_NAMES:
        return [f"{first} {name}" if name.isdecimal() else name for name in header.cells]
    return header.cells


def blocks_of(rows: Sequence[Row], sheet: Sheet, flags: Flags) -> tuple[list[Block], list[Remark]]:
    """The blocks, and a remark on each header row and on each title above one."""
    if sheet.is_literal and not flags.header:
        return [Block(rows, sheet.names)] if rows else [], []
    blocks: list[Block] = []
    remarks, names = [], sheet.names
    for run in _runs(rows):
        place = _header_place(run, flags)
        follows_a_table = blocks and blocks[-1].rows[0].table
        if place is not None:
            header, names = run[place].cells, _names_in(run[place])
            remarks += [Remark(row.line, row.filled, LIKE_A_TITLE) for row in run[:place]]
            copies = [row for row in run[place:] if row.cells == header]
            remarks += [Remark(row.line, row.filled, IS_HEADER) for row in copies]
            run = [row for row in run[place:] if row.cells != header]
        elif not (follows_a_table and run[0].table and len(run[0].cells) == len(names)):
            names = sheet.names  # Otherwise it goes on from the table before it.
        if run:
            blocks.append(Block(run, names))
    return blocks, remarks


def linked(blocks: Sequence[Block]) -> list[Block]:
    """Tables under the same header have their words in the same column."""
    rows: dict[tuple[str, ...], list[Row]] = {}
    for block in blocks:
        if any(block.names):
            rows.setdefault(tuple(block.names), []).extend(block.rows[:ROWS_SAMPLED])
    return [block._replace(under_same_header=rows.get(tuple(block.names), ())) for block in blocks]
