"""Which other readings of a sheet are worth a try, and the doubts that lead to them."""

import re
from collections.abc import Iterator

from ..model import GUESSES, ITEMS_SAMPLED, ROWS_SAMPLED, Cause, quoted
from . import alternatives, kinds, ranking
from .columns import HINT, WORD, describe, hint_column
from .cutting import is_line
from .kinds import is_short, share
from .layout import Layout
from .separators import SPACE
from .steps import Draft, Reading, Suggestion

# Words can have these marks, but one that is in many of them is likely to be a separator.
_MARKS_IN_WORDS = {"hyphen": r"\w-\w", "/": r"\w/\w", "_": r"\w_\w"}


def suggestions_for(draft: Draft) -> Iterator[Suggestion]:
    """Keep this order: the numbers of --reading follow from it, and scripts rely on them."""
    for layout in draft.layouts:
        if layout.guesses:
            yield from (each for each in _for_block(layout) if each.reading != draft.reading)
    yield from _for_unused_lines(draft)
    yield from _other_separators(draft)
    yield from _fewer_guesses(draft)
    yield from _glued_pairs(draft)
    yield from alternatives.WithoutBrackets.offer(draft)


def _for_block(layout: Layout) -> Iterator[Suggestion]:
    yield from _first_row_as_header(layout)
    yield from alternatives.EverySecondLineIsAHint.offer(layout)
    yield from alternatives.FirstFormOnly.offer(layout)
    yield from _first_column_only(layout)
    yield from _every_cell(layout)
    yield from _other_hints(layout)
    yield from alternatives.ColumnsAreLists.offer(layout)
    yield from alternatives.CellsHaveSeveralWords.offer(layout)
    yield from alternatives.HintsRunOn.offer(layout)


def _first_row_as_header(layout: Layout) -> Iterator[Suggestion]:
    first, *others = layout.sample
    has_capitals = len(first.filled) > 1 and all(cell[0].isupper() for cell in first.filled)
    lacks_header = layout.has_columns and not (layout.takes_every_cell or layout.block.names)
    if layout.may_have_header() or (has_capitals and lacks_header and others):
        reading = Reading(layout.flags._replace(header=first.line))
        yield Suggestion("The first row is a header", reading, is_tie=True)


def _first_column_only(layout: Layout) -> Iterator[Suggestion]:
    was_guessed = layout.takes_every_cell and not layout.flags.names_a_column
    if was_guessed and layout.separator != SPACE.name:
        reading = Reading(layout.flags._replace(column="1"))
        yield Suggestion("The first column has the words", reading, is_tie=True)


def _every_cell(layout: Layout) -> Iterator[Suggestion]:
    if not layout.has_other_columns_to_offer():
        return
    sentence, reading = "Every cell is a word", Reading(layout.flags._replace(column="all"))
    if _may_be_a_grid(layout):
        doubt = f"the columns beside {quoted(layout.sample[0].filled[0])} look like words too"
        yield Suggestion(sentence, reading, True, doubt)
    elif (
        layout.has_columns and not layout.block.names and share(layout.cells(HINT), is_short) > 0.9
    ):
        yield Suggestion(sentence, reading, is_tie=layout.has_typed_commas())


def _may_be_a_grid(layout: Layout) -> bool:
    """Three or more columns of like words, with no known names to tell them apart."""
    if kinds.are_known_names(layout.block.names) or len(layout.free) < 3:
        return False
    are_short = all(share(column.cells, is_short) > 0.9 for column in layout.free)
    return are_short and len({column.usual_kind() for column in layout.free}) == 1


def _other_hints(layout: Layout) -> Iterator[Suggestion]:
    if not layout.has_other_columns_to_offer():
        return
    spare = [x for x in layout.free if not layout.roles[x.place] and x.is_text()]
    if column := hint_column(spare, layout.column(WORD)):
        reading = Reading(layout.flags._replace(hint_column=str(column.place + 1)))
        yield Suggestion(f"The hints are in {describe(layout.block, column.place)}", reading)


def _for_unused_lines(draft: Draft) -> Iterator[Suggestion]:
    """If many lines give no word, the file was probably not understood."""
    sample = [row for block in draft.blocks for row in block.rows[:ITEMS_SAMPLED]]
    used = {row.line for row in sample}.intersection(item.row.line for item in draft.items)
    # Rows that hold only a number, or the same filler again and again, hide no words.
    texts = dict.fromkeys(max(row.cells, key=len) for row in sample if row.line not in used)
    unused = [text for text in texts if not kinds.is_number(text)]
    if 2 * len(unused) <= len(used) or isinstance(draft.reading, alternatives.HintIsBelowWord):
        return
    doubt = f"many lines give no word, such as {quoted(unused[len(unused) // 2])}"
    if remedies := [*alternatives.HintIsBelowWord.offer(draft, doubt)]:
        yield from remedies
    elif len(unused) > len(used):
        yield Suggestion("", draft.reading, doubt=doubt)  # No other reading is known to help.


def _other_separators(draft: Draft) -> Iterator[Suggestion]:
    sheet, flags = draft.sheet, draft.reading.flags
    texts = [sheet.clean(row.cells[0]) for row in sheet.rows[:ROWS_SAMPLED] if is_line(row)]
    if flags.separator is not None or sheet.separator or not texts:
        return
    ranked = ranking.ranked(texts)
    if len(ranked) > 1:
        best, other = ranked[:2]
        if ranking.is_weak(other, texts):  # A comma counts in the words, but not in the hints.
            texts = [best.pattern.split(text)[0] for text in texts]
        is_tie = all(map(other.pattern.search, texts))
        reading = Reading(flags._replace(separator=other.name))
        yield Suggestion(f"The separator is the {other.name}", reading, is_tie)
    if ranked and (ranked[0] is SPACE or ranked[0].is_weak):
        reading = Reading(flags._replace(separator="none"))
        yield Suggestion("Each line is one entry", reading, is_tie=ranked[0] is SPACE)


def _fewer_guesses(draft: Draft) -> Iterator[Suggestion]:
    flags = draft.reading.flags
    if headers := [remark.cells for remark in draft.remarks if remark.reason == Cause.HEADER]:
        is_known = any(kinds.is_named(name, kinds.CONTENT_NAMES) for name in headers[0])
        reading = Reading(flags._replace(header=0))
        yield Suggestion("The first row is an entry too", reading, is_tie=not is_known)
    if any(remark.reason in GUESSES for remark in draft.remarks):
        yield Suggestion(
            "Headings and titles are words too", Reading(flags._replace(keep_all=True))
        )


def _glued_pairs(draft: Draft) -> Iterator[Suggestion]:
    """Most entries have no hint, and may each be a word and its meaning."""
    flags, entries = draft.reading.flags, [item.entry for item in draft.items[:ITEMS_SAMPLED]]
    words = [entry.text for entry in entries if not entry.hint]
    if flags.separator is not None or len(words) <= max(3, len(entries) / 2):
        return
    firsts = {word.split()[0] for word in words if " " in word}
    if len(firsts) > 0.8 * len(words):  # Phrases mostly start with a few words, such as "the".
        reading = Reading(flags._replace(separator="space", column="1", hint_column="2"))
        yield Suggestion("Each line is a word and its hint", reading)
    for mark, pattern in _MARKS_IN_WORDS.items():
        glued = [word for word in words if re.search(pattern, word)]
        if len(glued) > max(2, 0.4 * len(words)):
            doubt = f"{quoted(glued[0])} and many others may be two words with a {mark}"
            reading = Reading(flags._replace(separator=mark))
            yield Suggestion(f"The {mark} is the separator", reading, True, doubt)
