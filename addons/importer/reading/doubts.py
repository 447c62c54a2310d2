"""An entry that is unlike its neighbors is kept, and the teacher is asked to check it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from ..model import CHECK, ITEMS_SAMPLED, OWN_LIST, Block, Item, Remark, Row, Sheet
from . import kinds
from .kinds import share
from .separators import DOUBTS_WORD

_STRAY_MARK = re.compile(r"[*`]|\s_[^\W_]|^[>#+@$] |^[a-z]{5,}\.$")
_SENTENCE = re.compile(r'[A-Z][a-z]+ ["a-z]')
_LIST_MARK = re.compile(r"[,;]|\s/|/\s")


def _are_few(count: int, total: int) -> bool:
    """If more entries share a trait, it is the teacher's style, and they are not doubted."""
    return count <= min(0.4 * total, max(3, 0.05 * total))


class Usual:
    """What the entries of a sheet are like. A trait is a sign of trouble only where it is rare."""

    def __init__(self, items: Sequence[Item]) -> None:
        words = [item.entry.text for item in items]
        self.first = items[0]
        self.alphabet, count = Counter(map(kinds.alphabet_of, words)).most_common(1)[0]
        self.has_one_alphabet = _are_few(len(words) - count, len(words))
        self.has_hints = _are_few(sum(not item.entry.hint for item in items), len(items))
        self.has_commas = share(words, _LIST_MARK.search) > 0.1  # as in "Hund, der"
        self.has_brackets = share(words, lambda word: "(" in word) > 0.1
        self.has_capitals = share(words, lambda word: word[0].isupper()) > 0.25
        self.has_only_capitals = share(words, str.isupper) > 0.25
        self.has_weeks = share(words, kinds.NUMBERED_SECTION.match) > 0.4
        self.has_phrases = share(words, lambda word: word[0].isupper() or " " in word) > 0.3


def looks_like_a_heading(item: Item, usual: Usual) -> object:
    """Week 1, a title, or the one capital at the top of a group."""
    word, hint = item.entry
    is_week = not usual.has_weeks and kinds.NUMBERED_SECTION.match(word)
    is_title = " " in word and kinds.TITLE.search(word)
    has_capital = not usual.has_capitals and word[0].isupper()
    if not item.row.follows_gap and item is not usual.first:
        return is_week or (has_capital and is_title)
    stands_out = has_capital or (not usual.has_only_capitals and word.isupper())
    return is_week or is_title or (stands_out and not hint)


def looks_like_a_sentence(item: Item, usual: Usual) -> object:
    """Such as "Learn these words"."""
    return not (usual.has_phrases or item.entry.hint) and _SENTENCE.match(item.entry.text)


def has_a_separator(item: Item, usual: Usual) -> object:
    """It may be a word and its hint that were not cut. One that has its hint was cut."""
    word, hint = item.entry
    has_comma = not usual.has_commas and _LIST_MARK.search(word)
    has_bracket = not usual.has_brackets and "(" in word
    return not hint and (DOUBTS_WORD.search(word) or "•" in word or has_comma or has_bracket)


def has_a_stray_mark(item: Item, usual: Usual) -> object:
    """A footnote's star, what is left of broken markup, or a full stop after one long word."""
    return _STRAY_MARK.search(item.entry.text)


def has_two_alphabets(item: Item, usual: Usual) -> object:
    return kinds.TWO_ALPHABETS.search(item.entry.text)


def is_in_another_alphabet(item: Item, usual: Usual) -> object:
    return usual.has_one_alphabet and kinds.alphabet_of(item.entry.text) != usual.alphabet


def has_no_hint(item: Item, usual: Usual) -> object:
    return usual.has_hints and not item.entry.hint


# An entry gets the reason of the first rule that it fits.
RULES: dict[Callable[[Item, Usual], object], str] = {
    looks_like_a_heading: "it may be a heading",
    looks_like_a_sentence: "it may be a heading or an instruction",
    has_a_separator: "it has a separator inside",
    has_a_stray_mark: "it has a stray mark",
    has_two_alphabets: "it may be a word and its meaning in one",
    is_in_another_alphabet: "it is in another alphabet than the rest",
    has_no_hint: "it has no hint, where the others have one",
}


def in_block(items: Sequence[Item]) -> list[Item]:
    """Doubt each bullet under another entry."""
    checked, main_point = [], None
    for item in items:
        if main_point and _is_a_subpoint(item.row, main_point):
            item = item._replace(doubt="it is indented under another entry")
        else:
            main_point = item.row
        checked.append(item)
    return checked


def _is_a_subpoint(row: Row, above: Row) -> bool:
    """Only a bullet counts, because numbers are often indented just to line them up."""
    is_indented = row.indent > above.indent and row.section == above.section
    return is_indented and row.cells[0].startswith(("* ", "- ", "+ ", "• "))


def in_sheet(items: Sequence[Item], sheet: Sheet) -> list[Item]:
    """Add the source's own doubts, and those of the rules. A .HM list was checked when made."""
    if not items or sheet.kind == OWN_LIST:
        return [*items]
    of_source = {(x.line, x.cells[0]): x.reason for x in sheet.remarks if x.deed == CHECK}
    usual = Usual(items[:ITEMS_SAMPLED])

    def doubt_about(item: Item) -> str:
        line, (word, hint) = item.row.line, item.entry
        earlier = of_source.get((line, hint)) or of_source.get((line, word)) or item.doubt
        return earlier or next((why for rule, why in RULES.items() if rule(item, usual)), "")

    return [item._replace(doubt=doubt_about(item)) for item in items]


def among_prose(
    items: Sequence[Item], blocks: Sequence[Block], repeats: Sequence[Remark]
) -> list[Item]:
    """Doubt a lone word under a heading where most lines gave no entry, or a doubted one."""
    sections = defaultdict(list)
    for block in blocks:
        for row in block.rows:
            sections[row.section].append(row.line)
    if len(sections) < 2:  # Then it is the whole reading that is in doubt.
        return [*items]
    trusted = {each.line for each in repeats} | {item.row.line for item in items if not item.doubt}
    prose = set()
    for lines in sections.values():
        if 2 * len(trusted.intersection(lines)) < len(lines):
            prose.update(lines)
    return [
        item._replace(doubt="it stands among lines that are no words")
        if item.row.line in prose and not (item.entry.hint or item.doubt)
        else item
        for item in items
    ]
