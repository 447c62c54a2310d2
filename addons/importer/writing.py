"""Put all of the lists in the folder, or none of them."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import wordlists
from wordlists import MAX_LISTS, ListError, WordList, encode_list, find_named

from ..common.saving import change_all, leaving_no_empty_folder
from . import plan
from .reading.sheets import Reading


class Destination(NamedTuple):
    """Where the lists go, and under what names."""

    folder: Path
    name: str | None
    file_stem: str
    replaces: bool

    def lists(self, reading: Reading) -> dict[Path, WordList]:
        """A list that is there keeps its file's own letter case. Raises ListError."""
        sections = plan.sections_of(reading.items, reading.flags.by_section)
        named = plan.make_lists(sections, reading.results[0].sheet.notes, self.name, self.file_stem)
        there = wordlists.find_lists(self.folder)
        lists = {find_named(there, f"{x}.HM") or self.folder / f"{x}.HM": named[x] for x in named}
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
            files = {path: encode_list(each) for path, each in self.lists(reading).items()}
            change_all(files, partial(wordlists.write_atomically, drafts=drafts))
        return [*files]
