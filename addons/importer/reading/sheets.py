"""Read a file's sheets as the flags say, from their rows to checked entries."""

from collections.abc import Sequence
from typing import NamedTuple

from wordlists import ListError

from ..model import ITEMS_SAMPLED, Block, Flags, Item, Remark, Sheet
from . import checks, ways
from .blocks import blocks_of, linked
from .cards import cards_of
from .cutting import cut
from .doubts import with_doubts
from .entries import entries_from, without_repeats
from .groups import side_by_side
from .layout import Layout, layout_of
from .outline import under_headings


class Reading(NamedTuple):
    flags: Flags
    sheet: Sheet  # the first, if several were read
    layouts: Sequence[Layout]
    items: Sequence[Item]
    remarks: Sequence[Remark]
    checks: Sequence[checks.Check]


def read(sheets: Sequence[Sheet], flags: Flags) -> Reading:
    if flags.sheet is not None and not sheets[0].title:
        raise ListError("--sheet is for .xlsx workbooks, and this is not one")
    usable = [sheet for sheet in sheets if not sheet.passed_over] or sheets[:1]
    chosen = usable if flags.by_section else usable[:1]
    parts = [_read_sheet(sheet, flags) for sheet in chosen]
    parts = [*map(_under_its_title, parts)] if len(parts) > 1 else parts
    items = (item for part in parts for item in part.items)
    unread = [_as_unread(sheet) for sheet in sheets if sheet not in chosen]
    return parts[0]._replace(
        flags=flags,
        layouts=[layout for part in parts for layout in part.layouts],
        items=[item._replace(number=number) for number, item in enumerate(items, start=1)],
        remarks=unread + [remark for part in parts for remark in part.remarks],
        checks=[check for part in parts for check in part.checks],
    )


def _as_unread(sheet: Sheet) -> Remark:
    cells = [cell for row in sheet.rows for cell in row.filled]
    cells += [cell for remark in sheet.remarks for cell in remark.cells]
    flags = "--sheet" if sheet.passed_over else "--sheet or --by-section"
    reason = f"{sheet.passed_over or 'it is not read'} ({flags} reads it)"
    return Remark(0, cells, reason, f'another sheet ("{sheet.title}")')


def _under_its_title(part: Reading) -> Reading:
    """Among several sheets a list takes its sheet's name, plus its heading if there are several."""
    title, is_alone = part.sheet.title, len({item.section for item in part.items}) == 1
    items = [x._replace(section=title if is_alone else f"{title} {x.section}") for x in part.items]
    remarks = [remark._replace(sheet=title) for remark in part.remarks]
    return part._replace(sheet=part.sheet._replace(title=""), items=items, remarks=remarks)


def _read_sheet(sheet: Sheet, flags: Flags) -> Reading:
    flags = flags._replace(keep_all=flags.keep_all or sheet.is_literal)
    has_hints_below = "hint-below" in flags.read_as
    rows = ways.with_hints_below(sheet) if has_hints_below else cut(sheet, flags.separator)
    rows, headings = under_headings(rows, flags)
    tables, headers = blocks_of(rows, sheet, flags)
    blocks = linked([block for table in tables for block in side_by_side(table, flags)])
    layouts, unfit = _layouts(blocks, sheet, flags)
    found, refused = [], []
    for layout in layouts:
        cards, about_columns = cards_of(layout)
        entries, about_cards = entries_from(ways.joined(cards, layout), layout)
        found += entries
        refused += about_columns + about_cards
    items, repeats = without_repeats(found, flags.by_section)
    remarks = [*headings, *headers, *sheet.remarks, *unfit, *refused, *repeats]
    remarks.sort(key=lambda remark: (not remark.whole, remark.line))
    signs = [*checks.of_lines(sheet, layouts, found, refused)]
    if not flags.keep_all:
        signs += checks.of_words(found[:ITEMS_SAMPLED])
        signs += [check for layout in layouts for check in checks.of_block(layout)]
    items = with_doubts(items, sheet, blocks, repeats)
    return Reading(flags, sheet, layouts, items, remarks, signs)


def _layouts(blocks: list[Block], sheet: Sheet, flags: Flags) -> tuple[list[Layout], list[Remark]]:
    """A block that lacks a flag's column is left out. If all do, this raises ListError."""
    layouts, remarks, refusals = [], [], []
    for block in blocks:
        try:
            layouts.append(layout_of(block, sheet, flags))
        except ListError as problem:
            refusals.append(problem)
            reason = "it lacks the column that was asked for"
            remarks += [Remark(row.line, row.filled, reason) for row in block.rows]
    if refusals and not layouts:
        raise refusals[0]
    return layouts, remarks
