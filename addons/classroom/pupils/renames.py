"""A rename is one new file, which says how to read some runs. The runs are never rewritten.

So it happens whole or not at all, and cannot collide with a pupil who is playing.
"""

import heapq
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import wordlists

from ...common.saving import write_shared
from . import results
from .results import Notify, Record, Run, identity

PUPIL, LIST = "name", "list"  # the fields of a record that can be renamed

_VERSION = 1


class Rename(NamedTuple):
    field: str
    old: str
    new: str
    files: Sequence[str]  # Later runs under the old name keep it: it may be somebody else's.
    path: Path


def has(record: Record, field: str, name: str) -> bool:
    return identity(getattr(record, field)) == identity(name)


def _paths(folder: Path) -> list[Path]:
    paths = results.find_files(folder / "renames")
    return sorted(paths, key=lambda path: (results.run_number(path), path.name))


def _parse(path: Path) -> Rename:
    """Raises ValueError with the cause."""
    try:
        match json.loads(results.read_text(path)):
            case {"version": int(version)} if version > _VERSION:
                raise ValueError("it is from a newer version of this program")
            case {
                "field": "name" | "list" as field,
                "old": str(old),
                "new": str(new),
                "files": list(files),
            }:
                return Rename(field, old, new, [*map(str, files)], path)
    except (json.JSONDecodeError, RecursionError):
        pass
    raise ValueError("it is damaged")


@wordlists.as_list_error()
def read(folder: Path, notify: Notify = results.ignore) -> list[Rename]:
    """In the order in which they were made. Raises ListError."""
    renames = []
    for path in _paths(folder):
        try:
            renames.append(_parse(path))
        except ValueError as problem:
            notify(wordlists.printable(f"Skipped {path.name}: {wordlists.cause(problem)}."))
    return renames


def follow(list_name: str, renames: Iterable[Rename]) -> str:
    for rename in renames:
        if rename.field == LIST and identity(rename.old) == identity(list_name):
            list_name = rename.new
    return list_name


def _renamed(run: Run, rename: Rename, place: int) -> Run:
    records = list(run.records)
    for index, record in enumerate(records):
        if has(record, rename.field, rename.old):
            records[index] = Record(**record._asdict() | {rename.field: rename.new})
    # Two pupils' runs were numbered apart, so a merge numbers them anew.
    return run._replace(number=place if rename.field == PUPIL else run.number, records=records)


def read_runs(paths: Iterable[Path], renames: Sequence[Rename], notify: Notify) -> list[Run]:
    """Under their present names, with each pupil's in the order played."""
    runs = [results.read_run(path, notify) for path in paths]
    places = {run.path.name: place for place, run in enumerate(runs)}
    for rename in renames:
        for number, name in enumerate(rename.files, start=1):
            if name in places:
                runs[places[name]] = _renamed(runs[places[name]], rename, number)
    return sorted(runs, key=lambda run: (run.number, run.path.name))


def read_folder(folder: Path, notify: Notify) -> list[Run]:
    """Raises ListError."""
    return read_runs(results.find_files(folder), read(folder, notify), notify)


@wordlists.as_list_error()
def store(folder: Path, runs: Sequence[Run], field: str, old: str, new: str) -> None:
    """Give a new name to what the runs hold under an old one. Raises ListError."""
    moved = [run for run in runs if any(has(each, field, old) for each in run.records)]
    if field == PUPIL and identity(old) != identity(new):
        joined = [run for run in runs if any(has(each, field, new) for each in run.records)]
        moved = [*heapq.merge(moved, joined, key=_when_played)]
    stored = {"field": field, "old": old, "new": new, "files": [run.path.name for run in moved]}
    number = 1 + max(map(results.run_number, _paths(folder)), default=0)
    path = folder / "renames" / f"rename_{number:04}_{os.urandom(6).hex()}.jsonl"
    text = json.dumps({"version": _VERSION, **stored}, ensure_ascii=False)
    write_shared(path, f"{text}\n".encode())


def _when_played(run: Run) -> tuple[str, float]:
    """A record has only a date, so the file's time decides within a day."""
    return run.records[-1].date, run.path.stat().st_mtime
