"""Fit the preview on one screen: first all that was lost, then as many entries as there is room."""

import pydoc
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import wordlists
from wordlists import printable

from ..common.widths import folded, ljust, shortened
from .model import Item
from .notices import COLUMNS

_ROWS = 22  # Of 24, the teacher's command and the question take one each.
_LEAST_ENTRIES = 3


class Part(NamedTuple):
    """Some lines of the preview, and what stands for them on a crowded screen."""

    lines: Sequence[str]
    in_short: Sequence[str]
    rank: int  # The lowest is shortened first.


def always(lines: Sequence[str]) -> Part:
    return Part(lines, lines, 0)


def fitted(line: str) -> str:
    return shortened(printable(line), COLUMNS)


def wrapped(sentences: Iterable[str], first: str = "") -> list[str]:
    indent = first or "  "
    return [line for each in sentences for line in folded(printable(each), COLUMNS, first, indent)]


def row(number: int, item: Item) -> str:
    mark = "?" if item.doubt else " "
    hint = wordlists.clipped(item.entry.hint, 50)
    return f"{number:>4}{mark} {ljust(item.entry.text, 21)} {hint}".rstrip()


def arranged(above: Part, items: Mapping[int, Item], below: Sequence[Part]) -> list[str]:
    parts = [above, *below]
    shown = [part.lines for part in parts]
    for place in sorted(range(len(parts)), key=lambda place: parts[place].rank):
        if _ROWS - sum(map(len, shown)) < min(_LEAST_ENTRIES, len(items)):
            shown[place] = parts[place].in_short
    entries = _first_and_last(items, _ROWS - sum(map(len, shown)))
    return [fitted(line) for lines in (shown[0], entries, *shown[1:]) for line in lines]


def _first_and_last(items: Mapping[int, Item], room: int) -> list[str]:
    """The end is shown too, because notes gather there."""
    numbers = [*items]
    if len(numbers) <= room or room < 3:
        return [row(number, items[number]) for number in numbers[: max(room, 1)]]
    first, last = numbers[: room // 2], numbers[-((room - 1) // 2) :]
    gap = f"      ... {len(numbers) - len(first) - len(last)} more"
    return [*(row(x, items[x]) for x in first), gap, *(row(x, items[x]) for x in last)]


def say(lines: Iterable[str]) -> None:
    print(*map(printable, lines), sep="\n")


def page(lines: Sequence[str]) -> None:
    """At a terminal, break lines between words, and page a text that would scroll away."""
    if not sys.stdout.isatty():
        say(lines)
    elif len(shown := wrapped(lines)) < shutil.get_terminal_size().lines:
        say(shown)
    else:
        pydoc.pager("\n".join(shown))


def for_stderr(message: str) -> str:
    lines = message.split("\n")
    return "\n".join(
        wrapped(lines) if sys.stderr and sys.stderr.isatty() else map(printable, lines)
    )


def warn(message: str) -> None:
    for line in for_stderr(printable(message)).split("\n"):
        wordlists.warn(line)
