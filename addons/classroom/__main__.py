"""Classroom Hangman on one screen, with a highlighter and live keys."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import wordlists
from wordlists import LineConsole, ListError, Session, printable

from ..common import settings
from .live import LiveConsole, ReportRequest
from .pupils import commands, practice, register, results
from .pupils.records import Records
from .pupils.screen import Screen
from .spoken import SpokenConsole


def _has_full_screen() -> bool:
    try:
        is_attached = os.isatty(sys.stdin.fileno()) and os.isatty(sys.stdout.fileno())
    except (OSError, ValueError):  # IDLE's streams have no descriptors.
        return False
    return is_attached and os.environ.get("TERM") != "dumb"


def _pupil_flag(text: str) -> str:
    if not text:
        return ""  # The pupil will be asked.
    try:
        return results.make_name(text)
    except ListError as problem:
        raise argparse.ArgumentTypeError(str(problem)) from problem


def _parser() -> wordlists.FlagParser:
    parser = wordlists.flag_parser(__doc__)
    parser.prog = "hangman-classroom"
    add = parser.add_argument
    add("--screen-reader", action="store_true", help="typed lines in words, with no drawing")
    add("--show-hints", action="store_true", help="show each word's hint from the start")
    add("--results", type=wordlists.folder_flag, metavar="FOLDER", help="where results are kept")
    add("--csv", type=Path, metavar="FILE", help="with --report, write a table for a spreadsheet")
    add("--overview", action="store_true", help="with --report, print the class at a glance")
    add("--pupil", nargs="?", const="", type=_pupil_flag, metavar="NAME", help="play as a pupil")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--report", action="store_true", help="print results: all, or one --pupil's or --list's")
    add("--rename-pupil", nargs=2, metavar=("OLD", "NEW"), help="move a pupil's results, and stop")
    add("--rename-list", nargs=2, metavar=("OLD", "NEW"), help="rename a list, with its results")
    return parser


def _check(parser: wordlists.FlagParser, flags: argparse.Namespace) -> None:
    if (flags.csv or flags.overview) and not flags.report:
        parser.error("--csv and --overview need --report")
    if flags.report and flags.pupil == "":
        parser.error("with --report, --pupil needs a name")
    if flags.pupil is not None and flags.teacher and not flags.report:
        parser.error("--pupil has no teacher's choices, so it cannot go with --teacher")
    if (flags.rename_pupil or flags.rename_list) and (flags.pupil, flags.list) != (None, None):
        parser.error("a rename moves all of a name's results, so it takes no --pupil or --list")


def _results_folder(flags: argparse.Namespace, lists_folder: Path) -> Path:
    return Path(flags.results or lists_folder / "results")


def _run_command(flags: argparse.Namespace, folder: Path) -> None:
    command = commands.print_report if flags.report else commands.rename
    try:
        for named in filter(None, [folder, flags.results]):
            if not os.path.isdir(named):
                raise ListError(f"there is no folder {named}")
        command(Records(folder, _results_folder(flags, folder), wordlists.warn), flags)
    except ListError as problem:
        sys.exit(printable(f"Cannot {'report' if flags.report else 'rename'}: {problem}."))


def _show_hints(console: LineConsole) -> None:
    show = console.show_round
    vars(console)["show_round"] = lambda scene: show(scene._replace(hint=scene.state.hint))


def _pupil_and_register(name: str, folder: Path) -> tuple[str, list[str]]:
    try:
        names = register.read(folder)
    except ListError as problem:
        sys.exit(f"Cannot start: {problem}.")
    matches = [each for each in names if results.identity(each) == results.identity(name)]
    if name and names and not matches:
        sys.exit(f"Cannot start: {name} is not in the class's register, {register.FILE_NAME}.")
    return "".join(matches) or name, sorted(names, key=results.identity)


def _run(argv: Sequence[str]) -> None:
    parser = _parser()
    flags = parser.parse_args(argv)
    _check(parser, flags)
    folder, last_list, notice = (flags.dir, None, "") if flags.dir else settings.recall()
    if flags.report or flags.rename_pupil or flags.rename_list:
        if notice:
            wordlists.warn(notice)
        _run_command(flags, folder)
        return

    session = Session(folder, flags, LineConsole())
    if flags.screen_reader:
        session.console = SpokenConsole()
    elif _has_full_screen():
        session.console = LiveConsole(session)
    if flags.show_hints:
        _show_hints(session.console)
    if notice:
        say = session.console.notify if flags.print is None else wordlists.warn
        say(printable(notice))
    if flags.list is not None or flags.print is not None:
        wordlists.open_named(session, flags)
    elif last_list and flags.pupil is None:
        try:
            wordlists.load_list(session, folder / last_list)
        except ListError as problem:
            session.console.notify(f"Cannot reopen {printable(last_list)}: {problem}.")
    if flags.print is not None:
        return
    memory = settings.Memory(folder, last_list, flags.dir)
    try:
        with wordlists.rescuing(session):
            _screens(flags, memory, session)
    finally:
        if memory.problem:
            wordlists.warn(memory.problem)


def _screens(flags: argparse.Namespace, memory: settings.Memory, session: Session) -> None:
    signing_in = None if flags.pupil is None else _pupil_and_register(flags.pupil, session.folder)
    with contextlib.ExitStack() as give_back:
        if isinstance(session.console, LiveConsole):
            give_back.enter_context(session.console.terminal)
        if signing_in:
            practice.run(session, *signing_in, _results_folder(flags, session.folder))
            return
        while True:
            memory.update(session.folder, session.source)
            if not _main_menu(session, _results_folder(flags, session.folder)):
                return


def _main_menu(session: Session, results_folder: Path) -> bool:
    if not isinstance(console := session.console, LiveConsole):
        return wordlists.main_menu(session)
    console.offers_report = session.teacher
    try:
        return wordlists.main_menu(session)
    except ReportRequest:
        try:
            read = partial(Records, session.folder, results_folder, console.notify)
            while Screen(session, console, read()).show():
                pass
        except ListError as problem:
            console.notify(printable(f"Cannot read the results: {problem}."))
        return True


def main(argv: Sequence[str] | None = None) -> None:
    with wordlists.tolerant_streams():
        _run(sys.argv[1:] if argv is None else argv)


if __name__ == "__main__":
    main()
