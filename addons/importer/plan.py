"""Share the entries out into named lists, and put all of those in the folder, or none."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import wordlists
from wordlists import MAX_ENTRIES, MAX_LISTS, MAX_NAME_LENGTH, Entry, ListError, WordList

from ..common.saving import change_all, leaving_no_empty_folder
from .reading.sheets import Reading

Sections = dict[str, list[Entry]]  # by heading, in the file's order


def sections_of(reading: Reading) -> Sections:
    sections: Sections = {}
    for item in reading.items:
        section = item.section if reading.flags.by_section else ""
        sections.setdefault(section, []).append(Entry(item.word, item.hint))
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


def _named(reading: Reading, name: str | None, file_stem: str) -> dict[str, WordList]:
    """By file. A heading keeps its number, and lists that would still share a name count up."""
    sections, notes = sections_of(reading), reading.sheet.notes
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
    return {f"{stem}.HM": word_list for stem, word_list in lists.items()}


class Destination(NamedTuple):
    """Where the lists go, and under what names."""

    folder: Path
    name: str | None
    file_stem: str
    replaces: bool

    def lists(self, reading: Reading) -> dict[Path, WordList]:
        """A list that is there keeps its file's own letter case. Raises ListError."""
        named, there = _named(reading, self.name, self.file_stem), wordlists.find_lists(self.folder)
        lists = {wordlists.find_named(there, x) or self.folder / x: named[x] for x in named}
        if (total := len({*there, *lists})) > max(MAX_LISTS, len(there)):
            limit = f"the folder would hold {total} lists, and its limit is {MAX_LISTS}"
            raise ListError(f"{limit}. Remove some, or give another --dir")
        return lists

    def taken(self, reading: Reading) -> str:
        return ", ".join(path.name for path in self.lists(reading) if path.exists())

    @wordlists.as_list_error()
    def save(self, reading: Reading) -> list[Path]:
        with leaving_no_empty_folder([self.folder]), wordlists.locked(self.folder) as drafts:
            if not self.replaces and (old := self.taken(reading)):
                raise ListError(f"the folder already has {old}. Give --replace or another --name")
            files = {path: wordlists.encode_list(x) for path, x in self.lists(reading).items()}
            change_all(files, partial(wordlists.write_atomically, drafts=drafts))
        return [*files]
