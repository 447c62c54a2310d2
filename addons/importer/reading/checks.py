"""Signs that a whole sheet was read wrongly, each with the one choice that mends it."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

from ..model import ITEMS_SAMPLED, ROWS_SAMPLED, Item, Remark, Sheet, quoted
from . import kinds, ways
from .columns import HINT, WORD
from .kinds import is_short, share
from .layout import Layout

# What mends it, as a field of Flags and its value as typed ("" if unknown), and then its sign
Check = tuple[tuple[str, str] | None, str]

HINT_BELOW = "read_as", "hint-below"
# Words can have these marks, but one that is in many of them is likely to be a separator.
_MARKS_IN_WORDS = {"hyphen": r"\w-\w", "/": r"\w/\w", "_": r"\w_\w"}
# Ways in which words can differ from their meanings
_TRAITS: Sequence[Callable[[str], bool]] = (
    lambda text: text[0].isupper(),
    lambda text: text.count(" ") > 1,
    lambda text: text.lower().startswith(("the ", "to ", "a ")),
    str.isascii,
)


def of_block(layout: Layout) -> Iterator[Check]:
    if layout.takes_every_cell:
        return
    start, words = quoted(layout.sample[0].filled[0]), layout.cells(WORD)
    lacks_hints = HINT not in layout.roles and "alternate" not in layout.flags.read_as
    if lacks_hints and any(_alternates(words, trait) for trait in _TRAITS):
        yield ("read_as", "alternate"), f"every second line after {start} may be a hint"
    if not layout.flags.names_a_column and _may_be_a_grid(layout):
        yield ("column", "all"), f"the columns beside {start} look like words too"


def _alternates(texts: Sequence[str], trait: Callable[[str], bool]) -> bool:
    odd, even = sum(map(trait, texts[::2])), sum(map(trait, texts[1::2]))
    by_chance = math.sqrt(odd + even + 1)  # how far the two counts usually differ
    return len(texts) >= 6 and abs(odd - even) >= min(0.45 * len(texts), 3 * by_chance)


def _may_be_a_grid(layout: Layout) -> bool:
    """Three or more columns of like words, with no known names to tell them apart."""
    known = kinds.CONTENT_NAMES | kinds.TOPIC_NAMES
    if any(kinds.is_named(name, known) for name in layout.block.names) or len(layout.free) < 3:
        return False
    are_short = all(share(column.cells, is_short) > 0.9 for column in layout.free)
    return are_short and len({column.usual_kind() for column in layout.free}) == 1


def of_lines(
    sheet: Sheet, layouts: Sequence[Layout], items: Sequence[Item], refused: Sequence[Remark]
) -> Iterator[Check]:
    sample = [row for layout in layouts for row in layout.block.rows[:ITEMS_SAMPLED]]
    used = {row.line for row in sample}.intersection(item.row.line for item in items)
    lost = {remark.line for remark in refused if not remark.whole} - used
    # Rows that hold only a number, or the same filler again and again, hide no words.
    texts = dict.fromkeys(max(row.cells, key=len) for row in sample if row.line in lost)
    unused = [text for text in texts if not kinds.is_number(text)]
    if 2 * len(unused) <= len(used):
        return
    sign = f"many lines give no word, such as {quoted(unused[len(unused) // 2])}"
    opening = sheet._replace(rows=sheet.rows[:ROWS_SAMPLED])
    is_text = not sheet.is_csv and not any(row.table for row in opening.rows)
    if is_text and ways.count_pairs(ways.with_hints_below(opening)) > 2:
        yield HINT_BELOW, sign
    elif len(unused) > len(used):
        is_uncut = is_text and all(len(row.cells) == 1 for row in sample)
        yield ("separator", "") if is_uncut else None, sign


def of_words(items: Sequence[Item]) -> Iterator[Check]:
    words = [item.word for item in items]
    # The brackets of "Polizist(in)" and "(un)well" are part of the word.
    apart = [x for x in words if re.search(r" [(\[/]", x) and not re.search(r"[)\]]\w", x)]
    if notes := [*filter(ways.BRACKETS.search, apart)]:
        sign = f"some words have brackets, such as {quoted(notes[0])}"
        yield ("read_as", "no-brackets"), sign
    bare = [item.word for item in items if not item.hint]
    for mark, pattern in _MARKS_IN_WORDS.items():
        glued = [word for word in bare if re.search(pattern, word)]
        if len(bare) > max(3, len(words) / 2) and len(glued) > max(2, 0.4 * len(bare)):
            yield ("separator", mark), f"{quoted(glued[0])} and many others may be two words"
