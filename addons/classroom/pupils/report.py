"""The teacher's view of the results, as text and as a table. All pure."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wordlists import plural, printable

from ...common.exports import as_text, csv_bytes
from ...common.widths import ljust
from ...common.widths import width as text_width
from .results import IN_PRACTICE, Record, identity

_MOST_MISSED_SHOWN = 10


class Tally(NamedTuple):
    """One pupil's history with one word. Practice counts only toward `last`."""

    played: int
    missed: int
    last: Record


History = dict[str, Tally]  # by word
Pupils = dict[str, History]  # by name
# The words that each list has today, by its name in capitals. None means that it cannot be read.
Shelf = Mapping[str, Sequence[str] | None]


def tallies(records: Sequence[Record], pupils: Sequence[str]) -> dict[str, Pupils]:
    """By list, with the lists and the pupils in alphabetical order. Names are as in `pupils`."""
    names = {identity(name): printable(name) for name in pupils}
    words = {(each.list, each.word.lower()): printable(each.word) for each in records}
    lists: dict[str, Pupils] = {}
    for record in sorted(records, key=lambda each: (each.list.upper(), identity(each.name))):
        history = lists.setdefault(printable(record.list), {}).setdefault(
            names[identity(record.name)], {}
        )
        word = words[record.list, record.word.lower()]
        played, missed, _ = history.get(word, (0, 0, record))
        if not record.result.endswith(IN_PRACTICE):
            played += 1
            if not record.is_win:
                missed += 1
        history[word] = Tally(played, missed, record)
    return lists


def _title(list_name: str, shelf: Shelf) -> str:
    if list_name.upper() not in shelf:
        return f"{list_name} (this list has gone)"
    return list_name if shelf[list_name.upper()] is not None else f"{list_name} (cannot be read)"


def _departed(list_name: str, pupils: Pupils, shelf: Shelf) -> set[str]:
    """The words that were played, and are known to have left the list since."""
    words = shelf.get(list_name.upper())
    if words is None:
        return set()
    present = {word.lower() for word in words}
    return {word for history in pupils.values() for word in history if word.lower() not in present}


def _in_order(words: Iterable[str]) -> str:
    return ", ".join(sorted(words, key=str.lower))


def _most_missed(pupils: Pupils, departed: set[str], bar: str) -> Iterator[str]:
    """With no full bar to draw from, there are no columns either."""
    tried = Counter(word for history in pupils.values() for word in history)
    missed = Counter(word for each in pupils.values() for word in each if each[word].missed)
    ranked = sorted(missed.keys() - departed, key=lambda word: (-missed[word], word.lower()))
    shown = ranked[:_MOST_MISSED_SHOWN]
    if ranked:
        yield "Most missed:"
    else:
        yield "No word that is in the list was missed." if missed else "No word was missed."
    width = max(map(text_width, shown), default=0)
    for word in shown:
        count = f"{missed[word]} of {plural(tried[word], 'pupil')}"
        drawn = bar[: math.ceil(len(bar) * missed[word] / len(pupils))].ljust(len(bar))
        yield f"  {ljust(word, width)}  {drawn}  {count}" if bar else f"{word}: {count}"
    if len(ranked) > len(shown):
        yield f"  and {len(ranked) - len(shown)} more"
    if departed:
        yield f"No longer in the list: {_in_order(departed)}"


def _score(history: History) -> str:
    played = sum(tally.played for tally in history.values())
    return f"won {played - sum(tally.missed for tally in history.values())} of {played}"


def _missed_words(history: History, departed: set[str]) -> dict[str, set[str]]:
    missed = {word for word, tally in history.items() if tally.missed}
    mended = {word for word in missed if history[word].last.is_win}
    return {
        "still missed": missed - mended - departed,
        "missed, then won": mended - departed,
        "missed, but no longer in the list": missed & departed,
    }


def _not_played(list_name: str, history: History, shelf: Shelf) -> set[str]:
    played = set(map(str.lower, history))
    return {word for word in shelf.get(list_name.upper()) or () if word.lower() not in played}


def by_list(
    lists: Mapping[str, Pupils], shelf: Shelf, bar: str, everyone: Sequence[str]
) -> Iterator[str]:
    for number, (list_name, pupils) in enumerate(lists.items()):
        departed, width = _departed(list_name, pupils, shelf), max(map(text_width, pupils))
        if number > 0:
            yield ""
        yield f"{_title(list_name, shelf)}: {plural(len(pupils), 'pupil')}"
        yield from _most_missed(pupils, departed, bar)
        yield "Pupils:"
        for name, history in pupils.items():
            groups = _missed_words(history, departed).items()
            parts = [f"{label}: {_in_order(words)}" for label, words in groups if words]
            start = f"  {ljust(name, width)}  " if bar else f"{name}: "
            if count := len(_not_played(list_name, history, shelf)):
                parts.append(f"{plural(count, 'word')} not played")
            yield start + "; ".join([_score(history), *parts])
        if absent := [name for name in everyone if name not in pupils]:
            yield f"Not started: {', '.join(absent)}"


def for_one_pupil(lists: Mapping[str, Pupils], shelf: Shelf, indent: str) -> Iterator[str]:
    """The lists must hold no other pupil."""
    for number, (list_name, pupils) in enumerate(lists.items()):
        ((name, history),) = pupils.items()
        if number == 0:
            yield f"{name}: {plural(len(lists), 'list')}"
        latest = max(tally.last.date for tally in history.values())
        yield ""
        yield f"{_title(list_name, shelf)}: {_score(history)}, last played {printable(latest)}"
        departed = _departed(list_name, pupils, shelf)
        won = {word for word, tally in history.items() if not tally.missed}
        groups = _missed_words(history, departed) | {
            "won": won - departed,
            "won, but no longer in the list": won & departed,
            "not played": _not_played(list_name, history, shelf),
        }
        for label, words in groups.items():
            if words:
                yield f"{indent}{label}: {_in_order(words)}"


def as_table(lists: dict[str, Pupils]) -> bytes:
    header = "list", "pupil", "word", "played", "missed", "latest result", "latest date"
    rows = (
        (*map(as_text, (list_name, name, word)), played, missed, last.result, last.date)
        for list_name, pupils in lists.items()
        for name, history in pupils.items()
        for word, (played, missed, last) in sorted(history.items())
    )
    return csv_bytes([header, *rows])
