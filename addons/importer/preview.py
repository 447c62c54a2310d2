"""Give the teacher the last word: to look, to drop entries, and to read the file another way."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence

import wordlists
from wordlists import ListError

from . import choices, notices, screen, summary
from .model import IS_HEADER, Flags, Item
from .plan import Destination
from .reading.sheets import Reading
from .screen import answer_to, say, wrapped

_KEYS = [
    "w 2=words' column  w all=every cell  h 3=hints' column  h none  t=header on/off",
    "s=separator  e=encoding  b=a list a section  r=read as...  k=keep all  p=sheet",
    "a=all entries  l=what is left out  ?=doubts  c=drop doubts  d 3 5-9=drop some",
]
_NUMBERS = re.compile(r"(\d{1,9})(?: ?- ?(\d{1,9}))?\b[ ,]*")


class Preview:
    def __init__(self, read: Callable[[Flags], Reading], first: Reading, where: Destination):
        self._read, self.reading, self.where = read, first, where
        self.has_dropped = False

    def _show(self, reading: Reading, where: Destination) -> None:
        """Lists that cannot be saved are refused here, so that then nothing changes."""
        say(summary.lines(reading, where, _KEYS))
        self.reading, self.where = reading, where

    def ask(self) -> bool:
        """Whether to save."""
        self._show(self.reading, self.where)
        while (answer := answer_to("Save? (y/n) ")).lower() not in ("n", "no", ""):
            try:
                if answer.lower() not in ("y", "yes"):
                    self._carry_out(answer[0].lower(), answer[1:])
                elif self._can_save():
                    return True
            except (ListError, argparse.ArgumentTypeError) as problem:
                say(wrapped([f"Nothing was changed: {problem}."]))
        return False

    def _can_save(self) -> bool:
        """Answers from a script are not taken for a name."""
        is_taken = not self.where.replaces and self.where.taken(self.reading)
        if not (is_taken and sys.stdin.isatty() and sys.stdout.isatty()):
            return True
        if name := answer_to("That name is taken. Another name (an empty line goes back): "):
            self._show(self.reading, self.where._replace(name=wordlists.make_name(name)))
        return False

    def _carry_out(self, key: str, rest: str) -> None:
        doubted = [item for item in self.reading.items if item.doubt]
        if key in choices.FIELDS and (rest.isdecimal() or not rest[:1].strip()):
            self._choose(choices.FIELDS[key], rest.strip())
        elif key == "d" and re.fullmatch(f"[ ,]*({_NUMBERS.pattern})+", rest):
            self._drop(_numbered(self.reading.items, rest))
        elif rest or key not in "al?c":
            say(["Type y or n, or one of these:", *_KEYS])
        elif key == "a":
            lists = summary.list_lines(self.reading, self.where)
            screen.page([*map(_listed, self.reading.items), *lists])
        elif key == "l":
            screen.page([*notices.left_out(self.reading)] or ["Nothing was left out."])
        elif not doubted:
            print("No entry is doubted.")
        elif key == "?":
            screen.page([*map(_listed, doubted)])
        else:
            self._drop(doubted)

    def _choose(self, field: str, typed: str) -> None:
        choice, reading = choices.CHOICES[field], self.reading
        if field == "header" and not typed:
            is_on = any(remark.reason == IS_HEADER for remark in reading.remarks)
            typed = "0" if is_on or not reading.layouts else str(reading.layouts[0].sample[0].line)
        elif choice.parse and not typed:
            say(wrapped(f"{choices.flag_of(field)} takes {choice.help}".split("\n")))
            typed = answer_to("Which? (an empty line lets the importer choose) ")
        self._show(self._read(choices.changed(reading.flags, field, typed)), self.where)
        self.has_dropped = False

    def _drop(self, items: Sequence[Item]) -> None:
        dropped = set(items)
        if not (kept := [item for item in self.reading.items if item not in dropped]):
            raise ListError("that would leave no entry")
        self.reading, self.has_dropped = self.reading._replace(items=kept), True
        pairs = wordlists.listed([f'"{notices.as_pair(item)}"' for item in items], 30)
        say(wrapped([f"Dropped {pairs}. That leaves {notices.entries_in_words(len(kept))}."]))


def _listed(item: Item) -> str:
    return f"{item.number:>4}  {notices.as_pair(item)}" + (item.doubt and f"  ({item.doubt})")


def _numbered(items: Sequence[Item], text: str) -> list[Item]:
    """A range passes over entries that are dropped already, but its ends must be there."""
    spans = [sorted([int(first), int(last or first)]) for first, last in _NUMBERS.findall(text)]
    if unknown := {end for span in spans for end in span} - {item.number for item in items}:
        raise ListError(f"there is no entry {wordlists.listed(sorted(unknown), 5)}")
    return [item for item in items if any(low <= item.number <= high for low, high in spans)]
