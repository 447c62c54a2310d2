"""Turn a file of words, in whatever shape, into lists for classroom Hangman."""

import argparse
import contextlib
import gc
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import wordlists
from wordlists import ListError, printable

from . import plan, report, separators, writing
from .columns import pick_words
from .model import Options
from .reading import MAX_BYTES, read_table


def _name_flag(text: str) -> str:
    try:
        return wordlists.make_name(text)
    except ListError as problem:
        raise argparse.ArgumentTypeError(str(problem)) from problem


def _encoding_flag(text: str) -> str:
    try:
        b"text".decode(text, "replace")
    except (LookupError, ValueError) as problem:
        raise argparse.ArgumentTypeError(f"{text!r} is unknown. Try utf-8 or cp1250") from problem
    return text


def _parser() -> wordlists.FlagParser:
    parser = wordlists.FlagParser("hangman-import", __doc__)
    add = parser.add_argument
    add("file", metavar="FILE", help="text, Markdown, CSV, KVTML or .xlsx; - reads stdin")
    add("--name", type=_name_flag, help="the list's name (default: from the file's)")
    add("--dir", type=wordlists.folder_flag, metavar="FOLDER", help="the folder of word lists")
    add("--by-section", action="store_true", help="make one list for each heading")
    add("--yes", action="store_true", help="save without asking")
    add("--replace", action="store_true", help="replace lists of the same name")
    add("--print", action="store_true", help="print the entries and hints, and save nothing")
    add = parser.add_argument_group("to read the file another way").add_argument
    add("--column", metavar="COLUMN", help="the words: a number, a header, or all")
    add("--hint-column", metavar="COLUMN", help="the hints: a number, a header, or none")
    add("--separator", help=f"a character, or one of: {', '.join(separators.NAMED)}")
    add("--encoding", type=_encoding_flag, help="such as cp1250, cp1251 or mac-roman")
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


def _say(lines: Iterable[str]) -> None:
    print(*map(printable, lines), sep="\n")


def _agrees(stdin_is_spent: bool) -> bool:
    if stdin_is_spent and sys.stdout.isatty():
        with contextlib.suppress(OSError):
            sys.stdin = open("CON" if os.name == "nt" else "/dev/tty", errors="replace")  # noqa: SIM115
    try:
        return wordlists.LineConsole().confirm("Save?")
    except EOFError as problem:
        print()
        raise ListError(
            "there was no answer to the question. --yes saves without asking"
        ) from problem


def _import(flags: argparse.Namespace) -> None:
    options = Options(*(getattr(flags, name) for name in Options._fields))
    table = read_table(_read(flags.file), Path(flags.file).suffix, options)
    words, columns = pick_words(table, options)
    sections, refused = plan.make_entries(words, flags.by_section)
    table.left_out += refused
    if flags.by_section and [*sections] == [""]:
        table.notices.append("There are no headings, so --by-section changes nothing.")
    entries = [entry for section in sections.values() for entry in section]
    if flags.print or not entries:
        for notice in report.notices(table):
            wordlists.warn(notice)
        if not entries:
            raise ListError("no line of it can be an entry. --separator or --column may help")
        wordlists.print_entries(entries)
        return

    _say([*report.reading(table, columns, entries), *report.notices(table)])
    folder = flags.dir or wordlists.default_folder()
    named = plan.make_lists(sections, table.notes, flags.name, Path(flags.file).stem)
    paths = writing.choose_paths(named, folder, flags.replace)
    lists = dict(zip(paths, named.values(), strict=True))
    _say(report.destinations(lists, folder))
    if not flags.yes and not _agrees(stdin_is_spent=flags.file == "-"):
        print("Nothing was saved.")
        return
    writing.choose_paths(named, folder, flags.replace)  # The folder may have changed meanwhile.
    writing.write_all(lists, folder)
    print(f"Saved {wordlists.plural(len(lists), 'list')}.")


def _run(argv: Sequence[str]) -> None:
    flags = _parser().parse_args(argv)
    gc.set_threshold(100_000)  # Rows make no cycles, so looking for some only costs time.
    try:
        _import(flags)
    except ListError as problem:
        source = "the input" if flags.file == "-" else printable(flags.file)
        print(end="", flush=True)  # The preview comes before the message.
        message = "\n".join(map(printable, str(problem).split("\n")))
        sys.exit(f"Cannot import {source}: {message}.")


def main(argv: Sequence[str] | None = None) -> None:
    wordlists.run_on_console(lambda: _run(sys.argv[1:] if argv is None else argv))


if __name__ == "__main__":
    main()
