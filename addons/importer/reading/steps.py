"""The steps of the usual reading. Each class in alternatives.py overrides one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..model import Block, Flags, Item, Remark, Row, Sheet
from . import groups, kinds
from .cards import Card, cards_of
from .cutting import cut
from .layout import Layout, best_layout


@dataclass(frozen=True)
class Reading:
    """One way to read a file. What the flags leave open is decided for each block."""

    flags: Flags

    def rows(self, sheet: Sheet) -> list[Row]:
        return cut(sheet, self.flags.separator)

    def side_by_side(self, block: Block) -> list[Block]:
        starts = groups.group_starts(groups.filled_columns(block, self.flags))
        return groups.split_at(block, starts, is_title=kinds.names_a_list)

    def layout(self, block: Block, sheet: Sheet) -> Layout:
        return best_layout(block, sheet, self.flags)

    def cards(self, layout: Layout) -> tuple[list[Card], list[Remark]]:
        return cards_of(layout)

    def shorten(self, word: str) -> str:
        return word


class Draft(NamedTuple):
    """A sheet after those steps, before its repeats are merged and its entries checked."""

    sheet: Sheet
    reading: Reading
    blocks: Sequence[Block]
    layouts: Sequence[Layout]
    items: Sequence[Item]
    remarks: Sequence[Remark]


class Suggestion(NamedTuple):
    """Another reading that is worth a try."""

    sentence: str
    reading: Reading
    is_tie: bool = False  # Nothing in the file says which of the two is right.
    doubt: str = ""  # what the teacher should check, if the first reading looks wrong
    is_early: bool = False  # It is numbered like one with a doubt, but raises none.

    @property
    def comes_early(self) -> bool:
        return self.is_early or bool(self.doubt)

    @property
    def is_pressing(self) -> bool:
        """Then even a script is told of it."""
        return self.is_tie or bool(self.doubt)
