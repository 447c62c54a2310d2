"""Say what is doubted, what was left out, and how else the file can be read. All pure."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from wordlists import Entry, clipped, listed, plural

from ..common.widths import shortened
from .model import HEADINGS, Flags, Remark, Sheet, quoted
from .reading.choices import Choices, items_of
from .reading.sheets import Result
from .reading.steps import Reading, Suggestion

COLUMNS = 79
_LINES_QUOTED = 40


def entries_in_words(number: int) -> str:
    return "1 entry" if number == 1 else f"{number:,} entries"


def _as_pair(entry: Entry, length: int) -> str:
    return f"{entry.text} = {clipped(entry.hint, length)}" if entry.hint else entry.text


def doubts(results: Sequence[Result]) -> list[str]:
    return [
        f'Check {number}, "{_as_pair(item.entry, 14)}": {item.doubt}.'
        for number, item in enumerate(items_of(results), start=1)
        if item.doubt
    ]


def about_the_file(results: Sequence[Result]) -> Iterator[str]:
    """What was assumed about it, and any doubt that is about no one entry."""
    sheet, items = results[0].sheet, items_of(results)
    if doubt := sheet.encoding.doubt(text for item in items for text in item.entry):
        yield doubt
    reasons = dict.fromkeys(each.doubt for result in results for each in result.suggestions)
    yield from (f"Check the reading: {reason}." for reason in reasons if reason)


def _ranges(lines: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for line in lines:
        if runs and line <= runs[-1][1] + 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    return ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in runs)


def _merged(remarks: Iterable[Remark]) -> Iterator[Remark]:
    """Cells of one row that share a reason share a notice."""
    for (deed, line, reason), group in groupby(remarks, key=lambda x: (x.deed, x.line, x.reason)):
        yield Remark(deed, line, [cell for remark in group for cell in remark.cells], reason)


def _remarks_on(result: Result) -> Iterator[str]:
    """The first lines are quoted. The rest are still named, by reason and number."""
    sheet, remarks = result.sheet, sorted(result.remarks, key=lambda remark: remark.line)
    columns = {(x.column, x.reason): x for x in reversed(remarks) if x.column}
    for _, remark in sorted(columns.items()):
        yield f"Left out {remark.column}, from {quoted(remark.cells[0], 40)}: {remark.reason}."
    rows = [*_merged(remark for remark in remarks if not remark.column)]
    shown = rows[:_LINES_QUOTED] if sheet.has_lines else rows
    tables = {} if sheet.has_lines else {row.line: row.table for row in sheet.rows}
    heading = ""
    for remark in shown:
        cells = listed([quoted(cell, 40) for cell in remark.cells], 3)
        if sheet.has_lines:
            yield f"{remark.deed} line {remark.line}, {cells}: {remark.reason}."
            continue
        place = f" in table {tables[remark.line]}" if tables.get(remark.line) else heading
        if remark.reason in HEADINGS:
            place, heading = "", f" under {cells}"
        yield f"{remark.deed} {cells}{place}: {remark.reason}."
    rest = sorted(rows[len(shown) :], key=lambda remark: (remark.deed, remark.reason))
    for (deed, reason), group in groupby(rest, key=lambda remark: (remark.deed, remark.reason)):
        yield f"{deed} lines {_ranges(remark.line for remark in group)}: {reason}."


def unread_sheets(choices: Choices, results: Sequence[Result]) -> list[Sheet]:
    read = {result.sheet.title for result in results}
    return [sheet for sheet in choices.sheets if sheet.title not in read]


def left_out(choices: Choices, reading: Reading) -> Iterator[str]:
    results = choices.results(reading)
    for sheet in unread_sheets(choices, results):
        reason = sheet.passed_over or "it is another sheet (--sheet or --by-section reads it)"
        yield f'Left out sheet "{sheet.title}": {reason}.'
    for result in results:
        start = f'Sheet "{result.sheet.title}": ' if len(results) > 1 else ""
        yield from (start + line for line in _remarks_on(result))
    if reading.flags.by_section and {item.section for item in items_of(results)} == {""}:
        yield "There are no headings, so --by-section changes nothing."


def _flag_that_differs(flags: Flags, given: Flags) -> str:
    for name in "encoding", "separator", "column", "header":
        value = getattr(flags, name)
        if value != getattr(given, name):
            return f" (--{name} {str(value).strip()})"
    return ""


def _others(choices: Choices, shown: Reading) -> Iterator[tuple[Suggestion, str]]:
    for number, offer in enumerate(choices.offered, start=1):
        if offer.reading != shown:
            words = plural(len(choices.entries(offer.reading)), "word")
            yield offer, f"  {number}) {offer.sentence}: {words}"


def pressing_readings(choices: Choices, shown: Reading) -> list[str]:
    """What a script is told, with the flag that takes each reading, where there is one."""
    if not any(suggestion.is_pressing for suggestion in choices.suggestions()):
        return []
    return [
        line + _flag_that_differs(offer.reading.flags, choices.flags)
        for offer, line in _others(choices, shown)
        if offer.is_pressing
    ]


def other_readings(choices: Choices, shown: Reading) -> Iterator[str]:
    """What the preview offers, each with an entry that the reading in view lacks."""
    known = set(choices.entries(shown))
    for offer, line in _others(choices, shown):
        new = [entry for entry in choices.entries(offer.reading) if entry not in known]
        if new and offer.reading.flags.by_section == choices.flags.by_section:
            line += f", such as {_as_pair(new[0], 16)}"
        yield shortened(line, COLUMNS)
