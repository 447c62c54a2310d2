"""Fit all that was understood of a file on one screen."""

from collections.abc import Sequence

from wordlists import printable

from ..common.widths import shortened
from . import notices, table
from .model import Item
from .notices import entries_in_words, in_one_line
from .plan import Destination
from .reading.sheets import Reading
from .screen import wrapped

_ROWS = 22  # Of 24, the teacher's command and the question take one each.


def lines(reading: Reading, where: Destination, keys: Sequence[str]) -> list[str]:
    """With no keys there is nobody to ask, so no list is hidden, and doubts go to stderr."""
    about = wrapped(notices.about_the_file(reading, has_keys=True)) if keys else []
    taken = where.taken(reading)
    clash = "Saving overwrites" if where.replaces else "The folder already has"
    end = [*wrapped([f"{clash} {taken}."] if taken else []), *keys]
    lost = [in_one_line("Left out", cells, why) for why, cells in notices.losses(reading).items()]
    parts = [lost, _doubts(reading.items) if keys else [], list_lines(reading, where)]
    rows, *sizes = _shares(_ROWS - 3 - len(about + end), [*map(len, [reading.items, *parts])])
    lost, doubts, lists = map(_cut_short, parts, sizes, "l?a") if keys else parts
    entries = table.lines(reading.items, reading.layouts, rows)
    shown = [_found(reading), *entries, *lost, *doubts, *about, f"Lists in {where.folder}:", *lists]
    return [shortened(printable(line), notices.COLUMNS) for line in shown + end]


def _shares(room: int, wanted: list[int]) -> list[int]:
    """Take lines from the longest part until all fit. The first, the entries, counts half."""
    sizes = [min(size, _ROWS) for size in wanted]
    while sum(sizes) > room and max(weights := [sizes[0] / 2, *sizes[1:]]) > 1.5:
        sizes[weights.index(max(weights))] -= 1
    return sizes


def _cut_short(part: list[str], size: int, key: str) -> list[str]:
    more = f"  ... and {len(part) - size + 1} more such lines. {key} lists them."
    return part if len(part) <= size else [*part[: size - 1], more]


def _found(reading: Reading) -> str:
    sheet = reading.sheet
    marks = [x.first_cut.separator for x in reading.layouts]
    marks = [mark.strip() for mark in marks if mark not in ("", "none")]
    facts = [sheet.kind, sheet.encoding.name, *(f"separator: {mark}" for mark in marks[:1])]
    facts.append(sheet.title and f'sheet "{sheet.title}"')
    return f"Found {entries_in_words(len(reading.items))} in {', '.join(filter(None, facts))}"


def _doubts(items: Sequence[Item]) -> list[str]:
    """Where many have no hint they are not doubted, but a heading may still be among them."""
    found = [
        in_one_line("Check", [item.word for item in items if item.doubt == reason], reason)
        for reason in dict.fromkeys(item.doubt for item in items if item.doubt)
    ]
    bare = [item.word for item in items if not (item.hint or item.doubt)]
    has_hints = any(item.hint for item in items)
    return [*found, in_one_line("Kept", bare, "with no hint")] if bare and has_hints else found


def list_lines(reading: Reading, where: Destination) -> list[str]:
    found = []
    for path, each in where.lists(reading).items():
        has_heading = len(each.notes) > len(reading.sheet.notes)
        source = f'under "{each.notes[-1][2:]}"' if has_heading else f"from {each.entries[0].text}"
        found.append(f"  {path.name:<12} {entries_in_words(len(each.entries))}, {source}")
    return found
