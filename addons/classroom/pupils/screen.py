"""The teacher's overview, reports and changes, on the full screen."""

import os
from collections.abc import Sequence

from wordlists import Action, ListError, Page, Session, printable

from ...common.widths import shortened
from ..live import LiveConsole
from . import overview, register
from .commands import block
from .records import Records

_NAME_WIDTH = 18
_OVERVIEW_HELP = "Arrows=move   Enter=open   M=more   Esc=back"


class Screen:
    def __init__(self, session: Session, console: LiveConsole, records: Records) -> None:
        self._session, self._console, self._records = session, console, records

    def show(self) -> bool:
        """True means that something may have changed, so the records must be read again."""
        glance = self._records.overview()
        if not glance.pupils:
            self._console.notify(printable(f"There are no results in {self._records.folder}."))
            return False
        table = glance.table([shortened(printable(x), _NAME_WIDTH) for x in glance.pupils], block())
        while True:
            key, table = self._console.browse_table(overview.HEADING, table, _OVERVIEW_HELP)
            if key == "escape":
                return False
            if key == "enter":
                self._console.read(self._records.report(glance.pupils[table.row], "", block()))
            elif self._more():
                return True

    def _more(self) -> bool:
        """Whether a change was chosen."""
        changes = {
            "Rename or merge a pupil": self._rename_pupil,
            "Rename a list": self._rename_list,
            "Remove a pupil": self._remove_pupil,
        }
        if not self._records.register:
            changes["Start a register with these names"] = self._start_register
        rows, heading = ["Report on a list", *changes], f"From {self._records.folder}"
        while (choice := self._pick("Results", heading, rows)) == rows[0]:
            while name := self._pick("Report", "Choose a list.", self._records.lists):
                self._console.read(self._records.report("", name, block()))
        try:
            if choice and (done := changes[choice]()):
                self._console.notify(done)
        except ListError as problem:
            self._console.notify(printable(f"Cannot do that: {problem}."))
        return bool(choice)

    def _pick(self, title: str, heading: str, rows: Sequence[str]) -> str:
        """The row that was chosen, or "" for none."""
        self._console.show(Page(title, [printable(heading)], [*map(printable, rows)]))
        action, row = self._console.choose([Action.CHOOSE, Action.BACK])
        return rows[row] if action is Action.CHOOSE else ""

    def _rename_pupil(self) -> str | None:
        old = self._pick("Rename", "Choose the pupil to rename.", self._records.pupils)
        new = old and self._console.ask("The right name: ")
        return new and self._records.rename_pupil(old, new, self._console.confirm)

    def _rename_list(self) -> str | None:
        old = self._pick("Rename", "Choose the list to rename.", self._records.lists)
        if not (new := old and self._console.ask(f"New name for {old}: ")):
            return None
        session, path = self._session, self._records.paths.get(old)
        done = self._records.rename_list(old, new, self._console.confirm)
        if path and session.source == path and not path.exists():
            session.source = path.with_name(f"{new.upper()}.HM")
            if held := session.last_seen.get(os.path.realpath(path)):
                session.last_seen[os.path.realpath(session.source)] = held
        return done

    def _remove_pupil(self) -> str:
        name = self._pick("Remove", "Choose the pupil to remove.", self._records.pupils)
        question = printable(f"Remove {name}, and delete all of their results for good?")
        return self._records.remove_pupil(name) if name and self._console.confirm(question) else ""

    def _start_register(self) -> str:
        register.write(self._records.lists_folder, [*self._records.pupils, ""])
        return f"Pupils now pick their name. Add others to {register.FILE_NAME} in the list folder."
