"""Other readings of a whole sheet that are worth a try, and the doubts that suggest them."""

import re
from collections.abc import Iterator, Sequence

from ..model import GUESSES, Block, Cause, Lead, Reading, Result, Sheet, may_guess, quoted
from . import kinds, separators
from .alternatives import has_cards
from .cutting import is_line

_SAMPLE = 1000
# Words can have these marks, but one that is in many of them is likely to be a separator.
_MARKS_IN_WORDS = {"hyphen": r"\w-\w", "/": r"\w/\w", "_": r"\w_\w"}


def leads_for(result: Result, blocks: Sequence[Block], reading: Reading) -> Iterator[Lead]:
    yield from _for_unused_lines(result, blocks, reading)
    if reading.separator is None and not result.sheet.separator:
        yield from _other_separators(result.sheet, reading)
    yield from _without_guesses(result, reading)
    if reading.separator is None:
        yield from _for_glued_pairs(result, reading)
    if may_guess(result.sheet, reading):
        yield from _for_brackets(result, reading)


def _for_unused_lines(result: Result, blocks: Sequence[Block], reading: Reading) -> Iterator[Lead]:
    """If many lines give no word, the file was probably not understood."""
    sample = [row for block in blocks for row in block.rows[:_SAMPLE]]
    used = {row.line for row in sample}.intersection(item.line for item in result.items)
    rows = (row for row in sample if row.line not in used)
    # Rows that hold only a number, or the same filler again and again, hide no words.
    unused = [*dict.fromkeys(max(row.cells, key=len) for row in rows)]
    unused = [text for text in unused if not kinds.is_number(text)]
    if 2 * len(unused) <= len(used) or reading.has_cards:
        return
    doubt = f"many lines give no word, such as {quoted(unused[len(unused) // 2])}"
    if has_cards(result.sheet):
        yield Lead("Each hint is below its word", reading._replace(has_cards=True), True, doubt)
    elif len(unused) > len(used):
        yield Lead("", reading, doubt=doubt)  # No other reading is known to help.


def _other_separators(sheet: Sheet, reading: Reading) -> Iterator[Lead]:
    sample = sheet.rows[: separators.LINES_SAMPLED]
    texts = [(sheet.clean or str)(row.cells[0]) for row in sample if is_line(row)]
    ranked = separators.ranked(texts) if texts else []
    if len(ranked) > 1:
        best, other = ranked[:2]
        # A comma in the hints is just a comma, but one in every word may be the separator.
        is_weak = separators.is_weak(other, texts)
        places = [best.pattern.split(text)[0] for text in texts] if is_weak else texts
        is_tie = all(map(other.pattern.search, places))
        sentence = f"The separator is the {other.name}"
        yield Lead(sentence, reading._replace(separator=other.name), is_tie)
    if ranked and ranked[0].name in ("space", *separators.WEAK):
        is_tie = ranked[0] is separators.SPACE
        yield Lead("Each line is one entry", reading._replace(separator="none"), is_tie)


def _without_guesses(result: Result, reading: Reading) -> Iterator[Lead]:
    if headers := [remark.cells for remark in result.remarks if remark.reason == Cause.HEADER]:
        is_known = any(kinds.is_named(name, kinds.CONTENT_NAMES) for name in headers[0])
        yield Lead("The first row is an entry too", reading._replace(header=0), not is_known)
    if any(remark.reason in GUESSES for remark in result.remarks):
        yield Lead("Headings and titles are words too", reading._replace(keep_all=True))


def _for_glued_pairs(result: Result, reading: Reading) -> Iterator[Lead]:
    entries = [item.entry for item in result.items[:_SAMPLE]]
    words = [entry.text for entry in entries if not entry.hint]
    if len(words) <= max(3, len(entries) / 2):
        return
    firsts = {word.split()[0] for word in words if " " in word}
    if len(firsts) > 0.8 * len(words):  # Phrases mostly start with a few words, such as "the".
        pairs = reading._replace(separator="space", column="1", hint_column="2")
        yield Lead("Each line is a word and its hint", pairs)
    for mark, pattern in _MARKS_IN_WORDS.items():
        glued = [word for word in words if re.search(pattern, word)]
        if len(glued) > max(2, 0.4 * len(words)):
            doubt = f"{quoted(glued[0])} and many others may be two words with a {mark}"
            yield Lead(
                f"The {mark} is the separator", reading._replace(separator=mark), True, doubt
            )


def _for_brackets(result: Result, reading: Reading) -> Iterator[Lead]:
    """Those of "Polizist(in)" are part of the word, so only others raise a doubt."""
    lead = Lead("Without what stands in brackets", reading._replace(drops_brackets=True))
    words = [item.entry.text for item in result.items[:_SAMPLE]]
    bracketed = [word for word in words if kinds.BRACKETS.search(word)]
    if apart := [word for word in bracketed if re.search(r" [(\[/]", word)]:
        yield lead._replace(doubt=f"some words have brackets, such as {quoted(apart[0])}")
    elif bracketed:
        yield lead
