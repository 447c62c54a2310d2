"""Tell a file's headings, titles and prose from its words."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from wordlists import MAX_ENTRY_LENGTH

from ..model import BOLD, HEADING, IS_HEADING, LIKE_A_HEADING, LIKE_A_TITLE, Flags, Remark, Row
from . import kinds

_FRAMED = re.compile(r"([*=~_#-])\1.*\1\1|\[[^\[\]]+\]")
_FORM_FIELD = re.compile(r"(?i)(name|date|class|score)\W*_{3}")


class Line:
    """A row, with its neighbors and what it looks like."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.above = self.below = self  # Page links them up.
        self.is_open = row.kind in ("", BOLD)  # The file does not say what it is.
        self.lone = row.filled[0] if self.is_open and len(row.filled) == 1 else ""  # its only cell
        self.is_pair = self.is_open and not self.lone
        self.is_marked = self.is_open and kinds.has_marker(row.cells[0])  # a number or a bullet
        self.is_name = self.lone[:1].isupper() and not self.is_marked

    def stands_apart(self) -> bool:
        return self.row.follows_gap or self.above.row.kind == HEADING


_EDGE = Line(Row(0, ("",), HEADING))  # stands above the first line, and below the last


class Page:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.lines = [Line(row) for row in rows]
        for upper, lower in pairwise(self.lines):
            upper.below, lower.above = lower, upper
        self.first, self.last = (self.lines[0], self.lines[-1]) if rows else (_EDGE, _EDGE)
        self.first.above = self.last.below = _EDGE
        self.open = [line for line in self.lines if line.is_open]
        self.lone = [line for line in self.open if line.lone]
        self.marked = [line for line in self.open if line.is_marked]
        self.bold = [line for line in self.open if line.row.kind == BOLD]

    def are_few(self, lines: Collection[Line]) -> bool:
        return 2 * len(lines) <= len(self.open)


def is_dressed_as_heading(page: Page) -> set[Line]:
    """Kitchen:, *** Unit 3 ***, [Animals], Week 1 or a bold line, unless most words look so."""
    dressed = {line for line in page.open if _is_dressed(line)}
    found = dressed if page.are_few(dressed) else set()
    bold = {line for line in page.bold if not line.row.table}
    return found | bold if 3 * len(bold) <= len(page.open) else found


def _is_dressed(line: Line) -> bool:
    if text := line.lone:
        is_week = kinds.NUMBERED_SECTION.match(text)
        return bool(is_week or text.endswith((":", "：")) or _FRAMED.fullmatch(text))
    # "Unit 1 - Animals" was cut as if it were a word and its meaning.
    was_cut_once = len(line.row.cells) == 2 and not line.row.has_columns
    return was_cut_once and bool(kinds.NUMBERED_SECTION.fullmatch(line.row.cells[0]))


def heads_a_sublist(page: Page) -> set[Line]:
    """A bullet with a pair, or with two items, indented under it."""

    def is_under(line: Line, parent: Line) -> bool:
        return line.is_marked and line.row.indent > parent.row.indent

    parents = [line for line in page.marked if line.lone and is_under(line.below, line)]
    return {line for line in parents if line.below.is_pair or is_under(line.below.below, line)}


def opens_each_paragraph(page: Page) -> set[Line]:
    """Every group between blank lines begins with a name that is unlike what follows."""

    def heads_its_group(line: Line) -> bool:
        second = line.below
        return line.is_name and second.is_open and not (second.stands_apart() or second.is_name)

    starts = {line for line in page.open if line.stands_apart()}
    are_headings = len(starts) > 1 and all(map(heads_its_group, starts))
    return starts if are_headings and page.first.is_name and not page.marked else set()


def is_a_title(page: Page) -> set[Line]:
    """One of the first lines, if it stands out, speaks of a list, or is a blank for a name."""
    found = set()
    for line in page.lines[:3]:
        text = " ".join(line.row.filled)
        is_no_word = " " in text or page.are_few(page.lone)
        speaks_of_list = line.is_name and is_no_word and kinds.TITLE.search(text)
        stands_out = page.are_few(page.bold) if line.row.kind == BOLD else not line.is_open
        if line is page.last or not (speaks_of_list or _FORM_FIELD.match(text) or stands_out):
            break
        if line.is_open:
            found.add(line)
    return found


def stands_between_blocks(page: Page) -> set[Line]:
    """One line that is unlike the block below it, whatever it contains."""
    prose = is_prose_around_a_list(page)
    found = {line for line in prose if line.below.is_marked and line.above not in prose}
    found = {line for line in found if not _is_caption(line)}
    a_capital_is_enough = _opens_with_a_plain_heading(page)
    for line in page.open:
        if not line.below.is_pair:
            continue
        if line.is_pair:
            is_heading = _is_cut_unlike_the_block_below(line)
        else:
            is_heading = _is_set_above_pairs(line) or (a_capital_is_enough and line.is_name)
        if is_heading:
            found.add(line)
    return found


def _is_caption(line: Line) -> bool:
    """It stands right under a heading such as Week 1, which is the better name."""
    return line.above.row.kind == HEADING and kinds.names_a_list(line.above.row.cells[0])


def _opens_with_a_plain_heading(page: Page) -> bool:
    """The first line is a name above pairs, and only its capital sets it apart from them."""
    first = page.first
    if not (first.is_name and first.below.is_pair):
        return False
    have_capitals = any(x.is_pair and x.row.cells[0][:1].isupper() for x in page.lines[:50])
    return not (have_capitals or is_a_title(page) or first in is_dressed_as_heading(page))


def _is_set_above_pairs(line: Line) -> bool:
    """A lone cell that is a letter of the alphabet, stands above a table, or follows a gap."""
    below = line.below
    if re.fullmatch(r"[A-ZÀ-ÞА-Я][.)]?", line.lone) or (below.row.table and not line.row.table):
        return True
    is_plain_word = line.lone[0].islower() or (line.is_marked and below.is_marked)
    return line.stands_apart() and (below.row.follows_gap or not is_plain_word)


def _is_cut_unlike_the_block_below(line: Line) -> bool:
    """As "Food: week 2" is, above lines that have a dash and are spaced in another way."""
    if line.row.table or not line.stands_apart() or line.below.below is _EDGE:
        return False
    first, second = line.below.row, line.below.below.row
    is_other_separator = line.row.separator != first.separator == second.separator
    return is_other_separator and first.follows_gap != second.follows_gap


def is_prose_around_a_list(page: Page) -> set[Line]:
    """The lines with no number or bullet, if more lines have one than look like words without."""
    unmarked = [line for line in page.open if not line.is_marked]
    plain = {line for line in unmarked if line.lone or not line.row.has_columns}
    like_words = [
        line
        for line in plain - is_dressed_as_heading(page)
        if len(line.row.filled[0]) <= MAX_ENTRY_LENGTH
        and (line.lone or line.above in plain or line.below in plain)
    ]
    return plain if len(page.marked) > max(1, len(like_words)) else set()


# The first rule that claims a line decides.
RULES: dict[Callable[[Page], set[Line]], str] = {
    is_dressed_as_heading: LIKE_A_HEADING,
    heads_a_sublist: LIKE_A_HEADING,
    opens_each_paragraph: LIKE_A_HEADING,
    is_a_title: LIKE_A_TITLE,
    stands_between_blocks: LIKE_A_HEADING,
    is_prose_around_a_list: "it has no number or bullet (--keep-all takes it as a word)",
}


def under_headings(rows: Sequence[Row], flags: Flags) -> tuple[list[Row], list[Remark]]:
    """The rows that may hold words, each with its heading, and a remark on each of the others."""
    page = Page(rows)
    claims = {line: IS_HEADING for line in page.lines if line.row.kind == HEADING}
    if not flags.keep_all:
        for rule, cause in RULES.items():
            claims = dict.fromkeys(rule(page), cause) | claims
    kept, remarks, section = [], [], ""
    for line in page.lines:
        row = line.row
        if line not in claims or row.line == flags.header:
            kept.append(row._replace(section=row.section or section))
            continue
        remarks.append(Remark(row.line, row.filled, claims[line]))
        if claims[line] in (IS_HEADING, LIKE_A_HEADING):
            section = kinds.without_marker(" ".join(row.filled)).strip("*=~_#-[]: ")
    return kept, remarks
