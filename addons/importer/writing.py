"""Put all of the lists in the folder, or none of them."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import wordlists
from wordlists import ListError, WordList, encode_list

from ..common import settings
from ..common.saving import change_all, leaving_no_empty_folder
from . import plan
from .model import Item
from .reading.steps import Reading


class NameTakenError(ListError):
    def __init__(self, names: Sequence[str]) -> None:
        self.names = ", ".join(names)
        advice = "Give another --name, or give --replace"
        super().__init__(f"the folder already has {self.names}. {advice}")


class Destination(NamedTuple):
    """Where the lists go, and under what names."""

    folder: Path
    name: str | None
    file_stem: str
    notes: Sequence[str]
    replaces: bool
    can_ask: bool  # Then a name that is taken is refused only on saving.

    def lists(self, items: Sequence[Item], reading: Reading) -> dict[Path, WordList]:
        """Raises ListError if the folder cannot take them."""
        sections = plan.sections_of(items, reading.flags.by_section)
        named = plan.make_lists(sections, self.notes, self.name, self.file_stem)
        paths = _choose_paths(named, self.folder, self.replaces or self.can_ask)
        return dict(zip(paths, named.values(), strict=True))

    @wordlists.as_list_error()
    def save(self, items: Sequence[Item], reading: Reading) -> list[Path]:
        with leaving_no_empty_folder([self.folder]), wordlists.locked(self.folder) as drafts:
            lists = self._replace(can_ask=False).lists(items, reading)
            write = partial(wordlists.write_atomically, drafts=drafts)
            change_all({path: encode_list(each) for path, each in lists.items()}, write)
        return [*lists]

    def left_over(self, items: Sequence[Item], reading: Reading) -> list[Path]:
        """The lists that a longer or shorter import of the same file may have made."""
        sections = plan.sections_of(items, reading.flags.by_section)
        related = {f"{name}.HM" for name in plan.related_names(sections, self.name, self.file_stem)}
        saved, present = self.lists(items, reading), wordlists.find_lists(self.folder)
        return [path for path in present if path not in saved and path.name.upper() in related]

    def remarks(self) -> list[str]:
        remembered = settings.recall()[0]
        is_same = os.path.realpath(remembered) == os.path.realpath(self.folder)
        if is_same or not settings.settings_file().exists():
            return []
        return [f"The classroom opens another folder: {remembered}"]


def _choose_paths(names: Iterable[str], folder: Path, may_be_taken: bool) -> list[Path]:
    """A list that is replaced keeps its file's own letter case."""
    existing = wordlists.find_lists(folder)
    paths = [
        wordlists.find_named(existing, f"{name}.HM") or folder / f"{name}.HM" for name in names
    ]
    taken = [path.name for path in paths if path in existing]
    if taken and not may_be_taken:
        raise NameTakenError(taken)
    total = len({*existing, *paths})
    if len(taken) < len(paths) and total > wordlists.MAX_LISTS:
        raise ListError(
            f"the folder would hold {total} lists, and its limit is {wordlists.MAX_LISTS}. "
            "Remove some, or give another --dir"
        )
    return paths
