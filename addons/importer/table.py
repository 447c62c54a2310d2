"""Lay the entries out under the file's own numbered columns. All pure."""

from collections.abc import Sequence

from ..common.widths import clip, ljust, width
from .model import Item, cell_at
from .notices import COLUMNS
from .reading.columns import ARTICLE, HINT, WORD
from .reading.layout import Layout

_MOST_SPARE_COLUMNS, _SPARE_WIDTH, _WORD_WIDTH = 2, 12, 22
_MARKS = {WORD: "WORDS", HINT: "HINTS", ARTICLE: "ARTICLES"}


def _title(place: int, alike: Sequence[Layout]) -> str:
    """Lists that stand side by side share a title, such as 1,3,5 WORDS."""
    numbers = sorted({layout.block.first_column + place + 1 for layout in alike})
    name = cell_at(alike[0].block.names, place) if len(numbers) == 1 else ""
    label = ": ".join(filter(None, [_MARKS.get(alike[0].roles[place]), name]))
    return f"{','.join(map(str, numbers[:4]))}{'...' if numbers[4:] else ''} {label}"


def _columns(items: Sequence[Item], layouts: Sequence[Layout]) -> list[tuple[str, list[str]]]:
    """The largest block's columns: the role of each, and its title and cells."""
    main = max(layouts, key=lambda layout: len(layout.block.rows))
    alike = [main, *(layout for layout in layouts if layout.roles == main.roles)]
    own_rows = {row for layout in alike for row in layout.block.rows}
    texts = {WORD: [item.word for item in items], HINT: [item.hint for item in items]}
    columns = []
    for place, role in enumerate(main.roles):
        cells = [cell_at(item.row.cells, place) if item.row in own_rows else "" for item in items]
        columns.append((role, [_title(place, alike), *texts.get(role, cells)]))
    if main.takes_every_cell:
        columns = [(WORD, [f"1-{len(main.roles)} WORDS: every cell", *texts[WORD]])]
    if HINT not in main.roles and any(texts[HINT]):  # They come from other parts of the file.
        columns.append((HINT, ["HINTS", *texts[HINT]]))
    spare = [column for column in columns if column[0] not in texts][_MOST_SPARE_COLUMNS:]
    return [column for column in columns if column not in spare]


def lines(items: Sequence[Item], layouts: Sequence[Layout], room: int) -> list[str]:
    """A line of titles, and the entries that fit. The last are shown too, as notes gather there."""
    hidden, half = len(items) - room + 1, room // 2
    if len(items) > room:
        shown = lines([*items[:half], *items[half + hidden :]], layouts, room)
        return [*shown[: half + 1], f"      ... {hidden} more", *shown[half + 1 :]]
    columns = _columns(items, layouts) if layouts else []
    limits = {WORD: _WORD_WIDTH, HINT: 0}
    widths = [min(max(map(width, x)), limits.get(role, _SPARE_WIDTH)) for role, x in columns]
    rest = COLUMNS - 4 - sum(each + 2 for each in widths)  # The hints get it.
    rows = ["     ", *(f"{item.number:>4}{'?' if item.doubt else ' '}" for item in items)]
    for (_, cells), most in zip(columns, widths, strict=True):
        most = most or min(max(map(width, cells)), rest)
        rows = [f"{row} {_fitted(cell, most)} " for row, cell in zip(rows, cells, strict=True)]
    return [row.rstrip() for row in rows]


def _fitted(cell: str, columns: int) -> str:
    text = " ".join(cell.split())
    return ljust(text if width(text) <= columns else f"{clip(text, 0, columns - 2)}..", columns)
