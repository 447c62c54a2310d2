"""Step two: find the shape of a text, and make rows of cells from it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from wordlists import MAX_ENTRY_LENGTH, is_note, split_lines, tidy, unquoted

from . import markup, separators
from .model import LeftOut, Options, Row, Table
from .outline import outline
from .separators import BAR, COMMA, NONE, SPACE, TAB, Separator

_SAMPLE_SIZE = 2000
_SETTING = re.compile(  # Anki's, and Excel's sep=;
    r'#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)|"?(sep)=(.)"?\s*'
)
_LABELLED_WORDS = re.compile(rf"({markup.NUMBERED_SECTION.pattern} ?:)(.*,.*,.*)", re.IGNORECASE)


def read_text(text: str, options: Options, *, is_list: bool = False) -> Table:
    lines = split_lines(text)
    if is_list and options.separator is None:
        return _read_list(lines)
    table = Table("one word a line")
    settings = _take_settings(lines)
    _take_notes(lines, table)
    lines = _unfolded(lines)
    sample = [row.cells[0] for row in outline([*islice(_whole(lines), _SAMPLE_SIZE)], False)[0]]
    wanted = options.separator or settings.get("separator") or settings.get("sep")
    separator = _choose_separator(wanted, sample, table)
    rows = _records(lines, separator, table) if table.in_columns else [*_whole(lines)]
    rows, left_out = outline(rows, options.keep_all)
    table.left_out += left_out
    if settings.get("html") != "false":
        for row in rows:
            row.cells[:] = map(markup.without_formatting, row.cells)
    if not table.in_columns:
        rows = [_as_pair(row, separator, or_any=not wanted) for row in rows]
    table.rows = rows
    if settings.keys() - {"sep"}:
        table.names = _anki_names(settings, separator)
    elif table.in_columns and options.column is None:
        _weigh_rows_of_words(table, separator, sample)
    return table


def _read_list(lines: list[str]) -> Table:
    """A .HM file has only one reading."""
    table = Table("a .HM list", names=["Entry", "Hint"], verbatim=True)
    for number, line in enumerate(map(tidy, lines), start=1):
        if is_note(line):
            table.notes.append(line)
        elif line:
            table.rows.append(Row(number, [*map(tidy, line.split("\t", 1))]))
    return table


def _take_settings(lines: list[str]) -> dict[str, str]:
    """The lines that are taken become blank, so that the others keep their numbers."""
    settings = {}
    for index, line in enumerate(lines):
        if not (setting := _SETTING.fullmatch(line)):
            break
        settings[setting[1] or setting[3]] = setting[2] or setting[4] or ""
        lines[index] = ""
    return settings


def _take_notes(lines: list[str], table: Table) -> None:
    for index, line in enumerate(lines):
        if line[:10].lower() == "# letters:":
            table.notes.append(tidy(line))
            lines[index] = ""


def _unfolded(lines: list[str]) -> list[str]:
    """One line can hold a numbered list, or Quizlet's cards with semicolons between them."""
    filled = [*islice(filter(str.strip, lines), 2)]
    if len(filled) != 1:
        return lines
    if markup.has_marker(filled[0]):
        return re.split(r"[,;]?\s(?=\d+[.)]\s|•)", filled[0])
    cards = filled[0].strip("; ").split(";")
    is_folded = len(cards) > 1 and any(all(mark in card for card in cards) for mark in "\t,")
    return cards if is_folded else lines


def _whole(lines: Sequence[str]) -> Iterator[Row]:
    """Each line as one cell. An underlined line is a heading, as it is in Markdown."""
    for index, line in enumerate(lines):
        line = line.strip()
        if labelled := line[:1].isalpha() and _LABELLED_WORDS.fullmatch(line[:1000]):
            yield Row(index + 1, [labelled[1]])
            line = line[labelled.end(1) :].strip()
        if line.strip("\t ,;") and not markup.is_rule(line):
            yield Row(index + 1, [f"# {line}" if _is_underlined(lines, index) else line])


def _is_underlined(lines: Sequence[str], index: int) -> bool:
    below = lines[index + 1] if index + 1 < len(lines) else ""
    return below.startswith(("===", "---")) and not (index and lines[index - 1].strip())


def _choose_separator(wanted: str | None, sample: list[str], table: Table) -> Separator:
    separator = separators.named(wanted) if wanted else _guess_separator(sample, table)
    if separator is COMMA and all(markup.has_marker(line) and ", " in line for line in sample):
        separator = COMMA._replace(delimiter="")  # "1. cat, a small pet" is a list, not a table.
    table.in_columns = bool(separator.delimiter)
    if separator is not NONE:
        kind = "a table" if table.in_columns else "words and meanings"
        table.shape = f"{kind} (separator: {separator.name})"
    return separator


def _guess_separator(sample: list[str], table: Table) -> Separator:
    if 2 * sum(bool(re.match(r"\d+\t", line)) for line in sample) > len(sample):
        return TAB
    texts = [markup.without_formatting(markup.without_marker(line)) for line in sample]
    separator, others = separators.detect(texts)
    if separator is NONE and texts and texts == sample:
        words = [len(text.split()) for text in texts]
        if words[0] > 2 and (len(words) == 1 or min(words) > 5):
            separator, others = SPACE, [NONE]
        elif words == [2]:
            others = [SPACE]
    if others:
        taken = (
            "Lines were not split" if separator is NONE else f"The separator is {separator.name}"
        )
        flags = " or ".join(f"--separator {other.name}" for other in others)
        table.notices.append(f"{taken}. To read the file another way, give {flags}.")
    return separator


def _records(lines: list[str], separator: Separator, table: Table) -> list[Row]:
    table.glue = " " if separator is TAB else f"{separator.delimiter} "
    rows: list[Row] = []
    index = 0
    while index < len(lines):
        number, line = index + 1, lines[index].strip()
        if labelled := separator is COMMA and _LABELLED_WORDS.fullmatch(line[:1000]):
            rows.append(Row(number, [labelled[1]]))
            lines[index] = line[labelled.end(1) :]
        elif separator is BAR and line.startswith("|"):  # Markdown frames its rows.
            lines[index] = line[1:]
        cells, taken = separators.split_record(lines, index, separator.delimiter)
        index += taken
        if taken > 1:
            table.notices.append(f"Lines {number} to {index} are one row: a cell is in quotes.")
        cells = [tidy(cell.replace("\t", " ")) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        if not markup.is_rule(line):
            is_heading = line.startswith(("# ", "## ", "### ")) and cells[0] != "#"
            is_heading |= separator is SPACE and markup.looks_like_heading(line)
            rows.append(Row(number, [line] if is_heading else cells))
        elif separator is BAR and "|" in line and rows:  # Markdown underlines its header.
            number, table.names, _ = rows.pop()
            table.left_out.append(LeftOut(number, " | ".join(table.names), "it is the header row"))
    return rows


def _as_pair(row: Row, separator: Separator, or_any: bool) -> Row:
    """A marker stays with its word for now, but must not be mistaken for the separator."""
    line = row.cells[0]
    if separator is NONE:
        return Row(row.number, [tidy(unquoted(line))], row.section)
    text = markup.without_marker(line)
    word, *meaning = separators.split_pair(text, separator, or_any=or_any)
    return Row(row.number, [*map(tidy, (line.removesuffix(text) + word, *meaning))], row.section)


def _anki_names(settings: dict[str, str], separator: Separator) -> list[str]:
    names = dict(enumerate(separator.pattern.split(settings.get("columns", ""))))
    for setting, value in settings.items():
        if setting.endswith(" column") and re.fullmatch("[1-9][0-9]?", value):
            names[int(value) - 1] = setting.removesuffix(" column")
    return [names.get(column, "") for column in range(max(names) + 1)]


def _weigh_rows_of_words(table: Table, separator: Separator, sample: Sequence[str]) -> None:
    """apple, pear, plum is three words. A spreadsheet puts no space after its commas."""
    rows = table.rows
    in_prose = separator is COMMA and not any(re.search(r",[^\s,]", line) for line in sample)
    in_prose = in_prose and any(", " in line for line in sample)
    if separator is SPACE or len(rows) == 1:
        table.all_words = separator is SPACE or len(rows[0].cells) > (1 if in_prose else 2)
    elif in_prose and all(len(cell) <= MAX_ENTRY_LENGTH for row in rows for cell in row.cells):
        runs_on = 2 * sum(line.endswith(",") for line in sample) >= len(sample)
        table.all_words = runs_on or 2 * sum(len(row.cells) > 2 for row in rows) > len(rows)
        if not table.all_words:
            table.notices.append(
                "What follows a comma is a hint. If it is a word, give --column all."
            )
