"""The teacher's flags that print or rename results, and stop. Each raises ListError."""

import argparse
import shutil
import sys
from pathlib import Path

import wordlists
from wordlists import ListError, printable

from ...common import outputs
from . import overview, report, results
from .records import Register
from .renames import LIST, PUPIL


def block() -> str:
    """What a bar is made of."""
    return "█" if "utf" in str(sys.stdout.encoding).lower() else "#"


def _list_name(text: str) -> str:
    return wordlists.list_name(Path(text))


def print_report(register: Register, flags: argparse.Namespace) -> None:
    list_name = None if flags.list is None else _list_name(flags.list)
    asked = {PUPIL: flags.pupil, LIST: list_name}
    unknown = [
        register.why_unknown(field, name)
        for field, name in asked.items()
        if name is not None and register.find(field, name) is None
    ]
    if unknown and flags.csv:  # A slip must not empty an earlier table.
        raise ListError(unknown[0])
    if flags.overview and register.select() and not unknown:
        _print_overview(register.overview(flags.pupil, list_name), flags.screen_reader)
        return
    if not register.select(flags.pupil, list_name):
        names = " on ".join(name for name in (flags.pupil, flags.list) if name)
        print(printable(f"There are no results{names and ' for ' + names} in {register.folder}."))
        for reason in unknown:
            print(f"{reason[0].upper()}{reason[1:]}.")
    if flags.csv:
        outputs.write({flags.csv: report.as_table(register.tallies(flags.pupil, list_name))})
        print(printable(f"Wrote {flags.csv}."))
        return
    for line in register.lines(flags.pupil, list_name, "" if flags.screen_reader else block() * 20):
        print(line)


def _print_overview(glance: overview.Overview, is_spoken: bool) -> None:
    width = shutil.get_terminal_size().columns - 1
    lines = (
        glance.sentences() if is_spoken else glance.table(glance.pupils, block()).in_blocks(width)
    )
    print(overview.HEADING, *glance.notes, *lines, sep="\n")


def rename(register: Register, flags: argparse.Namespace) -> None:
    if flags.rename_pupil:
        old, new = flags.rename_pupil
        print(register.rename(PUPIL, old, results.make_name(new)))
        return
    old, new = map(_list_name, flags.rename_list)
    new = register.find(LIST, new) or wordlists.make_name(new)
    print(register.rename(LIST, old, new))
    if path := wordlists.find_named(register.paths.values(), old):
        first = "" if new in register.paths else f"save it as {new}, and "
        print(
            printable(f"{path.name} is still there. To finish, {first}take it out of the folder.")
        )
