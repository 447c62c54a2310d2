"""Show what was understood, and give the teacher the last word."""

import re
from collections.abc import Sequence

import wordlists
from wordlists import ListError

from . import notices, screen, summary
from .model import Item
from .notices import entries_in_words
from .reading.choices import Choices, items_of
from .reading.steps import Reading
from .screen import Part, always, say, wrapped
from .writing import Destination

_MOST_LISTS = 3
_NUMBERS = re.compile(r"(\d{1,9})(?: ?- ?(\d{1,9}))?\b[ ,]*")


class Preview:
    """The reading that is shown, less the entries that the teacher has dropped."""

    def __init__(self, choices: Choices, reading: Reading, destination: Destination) -> None:
        self._choices, self._destination = choices, destination
        self._take(reading)

    def _take(self, reading: Reading) -> None:
        self.reading, self._results = reading, self._choices.results(reading)
        self._kept = dict(enumerate(items_of(self._results), start=1))
        reasons = dict.fromkeys(item.doubt for item in self._kept.values() if item.doubt)
        self._kinds = {f"c{number}": reason for number, reason in enumerate(reasons, start=1)}

    @property
    def items(self) -> list[Item]:
        return [*self._kept.values()]

    def _doubted(self, reason: str = "") -> list[int]:
        return [x for x, item in self._kept.items() if item.doubt and reason in ("", item.doubt)]

    def lines(self, is_asking: bool) -> list[str]:
        lists = self._lists()  # This comes first, because it can refuse the file.
        doubts = self._doubts() if is_asking else []
        usage = [always(self._usage())] if is_asking else []
        below = [*self._losses(), *doubts, self._readings(is_asking), lists, *usage]
        return screen.arranged(self._found(), self._kept, below)

    def _found(self) -> Part:
        sheet = self._results[0].sheet
        source = f"{sheet.kind}, {sheet.encoding.name}" if sheet.encoding.name else sheet.kind
        if sheet.title and len(self._results) == 1:
            source += f', sheet "{sheet.title}"'
        found = f"Found {entries_in_words(len(self._kept))} in {source}:"
        shapes = dict.fromkeys(shape for result in self._results for shape in result.shapes)
        details = wrapped([*shapes][:2], "  ") + summary.without_hints(self._kept)
        return Part([found, *details], [found], rank=2)

    def _losses(self) -> list[Part]:
        losses = summary.losses(self._choices, self.reading)
        others = [loss for loss in losses if not loss.may_be_words]
        count = sum(len(loss.parts) for loss in others)
        in_short = [f"Left out: {count} more, such as headers and titles."] if others else []
        words = always(wrapped(loss.line() for loss in losses if loss.may_be_words))
        return [words, Part(wrapped(loss.line() for loss in others), in_short, rank=4)]

    def _doubts(self) -> list[Part]:
        about = [*notices.about_the_file(self._results)]
        kinds = []
        for key, reason in self._kinds.items():
            if items := [self._kept[number] for number in self._doubted(reason)]:
                label = f"Check ({key})" if len(self._kinds) > 1 else "Check"
                kinds += wrapped([summary.doubt_line(label, reason, items)])
        in_short = [f"Check {entries_in_words(len(self._doubted()))}: type ? to see them."]
        return [Part(wrapped(about), about[:2], rank=6), Part(kinds, in_short if kinds else [], 5)]

    def _readings(self, is_asking: bool) -> Part:
        others = [*notices.other_readings(self._choices, self.reading)]
        if not others:
            return always([])
        how = "type its number" if is_asking else "give --reading with its number"
        in_short = f"There are {len(self._choices.offered)} readings. To take another, {how}."
        return Part([f"To take another reading, {how}:", *others], [in_short], rank=3)

    def _lists(self) -> Part:
        lists = self._destination.lists(self.items, self.reading)
        clash = "replaces the list that is there" if self._destination.replaces else "name taken"
        lines = [
            f"  {path.name:<12} {entries_in_words(len(each.entries))}, from {each.entries[0].text}"
            + (f" ({clash})" if path.exists() else "")
            for path, each in lists.items()
        ]
        there = sum(path.exists() for path in lists)

        def first(most: int) -> list[str]:
            more = f"  and {len(lines) - most} more" + (
                f". {there} are there now." if there else ""
            )
            shown = lines if len(lines) <= most + 1 else [*lines[:most], more]
            return [
                f"Lists to make in {self._destination.folder}:",
                *shown,
                *self._destination.remarks(),
            ]

        return Part(first(_MOST_LISTS - 1), first(1), rank=1)

    def _usage(self) -> list[str]:
        commands = ["a=all entries", "d 3 5-9=drop some"]
        if any(notices.left_out(self._choices, self.reading)):
            commands.append("l=what was left out")
        lines = ["  ".join(commands)]
        if doubted := self._doubted():
            one_kind = "  c1=drop one kind" if len(self._kinds) > 1 else ""
            lines.append(f"?=list the {len(doubted)} to check  c=drop them{one_kind}")
        return ["  ".join(lines)] if len("  ".join(lines)) < 80 else lines

    def _drop(self, numbers: Sequence[int]) -> None:
        if unknown := [number for number in numbers if number not in self._kept]:
            print(f"There is no entry {wordlists.listed(unknown, 5)}, so none was dropped.")
        elif set(numbers) == set(self._kept):
            print("That would leave no entry, so none was dropped.")
        else:
            words = [self._kept.pop(number).entry.text for number in dict.fromkeys(numbers)]
            say(wrapped([f"Dropped {wordlists.listed(words, 30)}."]))
            say(map(screen.fitted, self._lists().lines))

    def _numbers_in(self, text: str) -> list[int]:
        """A range passes over entries that are dropped already, but its ends must be there."""
        numbers: list[int] = []
        for first, last in _NUMBERS.findall(text):
            low, high = sorted([int(first), int(last or first)])
            numbers += dict.fromkeys([low, *(x for x in self._kept if low < x < high), high])
        return numbers

    def _list(self, numbers: Sequence[int]) -> None:
        items = {number: self._kept[number] for number in numbers}
        doubts = {x: f"  ({item.doubt})" if item.doubt else "" for x, item in items.items()}
        screen.page([screen.row(number, items[number]) + doubts[number] for number in numbers])

    def _carry_out(self, answer: str) -> None:
        readings = [str(number) for number in range(1, len(self._choices.offered) + 1)]
        kind = self._kinds.get(answer.replace(" ", ""))
        if answer in readings:
            self._take(self._choices.numbered(int(answer)))
            say(["", *self.lines(is_asking=True)])
        elif answer == "a":
            self._list([*self._kept])
        elif answer == "?" and self._doubted():
            self._list(self._doubted())
        elif answer == "l":
            screen.page(
                [*notices.left_out(self._choices, self.reading)] or ["Nothing was left out."]
            )
        elif (answer == "c" or kind) and (doubted := self._doubted(kind or "")):
            self._drop(doubted)
        elif re.fullmatch(f"d[ ,]*({_NUMBERS.pattern})+", answer):
            self._drop(self._numbers_in(answer))
        else:
            say([f"Type y or n, a reading's number up to {len(readings)}, or:", *self._usage()])

    def ask(self) -> bool:
        """Whether to save. Until then, the teacher may look, drop, and take another reading."""
        say(self.lines(is_asking=True))
        while (answer := answer_to("Save? (y/n) ").lower()) not in ("y", "yes", "n", "no", ""):
            self._carry_out(answer)
        return answer.startswith("y")


def answer_to(question: str) -> str:
    """Esc is the same as an empty line."""
    try:
        answer = wordlists.tidy(input(question))
    except EOFError as problem:
        print()
        raise ListError(
            "there was no answer to the question. --yes saves without asking"
        ) from problem
    return "" if answer == "\x1b" else answer
