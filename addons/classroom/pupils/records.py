"""The whole class's results, beside the lists as they are today."""

from collections.abc import Iterable
from pathlib import Path

import wordlists
from wordlists import ListError, listed, plural, printable

from . import overview, renames, report, results
from .renames import LIST, PUPIL
from .results import Notify, Record, identity

NOUNS = {PUPIL: "pupil", LIST: "list"}


class Register:
    def __init__(self, lists_folder: Path, results_folder: Path, notify: Notify) -> None:
        """Raises ListError."""
        self.folder = results_folder
        self._runs = renames.read_folder(results_folder, notify)
        self._records = results.records_of(self._runs)
        self.paths = {wordlists.list_name(x): x for x in wordlists.find_lists(lists_folder)}

    def names(self, field: str) -> list[str]:
        """The pupils or the lists that have results, each as it was first written."""
        written = dict.fromkeys(getattr(record, field) for record in self._records)
        first = {identity(name): name for name in reversed(written)}
        return [first[key] for key in sorted(first)]

    def all_lists(self) -> list[str]:
        """Those in the folder, and those that have only results."""
        return sorted({*self.paths, *self.names(LIST)}, key=identity)

    def find(self, field: str, name: str) -> str | None:
        """How a known name is written."""
        known = self.names(PUPIL) if field == PUPIL else [*self.paths, *self.names(LIST)]
        return next((each for each in known if identity(each) == identity(name)), None)

    def why_unknown(self, field: str, name: str) -> str:
        known, noun = self.names(PUPIL) if field == PUPIL else self.all_lists(), NOUNS[field]
        others = f"The {noun}s are {listed(known)}" if known else f"There are no {noun}s yet"
        return printable(f"no {noun} is called {name}. {others}")

    def select(self, pupil: str | None = None, list_name: str | None = None) -> list[Record]:
        records = self._records
        if pupil is not None:
            records = [each for each in records if identity(each.name) == identity(pupil)]
        if list_name is not None:
            records = [each for each in records if identity(each.list) == identity(list_name)]
        return records

    def lines(self, pupil: str | None, list_name: str | None, bar: str) -> list[str]:
        """The report. `bar` is a full one, or "" for a screen reader."""
        lists = self.tallies(pupil, list_name)
        if pupil is None:
            return [*report.by_list(lists, self._shelf(lists), bar, self._pupils())]
        return [*report.for_one_pupil(lists, self._shelf(lists), indent="  " if bar else "")]

    def overview(self, pupil: str | None = None, list_name: str | None = None) -> overview.Overview:
        def only(asked: str | None, names: list[str]) -> list[str]:
            return [name for name in names if asked is None or identity(name) == identity(asked)]

        lists = only(list_name, [*map(printable, self.all_lists())])
        played = self.tallies(None, list_name)
        return overview.make(only(pupil, self._pupils()), lists, played, self._shelf(lists))

    def _pupils(self) -> list[str]:
        return [*map(printable, self.names(PUPIL))]

    def tallies(self, pupil: str | None, list_name: str | None) -> dict[str, report.Pupils]:
        return report.tallies(self.select(pupil, list_name), self.names(PUPIL))

    def _shelf(self, lists: Iterable[str]) -> report.Shelf:
        wanted = {name.upper() for name in lists}
        return {x.upper(): _words_in(path) for x, path in self.paths.items() if x.upper() in wanted}

    def would_merge(self, field: str, old: str, new: str) -> bool:
        return identity(old) != identity(new) and identity(new) in map(identity, self.names(field))

    def rename(self, field: str, old: str, new: str) -> str:
        """Move results, and say what was done. Raises ListError, and then nothing has changed."""
        for run in self._runs:
            if run.problem:  # It may hold some of the results that are to move.
                raise ListError(printable(f"{run.path.name} cannot be read: {run.problem}"))
        written = self.find(field, old)
        if written is None:
            raise ListError(self.why_unknown(field, old))
        moved = self.select(pupil=old) if field == PUPIL else self.select(list_name=old)
        if not moved:
            raise ListError(f"{written} has no results")
        if identity(old) != identity(new):
            new = self.find(field, new) or new
        if new == written:
            raise ListError(f"{written} has that name already")
        renames.store(self.folder, self._runs, field, written, new)
        done = f"Moved {plural(len(moved), 'result')} from {written} to {new}"
        if self.would_merge(field, old, new):
            done += ", to join those that were there"
        is_missing = field == LIST and new not in self.paths
        return printable(f"{done}. The folder has no such list." if is_missing else f"{done}.")

    @wordlists.as_list_error()
    def rename_with_file(self, old: str, new: str) -> tuple[str, Path]:
        """Rename a .HM list and its results. Gives what was done, and the file's new path."""
        source = self.paths[old]
        target = source.with_name(f"{new}.HM")
        with wordlists.locked(source.parent):
            if wordlists.find_named(source.parent.iterdir(), target.name):
                raise ListError(f"the folder already has {target.name}")
            source.rename(target)
            self.paths[new] = target
            try:
                moved = self.rename(LIST, old, new) if self.select(list_name=old) else ""
            except ListError as problem:
                _move_back(target, source, problem)
                raise
        done = f"{source.name} is now {target.name}.", moved, f"Change any shortcut to {old}."
        return printable(" ".join(filter(None, done))), target


def _move_back(target: Path, source: Path, problem: ListError) -> None:
    try:
        target.rename(source)
    except OSError:
        state = f"The file is now {target.name}, and its results keep the old name"
        raise ListError(f"{problem}. {state}") from problem


def _words_in(path: Path) -> list[str] | None:
    try:
        return [entry.text for entry in wordlists.read_list(path).entries]
    except ListError:
        return None
