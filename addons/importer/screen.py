"""Print to the terminal, and ask."""

import pydoc
import shutil
import sys
from collections.abc import Iterable, Sequence

import wordlists
from wordlists import ListError, printable

from ..common.widths import folded
from .notices import COLUMNS


def wrapped(sentences: Iterable[str]) -> list[str]:
    return [line for each in sentences for line in folded(printable(each), COLUMNS, indent="  ")]


def say(lines: Iterable[str]) -> None:
    print(*map(printable, lines), sep="\n")


def page(lines: Sequence[str]) -> None:
    """At a terminal, break lines between words, and page a text that would scroll away."""
    if not sys.stdout.isatty():
        say(lines)
    elif len(shown := wrapped(lines)) < shutil.get_terminal_size().lines:
        say(shown)
    else:
        pydoc.pager("\n".join(shown))


def for_stderr(message: str) -> list[str]:
    return wrapped([message]) if sys.stderr and sys.stderr.isatty() else [printable(message)]


def answer_to(question: str) -> str:
    """Esc is the same as an empty line."""
    try:
        answer = wordlists.tidy(input(question))
    except EOFError:
        print()
        raise ListError("there was no answer to the question. --yes saves without asking") from None
    return "" if answer == "\x1b" else answer
