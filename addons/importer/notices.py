"""Say what is doubted and what was left out, in full and in one line for each reason. All pure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from wordlists import MAX_ENTRY_LENGTH, clipped, listed

from ..common.widths import width
from . import choices
from .model import IS_HEADER, Item, quoted
from .reading.sheets import Reading

COLUMNS = 79
# What is left out for these reasons is most likely no word, so it comes after the rest.
_IS_NO_WORD = re.compile("head|title|numbers|names the|comment|front matter|cover|repeats")


def entries_in_words(number: int) -> str:
    return "1 entry" if number == 1 else f"{number:,} entries"


def as_pair(item: Item) -> str:
    return f"{item.word} = {item.hint}" if item.hint else item.word


def doubts(items: Iterable[Item]) -> list[str]:
    return [f'Check {x.number}, "{clipped(as_pair(x), 40)}": {x.doubt}.' for x in items if x.doubt]


def about_the_file(reading: Reading, has_keys: bool) -> Iterator[str]:
    """Each doubt that is about no one entry, with the key or else the flag that mends it."""

    def remedy(field: str, value: str = "") -> str:
        how = f"type {choices.CHOICES[field].key}" if has_keys else f"give {choices.flag_of(field)}"
        return f"{how} {value}".strip()

    texts = (text for item in reading.items for text in (item.word, item.hint))
    if doubt := reading.sheet.encoding.doubt(texts, remedy("encoding")):
        yield doubt
    for mend, sign in dict(reading.checks).items():  # Several blocks can call for one choice.
        yield f"Check: {sign}."
        if mend and (not mend[1] or choices.changed(reading.flags, *mend) != reading.flags):
            yield f"It may help to {remedy(*mend)}"
    first_rows = {each.sample[0] for each in reading.layouts if each.may_lack_its_header()}
    if row := next((item.row for item in reading.items if item.row in first_rows), None):
        sign = f"A table's first row, {quoted(row.filled[0])}, is taken as an entry."
        yield f"{sign} For a header, {remedy('header', str(row.line))}"


def left_out(reading: Reading) -> Iterator[str]:
    cells_at: dict[tuple[str, str], list[str]] = defaultdict(list)
    for line, cells, reason, whole, sheet in reading.remarks:
        start = f'Sheet "{sheet}": ' if sheet else ""
        cells_at[f"{start}Left out {whole or f'line {line}'},", reason] += cells
    for (what, reason), cells in cells_at.items():
        what = what if reading.sheet.has_lines else re.sub(r" line \d+,$", "", what)
        yield f"{what} {listed([quoted(cell, 40) for cell in cells], 3)}: {reason}."
    if reading.flags.by_section and {item.section for item in reading.items} == {""}:
        yield "There are no headings, so --by-section changes nothing."


def losses(reading: Reading) -> dict[str, list[str]]:
    """By reason: the first cell of each line, and all cells of each column or sheet."""
    found: dict[str, list[str]] = defaultdict(list)
    for _, cells, reason, whole, _ in reading.remarks:
        if whole:
            found[f"{whole.partition(' (')[0]}: {_in_short(reason)}"] += cells
        else:
            found[reason].append(", ".join(cells) if reason == IS_HEADER else cells[0])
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
