"""One pupil's results: the earlier ones, and those of this run."""

import contextlib
import datetime
import os
from pathlib import Path

import wordlists
from wordlists import ListError, printable

from ...common.saving import write_shared
from . import renames, results
from .results import Notify, Record, Run, file_prefix, identity
from .slips import is_one_slip


def _runs_of(name: str, folder: Path, notify: Notify) -> list[Run]:
    """Only the files that can be this pupil's are opened. Raises ListError."""
    changes, prefix = renames.read(folder, notify), file_prefix(name)
    gained = {
        file for each in changes if identity(each.new) == identity(name) for file in each.files
    }
    paths = results.find_files(folder, (prefix, *gained))
    return renames.read_runs(paths, changes, notify)


def similar_name(name: str, folder: Path) -> str:
    """A name with results that is one slip away, or "". Each pupil's latest file tells."""
    try:
        paths = sorted(results.find_files(folder), key=results.run_number)
        changes = renames.read(folder)
    except ListError:
        return ""  # The Logbook says why.
    latest = {path.name.rsplit("_", 2)[0]: path for path in paths}
    runs = renames.read_runs(latest.values(), changes, results.ignore)
    names = {record.name for record in results.records_of(runs)}
    return printable(min((known for known in names if is_one_slip(name, known)), default=""))


class ListNames:
    """Follows the lists that the teacher renames from now on, while pupils have them open."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._earlier = self._renames()

    def _renames(self) -> list[renames.Rename]:
        with contextlib.suppress(ListError):  # The Logbook says why.
            return renames.read(self._folder)
        return []

    def now(self, list_name: str) -> str:
        return renames.follow(list_name, (x for x in self._renames() if x not in self._earlier))


class Logbook:
    """Each run writes a file of its own, so no two ever share one."""

    def __init__(self, name: str, folder: Path, notify: Notify) -> None:
        self.name, self._notify, self._list_names = name, notify, ListNames(folder)
        own_folder = wordlists.user_folder() / "results"
        self._folders = [*dict.fromkeys([folder, own_folder])]
        runs: dict[str, Run] = {}  # A file may have been copied from one folder to the other.
        for place in reversed(self._folders):
            try:
                runs |= {run.path.name: run for run in _runs_of(name, place, notify)}
            except ListError as problem:
                notify(printable(f"Cannot read earlier results in {place}: {problem}."))
        earlier = results.records_of(sorted(runs.values(), key=lambda run: run.number))
        self._records = [each for each in earlier if identity(each.name) == identity(name)]
        self.is_new = not self._records
        self._stored = len(self._records)  # how many of them are on the disk
        self._run = max((run.number for run in runs.values()), default=0)
        self._start_file()

    def _start_file(self) -> None:
        self._run += 1
        self._file_name = f"{file_prefix(self.name)}{self._run:04}_{os.urandom(6).hex()}.jsonl"
        self._first_in_file = self._stored

    def known(self, list_name: str) -> dict[str, bool]:
        """For each word that was played, in lower case: whether its latest game was won."""
        games = (each for each in self._records if each.list == list_name and not each.is_practice)
        return {each.word.lower(): each.is_win for each in games}

    def add(self, list_name: str, word: str, result: str) -> None:
        today = datetime.date.today().isoformat()
        self._records.append(Record(self.name, today, list_name, word, result))
        self.store()

    def store(self) -> None:
        """The run's file is replaced whole, so this can be repeated after any interruption."""
        while self._folders and self._stored < len(self._records):
            records = self._records[self._first_in_file :]
            names = {name: self._list_names.now(name) for name in {each.list for each in records}}
            text = "".join(results.as_line(x._replace(list=names[x.list])) for x in records)
            try:
                write_shared(self._folders[0] / self._file_name, text.encode())
                self._stored = len(self._records)
            except OSError as problem:
                failed, cause = self._folders.pop(0), wordlists.cause(problem)
                self._start_file()
                instead = f"They go to {self._folders[0]}" if self._folders else "They are not kept"
                self._notify(printable(f"Cannot store results in {failed}: {cause}. {instead}."))
