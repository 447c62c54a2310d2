"""The readings that no flag can ask for. Each says when it is offered, and changes one step."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from wordlists import tidy

from .. import model
from ..model import BOLD, HEADING, ROWS_SAMPLED, Block, Flags, Item, Remark, Row, Sheet
from . import groups, kinds
from .cards import Card
from .columns import HINT, WORD
from .kinds import is_short, share
from .layout import Layout, by_columns
from .steps import Draft, Reading, Suggestion


class HintsAreWords(Reading):
    @classmethod
    def offer(cls, items: Sequence[Item], flags: Flags) -> Iterator[Suggestion]:
        if not (flags.column and flags.hint_column) and any(item.entry.hint for item in items):
            yield Suggestion("The hints are the words", cls(flags))

    def layout(self, block: Block, sheet: Sheet) -> Layout:
        usual = by_columns(block, sheet, self.flags)
        if HINT not in usual.roles:
            return usual
        return usual.with_columns(word=usual.column(HINT), hint=usual.column(WORD))


class HintsRunOn(Reading):
    """A line with no separator is part of the hint above it."""

    @classmethod
    def offer(cls, layout: Layout) -> Iterator[Suggestion]:
        has_pairs = layout.has_other_columns_to_offer() and layout.roles == [WORD, HINT]
        if has_pairs and any(len(row.cells) == 1 for row in layout.sample[1:]):
            yield Suggestion("Hints run over several lines", cls(layout.flags), is_tie=True)

    def cards(self, layout: Layout) -> tuple[list[Card], list[Remark]]:
        cards, remarks = super().cards(layout)
        cards_of_row = defaultdict(list)
        for card in cards:
            cards_of_row[card.row].append(card)
        joined: list[Card] = []
        for row in layout.block.rows:
            if joined and len(row.cells) == 1:
                joined[-1] = joined[-1]._replace(hint=f"{joined[-1].hint} {row.cells[0]}".strip())
            else:
                joined += cards_of_row.pop(row, [])
        return joined, remarks


class EverySecondLineIsAHint(Reading):
    # Ways in which words can differ from their meanings
    _SIGNS: Sequence[Callable[[str], bool]] = (
        lambda text: text[0].isupper(),
        lambda text: text.count(" ") > 1,
        lambda text: text.lower().startswith(("the ", "to ", "a ")),
        str.isascii,
    )

    @classmethod
    def offer(cls, layout: Layout) -> Iterator[Suggestion]:
        texts = layout.cells(WORD)
        if HINT in layout.roles or layout.takes_every_cell or len(texts) < 6:
            return
        if any(cls._alternates(texts, sign) for sign in cls._SIGNS):
            first = model.quoted(layout.sample[0].filled[0])
            doubt = f"every second line may be a hint, from the one after {first}"
            yield Suggestion("Every second line is a hint", cls(layout.flags), True, doubt)

    @staticmethod
    def _alternates(texts: Sequence[str], sign: Callable[[str], bool]) -> bool:
        odd, even = sum(map(sign, texts[::2])), sum(map(sign, texts[1::2]))
        # By chance alone, the two counts differ by about the square root of their sum.
        return abs(odd - even) >= min(0.45 * len(texts), 3 * math.sqrt(odd + even + 1))

    def cards(self, layout: Layout) -> tuple[list[Card], list[Remark]]:
        cards, remarks = super().cards(layout)
        if HINT in layout.roles:
            return cards, remarks
        paired = cards[::2]
        for place, below in enumerate(cards[1::2]):
            paired[place] = paired[place]._replace(hint=below.word)
        return paired, remarks


class CellsHaveSeveralWords(Reading):
    @classmethod
    def offer(cls, layout: Layout) -> Iterator[Suggestion]:
        have_items = share(layout.cells(WORD), lambda cell: len(kinds.items_in(cell)) > 1) >= 0.5
        if layout.has_other_columns_to_offer() and have_items:
            yield Suggestion("Each cell has several words", cls(layout.flags))

    def layout(self, block: Block, sheet: Sheet) -> Layout:
        return super().layout(block, sheet).with_split_cells()


class ColumnsAreLists(Reading):
    """Each column is a list, named by its header."""

    @classmethod
    def offer(cls, layout: Layout) -> Iterator[Suggestion]:
        names = layout.block.names
        has_own_names = names and not kinds.are_known_names(names)
        have_short_hints = share(layout.cells(HINT), is_short) > 0.9
        if layout.has_other_columns_to_offer() and has_own_names and have_short_hints:
            yield Suggestion("Each column is a list", cls(layout.flags))

    def side_by_side(self, block: Block) -> list[Block]:
        columns = groups.filled_columns(block, self.flags)
        starts = [x.place for x in columns if not kinds.is_named(x.name, kinds.HINT_NAMES)]
        return groups.split_at(block, starts, is_title=lambda name: True)


class WithoutBrackets(Reading):
    _BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<!\S)/[^\s/][^/]*/")  # (n), [3] or /kæt/

    @classmethod
    def offer(cls, draft: Draft) -> Iterator[Suggestion]:
        """Those of "Polizist(in)" and "(un)well" are part of the word, so they raise no doubt."""
        words = [item.entry.text for item in draft.items[: model.ITEMS_SAMPLED]]
        bracketed = [word for word in words if cls._BRACKETS.search(word)]
        apart = [word for word in bracketed if re.search(r" [(\[/]", word)]
        notes = [word for word in apart if not re.search(r"[)\]]\w", word)]
        doubt = f"some words have brackets, such as {model.quoted(notes[0])}" if notes else ""
        flags = draft.reading.flags
        if bracketed and model.may_guess(draft.sheet, flags):
            yield Suggestion(
                "Without what stands in brackets", cls(flags), False, doubt, bool(apart)
            )

    def shorten(self, word: str) -> str:
        return self._BRACKETS.sub("", word)


class FirstFormOnly(Reading):
    _FURTHER_FORMS = re.compile(r"(?s)(?<=\S)(?: ?[,;]| / ).*")  # in "abīre, abeō, abiī"

    @classmethod
    def offer(cls, layout: Layout) -> Iterator[Suggestion]:
        if share(layout.cells(WORD), cls._FURTHER_FORMS.search) > 0.05:
            yield Suggestion("Only the first form of each word", cls(layout.flags))

    def shorten(self, word: str) -> str:
        return self._FURTHER_FORMS.sub("", WithoutBrackets(self.flags).shorten(word))


class HintIsBelowWord(Reading):
    """Each word has a line of its own, with its meaning on the lines below."""

    # Besides a heading, the ways in which a word's line can be told from the lines of a meaning
    _STARTS: Sequence[Callable[[Row], bool]] = (
        lambda row: row.kind == BOLD,
        lambda row: row.indent == 0 and kinds.has_marker(row.cells[0]),
        lambda row: row.indent == 0,
        lambda row: row.follows_gap,
    )

    @classmethod
    def offer(cls, draft: Draft, doubt: str) -> Iterator[Suggestion]:
        """It is asked for when many lines give no word, which is the doubt."""
        sheet = draft.sheet
        is_text = not sheet.is_csv and not any(row.table for row in sheet.rows[:ROWS_SAMPLED])
        if is_text and any(cls._count(sheet, starts) > 2 for starts in cls._STARTS):
            yield Suggestion("Each hint is below its word", cls(draft.reading.flags), True, doubt)

    def rows(self, sheet: Sheet) -> list[Row]:
        best = max(self._STARTS, key=lambda starts: self._count(sheet, starts))
        return [*self._joined(sheet.rows, sheet, best)]

    @classmethod
    def _count(cls, sheet: Sheet, starts: Callable[[Row], bool]) -> int:
        """How many words with a hint this way gives."""
        rows = cls._joined(sheet.rows[:ROWS_SAMPLED], sheet, starts)
        pairs = [row.cells for row in rows if row.table]
        return sum(is_short(kinds.without_marker(word)) for word, hint in pairs if hint)

    @staticmethod
    def _joined(rows: Sequence[Row], sheet: Sheet, starts: Callable[[Row], bool]) -> Iterator[Row]:
        paragraphs: list[list[Row]] = []
        for row in rows:
            if not paragraphs or starts(row) or row.kind == HEADING:
                paragraphs.append([])
            paragraphs[-1].append(row)
        for lines in paragraphs:
            word, *meaning = (
                tidy(sheet.clean(" ".join(x.cells)).replace("\t", " ")) for x in lines
            )
            hint = tidy(" ".join(kinds.without_marker(line.lstrip("> ")) for line in meaning))
            if word and (hint or lines[0].kind != HEADING):
                yield Row(lines[0].line, (word, hint), table=1)
            elif word or hint:
                yield Row(lines[0].line, (word or hint,), HEADING)
