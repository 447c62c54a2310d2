"""Which column of a block has the words, and which the hints."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from wordlists import ListError

from ..model import ROWS_SAMPLED, Block, Flags, cell_at
from . import kinds
from .kinds import is_named, is_short, kind_of, plain_name, share

WORD, HINT, ARTICLE, SECTION, NUMBER, UNUSED = "word", "hint", "article", "section", "number", ""


class Column(NamedTuple):
    place: int  # in its block
    name: str
    cells: Sequence[str]  # those that are filled, in the first rows
    by_row: Sequence[str]  # the same, with the empty ones

    def all_are(self, test: Callable[[str], object]) -> bool:
        return share(self.cells, test) == 1

    def holds_numbers(self) -> bool:
        return share(self.cells, kinds.is_number) > 0.5

    def usual_kind(self) -> str:
        return Counter(map(kind_of, self.cells)).most_common(1)[0][0] if self.cells else ""

    def is_text(self) -> bool:
        return kinds.is_alphabet(self.usual_kind())

    def holds_sounds(self) -> bool:
        return bool(kinds.SOUND_NAME.search(self.name) or kinds.PINYIN.search("".join(self.cells)))

    def holds_forms_of(self, word: "Column") -> bool:
        """Plurals and tenses mostly start as their words do, and would give them away."""
        pairs = [pair for pair in zip(word.by_row, self.by_row, strict=True) if all(pair)]
        starts = [{cell.split()[-1][:2].lower() for cell in pair} for pair in pairs]
        return len(pairs) >= 10 and share(starts, lambda both: len(both) == 1) > 0.5

    def is_bookkeeping(self) -> bool:
        """Such as tags or dates: its header says so, or it repeats a few values."""
        is_repetitive = len(self.cells) > 5 and 3 * len(set(self.cells)) <= len(self.cells)
        return is_repetitive or is_named(self.name, kinds.BOOKKEEPING_NAMES)


def columns_of(block: Block) -> list[Column]:
    rows = block.names or [""], *(row.cells for row in block.rows[:ROWS_SAMPLED])
    padded = enumerate(zip_longest(*rows, fillvalue=""))
    return [Column(place, name, [*filter(None, cells)], cells) for place, (name, *cells) in padded]


def describe(block: Block, place: int) -> str:
    name = cell_at(block.names, place)
    return f"column {block.first_column + place + 1}" + (f' ("{name}")' if name else "")


def _holds_sections(column: Column) -> bool:
    """It is named Week, or holds weeks. A first column can also hold dates, or runs of a topic."""
    is_named_so = plain_name(column.name) in kinds.SECTION_NAMES
    if is_named_so or column.all_are(kinds.NUMBERED_SECTION.match):
        return True
    if column.place > 0 or column.all_are(kinds.ARTICLES.fullmatch):
        return False
    runs = len([*groupby(column.cells)])
    has_topics = 1 < runs == len(set(column.cells)) <= len(column.cells) / 3
    return has_topics or column.all_are(kinds.names_a_list)


def fixed_roles(columns: Sequence[Column]) -> list[str]:
    """The roles that do not depend on which column has the words: sections, and row numbers."""
    used = [column for column in columns if column.cells]
    roles = [UNUSED] * len(columns)
    for column in used:
        if _holds_sections(column):
            roles[column.place] = SECTION
        elif column.holds_numbers() and used[0].holds_numbers() and column is not used[-1]:
            roles[column.place] = NUMBER
    return roles if any(not roles[column.place] for column in used) else [UNUSED] * len(columns)


def _flagged(columns: Sequence[Column], block: Block, wanted: str) -> Column:
    by_number = [column for column in columns if wanted == str(column.place + 1)]
    by_name = [column for column in columns if plain_name(wanted) == plain_name(column.name)]
    for column in by_number + by_name:
        return column
    has = ", ".join(describe(block, column.place) for column in columns[:20])
    raise ListError(f'it has no column "{wanted}". It has {has}')


def _word_column(free: Sequence[Column], block: Block) -> Column:
    """The first one, unless one of these facts, in this order, speaks for another."""
    whole = {
        x.place: x for x in columns_of(block._replace(rows=block.under_same_header)) if x.cells
    }
    fullest = max(len(whole.get(column.place, column).cells) for column in free)

    def facts(part: Column) -> tuple[bool, ...]:
        column = whole.get(part.place, part)
        fitting = share(column.cells, lambda cell: all(map(is_short, kinds.items_in(cell)[:1])))
        is_sparse = 4 * len(column.cells) < fullest
        return (
            is_named(column.name, kinds.WORD_NAMES) and column.is_text(),
            column.is_text() and fitting >= 0.25,
            not is_named(column.name, kinds.HINT_NAMES),
            not column.is_bookkeeping() and not column.all_are(kinds.ARTICLES.fullmatch),
            not is_sparse,
        )

    return max(free, key=facts)


def hint_column(others: Sequence[Column], word: Column) -> Column | None:
    """The next one after the words, unless one of these facts speaks for another."""
    useless = "address", "identifier"
    others = [column for column in others if column.usual_kind() not in useless]
    others = [column for column in others if not is_named(column.name, kinds.BOOKKEEPING_NAMES)]
    fullest = max((len(column.cells) for column in others), default=0)

    def facts(column: Column) -> tuple[bool, ...]:
        is_full = 2 * len(column.cells) > min(len(word.cells), fullest)
        return (
            is_full and is_named(column.name, kinds.HINT_NAMES),
            column.is_text() and not column.is_bookkeeping(),
            is_full,
            not column.holds_sounds(),
            is_named(column.name, kinds.LANGUAGE_NAMES),
            not column.holds_forms_of(word),
            len(column.cells) >= 0.9 * fullest,
            column.place > word.place,
        )

    return max(others, key=facts, default=None)


def word_and_hint(
    block: Block, columns: Sequence[Column], free: Sequence[Column], flags: Flags
) -> tuple[Column, Column | None]:
    """The columns that the flags name, or else the best of the free ones. Raises ListError."""
    hint = None
    if flags.hint_column is not None and flags.hint_column != "none":
        hint = _flagged(columns, block, flags.hint_column)
    if flags.column:
        word = _flagged(columns, block, flags.column)
    else:
        word = _word_column([column for column in free if column is not hint] or free, block)
    if flags.hint_column is None:
        hint = hint_column([column for column in free if column is not word], word)
    return word, hint


def holds_articles_for(column: Column, word: Column) -> bool:
    have_their_own = share(word.cells, lambda cell: kinds.ARTICLES.fullmatch(cell.split()[0])) > 0.5
    return column.all_are(kinds.ARTICLES.fullmatch) and not have_their_own
