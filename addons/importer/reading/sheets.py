"""Read one sheet in one way, from its rows to its checked entries."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wordlists import Entry, ListError

from ..model import CHECK, LEFT_OUT, Block, Item, Remark, Sheet, may_guess
from . import doubts
from .blocks import blocks_of, linked
from .entries import items_from
from .layout import Layout
from .outline import under_headings
from .steps import Draft, Reading, Suggestion
from .suggestions import suggestions_for

_REPEAT_WITH_HINT = "it repeats an entry, which is kept with this hint"


class Result(NamedTuple):
    sheet: Sheet
    items: Sequence[Item]
    remarks: Sequence[Remark]
    shapes: Sequence[str]  # how its blocks were read, in words, the commonest first
    suggestions: Sequence[Suggestion]


def read_sheet(sheet: Sheet, reading: Reading) -> Result:
    flags = reading.flags
    rows, headings = under_headings(reading.rows(sheet), may_guess(sheet, flags), flags.header)
    tables, headers = blocks_of(rows, sheet, flags)
    blocks = linked([block for table in tables for block in reading.side_by_side(table)])
    layouts, unfit = _layouts(blocks, sheet, reading)
    found, about_cells, shapes = _items(layouts, reading)
    of_source = [remark for remark in sheet.remarks if remark.deed != CHECK]
    remarks = [*headings, *headers, *of_source, *unfit, *about_cells]
    draft = Draft(sheet, reading, blocks, layouts, found, remarks)
    items, repeats = _without_repeats(found, flags.by_section)
    items = doubts.among_prose(doubts.in_sheet(items, sheet), blocks, repeats)
    return Result(sheet, items, [*remarks, *repeats], shapes, [*suggestions_for(draft)])


def _layouts(
    blocks: Sequence[Block], sheet: Sheet, reading: Reading
) -> tuple[list[Layout], list[Remark]]:
    """A block that lacks a flag's column is left out. If all do, this raises ListError."""
    layouts, remarks, refusals = [], [], []
    for block in blocks:
        try:
            layouts.append(reading.layout(block, sheet))
        except ListError as problem:
            refusals.append(problem)
            reason = "it lacks the column that was asked for"
            remarks += [Remark(LEFT_OUT, row.line, row.filled, reason) for row in block.rows]
    if refusals and not layouts:
        raise refusals[0]
    return layouts, remarks


def _items(
    layouts: Sequence[Layout], reading: Reading
) -> tuple[list[Item], list[Remark], list[str]]:
    items, remarks, shapes = [], [], Counter[str]()
    for layout in layouts:
        cards, about_columns = reading.cards(layout)
        found, about_cards = items_from(cards, layout, reading.shorten)
        items += doubts.in_block(found, layout)
        remarks += about_columns + about_cards
        shapes[layout.in_words()] += len(found)
    return items, remarks, [shape for shape, count in shapes.most_common() if count]


def _without_repeats(items: Sequence[Item], by_section: bool) -> tuple[list[Item], list[Remark]]:
    """A repeat can only add a hint. With a list for each section, a word may be in several."""
    first: dict[tuple[str, str], Item] = {}
    repeats = []
    for item in items:
        key, hint = (item.section if by_section else "", item.entry.text.lower()), item.entry.hint
        if key not in first:
            first[key] = item
            continue
        text, known_hint = first[key].entry
        first[key] = first[key]._replace(entry=Entry(text, known_hint or hint))
        why = _REPEAT_WITH_HINT if hint else "it repeats an entry"
        if hint and known_hint and hint != known_hint:
            why = "it repeats an entry, with another hint"
        repeats.append(Remark(LEFT_OUT, item.row.line, [*filter(None, item.entry)], why))
    return [*first.values()], repeats
