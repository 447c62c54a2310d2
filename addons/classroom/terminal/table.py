"""A table that is too wide to show whole: its first column stays, and the others take turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...common.widths import ljust
from ...common.widths import width as text_width
from . import highlight

Column = Sequence[str]  # its header, and then a cell for each row
_GAP = "  "


def _width(column: Column) -> int:
    return max(map(text_width, column))


def joined(columns: Sequence[Column]) -> list[str]:
    padded = ([ljust(cell, most) for cell in x] for x, most in zip(columns, map(_width, columns)))
    return [_GAP.join(cells).rstrip() for cells in zip(*padded, strict=True)]


class Table(NamedTuple):
    fixed: Column
    columns: Sequence[Column]
    row: int = 0  # the highlighted one
    first: int = 0  # of the columns in view

    def in_view(self, width: int) -> range:
        """As many columns as fit, and at least one if there are any."""
        room, end = width - _width(self.fixed), self.first
        for column in self.columns[self.first :]:
            room -= len(_GAP) + _width(column)
            if room < 0 and end > self.first:
                break
            end += 1
        return range(self.first, end)

    def lines(self, width: int) -> list[str]:
        return joined([self.fixed, *(self.columns[place] for place in self.in_view(width))])

    def in_blocks(self, width: int) -> Iterator[str]:
        """All of it, for printing."""
        yield from self.lines(width)
        table = self
        while (end := table.in_view(width).stop) < len(self.columns):
            table = table._replace(first=end)
            yield from ["", *table.lines(width)]

    def after(self, key_name: str, width: int, height: int) -> "Table":
        """Left and Right move by a column, and Home and End to the outer ones."""
        starts = range(len(self.columns))
        ends = (self._replace(first=start).in_view(width) for start in starts)
        last = next((view.start for view in ends if view.stop == len(starts)), 0)
        firsts = {"left": self.first - 1, "right": self.first + 1, "home": 0, "end": last}
        if key_name in firsts:
            return self._replace(first=max(0, min(firsts[key_name], last)))
        last_row = len(self.fixed) - 2
        return self._replace(row=highlight.scrolled(self.row, key_name, last_row + height, height))
