"""Put all of the lists in the folder, or none of them."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

import wordlists
from wordlists import ListError, WordList

from ..common.saving import change_all


def choose_paths(names: Iterable[str], folder: Path, replace: bool) -> list[Path]:
    """A list that is replaced keeps its file's own letter case."""
    existing = wordlists.find_lists(folder)
    paths = [
        wordlists.find_named(existing, f"{name}.HM") or folder / f"{name}.HM" for name in names
    ]
    taken = [path.name for path in paths if path in existing]
    if taken and not replace:
        raise ListError(
            f"the folder already has {', '.join(taken)}. Give another --name, or give --replace"
        )
    total = len({*existing, *paths})
    if len(taken) < len(paths) and total > wordlists.MAX_LISTS:
        raise ListError(
            f"the folder would hold {total} lists, and its limit is {wordlists.MAX_LISTS}. "
            "Remove some, or give another --dir"
        )
    return paths


@wordlists.as_list_error()
def write_all(lists: Mapping[Path, WordList]) -> None:
    """Save each list as the editor does."""
    saves = {path: partial(wordlists.save_list, word_list=lists[path]) for path in lists}
    change_all(saves, backup_name=lambda path: f"{path.name}.old-{os.urandom(3).hex()}")
