"""Turn a file of words, in whatever shape, into lists for classroom Hangman."""

import argparse
import contextlib
import io
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import wordlists
from wordlists import ListError, printable

from ..common.decoding import encoding_flag
from . import notices, plan, screen
from .model import Flags
from .preview import Preview, answer_to
from .reading import separators
from .reading.choices import Choices, items_of
from .reading.steps import Reading
from .sources import MAX_BYTES, read_sheets
from .writing import Destination, NameTakenError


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
    add("--by-section", action="store_true", help="make one list for each heading or sheet")
    add("--yes", action="store_true", help="save without asking")
    add("--replace", action="store_true", help="replace lists of the same name")
    add("--print", action="store_true", help="print the entries and hints, and save nothing")
    add = parser.add_argument_group("to read the file another way").add_argument
    add("--reading", type=int, metavar="N", help="one that the preview offers")
    add("--column", metavar="COLUMN", help="the words: a number, a header, or all")
    add("--hint-column", metavar="COLUMN", help="the hints: a number, a header, or none")
    add("--separator", help=f"a character, or one of: {', '.join(separators.NAMED)}")
    add("--encoding", type=encoding_flag, help="such as cp1250, cp1251 or mac-roman")
    add("--sheet", help="a workbook's sheet, by name or number")
    add("--header", type=int, metavar="LINE", help="the line of the header row, or 0 for none")
    add("--keep-all", action="store_true", help="guess no titles, headings or numbering")
    return parser


def _read(file: str) -> bytes:
    """One byte more than the limit is enough to refuse a file."""
    try:
        if file == "-":
            data = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_BYTES + 1)
            return data.encode() if isinstance(data, str) else data
        if os.path.isdir(file):
            raise ListError("it is a folder. Name a file in it")
        with open(file, "rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as problem:
        raise ListError(wordlists.cause(problem)) from problem


def _warn_of_all(choices: Choices, reading: Reading) -> None:
    """With nobody to ask, every doubt and all that was left out go to stderr."""
    results = choices.results(reading)
    lines = [*notices.about_the_file(results), *notices.doubts(results)]
    for line in [*lines, *notices.left_out(choices, reading)]:
        screen.warn(line)


def _print(choices: Choices, reading: Reading) -> None:
    _warn_of_all(choices, reading)
    items = items_of(choices.results(reading))
    if ties := notices.pressing_readings(choices, reading):
        for line in ["--reading takes another:", *ties]:
            screen.warn(line)
    if not items:
        raise ListError("no line of it can be an entry. --separator or --column may help")
    sections = plan.sections_of(items, reading.flags.by_section)
    if isinstance(sys.stdout, io.TextIOWrapper):  # The output is itself a list's file.
        sys.stdout.reconfigure(encoding="utf-8")
    print(wordlists.format_list(chain(*sections.values())), end="")


def _save(choices: Choices, reading: Reading, flags: argparse.Namespace) -> None:
    if flags.file == "-" and sys.stdout.isatty() and not flags.yes:  # The words used up stdin.
        with contextlib.suppress(OSError):
            sys.stdin = open("CON" if os.name == "nt" else "/dev/tty", errors="replace")  # noqa: SIM115
    can_ask = sys.stdin.isatty() and sys.stdout.isatty() and not flags.yes
    folder, stem = flags.dir or wordlists.default_folder(), Path(flags.file).stem
    where = Destination(folder, flags.name, stem, choices.sheets[0].notes, flags.replace, can_ask)
    preview = Preview(choices, reading, where)
    if flags.yes:
        _warn_of_all(choices, reading)
        screen.say(preview.lines(is_asking=False))
    paths = _save_under_a_free_name(preview, where) if flags.yes or preview.ask() else []
    if not paths:
        print("Nothing was saved.")
        return
    print(f"Saved {wordlists.plural(len(paths), 'list')}.")
    for path in where.left_over(preview.items, preview.reading) if flags.replace else []:
        print(f"{path.name} may be left from an earlier import. It stays as it is.")
    screen.say(["To play:", f"  {_play_command(paths[0], flags.dir)}"])


def _save_under_a_free_name(preview: Preview, where: Destination) -> list[Path]:
    """With --replace no name is taken, so the name stays as it was given."""
    while True:
        try:
            return where.save(preview.items, preview.reading)
        except NameTakenError as problem:
            if not where.can_ask:
                raise
            screen.page([f"The folder already has {problem.names}."])
        if not (name := _ask_name()):
            return []
        where = where._replace(name=name)


def _ask_name() -> str:
    while text := answer_to("Another name (an empty line cancels): "):
        try:
            return wordlists.make_name(text)
        except ListError as problem:
            print(f"Cannot use it: {problem}.")
    return ""


def _play_command(path: Path, folder: Path | None) -> str:
    program = ["python", "wordlists.py"] if os.path.exists("wordlists.py") else ["hangman-lists"]
    words = [
        *program,
        "--list",
        wordlists.list_name(path),
        *(["--dir", str(folder)] if folder else []),
    ]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _chosen_reading(choices: Choices, number: int | None) -> Reading:
    """Any but the usual one is named, because a script may have its number from another file."""
    reading = choices.numbered(1 if number is None else number)
    if reading == Reading(Flags()) and not choices.entries(reading):
        # No flag asked for this reading, and any that is as likely is better than no words.
        reading = next((offer.reading for offer in choices.offered if offer.is_tie), reading)
    if number is not None or reading != choices.first:
        screen.warn(choices.described(reading))
    return reading


def _import(flags: argparse.Namespace) -> None:
    asked = Flags(**{name: getattr(flags, name) for name in Flags._fields})
    data, suffix = _read(flags.file), Path(flags.file).suffix
    choices = Choices(
        lambda encoding: read_sheets(data, suffix, asked._replace(encoding=encoding)), asked
    )
    reading = _chosen_reading(choices, flags.reading)
    if flags.print or not choices.entries(reading):
        _print(choices, reading)
    else:
        _save(choices, reading, flags)


def _run(argv: Sequence[str]) -> None:
    flags = _parser().parse_args(argv)
    try:
        _import(flags)
    except ListError as problem:
        source = "the input" if flags.file == "-" else printable(flags.file)
        print(end="", flush=True)  # The preview comes before the message.
        sys.exit(screen.for_stderr(f"Cannot import {source}: {problem}."))


def main(argv: Sequence[str] | None = None) -> None:
    with wordlists.tolerant_streams():
        _run(sys.argv[1:] if argv is None else argv)


if __name__ == "__main__":
    main()
