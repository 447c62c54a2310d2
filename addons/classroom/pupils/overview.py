"""The class at a glance: how many of each list's words each pupil knows. All pure."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..terminal.table import Table, joined
from .report import Pupils, Shelf

HEADING = "Words known, with the pupils furthest behind first"
_BAR_LENGTH = 4


class Progress(NamedTuple):
    """The class's, on one list."""

    name: str
    total: int | None  # None if the list has gone or cannot be read
    known: Mapping[str, int]  # by pupil, for those who have started it

    def of(self, pupil: str, between: str = "/") -> str:
        return f"{self.known.get(pupil, 0)}{between}{'?' if self.total is None else self.total}"


class Overview(NamedTuple):
    pupils: Sequence[str]
    lists: Sequence[Progress]
    in_all: Progress

    @property
    def notes(self) -> list[str]:
        is_unsure = any(each.total is None for each in self.lists)
        return ["? marks a list that has gone or cannot be read."] if is_unsure else []

    def table(self, names: Sequence[str], block: str) -> Table:
        """`names` are the pupils' as they are to be shown, and `block` is a piece of a bar."""
        fixed = joined([["Pupil", *names], self._column(self.in_all, "")])
        return Table(fixed, [self._column(each, block) for each in self.lists])

    def _column(self, progress: Progress, block: str) -> list[str]:
        counts = [progress.of(pupil) for pupil in self.pupils]
        width = max(map(len, counts))
        cells = [
            f"{count:>{width}} {_bar(progress.known.get(pupil, 0), progress.total, block)}".rstrip()
            for pupil, count in zip(self.pupils, counts, strict=True)
        ]
        return [progress.name, *cells]

    def sentences(self) -> Iterator[str]:
        """For a screen reader."""
        for pupil in self.pupils:
            counts = (f"{each.name} {each.of(pupil, ' of ')}" for each in self.lists)
            yield f"{pupil}: {self.in_all.of(pupil, ' of ')} in all. {', '.join(counts)}."


def _bar(known: int, total: int | None, block: str) -> str:
    """It is empty only for no word, and full only for all."""
    if not (total and block):
        return ""
    length = round(_BAR_LENGTH * known / total)
    if 0 < known < total:
        length = max(1, min(length, _BAR_LENGTH - 1))
    return (block * length).ljust(_BAR_LENGTH, ".")


def _progress(name: str, pupils: Pupils, words: Sequence[str] | None) -> Progress:
    present = None if words is None else {word.lower() for word in words}
    known = {}
    for pupil, history in pupils.items():
        won = {word.lower() for word, tally in history.items() if tally.last.is_win}
        known[pupil] = len(won if present is None else won & present)
    return Progress(name, None if present is None else len(present), known)


def _place(progress: Progress) -> tuple[bool, str]:
    """WEEK-2 comes before WEEK-10, and lists that nobody has started come last."""
    return not progress.known, re.sub(r"\d+", lambda x: x[0].zfill(9), progress.name.upper())


def make(
    pupils: Sequence[str], names: Sequence[str], played: Mapping[str, Pupils], shelf: Shelf
) -> Overview:
    """`names` are the lists'. The sum is over those that somebody has started."""
    by_capitals = {name.upper(): each for name, each in played.items()}
    lists = [_progress(x, by_capitals.get(x.upper(), {}), shelf.get(x.upper())) for x in names]
    counted = [each for each in lists if each.known and each.total]
    known = {pupil: sum(each.known.get(pupil, 0) for each in counted) for pupil in pupils}
    in_all = Progress("All", sum(each.total or 0 for each in counted), known)
    return Overview(sorted(pupils, key=known.__getitem__), sorted(lists, key=_place), in_all)
