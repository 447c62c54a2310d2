"""Make an entry of each card, or else a remark that says why not."""

import re
from collections.abc import Sequence

import wordlists
from wordlists import ListError

from ..model import KEPT, LEFT_OUT, ROWS_SAMPLED, Item, Remark
from . import kinds, ways
from .cards import Card
from .columns import HINT
from .layout import Layout

_DECORATION = re.compile(r"\s[_.]{4,200}$|[,;:•]$")
_COUNT = re.compile(r"^(\d{1,9}|[A-Za-z](?=[.)]))[.)]? +(?=[^\W_])")
_TIGHT_BULLET = re.compile(r"^[-*+>](?=[^\W_])")
_UNMARKED = "its number or bullet was dropped (--keep-all keeps it)"


def items_from(cards: Sequence[Card], layout: Layout) -> tuple[list[Item], list[Remark]]:
    sample = [card.word for card in cards[:ROWS_SAMPLED]]
    own_marker = _own_marker(sample)
    is_numbered = own_marker or kinds.share(sample, kinds.has_marker) > 0.5
    items, remarks = [], []
    for row, section, written, hint in cards:
        word = written.replace("\n", " ").removeprefix("• ")
        if layout.guesses:
            unmarked = kinds.without_marker(own_marker.sub("", word) if own_marker else word)
            if unmarked != word and not is_numbered:
                remarks.append(Remark(KEPT, row.line, [written], _UNMARKED))
            word = _DECORATION.sub("", unmarked)
            hint = kinds.without_marker(hint) if layout.roles[0] == HINT else hint
        try:
            if not written:
                raise ListError("it has no word")
            if _is_an_uneven_stack(written, hint):
                raise ListError("it has more or fewer lines than its hint")
            entry = wordlists.make_entry(
                ways.shortened(word, layout.flags).replace("\t", " "), hint
            )
            items.append(Item(entry, row, section))
        except ListError as problem:
            cells = [cell for cell in (written, hint) if cell]
            remarks.append(Remark(LEFT_OUT, row.line, cells, str(problem)))
    return items, remarks


def _is_an_uneven_stack(word: str, hint: str) -> bool:
    """Several words in one cell, which could not be paired with the lines of their hints' cell."""
    is_stack = "\n" in word and all(map(kinds.is_short, word.split("\n")))
    return is_stack and bool(hint) and not kinds.is_short(word)


def _own_marker(words: Sequence[str]) -> re.Pattern[str] | None:
    """A start such as "1 " or "-" is numbering or a bullet only if the whole list has it."""
    if _is_counted_off(words):
        return _COUNT
    return _TIGHT_BULLET if _has_tight_bullets(words) else None


def _is_counted_off(words: Sequence[str]) -> bool:
    """The words start with 1, 2, 3 or A), B), C), in order. The count may start again."""
    before = 0
    for word in words:
        if not (count := _COUNT.match(word)):
            return False
        number = int(count[1]) if count[1].isdecimal() else ord(count[1].lower()) - ord("a") + 1
        if number not in (1, before + 1):
            return False
        before = number
    return len(words) > 2 and before > 1


def _has_tight_bullets(words: Sequence[str]) -> bool:
    """Most lines start as "-puzzle" does, and are too long to be endings such as "-tion"."""
    dashed = [word for word in words if _TIGHT_BULLET.match(word)]
    are_endings = kinds.share(dashed, lambda word: len(word) <= 6 and word.islower()) > 0.8
    return 2 * len(dashed) > len(words) and not are_endings
