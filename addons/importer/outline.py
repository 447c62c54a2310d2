"""Tell a document's headings and prose from its words, and note which heading each is under."""

from collections.abc import Sequence

from wordlists import MAX_ENTRY_LENGTH

from . import markup
from .model import LeftOut, Row

KEEP_ALL = "(--keep-all takes it as a word)"


def outline(rows: Sequence[Row], keep_all: bool) -> tuple[list[Row], list[LeftOut]]:
    lone = {index: row.cells[0] for index, row in enumerate(rows) if len(row.cells) == 1}
    headings = {index for index, text in lone.items() if markup.is_markdown_heading(text)}
    guessed, prose = (set(), set()) if keep_all else _guess(rows, lone, headings)
    kept, left_out, section = [], [], ""
    for index, (number, cells, _) in enumerate(rows):
        if index in headings or index in guessed:
            section = markup.heading_text(cells[0])
            reason = (
                "it is a heading" if index in headings else f"it looks like a heading {KEEP_ALL}"
            )
            left_out.append(LeftOut(number, cells[0], reason))
        elif index in prose:
            left_out.append(LeftOut(number, cells[0], f"it has no number or bullet {KEEP_ALL}"))
        else:
            kept.append(Row(number, cells, section) if section else rows[index])
    return kept, left_out


def _guess(rows: Sequence[Row], lone: dict[int, str], known: set[int]) -> tuple[set[int], set[int]]:
    """The indexes of the likely headings, and of the prose around a numbered or bulleted list."""
    marked = {index for index, text in lone.items() if markup.has_marker(text)}
    plain = lone.keys() - marked - known
    headings = {index for index in plain if markup.looks_like_heading(lone[index])}
    if 2 * len(headings) > len(rows) - len(known):  # That many must be the words themselves.
        headings = set()
    headings |= _paragraph_openers(rows, plain) if not marked else set()
    plain -= headings
    could_be_words = {index for index in plain if len(lone[index]) <= MAX_ENTRY_LENGTH}
    if len(marked) < 2 or len(marked) <= len(could_be_words):
        return headings, set()
    labels = {index for index in could_be_words if index + 1 in marked and index - 1 not in plain}
    return headings | labels, plain - labels


def _paragraph_openers(rows: Sequence[Row], plain: set[int]) -> set[int]:
    """Groups between blank lines have headings if each begins with a name unlike what follows."""

    def is_name(index: int) -> bool:
        text = rows[index].cells[0]
        return index in plain and text[:1].isupper() and text.replace(" ", "").isalpha()

    starts = {
        index
        for index, row in enumerate(rows)
        if index == 0 or row.number > rows[index - 1].number + 1
    }
    are_headed = all(
        is_name(start)
        and start + 1 not in starts
        and start + 1 < len(rows)
        and not is_name(start + 1)
        for start in starts
    )
    return starts if len(starts) > 1 and are_headed else set()
