"""Read a file's sheets as the flags say, from their rows to checked entries."""

from collections.abc import Sequence
from typing import NamedTuple

from wordlists import Entry, ListError

from ..model import CHECK, ITEMS_SAMPLED, LEFT_OUT, Block, Flags, Item, Remark, Sheet, may_guess
from . import checks, doubts, ways
from .blocks import blocks_of, linked
from .cards import cards_of
from .cutting import cut
from .entries import items_from
from .groups import side_by_side
from .layout import Layout, layout_of
from .outline import under_headings

_REPEAT_WITH_HINT = "it repeats an entry, which is kept with this hint"


class Result(NamedTuple):
    sheet: Sheet
    layouts: Sequence[Layout]
    items: Sequence[Item]
    remarks: Sequence[Remark]
    checks: Sequence[checks.Check]


class Reading(NamedTuple):
    flags: Flags
    results: Sequence[Result]  # one for each sheet that was read
    unread: Sequence[Sheet]
    items: Sequence[Item]


def read(sheets: Sequence[Sheet], flags: Flags) -> Reading:
    usable = [sheet for sheet in sheets if not sheet.passed_over] or sheets[:1]
    results = [_read_sheet(sheet, flags) for sheet in (usable if flags.by_section else usable[:1])]
    items = [item for x in results for item in (_titled(x) if len(results) > 1 else x.items)]
    titles = {result.sheet.title for result in results}
    return Reading(flags, results, [sheet for sheet in sheets if sheet.title not in titles], items)


def _titled(result: Result) -> list[Item]:
    """Among several sheets a list takes its sheet's name, plus its heading if there are several."""
    title, is_alone = result.sheet.title, len({item.section for item in result.items}) == 1
    return [x._replace(section=title if is_alone else f"{title} {x.section}") for x in result.items]


def _read_sheet(sheet: Sheet, flags: Flags) -> Result:
    has_hints_below, guesses = "hint-below" in flags.read_as, may_guess(sheet, flags)
    rows = ways.with_hints_below(sheet) if has_hints_below else cut(sheet, flags.separator)
    rows, headings = under_headings(rows, guesses, flags.header)
    tables, headers = blocks_of(rows, sheet, flags)
    blocks = linked([block for table in tables for block in side_by_side(table, flags)])
    layouts, unfit = _layouts(blocks, sheet, flags)
    found, about_cells = _items(layouts)
    items, repeats = _without_repeats(found, flags.by_section)
    items = doubts.among_prose(doubts.in_sheet(items, sheet), blocks, repeats)
    of_source = [remark for remark in sheet.remarks if remark.deed != CHECK]
    remarks = [*headings, *headers, *of_source, *unfit, *about_cells, *repeats]
    signs = [
        *checks.of_lines(sheet, layouts, found, about_cells),
        *checks.of_words(found[:ITEMS_SAMPLED] if guesses else []),
        *(check for layout in layouts for check in checks.of_block(layout)),
    ]
    return Result(sheet, layouts, items, remarks, signs)


def _layouts(
    blocks: Sequence[Block], sheet: Sheet, flags: Flags
) -> tuple[list[Layout], list[Remark]]:
    """A block that lacks a flag's column is left out. If all do, this raises ListError."""
    layouts, remarks, refusals = [], [], []
    for block in blocks:
        try:
            layouts.append(layout_of(block, sheet, flags))
        except ListError as problem:
            refusals.append(problem)
            reason = "it lacks the column that was asked for"
            remarks += [Remark(LEFT_OUT, row.line, row.filled, reason) for row in block.rows]
    if refusals and not layouts:
        raise refusals[0]
    return layouts, remarks


def _items(layouts: Sequence[Layout]) -> tuple[list[Item], list[Remark]]:
    items, remarks = [], []
    for layout in layouts:
        cards, about_columns = cards_of(layout)
        found, about_cards = items_from(ways.joined(cards, layout), layout)
        items += doubts.in_block(found)
        remarks += about_columns + about_cards
    return items, remarks


def _without_repeats(items: Sequence[Item], by_section: bool) -> tuple[list[Item], list[Remark]]:
    """A repeated word can only add its hint. With --by-section, it may be in several."""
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
