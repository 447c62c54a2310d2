"""Decide how one block is read: which cells are its words, and which its hints."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model import ROWS_SAMPLED, Block, Flags, Row, Sheet
from . import columns, kinds
from .columns import ARTICLE, HINT, SECTION, UNUSED, WORD, Column
from .kinds import is_short, share
from .ranking import is_prose
from .separators import SPACE


class Layout(NamedTuple):
    block: Block
    flags: Flags
    first_cut: Row  # the first row of several cells, which shows how the others are cut
    columns: Sequence[Column]
    fixed: Sequence[str]  # each column's role, if it holds sections or row numbers
    roles: Sequence[str] = ()
    takes_every_cell: bool = False
    splits_cells: bool = False  # A cell holds several words.

    @property
    def sample(self) -> Sequence[Row]:
        return self.block.rows[:ROWS_SAMPLED]

    @property
    def free(self) -> list[Column]:
        """The columns that can hold words or hints."""
        return [column for column in self.columns if column.cells and not self.fixed[column.place]]

    def cells(self, role: str) -> list[str]:
        return [cell for x in self.columns if self.roles[x.place] == role for cell in x.cells]

    def may_lack_its_header(self) -> bool:
        """It is a table in which we looked for a header, and found none."""
        is_table = self.first_cut.has_columns and len(self.columns) > 1
        was_guessed = self.flags.header is None and not self.flags.keep_all
        return is_table and was_guessed and not (self.block.names or self.takes_every_cell)

    def with_columns(self, word: Column, hint: Column | None) -> "Layout":
        roles = [*self.fixed]
        if hint:
            roles[hint.place] = HINT
        roles[word.place] = WORD
        before = word.place - 1
        may_have_articles = hint and before >= 0 and not roles[before] and not self.flags.column
        if may_have_articles and columns.holds_articles_for(self.columns[before], word):
            roles[before] = ARTICLE
        return self._replace(roles=roles)


def layout_of(block: Block, sheet: Sheet, flags: Flags) -> Layout:
    """Raises ListError if a flag names a column that is not there."""
    sample = block.rows[:ROWS_SAMPLED]
    first_cut = next((row for row in sample if len(row.cells) > 1), sample[0])
    found = columns.columns_of(block)
    fixed = columns.fixed_roles(found) if first_cut.has_columns else [UNUSED] * len(found)
    layout = Layout(block, flags, first_cut, found, fixed)
    if flags.column == "all":
        return layout._replace(roles=[WORD] * len(fixed), takes_every_cell=True)
    word, hint = columns.word_and_hint(block, found, layout.free or found[:1], flags)
    if "swapped" in flags.read_as:
        return layout.with_columns(hint, word) if hint else layout.with_columns(word, None)
    layout = layout.with_columns(word, hint)
    may_be_lists = not (flags.names_a_column or sheet.is_literal)
    if may_be_lists and _rows_are_lists(layout):
        layout = layout._replace(roles=[role or WORD for role in fixed], takes_every_cell=True)
    if "split-cells" in flags.read_as or (may_be_lists and _cells_are_lists(layout)):
        roles = [UNUSED if role == HINT else role for role in layout.roles]
        return layout._replace(roles=roles, splits_cells=True)
    return layout


def _rows_are_lists(layout: Layout) -> bool:
    rows, cells = layout.sample, [cell for row in layout.sample for cell in row.filled]
    if len(layout.free) < 2 or not layout.first_cut.has_columns:
        return False
    if layout.first_cut.separator == SPACE.name or share(cells, kinds.has_marker) == 1:
        return True
    if layout.block.names:
        return False
    lines = [row.as_typed for row in rows]
    are_wide = share(rows, lambda row: len(row.filled) > 2) > 0.5
    are_typed = layout.first_cut.separator == "comma" and is_prose(lines, ",")
    if len(rows) == 1 and not rows[0].table:
        return are_wide or are_typed
    end_in_commas = share(lines, lambda line: line.rstrip().endswith(",")) >= 0.5
    are_typed_lists = are_typed and (are_wide or end_in_commas)
    has_own_weeks = layout.fixed[0] == SECTION and len({row.cells[0] for row in rows}) == len(rows)
    are_weekly_lists = has_own_weeks and are_wide
    return (are_typed_lists or are_weekly_lists) and share(cells, is_short) > 0.9


def _cells_are_lists(layout: Layout) -> bool:
    """Most cells have several lines, or three items, or two and a week of their own."""
    cells = layout.cells(WORD)
    if layout.takes_every_cell:
        return share(cells, lambda cell: "\n" in cell) > 0.5
    sections = layout.cells(SECTION)
    have_own_week = 2 * len(set(sections)) > len(sections)
    fewest = 2 if have_own_week else 3
    have_items = share(cells, lambda cell: len(kinds.items_in(cell)) >= fewest) > 0.5
    return have_items and (have_own_week or HINT not in layout.roles)
