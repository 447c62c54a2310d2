"""Share the entries out into named lists."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count

import wordlists
from wordlists import MAX_ENTRIES, MAX_LISTS, MAX_NAME_LENGTH, Entry, ListError, WordList

from .model import Item

Sections = dict[str, list[Entry]]  # by heading, in the file's order


def sections_of(items: Sequence[Item], by_section: bool) -> Sections:
    sections: Sections = {}
    for item in items:
        sections.setdefault(item.section if by_section else "", []).append(item.entry)
    return sections


def check_count(sections: Sections) -> None:
    if sum(len(entries[::MAX_ENTRIES]) for entries in sections.values()) > MAX_LISTS:
        raise ListError(f"it would make over {MAX_LISTS} lists, which is a folder's limit")


def name_from(text: str, suffix: str = "") -> str:
    """A list's name from a file's or a heading's. One that is too long is cut to take `suffix`."""
    plain = unicodedata.normalize("NFKD", text.upper()).encode("ascii", "ignore").decode()
    name = "-".join(re.findall("[A-Z0-9]+", plain))
    name = re.sub(r"^\d\d(?=\d\d-\d\d-\d\d$)", "", name)  # A date fits without its century.
    if len(name) > MAX_NAME_LENGTH:
        letters = re.search("[A-Z]+", name)
        name = _with_suffix(letters[0] if letters else "WORDS", suffix or _own_number(name, []))
    try:
        return wordlists.make_name(name)
    except ListError:
        return "WORDS"


def _own_number(heading: str, all_headings: Collection[str]) -> str:
    """As a suffix. "Year 3 Week 7" gives -7 if the other headings have Year 3 too."""
    others = [re.findall("[0-9]+", each) for each in all_headings if each != heading]
    for place, number in enumerate(re.findall("[0-9]+", heading)):
        if not others or any(each[place : place + 1] != [number] for each in others):
            return f"-{number[-4:]}"
    return ""


def _with_suffix(stem: str, suffix: str) -> str:
    return stem[: MAX_NAME_LENGTH - len(suffix)].rstrip("-") + suffix


def make_lists(
    sections: Sections, notes: Sequence[str], name: str | None, file_stem: str
) -> dict[str, WordList]:
    """A heading keeps its number. Lists that would still share a name become NAME-1, NAME-2..."""
    check_count(sections)
    parts = []
    for heading, entries in sections.items():
        number = _own_number(heading, sections) if len(sections) > 1 else ""
        stem = _with_suffix(name, number) if name else name_from(heading or file_stem, number)
        its_notes = (*notes, f"# {' '.join(heading.split())}") if heading else tuple(notes)
        for start in range(0, len(entries), MAX_ENTRIES):
            parts.append((stem, WordList(tuple(entries[start : start + MAX_ENTRIES]), its_notes)))
    uses = Counter(stem for stem, _ in parts)
    lists: dict[str, WordList] = {}
    for stem, word_list in parts:
        short = _with_suffix(stem, f"-{uses[stem]}").rpartition("-")[0]
        numbered = (_with_suffix(short, f"-{number}") for number in count(1))
        free = (each for each in numbered if each not in lists and uses[each] != 1)
        lists[stem if uses[stem] == 1 else next(free)] = word_list
    return lists
