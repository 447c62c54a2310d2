"""Turn a file of words, in whatever shape, into lists for classroom Hangman."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import wordlists
from wordlists import ListError, WordList, printable

from ..common import settings
from . import notices, plan, writing
from .model import Flags, Item
from .preview import Preview, say
from .reading import separators
from .reading.choices import Choices, items_of
from .reading.steps import Reading
from .sources import MAX_BYTES, read_sheets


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
    add("file", metavar="FILE", help="text, Markdown, CSV, KVTML, .docx or .xlsx; - reads stdin")
    add("--name", type=_name_flag, help="the list's name (default: from the file's)")
    add("--dir", type=wordlists.folder_flag, metavar="FOLDER", help="the folder of word lists")
    add("--by-section", action="store_true", help="make one list for each heading or sheet")
    add("--yes", action="store_true", help="save without asking")
    add("--replace", action="store_true", help="replace lists of the same name")
    add("--print", action="store_true", help="print the entries and hints, and save nothing")
    add = parser.add_argument_group("to read the file another way").add_argument
    add("--reading", type=int, default=1, metavar="N", help="one that the preview offers")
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


def _warn_of_all(choices: Choices, reading: Reading) -> None:
    """With nobody to ask, every doubt and all that was left out go to stderr."""
    results = choices.results(reading)
    lines = [*notices.about_the_file(results), *notices.doubts(results)]
    for line in [*lines, *notices.left_out(choices, reading)]:
        wordlists.warn(line)


def _print(choices: Choices, reading: Reading) -> None:
    _warn_of_all(choices, reading)
    items = items_of(choices.results(reading))
    if ties := notices.pressing_readings(choices, reading):
        for line in ["--reading takes another:", *ties]:
            wordlists.warn(line)
    if not items:
        raise ListError("no line of it can be an entry. --separator or --column may help")
    sections = plan.sections_of(items, reading.flags.by_section)
    wordlists.print_entries(entry for entries in sections.values() for entry in entries)


def _classroom_remark(folder: Path) -> list[str]:
    remembered = settings.recall()[0]
    if (
        os.path.realpath(remembered) == os.path.realpath(folder)
        or not settings.settings_file().exists()
    ):
        return []
    return [f"The classroom opens another folder: {remembered}"]


def _save(choices: Choices, reading: Reading, flags: argparse.Namespace) -> None:
    folder, stem = flags.dir or wordlists.default_folder(), Path(flags.file).stem

    def lists_of(items: Sequence[Item], reading: Reading) -> dict[Path, WordList]:
        sections = plan.sections_of(items, reading.flags.by_section)
        named = plan.make_lists(sections, choices.sheets[0].notes, flags.name, stem)
        paths = writing.choose_paths(named, folder, flags.replace)
        return dict(zip(paths, named.values(), strict=True))

    preview = Preview(choices, reading, lists_of, _classroom_remark(folder))
    if flags.yes:
        _warn_of_all(choices, reading)
        say(preview.lines(is_asking=False))
    else:
        if flags.file == "-" and sys.stdout.isatty():  # The words used up stdin.
            with contextlib.suppress(OSError):
                sys.stdin = open("CON" if os.name == "nt" else "/dev/tty", errors="replace")  # noqa: SIM115
        if not preview.ask():
            print("Nothing was saved.")
            return
    with wordlists.locked(folder):
        lists = lists_of(preview.items, preview.reading)  # The folder may have changed meanwhile.
        writing.write_all(lists)
    print(f"Saved {wordlists.plural(len(lists), 'list')}.")
    if flags.replace:
        sections = plan.sections_of(preview.items, preview.reading.flags.by_section)
        related = {f"{name}.HM" for name in plan.related_names(sections, flags.name, stem)}
        for path in wordlists.find_lists(folder):
            if path not in lists and path.name.upper() in related:
                print(f"{path.name} may be left from an earlier import. It stays as it is.")


def _import(flags: argparse.Namespace) -> None:
    asked = Flags(**{name: getattr(flags, name) for name in Flags._fields})
    data, suffix = _read(flags.file), Path(flags.file).suffix
    choices = Choices(
        lambda encoding: read_sheets(data, suffix, asked._replace(encoding=encoding)), asked
    )
    reading = choices.numbered(flags.reading)
    if reading == Reading(Flags()) and not choices.entries(reading):
        # No flag asked for this reading, and any that is as likely is better than no words.
        reading = next((offer.reading for offer in choices.offered if offer.is_tie), reading)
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
        message = "\n".join(map(printable, str(problem).split("\n")))
        sys.exit(f"Cannot import {source}: {message}.")


def main(argv: Sequence[str] | None = None) -> None:
    with wordlists.as_command(), wordlists.tolerant_streams():
        _run(sys.argv[1:] if argv is None else argv)


if __name__ == "__main__":
    main()
