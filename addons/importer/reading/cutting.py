"""Cut lines of text into cells. Each run of like lines has a separator of its own."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from wordlists import ListError, tidy

from ..model import HEADING, ROWS_SAMPLED, Row, Sheet, check_size, without_empty_end
from . import headers, kinds, ranking, separators
from .separators import BAR, CUTS_ANY_LINE, HINTS_AT_PAIR, NAMED, NONE, SPACE, TAB, Separator

_MOST_LINES_IN_A_CELL = 30
_MOST_IN_ONLY_LINE = 10_000
_LABELLED_WORDS = re.compile(rf"({kinds.NUMBERED_SECTION.pattern} ?:)(.*,.*,.*)", re.IGNORECASE)
_SPREADSHEETS_COMMA = re.compile(r",\S")


def cut(sheet: Sheet, wanted: str | None) -> list[Row]:
    """The sheet's rows, with each line in cells. `wanted` is the flag --separator."""
    rows = sheet.rows if wanted == NONE.name else [*_unfolded(sheet.rows)]
    texts = [row.cells[0] for row in rows if _is_line(row)]
    given = separators.named(name) if (name := wanted or sheet.separator) else None
    if given is NAMED["colon"] and not wanted:  # The one that Anki declares makes columns.
        given = separators.literal(":")
    found = [given] * len(texts) if given else _found_separators(texts, sheet)
    cut_rows = [*_cut_rows(rows, found, sheet, is_given=bool(given))]
    return cut_rows if sheet.is_csv or sheet.is_literal else _without_alignment(cut_rows)


def _is_line(row: Row) -> bool:
    return not row.table and row.kind != HEADING


def _unfolded(rows: Sequence[Row]) -> Iterator[Row]:
    """A line can hold a whole list. Give each of its pieces a row."""
    for row in rows:
        text = row.cells[0].strip() if _is_line(row) else ""
        if len(text) < 1000 and (labelled := _LABELLED_WORDS.fullmatch(text)):  # Week 1: a, b, c
            yield row._replace(cells=(labelled[1],), kind=HEADING)
            yield row._replace(cells=(text[labelled.end(1) :],), follows_gap=False)
        elif len(rows) == 1 and (pieces := _pieces_of_only_line(text)):
            yield from (row._replace(cells=(piece,), follows_gap=False) for piece in pieces)
        else:
            yield row


def _pieces_of_only_line(text: str) -> list[str]:
    """The items of "1. cat 2. dog", or Quizlet's cards, which have semicolons between them."""
    if kinds.has_marker(text):
        return re.split(r"[,;]?\s(?=\d+[.)]\s|•)", text)
    check_size(cells=text.count(";"))
    cards = text.strip("; ").split(";")
    are_pairs = all("\t" in card for card in cards) or all("," in card for card in cards)
    return cards if len(cards) > 1 and are_pairs else []


# Choosing a separator for each line


def _best(texts: Sequence[str], sheet: Sheet) -> Separator:
    return ranking.best([*map(sheet.clean, texts[:ROWS_SAMPLED])])


def _found_separators(texts: Sequence[str], sheet: Sheet) -> list[Separator]:
    if not _has_comma_columns(texts[:ROWS_SAMPLED]):
        texts = [text.rstrip(" ").removesuffix(",") for text in texts]  # It only ends a typed line.
    main = _best([text for text in texts[:ROWS_SAMPLED] if text[:1] != "|"] or texts, sheet)
    if main is SPACE and any(text[:1] == "|" for text in texts):
        main = NONE  # Beside a table, a line of many words is prose.
    if main is SPACE or (sheet.is_csv and main.delimiter):
        return [main] * len(texts)
    return _by_runs(texts, main, sheet)


def _has_comma_columns(texts: Sequence[str]) -> bool:
    """A spreadsheet wrote the commas, or a header has them. Then a last one is an empty cell."""
    top = Row(0, tuple(cell.strip() for cell in "".join(texts[:1]).split(",")))
    has_header = len(top.filled) > 1 and headers.has_only_names(top)
    return has_header or any(map(_SPREADSHEETS_COMMA.search, texts))


def _by_runs(texts: Sequence[str], main: Separator, sheet: Sheet) -> list[Separator]:
    """Most lines have the main separator. A run of lines that lack it is looked at by itself."""

    def kind_of_line(text: str) -> str:
        if text.lstrip().startswith("|"):
            return "table"
        if main is NONE:
            return "other" if HINTS_AT_PAIR.search(text) else "usual"
        return "usual" if main.pattern.search(text) or text.count('"') % 2 else "other"

    found: list[Separator] = []
    for kind, group in groupby(texts, key=kind_of_line):
        run = [*group]
        is_apart = kind == "other" and len(run) > (2 if main is NONE else 1)
        if is_apart and (own := _best(run, sheet)) not in (main, NONE, SPACE):
            found += _by_runs(run, own, sheet)
        else:
            found += [BAR if kind == "table" else main] * len(run)
    return found


# Cutting


def _cut_rows(
    rows: Sequence[Row], found: Sequence[Separator], sheet: Sheet, is_given: bool
) -> Iterator[Row]:
    """`found` has a separator for each line. The rows of a table have their cells already."""
    remaining, lines_to_skip, cells_made = iter(found), 0, 0
    for place, row in enumerate(rows):
        separator = next(remaining) if _is_line(row) else NONE
        if row.table:
            yield row
        if row.table or lines_to_skip:
            lines_to_skip = max(0, lines_to_skip - 1)
            continue
        text = row.cells[0]
        if row.kind == HEADING or (separator is SPACE and text.endswith(":")):
            cells, separator = [sheet.clean(text)], NONE
        elif separator.delimiter:
            following = rows[place + 1 : place + _MOST_LINES_IN_A_CELL]
            cells, lines_to_skip = _record(text, following, separator.delimiter)
            cells_made += len(cells)
            if len(found) == 1 and cells_made > _MOST_IN_ONLY_LINE:
                raise ListError(f"its one line is over the limit of {_MOST_IN_ONLY_LINE:,} words")
            check_size(cells=cells_made)
            cells = [sheet.clean(cell).replace("\t", " ") for cell in cells]
        else:
            cells, separator = _pair(sheet.clean(text.strip()), separator, is_given)
        cells = without_empty_end([*map(tidy, cells)])
        check_size(columns=len(cells) if len(found) > 1 else 0)
        if cells:
            name, mark = separator.name, NAMED.get(separator.name, separator).delimiter
            yield row._replace(cells=tuple(cells), separator=name, delimiter=mark, as_typed=text)


def _record(text: str, following: Sequence[Row], delimiter: str) -> tuple[list[str], int]:
    """The cells of a line. A cell in quotes can run on, so also give how many more rows it took."""
    text = text.strip().removeprefix("|") if delimiter == "|" else text.strip(" ")
    if '"' not in text:
        return text.rstrip(delimiter).split(delimiter), 0
    lines = [text]
    if text.count('"') % 2 and following:
        lines = [f"{text}\n", *(f"{row.cells[0]}\n" for row in following)]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
    try:
        return next(reader), reader.line_num - 1
    except csv.Error:  # Quizlet, for one, quotes nothing, so these quotes are just text.
        return [_unquoted(cell.strip()) for cell in text.split(delimiter)], 0


def _pair(text: str, separator: Separator, is_given: bool) -> tuple[list[str], Separator]:
    """A word and its meaning, and what stood between them."""
    start = len(text) - len(kinds.without_marker(text))  # The dash of "1 - cat" separates nothing.
    searched = ranking.outside_brackets(text[: start + ranking.LONGEST_PAIR])
    found = separator.pattern.search(searched, start)
    if not is_given:  # One line may use another separator than the rest.
        end = found.start() if found else len(searched)
        if other := CUTS_ANY_LINE.search(searched, start, end):
            found = other
            separator = next(each for each in separators.TABLE if each.pattern.search(other[0]))
        elif not found and separator is not NONE:
            separator = NAMED["brackets"]
            found = separator.pattern.search(searched, start)
    if not found or text.endswith(":"):
        return [_unquoted(text)], NONE
    word, meaning = text[: found.start()], text[found.end() :]
    if separator.name == "brackets":
        meaning = meaning.rpartition(")")[0]
    return [word, meaning], separator


def _without_alignment(rows: list[Row]) -> list[Row]:
    """People press Tab several times to line meanings up. The empty cells are then no columns."""
    sample = rows[:ROWS_SAMPLED]
    tabbed = [row for row in sample if row.separator == TAB.name and len(row.filled) > 1]
    pairs = [row for row in tabbed if len(row.filled) == 2]
    if len(pairs) <= 0.8 * len(tabbed) or len({len(row.cells) for row in pairs}) < 2:
        return rows
    return [
        row._replace(cells=tuple(row.filled)) if row.separator == TAB.name else row for row in rows
    ]


def _unquoted(cell: str) -> str:
    """Drop the quotes that a spreadsheet puts around a cell."""
    return cell[1:-1].replace('""', '"') if re.fullmatch('"([^"]|"")*"', cell) else cell
