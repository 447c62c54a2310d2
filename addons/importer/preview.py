"""Show what was understood, and give the teacher the last word."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import wordlists
from wordlists import ListError, WordList, pad, printable, text_width

from . import notices
from .model import Item
from .notices import COLUMNS, entries_in_words
from .reading.choices import Choices, items_of
from .reading.steps import Reading

# With these, the preview fits 24 rows.
_MOST_SHAPES, _MOST_ENTRIES, _MOST_DOUBTS, _MOST_LISTS = 2, 3, 4, 2

Plan = Callable[[Sequence[Item], Reading], Mapping[Path, WordList]]


def say(lines: Iterable[str]) -> None:
    print(*map(printable, lines), sep="\n")


def _fitted(line: str) -> str:
    """Shorten from the middle, because a line ends in its reason, and a path in its name."""
    line = printable(line)
    head, tail = line[:38], line[38:]
    if text_width(line) <= COLUMNS:
        return line
    while text_width(head) > 38:
        head = head[:-1]
    tail = tail[-COLUMNS:]
    while text_width(head + tail) > COLUMNS - 3:
        tail = tail[1:]
    return f"{head}...{tail}"


def _wrapped(sentences: Iterable[str], width: int) -> list[str]:
    return [line for sentence in sentences for line in textwrap.wrap(sentence, width)]


def _first(lines: Sequence[str], most: int, more: str) -> list[str]:
    if len(lines) <= most + 1:
        return [*lines]
    return [*lines[:most], more.format(len(lines) - most)]


def _row(number: int, item: Item) -> str:
    mark = "?" if item.doubt else " "
    hint = wordlists.clipped(item.entry.hint, 50)
    return f"{number:>4}{mark} {pad(item.entry.text, 21)} {hint}".rstrip()


class Preview:
    """The reading that is shown, less the entries that the teacher has dropped."""

    def __init__(
        self, choices: Choices, reading: Reading, plan: Plan, remarks: Sequence[str]
    ) -> None:
        self._choices, self._plan, self._remarks = choices, plan, remarks
        self._take(reading)

    def _take(self, reading: Reading) -> None:
        self.reading, self._results = reading, self._choices.results(reading)
        self._kept = dict(enumerate(items_of(self._results), start=1))

    @property
    def items(self) -> list[Item]:
        return [*self._kept.values()]

    def _found(self) -> list[str]:
        sheet = self._results[0].sheet
        source = f"{sheet.kind}, {sheet.encoding}" if sheet.encoding else sheet.kind
        if sheet.title and len(self._results) == 1:
            source += f', sheet "{sheet.title}"'
        shapes = [*dict.fromkeys(shape for result in self._results for shape in result.shapes)]
        lines = [f"Found {entries_in_words(len(self._kept))} in {source}:"]
        lines += [f"  {line}" for line in _wrapped(shapes, COLUMNS - 2)[:_MOST_SHAPES]]
        return lines + [_row(*each) for each in [*self._kept.items()][:_MOST_ENTRIES]]

    def _destinations(self) -> list[str]:
        lists = self._plan(self.items, self.reading)
        lines = [
            f"  {path.name:<12} {entries_in_words(len(each.entries))}, from {each.entries[0].text}"
            + (" (replaces the list that is there)" if path.exists() else "")
            for path, each in lists.items()
        ]
        replaced = sum(path.exists() for path in lists)
        more = f"  and {{}} more, with {replaced} replaced in all" if replaced else "  and {} more"
        return [f"Lists to make in {next(iter(lists)).parent}:", *_first(lines, _MOST_LISTS, more)]

    def lines(self, is_asking: bool) -> list[str]:
        """What was found, the doubts, and then the choices."""
        lines = self._found()
        if is_asking:
            doubts = [
                notices.doubt(item, number) for number, item in self._kept.items() if item.doubt
            ]
            about = _wrapped(notices.about_the_file(self._results), COLUMNS)[:_MOST_DOUBTS]
            lines += about + _first(
                doubts, _MOST_DOUBTS - len(about), "Check {} more: type a to see them all."
            )
        if left_out := notices.left_out_in_short(self._choices, self.reading):
            lines.append(f"Left out {left_out}.")
        if others := [*notices.other_readings(self._choices, self.reading)]:
            how = "type its number" if is_asking else "give --reading with its number"
            lines += [f"To take another reading, {how}:", *others]
        lines += [*self._destinations(), *self._remarks]
        if is_asking:
            lines.append(self._usage())
        return [*map(_fitted, lines)]

    def _usage(self) -> str:
        commands = ["a=all entries", "d 3 7=drop some"]
        if any(item.doubt for item in self._kept.values()):
            commands.append("c=drop those to check")
        if any(notices.left_out(self._choices, self.reading)):
            commands.append("l=what was left out")
        return "  ".join(commands)

    def _drop(self, numbers: Sequence[int]) -> None:
        if unknown := [number for number in numbers if number not in self._kept]:
            print(f"There is no entry {wordlists.listed(unknown, 5)}, so none was dropped.")
        elif set(numbers) == set(self._kept):
            print("That would leave no entry, so none was dropped.")
        else:
            words = [self._kept.pop(number).entry.text for number in dict.fromkeys(numbers)]
            say(
                [
                    _fitted(f"Dropped {wordlists.listed(words, 5)}."),
                    *map(_fitted, self._destinations()),
                ]
            )

    def ask(self) -> bool:
        """Whether to save. Until then, the teacher may look, drop, and take another reading."""
        say(self.lines(is_asking=True))
        readings = [str(number) for number in range(1, len(self._choices.offered) + 1)]
        while True:
            try:
                answer = wordlists.tidy(input("Save? (y/n) ")).lower()
            except EOFError as problem:
                print()
                raise ListError(
                    "there was no answer to the question. --yes saves without asking"
                ) from problem
            doubted = [number for number, item in self._kept.items() if item.doubt]
            if answer in ("y", "yes", "n", "no", "", "\x1b"):
                return answer.startswith("y")
            if answer in readings:
                self._take(self._choices.numbered(int(answer)))
                say(["", *self.lines(is_asking=True)])
            elif answer == "a":
                say(
                    _row(number, item) + (f"  ({item.doubt})" if item.doubt else "")
                    for number, item in self._kept.items()
                )
            elif answer == "l":
                say([*notices.left_out(self._choices, self.reading)] or ["Nothing was left out."])
            elif answer == "c" and doubted:
                self._drop(doubted)
            elif re.fullmatch(r"d[ ,]*(\d{1,9}\b[ ,]*)+", answer):
                self._drop([int(number) for number in re.findall(r"\d+", answer)])
            else:
                print(f"Type y or n, a reading's number up to {len(readings)}, or: {self._usage()}")
