"""The numbered readings that the teacher is offered, and what each makes of the whole file."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

from wordlists import Entry, ListError, clipped, listed

from ..model import Flags, Item, Sheet
from .alternatives import HintsAreWords
from .sheets import Result, read_sheet
from .steps import Reading, Suggestion

_MOST_CHOICES = 4  # and one more, if it answers a doubt
_MOST_TRIED = 6


def items_of(results: Sequence[Result]) -> list[Item]:
    return [item for result in results for item in result.items]


def _titled(result: Result) -> Result:
    """Among several sheets a list takes its sheet's name, plus its heading if there are several."""
    title, is_alone = result.sheet.title, len({item.section for item in result.items}) == 1
    items = [
        x._replace(section=title if is_alone else f"{title} {x.section}") for x in result.items
    ]
    return result._replace(items=items)


def _doubts_first(suggestions: Sequence[Suggestion]) -> list[Suggestion]:
    return [x for x in suggestions if x.comes_early] + [x for x in suggestions if not x.comes_early]


class Choices:
    def __init__(self, read_sheets: Callable[[str | None], list[Sheet]], flags: Flags) -> None:
        """`read_sheets` gives the file's sheets in an encoding."""
        self._read_sheets, self.flags, self.first = cache(read_sheets), flags, Reading(flags)
        self.sheets = self._read_sheets(flags.encoding)
        self.results = cache(self._read)

    def _usable(self, flags: Flags) -> list[Sheet]:
        sheets = self._read_sheets(flags.encoding)
        return [sheet for sheet in sheets if not sheet.passed_over] or sheets[:1]

    def _read(self, reading: Reading) -> list[Result]:
        """A result for each sheet that is read."""
        sheets = self._usable(reading.flags)
        if reading.flags.by_section and len(sheets) > 1:
            return [_titled(read_sheet(sheet, reading)) for sheet in sheets]
        return [read_sheet(sheets[0], reading)]

    def entries(self, reading: Reading) -> list[Entry]:
        return [item.entry for item in items_of(self.results(reading))]

    def suggestions(self) -> list[Suggestion]:
        """In the order of their offer. Where several blocks make the same one, the first counts."""
        best = self.results(self.first)[0]
        found = best.suggestions
        ordered = [
            *self._list_for_each_section(best),
            *_doubts_first([each for each in found if each.is_tie]),
            *HintsAreWords.offer(best.items, self.flags),
            *_doubts_first([each for each in found if not each.is_tie]),
        ]
        by_sentence: dict[str, Suggestion] = {}
        for suggestion in ordered:
            by_sentence.setdefault(suggestion.sentence, suggestion)
        return [*by_sentence.values()]

    def _list_for_each_section(self, best: Result) -> Iterator[Suggestion]:
        lists = [sheet.title for sheet in self._usable(self.flags)]
        if len(lists) == 1:
            lists = [*dict.fromkeys(item.section for item in best.items)]
        if len(lists) > 1 and not self.flags.by_section:
            names = listed([clipped(name, 13) or "(no heading)" for name in lists], 2)
            reading = Reading(self.flags._replace(by_section=True))
            yield Suggestion(f"One list for each of {names}", reading)

    @cached_property
    def offered(self) -> list[Suggestion]:
        """The first reading, and then the suggestions that give other entries or other lists."""
        offered = [self._first_offer()]
        for suggestion in self.suggestions()[:_MOST_TRIED]:
            room = _MOST_CHOICES + 1 if suggestion.comes_early else _MOST_CHOICES
            if len(offered) < room and self._gives_something_new(suggestion.reading, offered):
                offered.append(suggestion)
        return offered

    def _first_offer(self) -> Suggestion:
        by_section = self.flags.by_section
        sentence = "One list for each heading" if by_section else "As it was read at first"
        return Suggestion(sentence, self.first)

    def described(self, reading: Reading) -> str:
        """Its number and its sentence. As in `numbered`, the first needs none of the others."""
        offers = [self._first_offer()] if reading == self.first else self.offered
        place = [offer.reading for offer in offers].index(reading)
        return f"Reading {place + 1}: {offers[place].sentence}."

    def _gives_something_new(self, reading: Reading, offered: Sequence[Suggestion]) -> bool:
        try:
            entries = self.entries(reading)
        except ListError:
            return False
        are_new = all(entries != self.entries(each.reading) for each in offered)
        return bool(entries) and (are_new or reading.flags.by_section != self.flags.by_section)

    def numbered(self, number: int) -> Reading:
        if number == 1:  # The others are worked out only if they are needed.
            return self.first
        if not 1 <= number <= len(self.offered):
            raise ListError(f"it has no reading {number}. Its last is {len(self.offered)}")
        return self.offered[number - 1].reading
