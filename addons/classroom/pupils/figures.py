"""What the reports count. All pure."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .results import Record


class Tally(NamedTuple):
    """One pupil's history with one word. Practice counts only toward `last`."""

    last: Record
    played: int = 0
    missed: int = 0
    is_known: bool = False  # The latest game was won.


History = dict[str, Tally]  # by word
Pupils = dict[str, History]  # by name


class Standing(NamedTuple):
    """The class's, on the words that a list has now. Only pupils who have played one are here."""

    name: str
    words: Sequence[str]
    pupils: Pupils
    trouble: str = ""  # why the list's words are not known

    def known_by(self, pupil: str) -> int:
        return sum(tally.is_known for tally in self.pupils.get(pupil, {}).values())


def tallies(records: Iterable[Record]) -> dict[str, Pupils]:
    """By list, with each word in lower case."""
    lists: dict[str, Pupils] = {}
    for record in records:
        history = lists.setdefault(record.list, {}).setdefault(record.name, {})
        _, played, missed, is_known = history.get(record.word.lower(), Tally(record))
        if not record.is_practice:
            played, is_known = played + 1, record.is_win
            missed += 0 if is_known else 1
        history[record.word.lower()] = Tally(record, played, missed, is_known)
    return lists


def standing(name: str, words: Sequence[str], pupils: Mapping[str, History]) -> Standing:
    spelled = {word.lower(): word for word in words}
    now = {
        pupil: {spelled[word]: tally for word, tally in history.items() if word in spelled}
        for pupil, history in pupils.items()
    }
    return Standing(name, words, {pupil: history for pupil, history in now.items() if history})


def natural(name: str) -> str:
    """As a key for sorting, it puts WEEK-3 before WEEK-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.casefold())


def bar(count: int, total: int, block: str, length: int) -> str:
    """It is empty only for none, and full only for all."""
    filled = round(length * count / total)
    if 0 < count < total:
        filled = max(1, min(filled, length - 1))
    return (block * filled).ljust(length, ".")
