"""Step five: put all of the lists in the folder, or none of them."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import wordlists
from wordlists import ListError, WordList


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


def write_all(lists: Mapping[Path, WordList], folder: Path) -> None:
    """Write everything aside first, so that only quick renames are left to go wrong."""
    new_folders = [place for place in (folder, *folder.parents) if not os.path.exists(place)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".import-", dir=folder) as aside:
            for path, word_list in lists.items():
                _prepare(path, word_list, Path(aside))
            _swap_in(lists, Path(aside))
    except OSError as problem:
        raise ListError(wordlists.cause(problem)) from problem
    finally:
        for place in new_folders:
            with contextlib.suppress(OSError):  # It stays if the lists are in it.
                place.rmdir()


def _prepare(path: Path, word_list: WordList, aside: Path) -> None:
    wordlists.save_list(aside / path.name, word_list)
    if path.exists():
        if not os.access(path, os.W_OK):
            raise ListError(f"{path.name} is read-only")
        shutil.copy2(path, aside / f"{path.name}.old")


def _swap_in(paths: Iterable[Path], aside: Path) -> None:
    with contextlib.ExitStack() as undo:
        for path in paths:
            old = aside / f"{path.name}.old"
            os.replace(aside / path.name, path)
            if old.exists():
                undo.callback(os.replace, old, path)
            else:
                undo.callback(path.unlink)
        undo.pop_all()
