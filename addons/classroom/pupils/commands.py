"""The teacher's flags that print or rename results, and stop. Each raises ListError."""

import argparse
import sys
from pathlib import Path

import wordlists
from wordlists import ListError, printable

from ...common import outputs
from ...common.widths import folded
from . import overview, report
from .records import Records
from .renames import LIST, PUPIL

_COLUMNS = 79


def block() -> str:
    """What a bar is made of."""
    return "█" if "utf" in str(sys.stdout.encoding).lower() else "#"


def _list_name(text: str) -> str:
    return wordlists.list_name(Path(text))


def print_report(records: Records, flags: argparse.Namespace) -> None:
    pupil = records.find(PUPIL, flags.pupil) if flags.pupil else ""
    list_name = records.find(LIST, _list_name(flags.list)) if flags.list else ""
    if not records.pupils:
        raise ListError(printable(f"there are no results in {records.folder}"))
    glance = records.overview(pupil, list_name)
    if flags.csv:
        played = records.played(pupil, list_name)
        outputs.write({flags.csv: glance.as_csv() if flags.overview else report.as_csv(played)})
        lines = [f"Wrote {flags.csv}."]
    elif not flags.overview:
        lines = records.report(pupil, list_name, "" if flags.screen_reader else block())
    elif flags.screen_reader:
        lines = [overview.HEADING[0], *glance.sentences()]
    else:
        lines = [*overview.HEADING, *glance.table(glance.pupils, block()).in_blocks(_COLUMNS)]
    for line in map(printable, lines):
        print(*[line] if flags.screen_reader else folded(line, _COLUMNS, indent="    "), sep="\n")


def _confirm(question: str) -> bool:
    try:
        return input(f"{question} (y/n) ").strip().lower() in ("y", "yes")
    except EOFError:
        raise ListError("there was no answer, so nothing was renamed") from None


def rename(records: Records, flags: argparse.Namespace) -> None:
    if flags.rename_pupil:  # Merging a mistyped name is what this flag is for.
        old, new = flags.rename_pupil
        done = records.rename_pupil(old, new, confirm=lambda _: True)
    else:
        old, new = map(_list_name, flags.rename_list)
        done = records.rename_list(old, new, _confirm)
    print(*folded(done, _COLUMNS), sep="\n")
