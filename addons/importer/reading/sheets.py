"""Read one sheet in one way: cut it, find its blocks, and gather their entries."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import wordlists
from wordlists import Entry, ListError

from ..model import (
    CHECK,
    LEFT_OUT,
    OWN_LIST,
    Block,
    Item,
    Lead,
    Reading,
    Remark,
    Result,
    Sheet,
    may_guess,
)
from . import doubts
from .alternatives import cards_of
from .blocks import blocks_of
from .cutting import cut
from .entries import items_of_block
from .layout import Layout
from .outline import under_headings
from .suggestions import leads_for

_REPEAT_WITH_HINT = "it repeats an entry, which is kept with this hint"


def read_sheet(sheet: Sheet, reading: Reading) -> Result:
    rows = cards_of(sheet) if reading.has_cards else cut(sheet, reading.separator)
    rows, headings = under_headings(rows, may_guess(sheet, reading), reading.header or 0)
    blocks, headers = blocks_of(rows, sheet, reading)
    found = _read_blocks(blocks, sheet, reading)
    of_source = [remark for remark in sheet.remarks if remark.deed != CHECK]
    remarks = [*headings, *headers, *of_source, *found.remarks]
    leads = [*found.leads, *leads_for(found._replace(remarks=remarks), blocks, reading)]
    sections = _lines_by_heading(blocks)
    del rows, blocks  # In a long file they take a third of the memory.
    items, repeats = _without_repeats(found.items, reading.by_section)
    items = doubts.among_prose(_with_doubts(items, sheet), sections, {x.line for x in repeats})
    return Result(sheet, items, [*remarks, *repeats], found.shapes, leads)


def _lines_by_heading(blocks: Sequence[Block]) -> list[list[int]]:
    sections = defaultdict(list)
    for block in blocks:
        for row in block.rows:
            sections[row.section].append(row.line)
    return [*sections.values()]


def _read_blocks(blocks: Sequence[Block], sheet: Sheet, reading: Reading) -> Result:
    items: list[Item] = []
    leads: list[Lead] = []
    shapes: Counter[str] = Counter()
    remarks, refusals = [], []
    for block in blocks:
        try:
            layout = Layout(block, sheet, reading)
        except ListError as problem:
            refusals.append(problem)
            reason = "it lacks the column that was asked for"
            remarks += [Remark(LEFT_OUT, row.line, row.filled, reason) for row in block.rows]
            continue
        found, about_cells = items_of_block(layout)
        if found and found[0].line == block.rows[0].line and layout.may_have_header():
            found[0] = found[0]._replace(doubt="it stands where a header would")
        shapes[layout.shape()] += len(found)
        leads += layout.leads()
        items += found
        remarks += about_cells
    if refusals and not shapes:
        raise refusals[0]
    commonest_first = [shape for shape, count in shapes.most_common() if count]
    return Result(sheet, items, remarks, commonest_first, leads)


def _without_repeats(items: Sequence[Item], by_section: bool) -> tuple[list[Item], list[Remark]]:
    """A repeat can only add a hint. With a list for each section, a word may be in several."""
    lists: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
    first, repeats = [], []
    for item in items:
        try:
            if not wordlists.merge_entry(lists[item.section if by_section else ""], item.entry):
                raise ListError(_REPEAT_WITH_HINT if item.entry.hint else "it repeats an entry")
            first.append(item)
        except ListError as problem:
            repeats.append(Remark(LEFT_OUT, item.line, [*filter(None, item.entry)], str(problem)))
    if repeats:
        merged = {name: iter(entries.values()) for name, entries in lists.items()}
        first = [x._replace(entry=next(merged[x.section if by_section else ""])) for x in first]
    return first, repeats


def _with_doubts(items: list[Item], sheet: Sheet) -> list[Item]:
    """A list of our own has been checked already."""
    of_source = {
        (each.line, each.cells[0]): each.reason for each in sheet.remarks if each.deed == CHECK
    }
    for place, item in enumerate(items if of_source else []):
        for text in item.entry:
            if reason := of_source.get((item.line, text)):
                items[place] = item._replace(doubt=reason)
    return items if sheet.kind == OWN_LIST else doubts.doubted(items)
