"""The ways to read a file. Each is both a flag and a key of the preview."""

import argparse
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..common.decoding import encoding_flag
from .model import Flags
from .reading import separators
from .reading.ways import WAYS


class Choice(NamedTuple):
    key: str
    help: str
    parse: Callable[[str], Any] | None = str  # None for a switch, which takes no value


def _line_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a line's number")
    return int(text)


def _ways(text: str) -> tuple[str, ...]:
    names = tuple(text.lower().replace(",", " ").split())
    if not set(names) <= WAYS.keys():
        raise argparse.ArgumentTypeError(f"the ways are {', '.join(WAYS)}")
    return names


_WAYS_EXPLAINED = "".join(f"\n  {name} ({meaning})" for name, meaning in WAYS.items())
CHOICES = {  # by their field in Flags
    "column": Choice("w", "the words' column: a number, a header, or all for every cell"),
    "hint_column": Choice("h", "the hints' column: a number, a header, or none"),
    "header": Choice("t", "the line of the header row, or 0 for none", _line_number),
    "separator": Choice("s", f"any text, or one of: {', '.join(separators.NAMED)}"),
    "encoding": Choice("e", "such as cp1250, cp1251 or mac-roman", encoding_flag),
    "by_section": Choice("b", "make one list for each heading or sheet", None),
    "read_as": Choice("r", f"one or more of these, with commas:{_WAYS_EXPLAINED}", _ways),
    "keep_all": Choice("k", "guess no titles, headings or numbering", None),
    "sheet": Choice("p", "a workbook's sheet, by name or number"),
}
FIELDS = {choice.key: field for field, choice in CHOICES.items()}


def flag_of(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def add_to(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("to read the file another way").add_argument
    for field, (_, text, parse) in CHOICES.items():
        if parse:
            add(flag_of(field), type=parse, default=getattr(Flags(), field), help=text)
        else:
            add(flag_of(field), action="store_true", help=text)


def changed(flags: Flags, field: str, typed: str) -> Flags:
    """A switch is turned over, and an empty value takes a choice back."""
    value: Any = not getattr(flags, field)
    if parse := CHOICES[field].parse:
        value = parse(typed) if typed else getattr(Flags(), field)
    return flags._replace(**{field: value})


def as_arguments(flags: Flags) -> Iterator[str]:
    for field, choice in CHOICES.items():
        flag, value = flag_of(field), getattr(flags, field)
        text = ",".join(value) if isinstance(value, tuple) else str(value)
        if value == getattr(Flags(), field):
            continue
        if not choice.parse:
            yield flag
        else:  # argparse would take a separator such as -> for another flag.
            yield from [f"{flag}={text}"] if text.startswith("-") else [flag, text]
