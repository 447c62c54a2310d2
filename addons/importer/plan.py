"""Share the entries out into named lists."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count

import wordlists
from wordlists import MAX_ENTRIES, MAX_NAME_LENGTH, Entry, ListError, WordList

from .model import Item

Sections = dict[str, list[Entry]]  # by heading, in the file's order


def sections_of(items: Sequence[Item], by_section: bool) -> Sections:
    sections: Sections = {}
    for item in items:
        sections.setdefault(item.section if by_section else "", []).append(item.entry)
    return sections


def name_from(text: str) -> str:
    """A list's name from a file's or a heading's: "Autumn spelling, week 12" gives AUTUM-12."""
    plain = unicodedata.normalize("NFKD", text.upper()).encode("ascii", "ignore").decode()
    words = re.findall("[A-Z0-9]+", plain)
    name = "-".join(words)
    name = re.sub(r"^\d\d(?=\d\d-\d\d-\d\d$)", "", name)  # A date fits without its century.
    if len(name) > MAX_NAME_LENGTH:
        number = re.search(r"\d{1,3}", name)
        letters = re.search("[A-Z]+", name)
        name = _with_suffix(letters[0] if letters else "WORDS", f"-{number[0]}" if number else "")
    try:
        return wordlists.make_name(name)
    except ListError:
        return "WORDS"


def _with_suffix(stem: str, suffix: str) -> str:
    return stem[: MAX_NAME_LENGTH - len(suffix)].rstrip("-") + suffix


def make_lists(
    sections: Sections, notes: Sequence[str], name: str | None, file_stem: str
) -> dict[str, WordList]:
    """Lists that would share a name become NAME-1, NAME-2 and so on."""
    parts = [
        (
            name or name_from(heading or file_stem),
            WordList(
                tuple(entries[start : start + MAX_ENTRIES]),
                (*notes, f"# {' '.join(heading.split())}") if heading else tuple(notes),
            ),
        )
        for heading, entries in sections.items()
        for start in range(0, len(entries), MAX_ENTRIES)
    ]
    if len(parts) > wordlists.MAX_LISTS:
        raise ListError(
            f"it would make {len(parts):,} lists, and a folder's limit is {wordlists.MAX_LISTS}. "
            "Import a part of it"
        )
    uses = Counter(stem for stem, _ in parts)
    lists: dict[str, WordList] = {}
    for stem, word_list in parts:
        short = _with_suffix(stem, f"-{uses[stem]}").rpartition("-")[0]
        numbered = (_with_suffix(short, f"-{number}") for number in count(1))
        free = (each for each in numbered if each not in lists and uses[each] != 1)
        lists[stem if uses[stem] == 1 else next(free)] = word_list
    return lists


def related_names(sections: Sections, name: str | None, file_stem: str) -> set[str]:
    """The names that a longer or shorter import of the same file would have used."""
    stems = {name or name_from(heading or file_stem) for heading in sections}
    numbers = range(1, wordlists.MAX_LISTS + 1)
    shortened = {
        _with_suffix(stem, digits).removesuffix(digits)
        for stem in stems
        for digits in ("-0", "-00")
    }
    return stems | {f"{stem}-{number}" for stem in shortened for number in numbers}
