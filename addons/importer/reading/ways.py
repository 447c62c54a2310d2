"""The ways to read a file that --read-as names. Each changes one step of the usual reading."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from wordlists import tidy

from ..model import BOLD, HEADING, ROWS_SAMPLED, Flags, Item, Row, Sheet
from . import kinds
from .columns import HINT
from .layout import Layout

WAYS = {
    "run-on": "a line with no separator belongs to the hint above",
    "alternate": "every second line is a hint",
    "hint-below": "a word has its hint on the lines below it",
    "swapped": "the hints are the words",
    "split-cells": "a cell has several words",
    "column-lists": "each column is a list, named by its header",
    "no-brackets": "leave out what a word has in brackets",
    "first-form": 'take only the first form, as in "go, went, gone"',
}
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<!\S)/[^\s/][^/]*/")  # (n), [3] or /kæt/

_FURTHER_FORMS = re.compile(r"(?s)(?<=\S)(?: ?[,;]| / ).*")
# Besides a heading, the signs that tell a word's line from the lines of its meaning
_SIGNS_OF_A_WORD: Sequence[Callable[[Row], bool]] = (
    lambda row: row.kind == BOLD,
    lambda row: row.indent == 0 and kinds.has_marker(row.cells[0]),
    lambda row: row.indent == 0,
    lambda row: row.follows_gap,
)


def shortened(word: str, flags: Flags) -> str:
    if "first-form" in flags.read_as:
        return _FURTHER_FORMS.sub("", BRACKETS.sub("", word))
    return BRACKETS.sub("", word) if "no-brackets" in flags.read_as else word


def joined(cards: list[Item], layout: Layout) -> list[Item]:
    if "alternate" in layout.flags.read_as and HINT not in layout.roles:
        hints = [*(card.word for card in cards[1::2]), ""]
        return [card._replace(hint=hint) for card, hint in zip(cards[::2], hints)]
    if "run-on" in layout.flags.read_as and HINT in layout.roles:
        cards_of_row = {row: [*own] for row, own in groupby(cards, key=lambda card: card.row)}
        cards = []
        for row in layout.block.rows:  # A lone cell has no card if the words are in a later column.
            if cards and len(row.cells) == 1:
                cards[-1] = cards[-1]._replace(hint=f"{cards[-1].hint} {row.cells[0]}".strip())
            else:
                cards += cards_of_row.get(row, [])
    return cards


def with_hints_below(sheet: Sheet) -> list[Row]:
    """A row of two cells for each word, by the sign that finds the most words."""
    opening = sheet._replace(rows=sheet.rows[:ROWS_SAMPLED])
    best = max(_SIGNS_OF_A_WORD, key=lambda sign: count_pairs([*_paragraphs(opening, sign)]))
    return [*_paragraphs(sheet, best)]


def count_pairs(rows: Sequence[Row]) -> int:
    return sum(kinds.is_short(kinds.without_marker(x.cells[0])) for x in rows if len(x.filled) > 1)


def _paragraphs(sheet: Sheet, starts_one: Callable[[Row], bool]) -> Iterator[Row]:
    paragraphs: list[list[Row]] = []
    for row in sheet.rows:
        if not paragraphs or starts_one(row) or row.kind == HEADING:
            paragraphs.append([])
        paragraphs[-1].append(row)
    for lines in paragraphs:
        word, *meaning = (tidy(sheet.clean(" ".join(x.cells)).replace("\t", " ")) for x in lines)
        hint = tidy(" ".join(kinds.without_marker(line.lstrip("> ")) for line in meaning))
        if word and (hint or lines[0].kind != HEADING):
            yield Row(lines[0].line, (word, hint), table=1)
        elif word or hint:
            yield Row(lines[0].line, (word or hint,), HEADING)
