"""A teacher's own export from Canvas or Moodle: whose row is whose, and where the marks go."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...common.decoding import Encoding, decode
from ..marks import GradingError
from ..submissions.downloads import Student
from ..submissions.layouts import CANVAS, MOODLE

Rows = list[list[str]]

# The last decimal mark is Arabic. A line break is no part of a number, as a scale has those.
_NUMBER = re.compile(r"(\d[\d \xa0\u202f.,'’]*?)(?:([.,\u066b])(\d+))?")
_NO_MARK = "N/A"  # Canvas's, where an assignment is anonymous or is not set for the student
_DROPPED_BY_MOODLE = re.compile(r"""&?amp;|[&'/:"<>|`\\]""")  # from the name of a folder


class Place(NamedTuple):
    """A student's row."""

    row: int
    name: str  # as one would address them
    label: str  # as the teacher finds them in the table


class Gradebook(NamedTuple):
    site: str
    rows: Rows
    delimiter: str
    encoding: Encoding
    column: int  # where the marks go
    full_mark: str  # as the site wrote it
    places: Mapping[str, Place]  # by the ID that the site's download has

    @property
    def header(self) -> list[str]:
        return next(row for row in self.rows if any(row))

    @property
    def most(self) -> float:
        return as_number(self.full_mark) or 0

    @property
    def notices(self) -> list[str]:
        doubt = self.encoding.doubt(place.name for place in self.places.values())
        return [f"{doubt} If they are wrong, give --encoding."] if doubt else []

    def mark_at(self, place: Place) -> str:
        mark = _cell(self.rows[place.row], self.column)
        return "" if mark == _NO_MARK else mark

    def as_cell(self, mark: float) -> str:
        found = _NUMBER.fullmatch(self.full_mark)
        return f"{mark:.2f}".replace(".", (found and found[2]) or ".")

    def filled(self, marks: Mapping[Place, str]) -> bytes:
        rows = [[*row] for row in self.rows]
        for place, mark in marks.items():
            rows[place.row] += [""] * (self.column + 1 - len(rows[place.row]))
            rows[place.row][self.column] = mark
        table = io.StringIO()
        csv.writer(table, delimiter=self.delimiter).writerows(rows)
        return table.getvalue().encode("utf-8-sig")


def as_number(text: str) -> float | None:
    """Both sites write decimals, so the last mark in a number is the decimal one."""
    if found := _NUMBER.fullmatch(text.strip()):
        whole = "".join(filter(str.isdecimal, found[1]))
        return float(f"{whole}.{found[3] or 0}")
    return None


def _read_rows(text: str) -> tuple[Rows, str]:
    tables = {
        delimiter: [*csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)]
        for delimiter in ",;\t"
    }
    # The right delimiter is the one that leaves even the typical row with many cells.
    widths = {mark: sorted(len(row) for row in rows if any(row)) for mark, rows in tables.items()}
    delimiter = max(tables, key=lambda mark: widths[mark][len(widths[mark]) // 2 :][:1])
    return tables[delimiter], delimiter


def _cell(row: Sequence[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def read_gradebook(data: bytes, assignment: str | None, wanted: str | None = None) -> Gradebook:
    text, encoding = decode(data, wanted)
    rows, delimiter = _read_rows(text)
    headers = ({cell.strip().lower() for cell in row} for row in rows)
    tops = [top for top, x in enumerate(headers) if "id" in x and x & {"student", "lastname"}]
    site = CANVAS.site if tops else MOODLE.site
    column, full_mark, places = _canvas(rows, tops[0], assignment) if tops else _moodle(rows)
    return Gradebook(site, rows, delimiter, encoding, column, full_mark, places)


def _add_place(places: dict[str, Place], id_: str, place: Place) -> None:
    if id_ in places:
        raise GradingError(f"rows {places[id_].row + 1} and {place.row + 1} have the same ID")
    places[id_] = place


def _canvas(rows: Rows, top: int, assignment: str | None) -> tuple[int, str, dict[str, Place]]:
    header = [cell.strip() for cell in rows[top]]
    points = next((row for row in rows if "points possible" in " ".join(row).lower()), [])
    if not points:
        raise GradingError('it has no row of "Points Possible"')
    # An assignment's column is headed with its title and its number, as in "Hangman (4711)".
    titles = {
        column: found[1]
        for column, text in enumerate(header)
        if (found := re.fullmatch(r"(.*) \(\d+\)", text))
        and as_number(_cell(points, column)) is not None
    }
    wanted = (assignment or "").strip().lower()
    chosen = [x for x in titles if not wanted or wanted in (titles[x].lower(), header[x].lower())]
    if len(chosen) != 1:
        choices = ", ".join(f'"{header[column]}"' for column in chosen or titles)
        raise GradingError(
            f"give --assignment with one of: {choices}" if titles else "it has no assignment"
        )
    column, most = chosen[0], _cell(points, chosen[0])
    if not as_number(most):
        raise GradingError(f'"{titles[column]}" is worth 0 points')
    id_column = [text.lower() for text in header].index("id")
    places: dict[str, Place] = {}
    for number, row in enumerate(rows):
        if number > top and _cell(row, id_column).isdecimal():
            label = ", ".join(cell.strip() for cell in row[:id_column])
            last, _, first = label.partition(", ")
            _add_place(
                places, _cell(row, id_column), Place(number, f"{first} {last}".strip(), label)
            )
    if not places:
        raise GradingError("it has no student with a whole number as ID")
    return column, most, places


def _moodle(rows: Rows) -> tuple[int, str, dict[str, Place]]:
    """Its headers can be in any language, so the columns are known by what they hold."""
    participants = {
        number: found[1]
        for number, row in enumerate(rows)
        if len([*filter(None, row)]) > 2 and (found := re.fullmatch(r"\D+?(\d+)", _cell(row, 0)))
    }
    if not participants:
        raise GradingError("it is neither Canvas's gradebook nor Moodle's grading worksheet")
    filled = [rows[number] for number in participants]

    def holds_the_maximum(column: int) -> bool:
        """It is the same for everybody, and the grades stand before it."""
        values = {as_number(_cell(row, column)) for row in filled}
        grades = [_cell(row, column - 1) for row in filled]
        are_grades = all(not grade or as_number(grade) is not None for grade in grades)
        return len(values) == 1 and all(values) and are_grades

    columns = [*filter(holds_the_maximum, range(2, len(filled[0])))]
    if not columns:
        raise GradingError("it has no column of maximum grades. The assignment must be in points")
    places: dict[str, Place] = {}
    for number, id_ in participants.items():
        row = rows[number]
        identifier, name = _cell(row, 0), _cell(row, 1)
        place = Place(number, name, f"{name} ({identifier})")
        is_hidden = columns[-1] <= 3  # Then only the status stands between the ID and the grade.
        _add_place(places, id_, Place(number, identifier, identifier) if is_hidden else place)
    return columns[-1] - 1, _cell(filled[0], columns[-1]), places


def words_of(name: str) -> list[str]:
    """In one case and one Unicode form, and without what Moodle drops from a folder's name."""
    plain = unicodedata.normalize("NFKC", _DROPPED_BY_MOODLE.sub("", name)).casefold()
    return re.findall(r"\d+|[^\d\s,_*?-]+", plain)


def matched(book: Gradebook, students: Sequence[Student]) -> Iterator[Student]:
    """The people whose work the download holds, with what the gradebook tells of each."""
    for work in students:
        for student in _participants(book, work) if book.site == MOODLE.site else [work]:
            place = book.places.get(student.id)
            name = place.name if place else ""
            yield student._replace(addressee=student.team or name, most=book.most)


def _participants(book: Gradebook, work: Student) -> list[Student]:
    """A team's folder has the number of its group, which can also be some participant's.

    So a number counts only if the name agrees, and a team's work goes to each row that names it.
    """

    def with_lateness(student: Student) -> Student:
        is_late = any(re.search(r"\d.* late\b", cell) for cell in about[student.id])
        return student._replace(late="yes") if is_late else student

    rows = {id_: book.rows[place.row] for id_, place in book.places.items()}
    about = {id_: row[1 : book.column] for id_, row in rows.items()}  # name, status, group...
    name, own_names = words_of(work.name), rows.get(work.id, [])[:2]
    members = [id_ for id_ in rows if name and name in map(words_of, about[id_][1:])]
    if members and name not in map(words_of, own_names):
        letter = f"{work.folder}/feedback.txt" if work.folder else work.feedback_name
        team = work._replace(team=work.name, feedback_name=letter if work.id else "")
        return [with_lateness(team._replace(name=book.places[x].name, id=x)) for x in members]
    if set(name) & set(words_of(" ".join(own_names))) - {work.id}:
        return [with_lateness(work)]
    return [work._replace(id="", feedback_name="")]
