"""Read the tables that a teacher gives, and the numbers in them. All pure."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal

from ...common.decoding import decode
from ..marks import GradingError

Rows = list[list[str]]

# The last decimal mark is Arabic. A line break is no part of a number, as a scale has those.
_NUMBER = re.compile(r"(\d[\d \xa0\u202f.,'’]*?|(?=[.,]\d))(?:[.,\u066b](\d+))?")
TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def as_number(text: str) -> float | None:
    """The last mark in a number is its decimal one. TWO_WAYS matches where that is not sure."""
    found = _NUMBER.fullmatch(text)
    return found and float(f"{''.join(filter(str.isdecimal, found[1]))}.{found[2] or 0}")


def rounded(number: float, places: int = 2) -> float:
    """A half goes up, where Python's round would take it to the even neighbor."""
    return float(Decimal(f"{number:.9f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def two_ways(text: str) -> GradingError:
    return GradingError(f"{text} can be read in two ways. Write it plainly, as in 1200 or 2.5")


def rows_in(text: str) -> tuple[Rows, str]:
    """Rows of tidy cells, and the delimiter that leaves even the typical row with many cells."""
    readers = {mark: csv.reader(io.StringIO(text, None), delimiter=mark) for mark in ";\t,"}
    tables = {mark: [[*map(str.strip, row)] for row in rows] for mark, rows in readers.items()}
    widths = {mark: sorted(len(row) for row in rows if any(row)) for mark, rows in tables.items()}
    delimiter = max(tables, key=lambda mark: widths[mark][len(widths[mark]) // 2 :][:1])
    return tables[delimiter], delimiter


def records(data: bytes, columns: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Each row's number, and its cells in these columns. The second column has numbers."""
    rows, delimiter = rows_in(decode(data)[0].rstrip("\x1a"))
    headers = [[cell.lower() for cell in row] for row in rows]
    top = next((n for n, row in enumerate(headers, start=1) if {*columns[:2]} <= {*row}), 0)
    header = headers[top - 1] if top else [*columns]
    place = header.index(columns[1])
    # Without quotes, 2,5 is two cells, and the second falls in a column that has no numbers.
    may_split = delimiter == "," and {*header[place + 1 : place + 2]} <= {*columns, "kind"}
    for number, row in enumerate(rows[top:], start=top + 1):
        if may_split and re.fullmatch(r"\d+,\d+", pair := ",".join(row[place : place + 2])):
            raise two_ways(f"line {number}: {pair}")
        if any(row):
            cells = dict(zip(header, row))
            yield number, [cells.get(name, "") for name in columns]
