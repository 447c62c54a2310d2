"""Say what was understood, and what was left out."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from wordlists import Entry, WordList, clipped, pad

from .model import LeftOut, Table

_ENTRIES_SHOWN = 5
_LINES_QUOTED = 40


def _entries(number: int) -> str:
    return "1 entry" if number == 1 else f"{number} entries"


def reading(table: Table, columns: str, entries: Sequence[Entry]) -> list[str]:
    lines = [f"Encoding: {table.encoding}"] if table.encoding else []
    lines += [
        f"Shape:    {table.shape}",
        f"Columns:  {columns}",
        f"Found:    {_entries(len(entries))}",
    ]
    lines += [
        f"  {pad(text, 22)}{clipped(hint, 54)}".rstrip() for text, hint in entries[:_ENTRIES_SHOWN]
    ]
    return lines + ["  ..."] * (len(entries) > _ENTRIES_SHOWN)


def notices(table: Table) -> list[str]:
    """The first lines left out are quoted. The rest are still named, by reason and number."""
    left_out = sorted(table.left_out, key=lambda line: line.number)
    quoted = [
        f'Left out line {number}, "{clipped(text, 40)}": {reason}.'
        for number, text, reason in left_out[:_LINES_QUOTED]
    ]
    rest = sorted(left_out[_LINES_QUOTED:], key=lambda line: line.reason)
    named = [
        f"Left out lines {_ranges(lines)}: {reason}."
        for reason, lines in groupby(rest, key=lambda line: line.reason)
    ]
    return [*(clipped(notice, 400) for notice in table.notices), *quoted, *named]


def _ranges(lines: Iterable[LeftOut]) -> str:
    runs: list[list[int]] = []
    for line in lines:
        if runs and line.number <= runs[-1][1] + 1:
            runs[-1][1] = line.number
        else:
            runs.append([line.number, line.number])
    return ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in runs)


def destinations(lists: Mapping[Path, WordList], folder: Path) -> list[str]:
    return [f"Lists to make in {folder}:"] + [
        f"  {path.name:<12} {_entries(len(each.entries))}, from {each.entries[0].text}"
        + (" (replaces the list that is there)" if path.exists() else "")
        for path, each in lists.items()
    ]
