"""The whole class's results, beside the lists and the register as they are today."""

from collections.abc import Callable, Iterable
from pathlib import Path

import wordlists
from wordlists import ListError, listed, plural, printable

from ...common.saving import change_all
from . import figures, register, renames, report, results
from .figures import Pupils, Standing, natural
from .overview import Overview
from .renames import LIST, PUPIL
from .results import Notify, identity

Confirm = Callable[[str], bool]


def _by_identity(names: Iterable[str]) -> dict[str, str]:
    """Each name as it is first written, in order."""
    first = {identity(name): name for name in reversed([*names])}
    return {key: first[key] for key in sorted(first, key=natural)}


class Records:
    """Everything here raises ListError. A change is seen only by the next Records."""

    def __init__(self, lists_folder: Path, results_folder: Path, notify: Notify) -> None:
        self.lists_folder, self.folder = lists_folder, results_folder
        self.paths = {wordlists.list_name(x): x for x in wordlists.find_lists(lists_folder)}
        self.register = register.read(lists_folder)
        records = results.records_of(renames.read_folder(results_folder, notify))
        self._pupils = _by_identity([*self.register, *(each.name for each in records)])
        self._lists = _by_identity([*self.paths, *(each.list for each in records)])
        self.pupils, self.lists = [*self._pupils.values()], [*self._lists.values()]
        self._played = figures.tallies(
            x._replace(name=self._pupils[identity(x.name)], list=self._lists[identity(x.list)])
            for x in records
        )

    def find(self, field: str, name: str) -> str:
        """How a known name is written."""
        known, noun = (self._pupils, "pupil") if field == PUPIL else (self._lists, "list")
        if identity(name) not in known:
            others = f"The {noun}s are {listed([*known.values()])}" if known else "There are none"
            raise ListError(printable(f"no {noun} is called {name}. {others}"))
        return known[identity(name)]

    def played(self, pupil: str = "", list_name: str = "") -> dict[str, Pupils]:
        """Every word that was ever played. A name that is given narrows it."""
        return {
            name: {pupil: pupils[pupil]} if pupil else pupils
            for name, pupils in self._played.items()
            if list_name in ("", name) and (not pupil or pupil in pupils)
        }

    def _standings(self, list_name: str) -> list[Standing]:
        played = self.played(list_name=list_name)
        return [self._standing(name) for name in self.lists if name in played]

    def _standing(self, name: str) -> Standing:
        if name not in self.paths:
            return Standing(name, [], {}, "this list has gone")
        try:
            words = [entry.text for entry in wordlists.read_list(self.paths[name]).entries]
        except ListError:
            return Standing(name, [], {}, "this list cannot be read")
        return figures.standing(name, words, self._played[name])

    def overview(self, pupil: str = "", list_name: str = "") -> Overview:
        return Overview([pupil] if pupil else self.pupils, self._standings(list_name))

    def report(self, pupil: str, list_name: str, block: str) -> list[str]:
        """`block` is a piece of a bar, or "" for a screen reader."""
        lists = self._standings(list_name)
        if pupil:
            return [*map(printable, report.on_pupil(pupil, lists, indent="  " if block else ""))]
        lines = [line for each in lists for line in ("", *report.on_list(each, self.pupils, block))]
        return [*map(printable, lines[1:])] or ["Nobody has played yet."]

    def _runs(self) -> list[results.Run]:
        """They are read again, because pupils may have played since."""
        runs = renames.read_folder(self.folder, results.ignore)
        for run in runs:
            if run.problem:  # It may hold some of the results that are to change.
                raise ListError(printable(f"{run.path.name} cannot be read: {run.problem}"))
        return runs

    def _move_results(self, field: str, old: str, new: str) -> str:
        runs = self._runs()
        count = sum(renames.has(record, field, old) for record in results.records_of(runs))
        renames.store(self.folder, runs, field, old, new)
        return printable(f"Moved {plural(count, 'result')} from {old} to {new}.")

    def rename_pupil(self, old: str, new: str, confirm: Confirm) -> str:
        """Gives what was done."""
        old, new = self.find(PUPIL, old), results.make_name(new)
        other = "" if identity(new) == identity(old) else self._pupils.get(identity(new), "")
        if new == old:
            raise ListError(f"{old} has that name already")
        if other and not confirm(printable(f"Merge the results of {old} into those of {other}?")):
            return "Nothing was renamed."
        done = self._move_results(PUPIL, old, other or new)
        register.replace(self.lists_folder, old, "" if other in self.register else other or new)
        return done

    @wordlists.as_list_error()
    def rename_list(self, old: str, new: str, confirm: Confirm) -> str:
        """Move a .HM file with its results, or else results alone to another list."""
        old = self.find(LIST, old)
        new = self._lists.get(identity(new)) or wordlists.make_name(new)
        source = self.paths.get(old)
        if new == old:
            raise ListError(f"{old} has that name already")
        if new not in self.paths and not (source and source.suffix.upper() == ".HM"):
            raise ListError(f"{old} has no .HM file, so its results can go only to another list")
        is_merge = new in self._played or (source and new in self.paths)
        if is_merge and not confirm(f"{new} is another list. Give it the results of {old}?"):
            return "Nothing was renamed."
        if new in self.paths or not source:
            return self._move_results(LIST, old, new)
        target = source.with_name(f"{wordlists.make_name(new)}.HM")
        with wordlists.locked(source.parent):
            if wordlists.find_named(source.parent.iterdir(), target.name):
                raise ListError(f"the folder already has {target.name}")
            source.rename(target)
            try:
                moved = self._move_results(LIST, old, new)
            except BaseException:
                target.rename(source)
                raise
        return f"{printable(source.name)} is now {target.name}. {moved} Change any shortcut to it."

    @wordlists.as_list_error()
    def remove_pupil(self, name: str) -> str:
        """Delete the pupil's runs, and each rename that covers no other runs."""
        runs = [x for x in self._runs() if x.records and renames.has(x.records[0], PUPIL, name)]
        files = {run.path.name for run in runs}
        changes = [x for x in renames.read(self.folder) if x.field == PUPIL and {*x.files} <= files]
        change_all(dict.fromkeys([*(run.path for run in runs), *(x.path for x in changes)]))
        register.replace(self.lists_folder, name, "")
        return printable(f"Removed {name}, with {plural(len(results.records_of(runs)), 'result')}.")
