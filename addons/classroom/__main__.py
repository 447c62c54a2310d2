"""Classroom Hangman on one screen, with a highlighter and live keys."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import wordlists
from wordlists import Console, ListError, Session

from . import settings, terminal
from .console import LiveConsole
from .settings import Settings


def _console(on_close: Callable[[], None]) -> contextlib.AbstractContextManager[Console]:
    if terminal.is_attached():
        if sys.platform == "win32":
            from .windows import WindowsTerminal

            with contextlib.suppress(OSError):
                return LiveConsole(WindowsTerminal(on_close))
        else:
            from .posix import PosixTerminal

            return LiveConsole(PosixTerminal())
    return contextlib.nullcontext(wordlists.LineConsole())


def _recall(flags: argparse.Namespace) -> tuple[Path, str | None, list[str]]:
    """The folder and the list to start with, and any notice about them."""
    if flags.dir:
        return flags.dir, None, []
    try:
        folder, name = settings.load()
    except ValueError as problem:
        notice = f"Ignored {settings.settings_file()}: {problem}."
        return wordlists.default_folder(), None, [notice]
    if folder and not os.path.isdir(folder):
        notice = f"The last folder, {folder}, has gone. This is the default one."
        return wordlists.default_folder(), None, [notice]
    return Path(folder) if folder else wordlists.default_folder(), name, []


def _remember(session: Session, flags: argparse.Namespace, start: tuple[Path, Path | None]) -> None:
    """Only a change is written, so a USB stick that is missing today is found again tomorrow."""
    if session.folder == flags.dir or (session.folder, session.source) == start:
        return
    try:
        settings.load()
    except settings.NewerSettingsError:
        return
    except ValueError:
        pass  # A damaged file is replaced.
    source = session.source
    name = source.name if source and source.parent == session.folder else None
    folder = None if session.folder == wordlists.default_folder() else str(session.folder)
    try:
        settings.save(Settings(folder, name))
    except OSError as problem:
        wordlists.warn(f"Could not remember the folder and list: {wordlists.cause(problem)}.")


def _count_lists_ahead(folder: Path) -> None:
    """Counts are cached, so Select will open at once. A huge file must not delay the start."""
    with contextlib.suppress(ListError, OSError):
        for path in wordlists.find_lists(folder):
            if path.stat().st_size < 20_000:
                wordlists.list_row(path)


def _run(argv: Sequence[str]) -> None:
    parser = wordlists.flag_parser("hangman-classroom", __doc__)
    flags = parser.parse_args(argv)
    folder, last_list, notices = _recall(flags)
    if flags.print is not None:
        for notice in notices:
            wordlists.warn(notice)
        wordlists.print_list(flags.print, folder)
        return
    session = wordlists.start_session(parser, flags, folder)
    session.notices += map(wordlists.printable, notices)
    if last_list and flags.list is None:
        try:
            wordlists.open_named(session, last_list)
        except ListError as problem:
            session.notices.append(wordlists.printable(f"Cannot reopen {last_list}: {problem}."))
    start = folder, folder / last_list if last_list else None

    def on_window_close() -> None:
        wordlists.rescue(session)
        _remember(session, flags, start)

    console = _console(on_window_close)
    if isinstance(console, LiveConsole):
        _count_lists_ahead(folder)
    try:
        wordlists.run_session(session, console)
    finally:
        _remember(session, flags, start)


def main(argv: Sequence[str] | None = None) -> None:
    wordlists.run_on_console(lambda: _run(sys.argv[1:] if argv is None else argv))


if __name__ == "__main__":
    main()
