"""The teacher's overview, reports and renames, on the full screen."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import wordlists
from wordlists import Action, ListError, Page, Session, printable

from ...common.widths import shortened
from ..live import LiveConsole
from . import overview, results
from .commands import block
from .practice import ask_name
from .records import NOUNS, Register
from .renames import LIST, PUPIL

_BAR_LENGTH = 12  # With the longest word and the count, it fits 60 columns.
_NAME_WIDTH = 18
_OVERVIEW_HELP = "Arrows=move   Enter=open   M=reports, renames   Esc=back"


def run(session: Session, console: LiveConsole, results_folder: Path) -> None:
    try:
        while (register := Register(session.folder, results_folder, console.notify)).select():
            if not _overview(session, console, register):
                return
        console.notify(printable(f"There are no results in {results_folder}."))
    except ListError as problem:
        console.notify(printable(f"Cannot read the results: {problem}."))


def _overview(session: Session, console: LiveConsole, register: Register) -> bool:
    """True means that a name may have changed, so the results must be read again."""
    glance = register.overview()
    table = glance.table([shortened(name, _NAME_WIDTH) for name in glance.pupils], block())
    while True:
        heading = [overview.HEADING, *glance.notes]
        key, table = console.browse_table("The class", heading, table, _OVERVIEW_HELP, "m")
        if key == "escape":
            return False
        if key == "enter":
            _read(console, register, glance.pupils[table.row], None)
        elif _more(session, console, register):
            return True


def _more(session: Session, console: LiveConsole, register: Register) -> bool:
    """Whether a rename was tried."""
    reports = {"Report by list": LIST, "Report for one pupil": PUPIL}
    renames: dict[str, Callable[[LiveConsole, Register], str]] = {
        "Rename or merge a pupil": _rename_pupil,
        "Rename a list": partial(_rename_list, session),
    }
    heading = f"From {printable(register.folder)}"
    while (choice := _pick(console, "Results", heading, [*reports, *renames])) in reports:
        _report(reports[choice], console, register)
    try:
        if choice and (done := renames[choice](console, register)):
            console.notify(done)
    except ListError as problem:
        console.notify(printable(f"Cannot rename: {problem}."))
    return bool(choice)


def _pick(console: LiveConsole, title: str, heading: str, rows: Sequence[str]) -> str:
    """The row that was chosen, or "" for none."""
    console.show(Page(title, [heading], [*map(printable, rows)]))
    action, row = console.choose([Action.CHOOSE, Action.BACK], {Action.BACK: "Esc=back"})
    return rows[row] if action is Action.CHOOSE else ""


def _report(field: str, console: LiveConsole, register: Register) -> None:
    while name := _pick(console, "Report", f"Choose a {NOUNS[field]}.", register.names(field)):
        _read(console, register, *((name, None) if field == PUPIL else (None, name)))


def _read(console: LiveConsole, register: Register, pupil: str | None, name: str | None) -> None:
    console.read("Report", register.lines(pupil, name, block() * _BAR_LENGTH))


def _may_merge(console: LiveConsole, register: Register, field: str, old: str, new: str) -> bool:
    question = printable(f"{new} has results too. Merge those of {old} into them?")
    return not register.would_merge(field, old, new) or console.confirm(question)


def _rename_pupil(console: LiveConsole, register: Register) -> str:
    old = _pick(console, "Rename", "Choose the pupil to rename.", register.names(PUPIL))
    new = old and ask_name(console, "The right name: ", results.make_name)
    is_wanted = new and _may_merge(console, register, PUPIL, old, new)
    return register.rename(PUPIL, old, new) if is_wanted else ""


def _rename_list(session: Session, console: LiveConsole, register: Register) -> str:
    if not (old := _pick(console, "Rename", "Choose the list to rename.", register.all_lists())):
        return ""
    path = register.paths.get(old)
    if path is None or path.suffix.upper() != ".HM":
        why = "A .txt file stays." if path else "Its file has gone."
        return _move_results(console, register, old, why)
    if not (new := ask_name(console, f"New name for {old}: ", wordlists.make_name)):
        return ""
    if new in register.paths and new != old:
        question = f"{new} is another list. Keep both, and move the results of {old} to it?"
        return register.rename(LIST, old, new) if console.confirm(question) else ""
    if not _may_merge(console, register, LIST, old, new):
        return ""
    real_path = os.path.realpath(path)
    done, moved = register.rename_with_file(old, new)
    if session.source == path:
        session.source = moved
        session.last_seen[os.path.realpath(moved)] = session.last_seen[real_path]
    return done


def _move_results(console: LiveConsole, register: Register, old: str, why: str) -> str:
    """The program never moves a teacher's own text file."""
    others = [name for name in register.all_lists() if name != old]
    heading = f"{why} Choose the list that gets its results."
    new = _pick(console, "Rename to", heading if others else "There is no other list.", others)
    is_wanted = new and _may_merge(console, register, LIST, old, new)
    return register.rename(LIST, old, new) if is_wanted else ""
