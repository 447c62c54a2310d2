"""Find a table's title rows and header row, and know what its columns' names mean."""

import re
from collections import Counter
from collections.abc import Sequence

from . import markup
from .model import LeftOut, Options, Row, Table
from .outline import KEEP_ALL


def _names(text: str) -> set[str]:
    return {name + ending for name in text.split("|") for ending in ("", "s")}


WORD_NAMES = _names(
    "word|term|entry|entries|phrase|vocabulary|vocab|keyword|front|spelling|"
    "wort|wörter|vokabel|begriff|mot|terme|palabra|término|parola|palavra|woord|слово"
)
HINT_NAMES = _names(
    "hint|clue|meaning|definition|translation|description|explanation|comment|back|bedeutung|"
    "übersetzung|hinweis|définition|traduction|sens|indice|significado|definición|traducción|pista|"
    "перевод|значение"
)
SECTION_NAMES = _names(f"{markup.SECTION_WORDS}|category|deck|theme") - WORD_NAMES
SKIPPED_NAMES = SECTION_NAMES | _names(
    "#|no|nr|n°|num|number|id|index|rank|date|tag|guid|notetype|type|pos|part of speech|frequency"
)
_OTHER_NAMES = _names(
    "example|sentence|note|answer|question|name|english|spanish|french|german|italian|portuguese|"
    "dutch|russian|turkish|latin|greek|polish|swedish|chinese|japanese|deutsch|englisch|français|"
    "anglais|español|inglés"
)
_KNOWN_NAMES = WORD_NAMES | HINT_NAMES | SKIPPED_NAMES | _OTHER_NAMES
_TITLE = re.compile(r"\b(words|list|spelling|vocabulary|vocab|glossary|class|grade)\b", re.I)
_MOST_TITLE_ROWS = 10
_ROWS_TO_JUDGE_BY = 200


def plain_name(cell: str) -> str:
    return cell.lower().strip(" .:")


def is_named(cell: str, names: set[str]) -> bool:
    """Spelling word, and Definition (English), count as well."""
    name = plain_name(cell)
    words = re.split("[ _/]+", name.partition("(")[0].strip())
    return name in names or (len(words) <= 2 and words[-1] in names)


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], -width), default=0)


def take_header(table: Table, options: Options) -> None:
    """Move the titles and the header out of the rows."""
    rows = table.rows
    if options.header is not None:
        titles = sum(row.number < options.header for row in rows)
        has_header = any(row.number == options.header for row in rows)
    elif table.names is not None or options.keep_all:
        return
    else:
        titles, has_header = _guess_top(rows, options)
    for number, cells, _ in rows[:titles]:
        table.left_out.append(LeftOut(number, _joined(cells), f"it looks like a title {KEEP_ALL}"))
    table.rows = rows[titles:]
    if has_header:
        table.names, table.all_words = rows[titles].cells, False
        reason = "it is a header row (--header 0 takes it as a word)"
        repeats = [row for row in table.rows if row.cells == table.names]
        table.left_out += [LeftOut(row.number, _joined(row.cells), reason) for row in repeats]
        table.rows = [row for row in table.rows if row.cells != table.names]
    elif options.header is None and _may_be_header(table.rows):
        number, cells, _ = table.rows[0]
        table.notices.append(
            f'Line {number}, "{_joined(cells)}", was taken as a word. '
            f"If it is a title or a header, give --header {number}."
        )


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _joined(cells: Sequence[str]) -> str:
    return " | ".join(_filled(cells))


def _guess_top(rows: Sequence[Row], options: Options) -> tuple[int, bool]:
    """The number of title rows, and whether a header row follows them."""
    rows = rows[:_ROWS_TO_JUDGE_BY]
    if len(rows) == 1:  # An export with no words in it still has its header.
        cells = rows[0].cells
        return 0, len(cells) > 1 and all(is_named(cell, _KNOWN_NAMES) for cell in cells)
    width = usual_width(rows[1:])
    for index, (number, cells, _) in enumerate(rows[:-1][:_MOST_TITLE_ROWS]):
        below = rows[index + 1 :]
        is_short = len(_filled(cells)) < width
        is_upper_half = is_short and _is_header(below[0].cells, below[1:], options)
        is_lone = len(cells) == 1 < width
        if not is_upper_half and not is_lone and _is_header(cells, below, options):
            return index, True
        if not is_short and below[0].number == number + 1:  # The words have begun.
            break
    titles = 0
    while titles < min(len(rows) - 1, 3) and _is_title(rows[titles].cells, rows[titles + 1 :]):
        titles += 1
    return titles, False


def _is_header(cells: Sequence[str], body: Sequence[Row], options: Options) -> bool:
    filled = _filled(cells)
    wanted = {plain_name(name) for name in (options.column, options.hint_column) if name}
    if any(
        plain_name(cell) in wanted - {"all", "none"} and not cell.isdecimal() for cell in filled
    ):
        return True
    if not filled or not body or _is_row_number(filled[0]):
        return False
    if len(cells) == 1:
        return not cells[0].islower() and is_named(cells[0], WORD_NAMES)
    known = sum(is_named(cell, _KNOWN_NAMES) for cell in filled)
    has_known_names = known == len(filled) or (2 * known >= len(filled) and not filled[0].islower())
    heads_row_numbers = all(_is_row_number(row.cells[0]) or row.cells == cells for row in body)
    heads_lists = all(markup.NUMBERED_SECTION.match(cell) for cell in filled)
    has_the_only_capitals = (
        len(body) > 2 and _is_lower_case(body) and all(cell[0].isupper() for cell in filled)
    )
    return has_known_names or heads_row_numbers or heads_lists or has_the_only_capitals


def _is_row_number(cell: str) -> bool:
    return cell.strip("#().").isdecimal()


def _is_lower_case(rows: Sequence[Row]) -> bool:
    return not any(cell[:1].isupper() for row in rows for cell in row.cells)


def _is_title(cells: Sequence[str], body: Sequence[Row]) -> bool:
    """One capitalised cell that speaks of a list, or that stands over nothing but pairs."""
    text = _joined(cells)
    if len(_filled(cells)) != 1 or not text[0].isupper():
        return False
    are_pairs = len(body) > 1 and all(len(row.cells) > 1 for row in body)
    return are_pairs or (" " in text and bool(_TITLE.search(text)))


def _may_be_header(rows: Sequence[Row]) -> bool:
    if len(rows) < 2 or markup.has_marker(rows[0].cells[0]):
        return False
    (number, cells, _), body = rows[0], rows[1:_ROWS_TO_JUDGE_BY]
    is_capitalised = all(cell[:1].isupper() for cell in cells)
    are_others_too = 2 * sum(row.cells[0][:1].isupper() for row in body) >= len(body)
    are_others_together = body[-1].number - body[0].number < len(body)
    return (
        (is_capitalised and (len(cells) > 1 or not are_others_too))
        or (" " in cells[0] and body[0].number > number + 1 and are_others_together)
        or any(plain_name(cell) in WORD_NAMES or plain_name(cell) in HINT_NAMES for cell in cells)
    )
