"""Give the teacher the last word: to look, to drop entries, and to read the file another way."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence

import wordlists
from wordlists import ListError

from . import choices, notices, screen, summary
from .model import IS_HEADER, Flags
from .reading.sheets import Reading
from .screen import answer_to, say, wrapped
from .writing import Destination

_KEYS = [
    "w 2=words' column  w all=every cell  h 3=hints' column  h none  t=header on/off",
    "s=separator  e=encoding  b=a list a section  r=read as...  k=keep all  p=sheet",
    "a=all entries  l=what is left out  ?=doubts  c=drop doubts  d 3 5-9=drop some",
]
_NUMBERS = re.compile(r"(\d{1,9})(?: ?- ?(\d{1,9}))?\b[ ,]*")


class Preview:
    def __init__(
        self, read: Callable[[Flags], Reading], first: Reading, where: Destination
    ) -> None:
        self._read, self.where = read, where
        self._take(first)

    def _take(self, reading: Reading) -> None:
        self.where.lists(reading)  # This can refuse it, so it comes before any change.
        self.whole, self._kept = reading, dict(enumerate(reading.items, start=1))

    @property
    def reading(self) -> Reading:
        """Without the entries that were dropped."""
        return self.whole._replace(items=[*self._kept.values()])

    def show(self, keys: Sequence[str] = _KEYS) -> None:
        say(summary.lines(self.reading, self._kept, self.where, keys))

    def ask(self) -> bool:
        """Whether to save."""
        self.show()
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
            where = self.where._replace(name=wordlists.make_name(name))
            where.lists(self.reading)  # This can refuse it.
            self.where = where
            self.show()
        return False

    def _carry_out(self, key: str, rest: str) -> None:
        doubted = [number for number, item in self._kept.items() if item.doubt]
        if key in choices.FIELDS and (rest.isdecimal() or not rest[:1].strip()):
            self._choose(choices.FIELDS[key], rest.strip())
        elif key == "d" and re.fullmatch(f"[ ,]*({_NUMBERS.pattern})+", rest):
            self._drop(self._numbers_in(rest))
        elif rest or key not in "al?c":
            say(["Type y or n, or one of these:", *_KEYS])
        elif key == "a":
            screen.page(
                [*self._listed([*self._kept]), *summary.list_lines(self.reading, self.where)]
            )
        elif key == "l":
            screen.page([*notices.left_out(self.whole)] or ["Nothing was left out."])
        elif not doubted:
            print("No entry is doubted.")
        elif key == "?":
            screen.page(self._listed(doubted))
        else:
            self._drop(doubted)

    def _choose(self, field: str, typed: str) -> None:
        choice, result = choices.CHOICES[field], self.whole.results[0]
        if field == "header" and not typed:
            is_on = any(remark.reason == IS_HEADER for remark in result.remarks)
            typed = "0" if is_on or not result.layouts else str(result.layouts[0].sample[0].line)
        elif choice.parse and not typed:
            say(wrapped(f"{choices.flag_of(field)} takes {choice.help}".split("\n")))
            typed = answer_to("Which? (an empty line lets the importer choose) ")
        self._take(self._read(choices.changed(self.whole.flags, field, typed)))
        self.show()

    def _listed(self, numbers: Sequence[int]) -> list[str]:
        doubts = {number: f"  ({item.doubt})" for number, item in self._kept.items() if item.doubt}
        return [f"{x:>4}  {notices.as_pair(self._kept[x])}{doubts.get(x, '')}" for x in numbers]

    def _numbers_in(self, text: str) -> list[int]:
        """A range passes over entries that are dropped already, but its ends must be there."""
        numbers: list[int] = []
        for first, last in _NUMBERS.findall(text):
            low, high = sorted([int(first), int(last or first)])
            numbers += [low, *(x for x in self._kept if low < x < high), high]
        return [*dict.fromkeys(numbers)]

    def _drop(self, numbers: Sequence[int]) -> None:
        if unknown := [number for number in numbers if number not in self._kept]:
            raise ListError(f"there is no entry {wordlists.listed(unknown, 5)}")
        if len(numbers) == len(self._kept):
            raise ListError("that would leave no entry")
        pairs = [f'"{notices.as_pair(self._kept.pop(number))}"' for number in numbers]
        left = notices.entries_in_words(len(self._kept))
        say(wrapped([f"Dropped {wordlists.listed(pairs, 30)}. That leaves {left}."]))
