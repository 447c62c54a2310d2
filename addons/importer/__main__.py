"""Turn a file of words, in whatever shape, into lists for classroom Hangman."""

import argparse
import contextlib
import io
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

import wordlists
from wordlists import ListError

from ..common import settings
from . import choices, notices, plan, screen, summary
from .model import Flags, Sheet
from .preview import Preview
from .reading.checks import HINT_BELOW
from .reading.sheets import Reading, read
from .sources import MAX_BYTES, read_sheets


def _name_flag(text: str) -> str:
    try:
        return wordlists.make_name(text)
    except ListError as problem:
        raise argparse.ArgumentTypeError(str(problem)) from problem


def _parser() -> wordlists.FlagParser:
    parser = wordlists.FlagParser("hangman-import", description=__doc__)
    add = parser.add_argument
    add("file", metavar="FILE", help="text, Markdown, CSV, KVTML, .docx or .xlsx; - reads stdin")
    add("--name", type=_name_flag, help="the list's name (default: from the file's)")
    add("--dir", type=wordlists.folder_flag, metavar="FOLDER", help="the folder of word lists")
    add("--yes", action="store_true", help="save without asking")
    add("--replace", action="store_true", help="replace lists of the same name")
    add("--print", action="store_true", help="print the entries and hints, and save nothing")
    choices.add_to(parser)
    return parser


@wordlists.as_list_error()
def _bytes_of(file: str) -> bytes:
    """One byte more than the limit is enough to refuse a file."""
    if file == "-":
        data = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_BYTES + 1)
        return data.encode() if isinstance(data, str) else data
    if os.path.isdir(file):
        raise ListError("it is a folder. Name a file in it")
    with open(file, "rb") as stream:
        return stream.read(MAX_BYTES + 1)


def _warn(*messages: str) -> None:
    for line in chain(*map(screen.for_stderr, messages)):
        wordlists.warn(line)


def _refuse_if_empty(reading: Reading) -> None:
    if not reading.items:
        raise ListError("no line of it can be an entry. --separator or --column may help")


def _save(read_as: Callable[[Flags], Reading], first: Reading, given: argparse.Namespace) -> None:
    if given.file == "-" and sys.stdout.isatty() and not given.yes:  # The words used up stdin.
        with contextlib.suppress(OSError):
            sys.stdin = open("CON" if os.name == "nt" else "/dev/tty", errors="replace")  # noqa: SIM115
    folder, _, notice = (given.dir, None, "") if given.dir else settings.recall()
    _warn(*filter(None, [notice]))
    where = plan.Destination(folder, given.name, Path(given.file).stem, given.replace)
    preview = Preview(read_as, first, where)
    if given.yes:
        screen.say(summary.lines(first, where, keys=[]))
    elif not preview.ask():
        print("Nothing was saved.")
        return
    reading, name = preview.reading, preview.where.name
    _refuse_if_empty(reading)
    paths = preview.where.save(reading)
    in_folder = ["--dir", str(folder)] if given.dir else []
    again = [*choices.as_arguments(reading.flags), *(["--name", name] if name else []), *in_folder]
    again += ["--replace"] if given.replace else []
    but = ", but with the dropped entries" if preview.has_dropped else ""
    print(f"Saved {wordlists.plural(len(paths), 'list')}. To repeat this import{but}:")
    _say_command("importer", "hangman-import", given.file, *again)
    print("To play:")
    list_name = wordlists.list_name(paths[0])
    _say_command("classroom", "hangman-classroom", "--list", list_name, *in_folder)


def _say_command(add_on: str, installed: str, *arguments: str) -> None:
    program = ["python", "-m", f"addons.{add_on}"] if os.path.isdir("addons") else [installed]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    screen.say([f"  {join([*program, *arguments])}"])


def _import(given: argparse.Namespace) -> None:
    data, suffix = _bytes_of(given.file), Path(given.file).suffix

    def read_as(flags: Flags) -> Reading:
        def check_start(sheet: Sheet) -> None:
            plan.check_count(plan.sections_of(read([sheet], flags)))

        return read(read_sheets(data, suffix, flags, None if given.print else check_start), flags)

    reading = read_as(Flags(*(getattr(given, field) for field in Flags._fields)))
    if HINT_BELOW in dict(reading.checks) and not reading.items and reading.flags == Flags():
        reading = read_as(choices.changed(reading.flags, *HINT_BELOW))
    if given.print or given.yes:  # With nobody to ask, every notice goes to stderr.
        about = notices.about_the_file(reading, has_keys=False)
        _warn(*about, *notices.doubts(reading.items), *notices.left_out(reading))
    if not given.print:
        _save(read_as, reading, given)
        return
    _refuse_if_empty(reading)
    if isinstance(sys.stdout, io.TextIOWrapper):  # The output is itself a list's file.
        sys.stdout.reconfigure(encoding="utf-8")
    print(wordlists.format_list(chain(*plan.sections_of(reading).values())), end="")


def main(argv: Sequence[str] | None = None) -> None:
    with wordlists.tolerant_streams():
        given = _parser().parse_args(argv)
        try:
            _import(given)
        except ListError as problem:
            source = "the input" if given.file == "-" else given.file
            print(end="", flush=True)  # The preview comes before the message.
            sys.exit("\n".join(screen.for_stderr(f"Cannot import {source}: {problem}.")))


if __name__ == "__main__":
    main()
