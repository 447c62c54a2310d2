"""Make an entry of each card, or else a remark that says why not."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wordlists import ListError, make_entry

from ..model import ROWS_SAMPLED, Item, Remark
from . import kinds, ways
from .columns import HINT
from .layout import Layout

_DECORATION = re.compile(r"\s[_.]{4,200}$|[,;:•]$")
_COUNT = re.compile(r"^(\d{1,9}|[A-Za-z](?=[.)]))[.)]? +(?=[^\W_])")
_TIGHT_BULLET = re.compile(r"^[-*+>](?=[^\W_])")
_MARKER = "it numbers or marks its line (--keep-all keeps it)"
_REPEAT_WITH_HINT = "it repeats an entry, which is kept with this hint"


def entries_from(cards: Sequence[Item], layout: Layout) -> tuple[list[Item], list[Remark]]:
    sample = [card.word for card in cards[:ROWS_SAMPLED]]
    own_marker = _own_marker(sample)
    is_numbered = own_marker or kinds.share(sample, kinds.has_marker) > 0.5
    items, remarks = [], []
    for card in cards:
        word, hint = card.word.replace("\n", " ").removeprefix("• "), card.hint
        if not layout.flags.keep_all:
            unmarked = kinds.without_marker(own_marker.sub("", word) if own_marker else word)
            if unmarked != word and not is_numbered:
                remarks.append(Remark(card.row.line, [word.removesuffix(unmarked)], _MARKER))
            word = _DECORATION.sub("", unmarked)
            hint = kinds.without_marker(hint) if layout.roles[0] == HINT else hint
        try:
            if not card.word:
                raise ListError("it has no word")
            if _is_an_uneven_stack(card.word, hint):
                raise ListError("it has more or fewer lines than its hint")
            word, hint = make_entry(ways.shortened(word, layout.flags).replace("\t", " "), hint)
            items.append(Item(word, hint, card.row, card.section))
        except ListError as problem:
            as_written = [cell for cell in (card.word, card.hint) if cell]
            remarks.append(Remark(card.row.line, as_written, str(problem)))
    return items, remarks


def without_repeats(items: Sequence[Item], by_section: bool) -> tuple[list[Item], list[Remark]]:
    """A repeated word can only add its hint. With --by-section, it may be in several."""
    kept: dict[tuple[str, str], Item] = {}
    repeats = []
    for item in items:
        key = item.section if by_section else "", item.word.lower()
        if (first := kept.setdefault(key, item)) is not item:
            kept[key] = first._replace(hint=first.hint or item.hint)
            why = _REPEAT_WITH_HINT if item.hint else "it repeats an entry"
            if item.hint not in ("", kept[key].hint):
                why = "it repeats an entry, with another hint"
            repeats.append(Remark(item.row.line, [*filter(None, [item.word, item.hint])], why))
    return [*kept.values()], repeats


def _is_an_uneven_stack(word: str, hint: str) -> bool:
    """Several words in one cell, which could not be paired with the lines of their hints' cell."""
    is_stack = "\n" in word and all(map(kinds.is_short, word.split("\n")))
    return is_stack and bool(hint) and not kinds.is_short(word)


def _own_marker(words: Sequence[str]) -> re.Pattern[str] | None:
    """A start such as "1 " or "-" is numbering or a bullet only if the whole list has it."""
    if _is_counted_off(words):
        return _COUNT
    dashed = [word for word in words if _TIGHT_BULLET.match(word)]  # "-puzzle", but not "-tion"
    are_endings = kinds.share(dashed, lambda word: len(word) <= 6 and word.islower()) > 0.8
    return _TIGHT_BULLET if 2 * len(dashed) > len(words) and not are_endings else None


def _is_counted_off(words: Sequence[str]) -> bool:
    """The words start with 1, 2, 3 or A), B), C), in order. The count may start again."""
    counts = [count[1].lower() for word in words if (count := _COUNT.match(word))]
    numbers = [int(x) if x.isdecimal() else ord(x) - ord("a") + 1 for x in counts]
    are_in_order = all(number in (1, before + 1) for before, number in pairwise([0, *numbers]))
    return are_in_order and len(numbers) == len(words) > 2 and numbers[-1] > 1
