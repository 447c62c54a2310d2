"""The teacher's reports on each list and on each pupil, and the table of all results. All pure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from wordlists import plural

from ...common.exports import as_text, csv_bytes
from ...common.widths import ljust, width
from .figures import History, Pupils, Standing, bar, natural

_MOST_MISSED_SHOWN = 10
_BAR_LENGTH = 12  # With the longest word and the count, it fits 60 columns.


def _groups(groups: Mapping[str, Iterable[str]]) -> list[str]:
    texts = {label: ", ".join(sorted(words, key=natural)) for label, words in groups.items()}
    return [f"{label}: {text}" for label, text in texts.items() if text]


def _most_missed(pupils: Pupils, block: str) -> Iterator[str]:
    """With no block to draw from, there are no columns either."""
    tried = Counter(word for history in pupils.values() for word in history)
    missed = Counter(word for each in pupils.values() for word in each if each[word].missed)
    shown = sorted(missed, key=lambda word: (-missed[word], word.lower()))[:_MOST_MISSED_SHOWN]
    yield "Most missed:" if missed else "No word was missed."
    for word in shown:
        count = f"{missed[word]} of {plural(tried[word], 'pupil')}"
        start = ljust(word, max(map(width, shown)))
        drawn = bar(missed[word], tried[word], block, _BAR_LENGTH)
        yield f"  {start}  {drawn}  {count}" if block else f"{word}: {count}"
    if len(missed) > len(shown):
        yield f"  and {len(missed) - len(shown)} more"


def _score(history: History) -> str:
    played = sum(tally.played for tally in history.values())
    return f"won {played - sum(tally.missed for tally in history.values())} of {played}"


def _missed(history: History) -> dict[str, list[str]]:
    return {
        "still missed": [word for word, tally in history.items() if not tally.is_known],
        "missed, then won": [word for word, x in history.items() if x.missed and x.is_known],
    }


def on_list(standing: Standing, everyone: Sequence[str], block: str) -> Iterator[str]:
    pupils = standing.pupils
    if not pupils:
        yield f"{standing.name}: {standing.trouble or 'nobody has played its present words'}."
        return
    yield f"{standing.name}: {plural(len(pupils), 'pupil')}"
    yield from _most_missed(pupils, block)
    yield "Pupils:"
    widest = max(map(width, pupils))
    for name in filter(pupils.__contains__, everyone):
        parts = [_score(pupils[name]), *_groups(_missed(pupils[name]))]
        if count := len(standing.words) - len(pupils[name]):
            parts.append(f"{plural(count, 'word')} not played")
        yield (f"  {ljust(name, widest)}  " if block else f"{name}: ") + "; ".join(parts)
    if absent := [name for name in everyone if name not in pupils]:
        yield f"Not started: {', '.join(absent)}"


def on_pupil(name: str, lists: Sequence[Standing], indent: str) -> Iterator[str]:
    started = [standing for standing in lists if name in standing.pupils]
    yield f"{name}: {plural(len(started), 'list')}"
    for standing in started:
        history = standing.pupils[name]
        latest = max(tally.last.date for tally in history.values())
        yield from ["", f"{standing.name}: {_score(history)}, last played {latest}"]
        practised = [word for word, x in history.items() if x.last.is_win and not x.is_known]
        groups = _missed(history) | {
            "won in practice, but not yet in a game": practised,
            "won": [word for word, x in history.items() if x.is_known and not x.missed],
            "not played": [word for word in standing.words if word not in history],
        }
        yield from (indent + line for line in _groups(groups))


def as_csv(lists: Mapping[str, Pupils]) -> bytes:
    header = "list", "pupil", "word", "played", "missed", "latest result", "latest date"
    rows = (
        (*map(as_text, (list_name, name, last.word)), played, missed, last.result, last.date)
        for list_name in sorted(lists, key=natural)
        for name in sorted(lists[list_name], key=natural)
        for _, (last, played, missed, _) in sorted(lists[list_name][name].items())
    )
    return csv_bytes([header, *rows])
