"""The teacher's register: a file in the list folder, with one pupil's name a line."""

import json
from collections.abc import Sequence
from pathlib import Path

import wordlists
from wordlists import ListError

from ...common.saving import write_shared
from .results import identity, make_name

FILE_NAME = "class.names"


def _lines(folder: Path) -> list[str]:
    path = folder / FILE_NAME
    try:
        data = path.read_bytes() if path.exists() else b""
        return wordlists.split_lines(data.decode(json.detect_encoding(data)))
    except (OSError, UnicodeError) as problem:
        why = wordlists.cause(problem) if isinstance(problem, OSError) else "it is not UTF-8"
        raise ListError(f"{FILE_NAME} cannot be read: {why}") from problem


def _name_on(line: str) -> str:
    """Notes, numbering and bullets are no part of a name, as in a word list."""
    text = wordlists.LIST_MARKER.sub("", line := wordlists.tidy(line))
    try:
        return make_name(text) if text and not wordlists.is_note(line) else ""
    except ListError as problem:
        shown = wordlists.printable(wordlists.clipped(text, 50))
        raise ListError(f'{FILE_NAME} has "{shown}", but {problem}') from problem


def read(folder: Path) -> list[str]:
    """The names, or none if there is no register. Raises ListError."""
    return [*{identity(name): name for name in map(_name_on, _lines(folder)) if name}.values()]


@wordlists.as_list_error()
def write(folder: Path, lines: Sequence[str]) -> None:
    write_shared(folder / FILE_NAME, "\n".join(lines).encode())


def replace(folder: Path, old: str, new: str) -> None:
    """Put a new name on a pupil's line, or with "" take the line out."""
    lines = _lines(folder)
    changed = [new or None if identity(_name_on(x)) == identity(old) else x for x in lines]
    if changed != lines:
        write(folder, [line for line in changed if line is not None])
