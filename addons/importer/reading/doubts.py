"""An entry that is unlike its neighbors is kept, and the teacher is asked to check it."""

import re
from collections import Counter
from collections.abc import Sequence

from ..model import ITEMS_SAMPLED, OWN_LIST, Block, Item, Remark, Row, Sheet
from . import kinds
from .kinds import share
from .separators import DOUBTS_WORD

# A footnote's star, what is left of broken markup, or a full stop after one long word
_STRAY_MARK = re.compile(r"[*`]|\s_[^\W_]|^[>#+@$] |^[a-z]{5,}\.$")
_SENTENCE = re.compile(r'[A-Z][a-z]+ ["a-z]')  # such as "Learn these words"
_LIST_MARK = re.compile(r"[,;]|\s/|/\s")


def _are_few(count: int, total: int) -> bool:
    """If more entries share a trait, it is the teacher's style, and they are not doubted."""
    return count <= min(0.4 * total, max(3, 0.05 * total))


class Usual:
    """What the entries of a sheet are like. A trait is a sign of trouble only where it is rare."""

    def __init__(self, items: Sequence[Item]) -> None:
        words = [item.word for item in items]
        self.first = items[0]
        self.alphabet, count = Counter(map(kinds.alphabet_of, words)).most_common(1)[0]
        self.has_one_alphabet = _are_few(len(words) - count, len(words))
        self.has_hints = _are_few(sum(not item.hint for item in items), len(items))
        self.has_commas = share(words, _LIST_MARK.search) > 0.1  # as in "Hund, der"
        self.has_brackets = share(words, lambda word: "(" in word) > 0.1
        self.has_capitals = share(words, lambda word: word[0].isupper()) > 0.25
        self.has_only_capitals = share(words, str.isupper) > 0.25
        self.has_weeks = share(words, kinds.NUMBERED_SECTION.match) > 0.4
        self.has_phrases = share(words, lambda word: word[0].isupper() or " " in word) > 0.3


def _looks_like_a_heading(item: Item, usual: Usual) -> bool:
    """Week 1, a title, or the one capital at the top of a group."""
    is_week = not usual.has_weeks and kinds.NUMBERED_SECTION.match(item.word)
    is_title = " " in item.word and kinds.TITLE.search(item.word)
    has_capital = not usual.has_capitals and item.word[0].isupper()
    if not item.row.follows_gap and item is not usual.first:
        return bool(is_week or (has_capital and is_title))
    stands_out = has_capital or (not usual.has_only_capitals and item.word.isupper())
    return bool(is_week or is_title or (stands_out and not item.hint))


def _by_its_look(item: Item, usual: Usual) -> str:
    """The first reason to doubt an entry, or ""."""
    word, hint = item.word, item.hint
    has_comma = not usual.has_commas and _LIST_MARK.search(word)
    has_bracket = not usual.has_brackets and "(" in word
    if _looks_like_a_heading(item, usual):
        return "it may be a heading"
    if not (usual.has_phrases or hint) and _SENTENCE.match(word):
        return "it may be a heading or an instruction"
    if not hint and (DOUBTS_WORD.search(word) or "•" in word or has_comma or has_bracket):
        return "it has a separator inside"
    if _STRAY_MARK.search(word):
        return "it has a stray mark"
    if kinds.TWO_ALPHABETS.search(word):
        return "it may be a word and its meaning in one"
    if usual.has_one_alphabet and kinds.alphabet_of(word) != usual.alphabet:
        return "it is in another alphabet than the rest"
    return "it has no hint, where the others have one" if usual.has_hints and not hint else ""


def with_doubts(
    items: Sequence[Item], sheet: Sheet, blocks: Sequence[Block], repeats: Sequence[Remark]
) -> list[Item]:
    if not items or sheet.kind == OWN_LIST:  # A .HM list was checked when it was made.
        return [*items]
    checked, usual, main_point = [], Usual(items[:ITEMS_SAMPLED]), items[0].row
    for item in items:
        if _is_a_subpoint(item.row, main_point):
            doubt = "it is indented under another entry"
        else:
            doubt, main_point = _by_its_look(item, usual), item.row
        if any((item.row.line, text) in sheet.odd_bold for text in (item.word, item.hint)):
            doubt = "it is in bold, where the others are not"
        checked.append(item._replace(doubt=doubt))
    trusted = {each.line for each in repeats} | {x.row.line for x in checked if not x.doubt}
    prose = _sections_of_prose([row for block in blocks for row in block.rows], trusted)
    return [
        item._replace(doubt="it stands among lines that are no words")
        if item.row.section in prose and not (item.hint or item.doubt)
        else item
        for item in checked
    ]


def _is_a_subpoint(row: Row, above: Row) -> bool:
    """Only a bullet counts, because numbers are often indented just to line them up."""
    is_indented = row.indent > above.indent and row.section == above.section and not above.table
    return is_indented and row.cells[0].startswith(("* ", "- ", "+ ", "• "))


def _sections_of_prose(rows: Sequence[Row], trusted: set[int]) -> set[str]:
    """Those where most lines gave no trusted entry. One alone puts the whole reading in doubt."""
    sizes = Counter(row.section for row in rows)
    good = Counter({row.line: row.section for row in rows if row.line in trusted}.values())
    return {each for each in sizes if 2 * good[each] < sizes[each]} if len(sizes) > 1 else set()
