"""Say what is doubted and what was left out, in full and in one line for each reason. All pure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from wordlists import MAX_ENTRY_LENGTH, clipped, listed

from ..common.widths import width
from . import choices
from .model import IS_HEADER, LEFT_OUT, Item, quoted
from .reading.checks import Check
from .reading.sheets import Reading

COLUMNS = 79
_OTHER_SHEET = "it is another sheet (--sheet or --by-section reads it)"
# What is left out for these reasons is most likely no word, so it comes after the rest.
_IS_NO_WORD = re.compile("head|title|numbers the|names the|comment|front matter|cover|repeats")


def entries_in_words(number: int) -> str:
    return "1 entry" if number == 1 else f"{number:,} entries"


def as_pair(item: Item) -> str:
    word, hint = item.entry
    return f"{word} = {hint}" if hint else word


def doubts(reading: Reading) -> Iterator[str]:
    for number, item in enumerate(reading.items, start=1):
        if item.doubt:
            yield f'Check {number}, "{clipped(as_pair(item), 40)}": {item.doubt}.'


def about_the_file(reading: Reading, has_keys: bool) -> Iterator[str]:
    """Each doubt that is about no one entry, with the key or else the flag that mends it."""

    def remedy(field: str, value: str = "") -> str:
        how = f"type {choices.CHOICES[field].key}" if has_keys else f"give {choices.flag_of(field)}"
        return f"{how} {value}".strip()

    texts = (text for item in reading.items for text in item.entry)
    if doubt := reading.results[0].sheet.encoding.doubt(texts, remedy("encoding")):
        yield doubt
    first_of_kind: dict[object, Check] = {}
    for check in (check for result in reading.results for check in result.checks):
        is_about_header = check.mend and check.mend[0] == "header"  # Each table has its own line.
        first_of_kind.setdefault("header" if is_about_header else check.mend, check)
    for sign, mend in first_of_kind.values():
        if mend and mend[0] == "header":
            yield f"{sign} For a header, {remedy(*mend)}"
            continue
        yield f"Check: {sign}."
        if mend and (not mend[1] or choices.changed(reading.flags, *mend) != reading.flags):
            yield f"It may help to {remedy(*mend)}"


def left_out(reading: Reading) -> Iterator[str]:
    for sheet in reading.unread:
        yield f'Left out sheet "{sheet.title}": {sheet.passed_over or _OTHER_SHEET}.'
    for result in reading.results:
        start = f'Sheet "{result.sheet.title}": ' if len(reading.results) > 1 else ""
        cells_at: dict[tuple[str, str], list[str]] = defaultdict(list)
        for remark in sorted(result.remarks, key=lambda each: (not each.column, each.line)):
            place = remark.column or f"line {remark.line}"
            cells_at[f"{remark.deed} {place}", remark.reason] += remark.cells
        for (what, reason), cells in cells_at.items():
            what = f"{what}," if result.sheet.has_lines else re.sub(r" line \d+$", "", what)
            yield f"{start}{what} {listed([quoted(cell, 40) for cell in cells], 3)}: {reason}."
    if reading.flags.by_section and {item.section for item in reading.items} == {""}:
        yield "There are no headings, so --by-section changes nothing."


def losses(reading: Reading) -> dict[str, list[str]]:
    """By reason: the first cell of each line, and all cells of each column or sheet."""
    found: dict[str, list[str]] = defaultdict(list)
    for sheet in reading.unread:
        cells = [cell for row in sheet.rows for cell in row.filled]
        found[sheet.passed_over or "it is on another sheet"] += cells
    for remark in (remark for result in reading.results for remark in result.remarks):
        if remark.column:
            found[f"{remark.column.partition(' (')[0]}: {_in_short(remark.reason)}"] += remark.cells
        elif remark.reason == IS_HEADER:
            found[remark.reason].append(", ".join(remark.cells))
        elif remark.deed == LEFT_OUT:
            found[remark.reason] += remark.cells[:1]
    return {x: found[x] for x in sorted(found, key=lambda why: bool(_IS_NO_WORD.search(why)))}


def _in_short(reason: str) -> str:
    return re.sub(r"^it (is )?|the limit of | \(--.*|\. .*|, wh(ich|ere) .*", "", reason)


def in_one_line(label: str, examples: Sequence[str], reason: str) -> str:
    """As many examples as fit. Short ones come first, because they may be words."""
    examples = sorted(examples, key=lambda text: len(text) > MAX_ENTRY_LENGTH)
    start, end = f"{label}: ", f" ({_in_short(reason)})"
    room = COLUMNS - width(start + end)
    texts = [*(quoted(text, 40) for text in examples[:8]), *examples[8:]]
    fitting = (x for most in range(8, 0, -1) if width(x := listed(texts, most)) <= room)
    more = listed(["", *texts[1:]], 1)
    return start + next(fitting, quoted(examples[0], max(8, room - len(more) - 2)) + more) + end
